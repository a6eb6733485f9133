//! How a game ends: finish or loop, forgiveness, and surveys of many deals.

mod fate;
mod kernel;
mod outcome;
mod rings;
mod statistics;
mod survey;

pub use fate::{Forgiven, Intervention, fate, forgive, state_at};
pub use kernel::{Backend, Ending, Engine, Rules};
pub use outcome::{Loop, Outcome};
pub use rings::Rings;
pub use statistics::{Best, Group, Histogram, Span, Tally};
pub use survey::{Deals, Survey};
