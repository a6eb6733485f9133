//! Certificates and their checker. Nothing here is imported from the rest of the crate, so a
//! mistake in an engine cannot hide in the check of its own answer.
//!
//! A claim about one game is checked by replay, as `docs/certificates.md` describes. A count, or a
//! claim that there is none, is proved again by a plain search, as `docs/proofs.md` describes.
//!
//! [`verify`] takes the text of a file, and has an example. [`Certificate`] is the format.

mod card;
mod certificate;
mod claims;
mod ledger;
mod limits;
pub(crate) mod proof;
mod published;
mod replay;
mod rings;
mod rule;
mod table;
mod turn;
mod verdict;
mod whole;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

pub use card::{Card, Hands};
pub use certificate::{
    Certificate, Claim, Code, Draw, End, Family, Finish, Forgiveness, Format, History, Intervention, Loop, Reach,
    VERSION,
};
pub use limits::{DEFAULT_TURN_LIMIT, MAX_BYTES};
pub use proof::{Case, Census, Deals, NoLoop, NodeName, PastEvidence, Pasts, Starts};
pub use rule::{Ace, Pickup, Rule, Short};
pub use verdict::{Failure, Obligation, Verified};

use certificate::known_version;
pub(crate) use limits::Allowance;

/// Checks the text of a certificate, ours or a published one, on one thread and in at most
/// `step_limit` steps. A step is a turn of a replay, or a node of a search.
///
/// ```
/// use sedaps::check::{DEFAULT_TURN_LIMIT, Failure, Obligation, verify};
///
/// let text = r#"{"format": "sedaps-certificate", "version": 2,
///                "rule": {"war": null, "short": "lose", "pickup": "winner", "ace": "low", "low_wins": false},
///                "start": [[3, 1], [2]], "claim": {"finish": {"turns": 1, "winner": 1}}}"#;
/// assert!(verify(text, DEFAULT_TURN_LIMIT).is_ok());
///
/// let forged = text.replace(r#""winner": 1"#, r#""winner": 2"#);
/// let failure = verify(&forged, DEFAULT_TURN_LIMIT).unwrap_err();
/// assert!(matches!(failure, Failure::False { obligation: Obligation::Winner, .. }));
/// ```
pub fn verify(text: &str, step_limit: u64) -> Result<Verified, Failure> {
    let allowance = &mut Allowance::new(step_limit, &|| false);
    open(text, allowance)?.prove(allowance)
}

/// A certificate that holds if each case of its proofs has its subtotal. All else has been checked.
pub(crate) struct Opened {
    pub verified: Verified,
    pub proofs: Vec<proof::Proof>,
}

impl From<Verified> for Opened {
    fn from(verified: Verified) -> Self {
        Self { verified, proofs: Vec::new() }
    }
}

impl Opened {
    /// Walks every case. The front ends do the same on threads, and can stop and go on.
    fn prove(self, allowance: &mut Allowance) -> Result<Verified, Failure> {
        /// A case that already holds too much is noticed after this many steps.
        const SLICE: u64 = 100_000;
        for proof in &self.proofs {
            for (index, case) in proof.cases.iter().enumerate() {
                let (mut from, mut found) = (Some(case.from.clone()), num_bigint::BigUint::ZERO);
                while let Some(next) = from {
                    let walked = proof.search.walk(&next, &case.to, SLICE.min(allowance.left()));
                    (from, found) = (walked.rest.into_iter().next(), found + walked.sum);
                    proof.judge(index, &found, from.is_none() && !walked.too_deep)?;
                    verdict::well_formed!(!walked.too_deep, "{}", proof::too_deep());
                    allowance.spend(walked.steps)?;
                }
            }
        }
        Ok(self.verified)
    }
}

/// Reads a file of any format, and checks all but the cases of its proofs.
pub(crate) fn open(text: &str, allowance: &mut Allowance) -> Result<Opened, Failure> {
    /// The keys that tell the formats apart.
    #[derive(Deserialize)]
    struct Marks {
        format: Option<Format>,
        events: Option<IgnoredAny>,
        #[serde(rename = "initialHands")]
        initial_hands: Option<IgnoredAny>,
        answer: Option<IgnoredAny>,
        schema: Option<IgnoredAny>,
        past10: Option<IgnoredAny>,
        certificates: Option<IgnoredAny>,
    }

    let unknown = || Failure::Malformed("not a certificate: expected a ledger, or JSON with the key \"format\"".into());
    let text = text.trim_start_matches('\u{feff}');
    verdict::well_formed!(text.len() <= MAX_BYTES, "a certificate is at most {} MiB", MAX_BYTES >> 20);
    if !text.trim_start().starts_with('{') {
        let is_ledger = ledger::spreadsheet::is_ledger(text);
        return if is_ledger { ledger::spreadsheet::check(text, allowance).map(Opened::from) } else { Err(unknown()) };
    }
    limits::screen(text)?;
    match parse(text)? {
        Marks { format: Some(_), .. } => {
            #[derive(Deserialize)]
            struct Versioned {
                version: u32,
            }
            // A later version may have other keys, and its number is the better complaint.
            known_version(parse::<Versioned>(text)?.version).map_err(Failure::Malformed)?;
            claims::open(&parse(text)?, allowance)
        }
        Marks { events: Some(_), .. } => parse::<ledger::invariant::Ledger>(text)?.check(allowance).map(Opened::from),
        Marks { initial_hands: Some(_), .. } => {
            parse::<ledger::invariant::Recurrence>(text)?.check(allowance).map(Opened::from)
        }
        Marks { answer: Some(_), .. } => Err(Failure::Malformed(
            "this is a receipt, which records an answer but no evidence; run its command with --certificate".into(),
        )),
        Marks { schema: Some(_), .. } => parse::<published::Trajectory>(text)?.check(allowance).map(Opened::from),
        Marks { past10: Some(_), .. } => parse::<published::PastTen>(text)?.check(allowance).map(Opened::from),
        Marks { certificates: Some(_), .. } => parse::<published::FourPasts>(text)?.check(allowance).map(Opened::from),
        _ => Err(unknown()),
    }
}

impl Certificate {
    /// The text of the file, unless it is past the limits of what [`verify`] reads.
    pub fn to_text(&self) -> Result<String, Failure> {
        let text = serde_json::to_string(self).expect("a certificate is plain data") + "\n";
        limits::screen(&text).map(|()| text)
    }

    /// Checks the claim, in at most `step_limit` steps.
    pub fn check(&self, step_limit: u64) -> Result<Verified, Failure> {
        known_version(self.version).map_err(Failure::Malformed)?;
        let allowance = &mut Allowance::new(step_limit, &|| false);
        claims::open(self, allowance)?.prove(allowance)
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Failure> {
    serde_json::from_str(text).map_err(|error| {
        // The message quotes the file, which may be long or hold terminal escapes.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause: String = cause.chars().filter(|c| !c.is_control()).take(200).collect();
        match error.line() {
            0 => Failure::Malformed(cause),
            line => Failure::Malformed(format!("line {line}, column {}: {cause}", error.column())),
        }
    })
}
