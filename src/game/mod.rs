//! Cards, positions, notation, shuffles and the plain rule.

mod cards;
mod dealer;
mod deck;
pub mod notation;
mod position;
mod rule;
mod shuffle;
mod state;

pub use cards::{Hands, Name, PlayingCard, Spelling};
pub use dealer::Dealer;
pub use deck::{Deck, DeckError, Marker};
pub use position::{CardsError, Origin, Place, Position};
pub use rule::{Turn, return_order};
pub use shuffle::Shuffle;
pub use state::{Card, MAX_CARDS, MAX_PLAYERS, SizeError, State, Table};
