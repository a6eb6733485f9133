//! Questions about the past: `past`, `reach`, `history`, `find` and `extend`.

mod extend;
mod find;
mod finding;
mod history;
mod pasts;
mod reach;

pub use extend::{ExtendAnswer, ExtendRequest};
pub use find::{FindAnswer, FindRequest, Present};
pub use finding::{Finding, Reason, Verdict, When};
pub use history::{DecodeAnswer, DecodeRequest, EncodeAnswer, EncodeRequest};
pub use pasts::{Bits, BitsNeeded, PastAnswer, PastEntry, PastRequest};
pub use reach::{Listed, PastDeals, ReachAnswer, ReachRequest, TurnDeals};

/// The nodes of a search when the user names no budget: about ten seconds on one thread.
const DEFAULT_BUDGET: u64 = 100_000_000;

/// Every answer that rests on fair deals says what they are.
const FAIR_DEAL: &str = "A fair deal is any order of these cards, dealt one at a time round the table.";

/// The number of each of `pasts` predecessors, in binary digits of a fixed width.
fn past_bits(players: usize, pasts: usize) -> impl Iterator<Item = String> {
    (0..pasts).map(move |place| crate::past::Code::Fixed.bits(players, pasts, place).collect())
}
