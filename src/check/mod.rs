//! Certificates and their checker. Nothing here is imported from the rest of the crate, so a
//! mistake in an engine cannot hide in the check of its own answer.
//!
//! The checker replays one turn at a time and takes no shortcut. `docs/certificates.md` lists
//! what it proves.
//!
//! [`verify`] takes the text of a file, and has an example. [`Certificate`] is the format.

mod card;
mod certificate;
mod claims;
mod limits;
mod published;
mod replay;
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
pub use rule::{Ace, Pickup, Rule, Short};
pub use verdict::{Failure, Obligation, Verified};

use certificate::known_version;
use limits::Allowance;

/// Checks the text of a certificate, ours or a published one, replaying at most `turn_limit` turns.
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
pub fn verify(text: &str, turn_limit: u64) -> Result<Verified, Failure> {
    verify_until(text, turn_limit, &|| false)
}

/// The same, but undecided as soon as `is_cancelled` says so.
pub(crate) fn verify_until(text: &str, turn_limit: u64, is_cancelled: &dyn Fn() -> bool) -> Result<Verified, Failure> {
    /// The keys that tell the formats apart.
    #[derive(Deserialize)]
    struct Marks {
        format: Option<Format>,
        version: Option<u32>,
        schema: Option<IgnoredAny>,
        past10: Option<IgnoredAny>,
        certificates: Option<IgnoredAny>,
    }

    let unknown = || Failure::Malformed("not a certificate: expected a JSON object with the key \"format\"".into());
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return Err(unknown());
    }
    limits::screen(text)?;
    let allowance = &mut Allowance::new(turn_limit, is_cancelled);
    match parse(text)? {
        Marks { format: Some(_), version, .. } => {
            // A later version may have other keys, and its number is the better complaint.
            version.map_or(Ok(()), known_version).map_err(Failure::Malformed)?;
            claims::check(&parse(text)?, allowance)
        }
        Marks { schema: Some(_), .. } => parse::<published::Trajectory>(text)?.check(allowance),
        Marks { past10: Some(_), .. } => parse::<published::PastTen>(text)?.check(allowance),
        Marks { certificates: Some(_), .. } => parse::<published::FourPasts>(text)?.check(allowance),
        _ => Err(unknown()),
    }
}

impl Certificate {
    /// Checks the claim, replaying at most `turn_limit` turns.
    pub fn check(&self, turn_limit: u64) -> Result<Verified, Failure> {
        known_version(self.version).map_err(Failure::Malformed)?;
        claims::check(self, &mut Allowance::new(turn_limit, &|| false))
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
