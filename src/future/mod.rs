//! How a game ends: finish or loop, forgiveness, and surveys of many deals.
//!
//! [`fate`] answers for one state, an [`Engine`] for many, and a [`Survey`] for seeded deals on all
//! threads. Each has an example.

mod fate;
mod kernel;
mod outcome;
mod rings;
mod statistics;
mod survey;

pub use fate::{Forgiven, Intervention, fate, forgive, state_at};
pub use kernel::{Backend, Ending, Engine, Limits};
pub use outcome::{Loop, Outcome};
pub use rings::Rings;
pub use statistics::{Best, Group, Histogram, Span, Tally};
pub use survey::{Deals, Survey};
