//! What a census can be asked for, and why it may refuse.

use serde::{Deserialize, Serialize};

use crate::game::{DeckError, SizeError};
use crate::symbolic::House;

/// A route to the counts. All give the same ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Count the games that finish, and subtract to get those that loop
    Finishes,
    /// Count the games that loop, and subtract to get those that finish
    Loops,
    /// Count both kinds, and check that they add up
    Forward,
    /// Play every game, one at a time
    Brute,
}

/// What a census is asked for. The default is the counts over fair deals under the default rule, and nothing else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options {
    /// The rule, and the number of suits.
    pub house: House,
    /// Start from every state, not only from fair deals, and count the distinct loops.
    pub states: bool,
    /// Count the starts that loop by their period.
    pub by_period: bool,
    /// Count the starts that finish by their turns.
    pub by_length: bool,
    /// Count the fair deals that finish by their winner.
    pub by_winner: bool,
    /// Find a start that never ends.
    pub endless: bool,
    /// Find a longest game that finishes.
    pub longest: bool,
    /// Audit every state.
    pub audit: bool,
    /// The route, or `None` for the cheapest.
    pub method: Option<Method>,
}

/// Why a census has no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CensusError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Deck(#[from] DeckError),
    #[error("only --method {0} can count these games, because {1}")]
    Method(&'static str, &'static str),
    #[error("--audit needs the default rule, because its tests undo turns of that rule")]
    Audit,
    #[error("--by-winner counts fair deals, so it does not go with --states")]
    WinnersOfStates,
    #[error("a census of {starts} takes at most {limit} cards, not {cards}")]
    TooManyCards { starts: &'static str, limit: usize, cards: usize },
    #[error("the counts add up to {weighed}, but there are {starts} games; this is a bug, or a stored file is damaged")]
    Unbalanced { weighed: u128, starts: u128 },
}
