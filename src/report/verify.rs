//! The `verify` question: whether a certificate holds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Answer, Error, Question, Status, grouped};
use crate::check::{self, Failure, Obligation, Verified};
use crate::job::Runner;

/// Check one certificate, ours or a published one. A malformed one is an error.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::play::PlayRequest;
/// use sedaps::report::verify::VerifyRequest;
/// use sedaps::report::{Answer, Question, Source};
///
/// let runner = Runner::new(Budget::unlimited());
/// let game = PlayRequest { source: Source::example("loop-520"), ..Default::default() }.answer(&runner)?;
/// let certificate = serde_json::to_string(&game.certificate().unwrap())?;
/// assert_eq!(VerifyRequest { certificate }.answer(&runner)?.valid, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VerifyRequest {
    /// The certificate's JSON text.
    pub certificate: String,
}

/// What the checker concluded.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Verdict {
    /// Whether the claim holds, or `None` if that is undecided.
    pub valid: Option<bool>,
    /// What was proved.
    #[serde(flatten)]
    pub verified: Option<Verified>,
    /// The obligation that a false claim fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obligation: Option<Obligation>,
    /// Why the claim is false or undecided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Question for VerifyRequest {
    type Answer = Verdict;

    const DEFAULT_BUDGET: u64 = check::DEFAULT_TURN_LIMIT;

    fn answer(&self, runner: &Runner) -> Result<Verdict, Error> {
        let (open, budget) = (Verdict::default(), runner.budget());
        match check::verify_until(&self.certificate, budget.left(), &|| budget.is_cancelled()) {
            Ok(verified) => Ok(Verdict { valid: Some(true), verified: Some(verified), ..open }),
            Err(Failure::False { obligation, reason }) => {
                Ok(Verdict { valid: Some(false), obligation: Some(obligation), reason: Some(reason), ..open })
            }
            Err(Failure::Undecided { .. }) if budget.is_cancelled() => {
                Ok(Verdict { reason: Some("the replay was stopped before its end".to_owned()), ..open })
            }
            Err(Failure::Undecided { limit }) => {
                let reason = format!("the replay takes more than {} turns; raise --budget", grouped(limit));
                Ok(Verdict { reason: Some(reason), ..open })
            }
            Err(Failure::Malformed(reason)) => Err(Error::Refused(reason)),
        }
    }
}

impl Answer for Verdict {
    fn status(&self) -> Status {
        match self.valid {
            Some(true) => Status::Answered,
            Some(false) => Status::False,
            None => Status::Undecided,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason.as_deref().unwrap_or_default();
        match (&self.verified, self.valid) {
            (Some(verified), _) => writeln!(f, "Valid. {}", verified.statement),
            (None, Some(_)) => writeln!(f, "False: {reason}."),
            (None, None) => writeln!(f, "Undecided: {reason}."),
        }
    }
}

/// The verdict on a named file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FileVerdict {
    /// The file's name.
    pub file: String,
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// The verdicts on several files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Verdicts {
    /// The first false file, or else the first undecided one, or else the first.
    #[serde(flatten)]
    pub worst: Option<FileVerdict>,
    /// Every file, in the order given.
    pub files: Vec<FileVerdict>,
}

impl From<Vec<FileVerdict>> for Verdicts {
    fn from(files: Vec<FileVerdict>) -> Self {
        let first = |valid| files.iter().find(|file| file.verdict.valid == valid);
        Self { worst: [Some(false), None, Some(true)].into_iter().find_map(first).cloned(), files }
    }
}

impl Answer for Verdicts {
    fn status(&self) -> Status {
        self.worst.as_ref().map_or(Status::Answered, |file| file.verdict.status())
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|FileVerdict { file, verdict }| write!(f, "{file}: {verdict}"))
    }
}
