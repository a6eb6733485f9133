//! What every answer about a position says first.

use std::fmt;

use serde::Serialize;

use super::joined;
use crate::game::{PlayingCard, Position};

/// The hands' sizes and the rule used: the line that every readable answer starts with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Setting {
    /// The size of each hand.
    pub sizes: Vec<usize>,
    /// Whether the lowest card wins.
    pub low_wins: bool,
    /// The card outside the contest.
    pub marker: Option<PlayingCard>,
    #[serde(skip)]
    has_numbers: bool,
}

impl Setting {
    /// The setting for answers about `position`.
    pub fn of(position: &Position) -> Self {
        Self {
            sizes: position.state.sizes(),
            low_wins: position.spelling.low_wins(),
            marker: position.marker(),
            has_numbers: position.spelling.name(0).is_number(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = if self.low_wins { "lowest" } else { "highest" };
        let card = if self.has_numbers { "number wins" } else { "card wins (ace low, S < H < D < C)" };
        write!(f, "Hands of {}", joined(&self.sizes, ", "))?;
        if let Some(marker) = self.marker {
            write!(f, "; marker {marker}")?;
        }
        writeln!(f, ". The {best} {card} and goes under first.")
    }
}
