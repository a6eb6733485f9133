//! Two-player loops under a house rule.
//!
//! With wars a hand can lose its highest card, so the keepers that guide the default rule's search are gone. This
//! search climbs a ladder of ever dearer stages instead: seeded deals, words of winners and ties, small blocks laid
//! end to end, and at last a census. The first stage to find a loop gives the answer, and only the census can prove
//! that there is none. `docs/house-loops.md` has the arguments.
//!
//! [`HouseLoops`] is the search, and has an example.

mod circuit;
mod ranks;
mod search;
mod stage;
mod walk;

pub use search::{Endless, HouseLoops, HouseLoopsError, MAX_HOUSE_CARDS};
pub use stage::{HouseKnown, HousePart, Scope};
