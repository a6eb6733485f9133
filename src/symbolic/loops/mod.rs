//! Loops that keep every hand live: finding them, and proving that there are none.
//!
//! The winners on a loop repeat a *word*. From the unknown cards `a b | c d e`, the word AB leads
//! to `a c | e d b`. So a and d stay in place while b, c and e move round, and the word repeats for
//! ever if a and d are above the other three, as in `5 3 | 2 4 1`.
//!
//! The *word search* tries each length of word in turn, and finds short words in any deck. The
//! *complete search* plays on until every branch contradicts itself, and settles a small deck. Both
//! use the same walk from the same starts. `docs/why/loops.md` has the arguments.
//!
//! [`Loops`] is the job, and finds [`Family`]s. Each has an example. They know only the default
//! rule. [`HouseLoops`] searches two hands under the others, and [`LoopSearch`] is either as one job.

mod any;
mod family;
mod house;
mod outline;
mod part;
mod search;
mod walk;

pub use any::{LoopSearch, LoopSearchPart};
pub use family::Family;
pub use house::{Endless, HouseKnown, HouseLoops, HouseLoopsError, HousePart, MAX_HOUSE_CARDS, Scope};
pub use part::LoopsPart;
pub use search::{Known, KnownByDeck, Loops, Method, Scratch};
