//! Loops that keep every hand live: finding them, and proving that there are none.
//!
//! The *word search* tries each length of repeating winners in turn, and finds short words in any
//! deck. The *complete search* plays on until every branch dies, and settles a small deck. Both
//! are one walk over one tree of starts. `docs/loops.md` has the arguments.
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
