//! Dividing the tree of pasts among shards, without listing its branches.
//!
//! Every shard walks the *crown* of the tree, which is the part near the present. A hash of the cards gives each
//! node of the crown to one shard, and likewise each branch that leaves the crown. Only that shard counts the node,
//! or walks the branch.
//!
//! The shards are even if no branch is large. Branches at one depth differ wildly in size: of 100,000, one can hold a
//! fiftieth of the whole tree. Most large ones start from states whose cards are still well sorted, so the crown
//! reaches further down where the cards are sorted.

use serde::{Deserialize, Serialize};

use super::probe::{order, scramble};
use crate::game::State;

/// The nodes of the crown, for each shard. More make the shards more even, but every shard walks them all.
const CROWN_PER_SHARD: u64 = 1 << 14;
const LARGEST_CROWN: u64 = 1 << 22;

/// One shard's share of a tree. Stored parts hold it, so its meaning is fixed for good.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Sieve {
    /// How deep the crown goes where the cards are perfectly sorted.
    pub level: u32,
    /// The shard, from 0.
    pub shard: u32,
    pub shards: u32,
}

impl Sieve {
    /// Whether `state`, which is `depth` turns back and whose parent is in the crown, is in the crown too.
    pub fn has_in_crown(self, state: &State, depth: usize) -> bool {
        let (cards, depth) = (state.cards() as i64, depth as i64);
        // The disorder, as the number of turns back that shrink a branch as much. The scale was measured at 51 cards.
        let disorder = (cards * cards / 4 - i64::from(order(state))) * 51 / cards;
        // The cap lets the crown leave a present whose own cards are badly sorted.
        depth + disorder.min(7 * depth) < self.level.into()
    }

    pub fn owns(self, state: &State) -> bool {
        ((scramble(state.hands()) >> 32) * u64::from(self.shards)) >> 32 == u64::from(self.shard)
    }

    /// A sieve for each of `shards`, with the largest crown that they can afford.
    ///
    /// `fits` says whether a walk with some sieve ends within some number of steps.
    pub fn for_each_of(shards: u32, fits: impl Fn(Self, u64) -> bool) -> impl Iterator<Item = Self> + Clone {
        let steps = (CROWN_PER_SHARD * u64::from(shards)).min(LARGEST_CROWN);
        // A shard that owns nothing walks the crown alone.
        let fits = |level| fits(Self { level, shard: shards, shards }, steps);
        // A crown grows slowly with its level, so the last few bits of the level are not worth finding.
        let bits = (2..10).rev().map(|bit| 1 << bit);
        let level = bits.fold(0, |level, bit| if fits(level + bit) { level + bit } else { level });
        (0..shards).map(move |shard| Self { level, shard, shards })
    }
}
