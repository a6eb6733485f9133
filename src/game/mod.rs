//! Cards, rules, positions, notation, shuffles, and the plain engine.

mod cards;
mod dealer;
mod deck;
mod flags;
mod luck;
pub mod notation;
mod pickup;
mod play;
mod position;
mod rule;
mod shuffle;
mod spelling;
mod state;
mod story;
mod turn;

pub use cards::{Hands, Name, PlayingCard, Rank};
pub use dealer::Dealer;
pub use deck::{Deck, DeckError, Marker, swap_cards};
pub use flags::{NamedRule, RuleError, RuleFlags};
pub use luck::Luck;
pub(crate) use luck::draw;
pub use pickup::{Pickup, clockwise};
pub use play::Game;
pub use position::{CardsError, Origin, Place, Position};
pub use rule::{Ace, OtherRule, Rule, Short, word_for};
pub use shuffle::Shuffle;
pub use spelling::Spelling;
pub use state::{Card, MAX_CARDS, MAX_PLAYERS, SizeError, State, Table};
pub use story::{Stake, Story};
pub use turn::Turn;
