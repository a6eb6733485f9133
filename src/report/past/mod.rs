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

/// The fixed-width bits of each of `pasts` predecessors.
fn past_bits(players: usize, pasts: usize) -> impl Iterator<Item = String> {
    (0..pasts).map(move |place| crate::past::Code::Fixed.bits(players, pasts, place).collect())
}
