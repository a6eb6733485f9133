//! The `verify` question: whether a certificate holds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::proof::Cases;
use super::{Answer, Error, LongQuestion, Status, counted};
use crate::check::{self, Allowance, Failure, Obligation, Verified};
use crate::job::{Budget, Run};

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
/// assert_eq!(VerifyRequest { certificate, ..Default::default() }.answer(&runner)?.valid, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VerifyRequest {
    /// The text of the certificate or ledger.
    pub certificate: String,
    /// Walk only so many of a proof's cases, drawn at random. That is a spot check, and never says "valid".
    pub sample: Option<usize>,
    /// The seed of that draw, 0 by default. Choose one that the certificate's author could not foresee.
    pub sample_seed: Option<u64>,
}

/// A sample of a proof's cases, all of which hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SpotCheck {
    /// The cases walked.
    pub cases: usize,
    /// The cases in the file.
    pub of: usize,
    /// The seed that drew them.
    pub seed: u64,
    /// What the file claims, which a sample does not prove.
    pub claim: String,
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
    /// What a sample showed, if it found no fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot_check: Option<SpotCheck>,
}

impl LongQuestion for VerifyRequest {
    type Job = Cases;
    type Answer = Verdict;

    const COMMAND: &str = "verify";
    const DEFAULT_BUDGET: u64 = check::DEFAULT_TURN_LIMIT;

    fn job(&self) -> Result<Cases, Error> {
        self.job_within(&Budget::unlimited())
    }

    /// Does the replays, and chooses the cases that remain to be walked.
    fn job_within(&self, budget: &Budget) -> Result<Cases, Error> {
        match (self.sample, self.sample_seed) {
            (Some(0), _) => return Err(Error::refused("--sample must be at least 1")),
            (None, Some(_)) => return Err(Error::refused("--sample-seed goes with --sample")),
            _ => {}
        }
        let (limit, is_cancelled) = (budget.left(), || budget.is_cancelled());
        let mut allowance = Allowance::new(limit, &is_cancelled);
        let opened = check::open(&self.certificate, &mut allowance);
        budget.charge(limit - allowance.left());
        match opened {
            Err(Failure::Malformed(reason)) => Err(Error::Refused(reason)),
            opened => Ok(Cases::of(opened).sampled(self.sample.unwrap_or(usize::MAX), self.sample_seed.unwrap_or(0))),
        }
    }

    fn normal_form(self) -> Self {
        Self { sample_seed: self.sample_seed.or(Some(0)), ..self }
    }

    fn conclude(&self, cases: &Cases, run: Run<Cases>) -> Result<Verdict, Error> {
        self.conclude_within(cases, run, &Budget::unlimited())
    }

    fn conclude_within(&self, cases: &Cases, run: Run<Cases>, budget: &Budget) -> Result<Verdict, Error> {
        let undecided = |reason| Verdict { reason: Some(reason), ..Verdict::default() };
        let (chosen, of) = cases.counts();
        Ok(match cases.judge(&run) {
            Ok((_, confirmed)) if confirmed < chosen => {
                let advice = if budget.is_cancelled() { "" } else { "; raise --budget" };
                undecided(format!(
                    "the search stopped with {confirmed} of the proof's {} confirmed{advice}",
                    counted(chosen, "case")
                ))
            }
            Ok((Verified { statement: claim, .. }, _)) if self.sample.is_some() && of > 0 => {
                let seed = self.sample_seed.unwrap_or(0);
                let reason = format!(
                    "no fault was found in {chosen} of the proof's {}, drawn with seed {seed}. \
                     That does not prove the claim",
                    counted(of, "case")
                );
                Verdict { spot_check: Some(SpotCheck { cases: chosen, of, seed, claim }), ..undecided(reason) }
            }
            Ok((verified, _)) => Verdict { valid: Some(true), verified: Some(verified), ..Verdict::default() },
            Err(Failure::False { obligation, reason }) => {
                Verdict { valid: Some(false), obligation: Some(obligation), ..undecided(reason) }
            }
            Err(Failure::Undecided { .. }) if budget.is_cancelled() => {
                undecided("the replay was stopped before its end".to_owned())
            }
            Err(Failure::Undecided { limit }) => {
                undecided(format!("the replay takes more than {}; raise --budget", counted(limit, "turn")))
            }
            Err(Failure::Malformed(reason)) => return Err(Error::Refused(reason)),
        })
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
            (None, None) if self.spot_check.is_some() => writeln!(f, "Spot check: {reason}."),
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
