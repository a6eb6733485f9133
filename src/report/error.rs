//! The one error that requests give.

use std::fmt;

use crate::game::notation::NotationError;
use crate::game::{CardsError, DeckError, OtherRule, RuleError, SizeError};
use crate::job::{CheckpointError, MergeError};
use crate::record::RecordError;

/// Why a request has no answer. The message names the cause.
///
/// A message marks each field of the request that it speaks of as `--field-name`, which is also its flag.
/// Other front ends put their own words there with [`worded`](Self::worded).
///
/// ```
/// let error = sedaps::report::Error::refused("--forgive-at-most needs --players");
/// assert_eq!(error.fields(), ["forgive_at_most", "players"]);
/// assert_eq!(error.worded(|field| format!("{field}=")), "forgive_at_most= needs players=");
/// ```
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Cards(#[from] CardsError),
    #[error(transparent)]
    Deck(#[from] DeckError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    OtherRule(#[from] OtherRule),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Merge(#[from] MergeError),
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// Any other bad input.
    #[error("{0}")]
    Refused(String),
    /// The budget ended before there was even a partial answer.
    #[error("undecided: {0}")]
    Undecided(String),
}

impl Error {
    /// Bad input, for the reason given.
    pub fn refused(reason: impl fmt::Display) -> Self {
        Self::Refused(reason.to_string())
    }

    /// The fields of the request that the message speaks of, in order.
    pub fn fields(&self) -> Vec<String> {
        let mut fields = Vec::new();
        self.worded(|field| {
            fields.push(field.to_owned());
            String::new()
        });
        fields
    }

    /// The message, with each field of the request named by `word`.
    pub fn worded(&self, mut word: impl FnMut(&str) -> String) -> String {
        let reword = |piece: &str| {
            let Some(flag) = piece.strip_prefix("--") else { return piece.to_owned() };
            let (name, rest) =
                flag.split_at(flag.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(flag.len()));
            // `as` is a keyword in Rust and in Python, so that one field has another name than its flag.
            word(&if name == "as" { "layout".to_owned() } else { name.replace('-', "_") }) + rest
        };
        self.to_string().split_inclusive(' ').map(reword).collect()
    }
}
