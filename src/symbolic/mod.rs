//! Play with unknown cards.
//!
//! A search keeps an [`Order`] of what it has assumed about the cards, and branches only where the
//! order leaves the winner of a turn open. One branch then stands for many deals at once.

pub mod census;
mod extensions;
pub mod loops;
mod order;

pub use extensions::{BATCH, ExtensionCounter, MAX_COUNTED};
pub use order::{Order, Set, Wide};
