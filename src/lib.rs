//! Exact answers about the card game War.
//!
//! Each player turns up their front card, and the highest takes them all. A [`Rule`] says the rest:
//! whether cards can tie and start a war, and in what order the winner picks them up.
//!
//! To play one deal, read a [`Position`] and ask for its [`Course`]:
//!
//! ```
//! use sedaps::{Budget, Course, Outcome, Position, Rule};
//!
//! let position = Position::read("KS 3H | 2D 9C AS", Rule::default())?;
//! let Outcome::Loop(repeat) = Course::of(position, &Budget::unlimited()).outcome else { panic!() };
//! assert_eq!((repeat.entry, repeat.period), (0, 6));
//! # Ok::<(), sedaps::Error>(())
//! ```
//!
//! To get the odds of a game, put a [`SurveyRequest`] to a [`Runner`], which uses every core:
//!
//! ```
//! use sedaps::{Budget, Dealing, NamedRule, Question, Runner, SurveyRequest};
//!
//! let dealing = Dealing { rule: NamedRule::Classic.into(), ..Default::default() };
//! let request = SurveyRequest { deals: 10_000, dealing, ..Default::default() };
//! let turns = request.answer(&Runner::new(Budget::unlimited()))?.turns.unwrap();
//! assert!((170..190).contains(&turns.median));
//! # Ok::<(), sedaps::Error>(())
//! ```
//!
//! [`report`] has such a request for each command of the binary. Under it lie the engines: [`future`],
//! [`past`] and [`symbolic`]. Long work runs through [`job`], and [`check`] verifies certificates with no
//! code from the rest.
//!
//! The default features give everything. Without them, turn on `plot` for SVG charts, `png` for PNG ones, `print` for
//! the PDFs, and `schema` for the JSON Schema of a certificate.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod args;
pub mod check;
#[doc(hidden)]
#[cfg(feature = "cli")]
pub mod cli;
pub mod future;
pub mod game;
pub mod job;
#[doc(hidden)]
#[cfg(feature = "print")]
pub mod page;
pub mod past;
#[cfg(feature = "print")]
pub mod print;
pub mod record;
pub mod report;
pub mod reproduce;
pub mod request;
pub mod symbolic;

pub use future::{Course, Loop, Outcome};
pub use game::{Ace, Hands, Name, NamedRule, Pickup, Position, Rule, Short};
pub use job::{Budget, Runner};
pub use report::survey::SurveyRequest;
pub use report::{Dealing, Error, Question};
