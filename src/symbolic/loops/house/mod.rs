//! Two-player loops under a house rule.
//!
//! With wars a hand can lose its highest card, so the cards that never lose, which guide the default rule's search,
//! are gone. This search goes through a *ladder* of ever dearer stages instead: seeded deals, words of winners and
//! ties, small blocks laid end to end, and at last a census. The first stage to find a loop gives the answer, and
//! only the census can prove that there is none. `docs/why/house-loops.md` has the arguments.
//!
//! For example, the word AB from `a b | c d e` needs a and d to be above b, c and e. A deck of two 2s and three 1s
//! can meet those needs, so `2 1 | 1 2 1` is a loop of Bataille.
//!
//! [`HouseLoops`] is the search, and has an example.

mod circuit;
mod ranks;
mod search;
mod stage;
mod walk;

pub use search::{Endless, HouseLoops, HouseLoopsError, MAX_HOUSE_CARDS};
pub use stage::{HouseKnown, HousePart, Scope};
