//! Cards, positions, notation, shuffles and the plain rule.

mod cards;
mod rule;
mod state;

pub use cards::{Hands, Name, PlayingCard, Spelling};
pub use rule::{Turn, return_order};
pub use state::{Card, MAX_CARDS, MAX_PLAYERS, SizeError, State, Table};
