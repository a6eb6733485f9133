//! Play with unknown cards.
//!
//! A search keeps an [`Order`] of what it has assumed about the cards, and branches only where the
//! order leaves the winner of a turn open. One branch then stands for many deals at once.
//!
//! ```
//! use sedaps::symbolic::{ExtensionCounter, Order};
//!
//! // The deals of six cards in which the first of three front cards wins: a third of 720.
//! let mut order = Order::new(6);
//! order.add(0, 1);
//! order.add(0, 2);
//! assert_eq!(ExtensionCounter::default().count(&[order])[0], 240);
//! ```

pub mod census;
mod extensions;
mod house;
pub mod loops;
mod order;
mod word;

pub use extensions::{BATCH, ExtensionCounter, MAX_COUNTED};
pub use house::{House, HouseError};
pub use order::{Order, Set, Wide};
pub use word::Word;
use word::shortest_repeat;

use crate::game::{Card, State};

/// Hands of `sizes`, filled from `cards` one after the other.
fn split(mut cards: &[Card], sizes: &[usize]) -> State {
    State::from_play(sizes.iter().map(|&size| cards.split_off(..size).expect("enough cards").to_vec()).collect())
}
