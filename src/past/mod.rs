//! Where a position came from: its predecessors, the fair deals that reach it, and codes for its history.
//!
//! [`predecessors`] goes back one turn. [`decide`] looks for one fair deal, and [`Reach`] also counts, lists and
//! draws them. [`History`] and [`rewind`] turn a game into bits and back. `docs/why/past.md` has the arguments.
//!
//! The cards that one turn puts under the winner's hand are a *packet*. Its first card, the *head*, is its highest.
//!
//! ```
//! use sedaps::game::State;
//! use sedaps::job::{Budget, Runner};
//! use sedaps::past::{Reachability, decide};
//!
//! let present = State::new(vec![vec![], vec![4, 2, 1], vec![5, 3, 0]])?;
//! let Reachability::Reached(origin) = decide(&present, Some(2), &Runner::new(Budget::unlimited())) else { panic!() };
//! let mut game = origin.deal;
//! game.step();
//! game.step();
//! assert_eq!(game, present);
//! # Ok::<(), sedaps::game::SizeError>(())
//! ```

mod beam;
mod climb;
mod deals;
mod extend;
mod find;
mod history;
mod line;
mod obstacle;
mod opening;
mod pots;
mod prefix;
mod probe;
mod reach;
mod shape;
mod sieve;
mod stored;
mod tape;
mod undo;
mod verdict;
mod walk;

pub use deals::{Count, OutOfBudget, Visit};
pub use extend::{ExtendPart, Extension};
pub use find::{Sighting, find};
pub use history::{Code, History, HistoryError, MAX_HISTORY, bits_for, rewind};
pub use line::LongGame;
pub use obstacle::Obstacle;
pub(crate) use pots::{Pots, Ranks};
pub use prefix::{fails_prefix_test, prefix_floor, prefix_lengths};
pub use reach::{Found, Goal, Reach, ReachPart};
pub use undo::{Predecessor, Undo, predecessors, undos};
pub use verdict::{JudgedPast, Reachability, decide, judge_pasts};
