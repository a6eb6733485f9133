//! Where a position came from: its predecessors, the fair deals that reach it, and codes for its history.

mod prefix;
mod undo;

pub use prefix::{fails_prefix_test, prefix_floor, prefix_lengths};
pub use undo::{Predecessor, Undo, predecessors, undos};
