//! What every front end offers: a request for each command, and its answer.
//!
//! A request deserialises from JSON and, with the `cli` feature, parses from arguments. An answer
//! serialises to the JSON of `--json`, and displays as the readable text.
//!
//! Each request is a [`Question`], and has an example. A [`LongQuestion`] can also be checkpointed and
//! sharded, through [`work`]. An [`Error`] means that there is no answer at all: a budget that runs
//! out usually gives one whose [`Status`] is undecided.
//!
//! ```
//! use sedaps::job::{Budget, Runner};
//! use sedaps::report::play::{Fate, PlayRequest};
//! use sedaps::report::{Question, Source};
//!
//! let request = PlayRequest { source: Source::example("finish-144"), ..Default::default() };
//! let answer = request.answer(&Runner::new(Budget::unlimited()))?;
//! assert_eq!(answer.fate, Fate::Finish { turns: 144, winner: 2 });
//! # Ok::<(), sedaps::report::Error>(())
//! ```

pub mod census;
mod certificate;
#[cfg(feature = "plot")]
mod chart;
mod dealing;
mod decks;
mod error;
pub mod examples;
pub mod loops;
mod numbers;
pub mod past;
pub mod play;
pub mod proof;
mod question;
pub mod record;
mod reply;
mod setting;
mod source;
mod stored;
pub mod survey;
pub mod verify;

#[cfg(feature = "plot")]
pub use chart::Figure;
pub use dealing::Dealing;
pub use error::Error;
pub use numbers::{Count, counted, grouped, joined, spaced};
pub use question::{Answer, LongQuestion, Question, Status};
pub use reply::{Data, Reply};
pub use setting::Setting;
pub use source::Source;
pub use stored::{Worked, merge_as, work, work_observed};
