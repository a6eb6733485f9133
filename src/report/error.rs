//! The one error that requests give.

use std::fmt;

use crate::game::notation::NotationError;
use crate::game::{CardsError, DeckError, SizeError};
use crate::job::{CheckpointError, MergeError};
use crate::record::RecordError;

/// Why a request has no answer. The message names the cause.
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
}
