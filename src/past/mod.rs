//! Where a position came from: its predecessors, the fair deals that reach it, and codes for its history.

mod deals;
mod extend;
mod find;
mod history;
mod obstacle;
mod opening;
mod prefix;
mod probe;
mod reach;
mod shape;
mod tape;
mod undo;
mod verdict;
mod walk;

pub use deals::{Count, OutOfBudget, Visit};
pub use extend::{Extension, LongGame};
pub use find::{Sighting, find};
pub use history::{Code, History, HistoryError, MAX_HISTORY, bits_for, rewind};
pub use obstacle::Obstacle;
pub use prefix::{fails_prefix_test, prefix_floor, prefix_lengths};
pub use reach::{Found, Goal, Part, Reach};
pub use undo::{Predecessor, Undo, predecessors, undos};
pub use verdict::{Past, Verdict, decide, judge_pasts};
