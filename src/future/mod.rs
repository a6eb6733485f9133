//! How a game ends: finish or loop, forgiveness, and surveys of many deals.
//!
//! A [`Course`] answers for one position under any rule, [`fate`] for one state under the default rule, an [`Engine`] for many, and a [`Survey`] for seeded deals on all
//! threads. Each has an example.

mod course;
mod fate;
mod histogram;
mod kernel;
mod outcome;
pub mod plain;
mod rings;
mod statistics;
mod survey;

pub use course::Course;
pub use fate::{Forgiven, Intervention, fate, forgive, state_at};
pub use histogram::Histogram;
pub use kernel::{Backend, Batch, Engine};
pub use outcome::{Ending, Limits, Loop, Outcome};
pub use rings::Rings;
pub use statistics::{Best, Group, Span, Tally};
pub use survey::{Deals, Survey};
