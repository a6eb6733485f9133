//! Exact answers about the card game War.
//!
//! The highest front card wins a turn. The winner puts its own card under first, then the others
//! clockwise. Nobody chooses anything, so a deal either finishes or repeats for ever.
//!
//! ```
//! use sedaps::future::{Outcome, fate};
//! use sedaps::game::notation::{Reading, read};
//! use sedaps::job::Budget;
//!
//! let position = read("KS 3H | 2D 9C AS", &Reading::default())?;
//! let Outcome::Loop(repeat) = fate(position.state()?, &Budget::unlimited()) else { panic!() };
//! assert_eq!((repeat.entry, repeat.period), (0, 6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`report`] has a request for each command of the binary, and is the easiest place to start. Under
//! it, the engines work on bare [`game::State`]s: [`future`], [`past`] and [`symbolic`]. Long work
//! runs through [`job`], and [`check`] verifies certificates with no code from the rest.

#![warn(missing_docs)]

pub mod args;
pub mod check;
pub mod future;
pub mod game;
pub mod job;
pub mod page;
pub mod past;
pub mod print;
pub mod record;
pub mod report;
pub mod reproduce;
pub mod request;
pub mod symbolic;

pub use future::{Course, Loop, Outcome};
pub use game::{Ace, Hands, Name, Pickup, Position, Rule, Short};
pub use job::{Budget, Runner};
