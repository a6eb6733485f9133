//! The ring test on the tapes: noticing that the winners rotate, and proving that they always will.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use rustc_hash::FxHashMap;

use super::packed::{BLOCK, Packed};
use super::tapes::{Tapes, WIDTH};
use crate::future::Rings;

/// The turns of unbroken rotation that earn a ring test. More means fewer tests that fail, and
/// more turns played after the entry.
pub(super) const EVIDENCE: usize = 2 * WIDTH;

/// Six hands have millions of sizes, so the tests are forgotten when they hold this many blocks.
const MOST_BLOCKS: usize = 1 << 14;

/// Whether the sizes all differ modulo the number of hands. Play does not change that.
#[inline(always)]
pub(super) fn can_rotate<const K: usize>(tapes: &Tapes) -> bool {
    (0..K).fold(0, |residues, hand| residues | 1 << (tapes.end(hand) % K)) == (1 << K) - 1
}

/// A bit for each of the `WIDTH` played turns from `at` that the head of a packet did not win.
#[inline(always)]
pub(super) fn upsets<S: Simd, const K: usize>(simd: S, tapes: &Tapes, at: usize) -> u32 {
    let every_kth = const { ((1 << (K * WIDTH.div_ceil(K))) - 1) / ((1 << K) - 1) };
    let wins = tapes.wins::<S, K>(simd, at);
    let mut upsets = 0;
    // Packets have K cards, so a hand's heads lie a multiple of K before its end.
    for (hand, wins) in wins.into_iter().enumerate().take(K - 1) {
        upsets |= wins ^ (every_kth << ((tapes.end(hand) + K * WIDTH - at) % K));
    }
    upsets % (1 << WIDTH)
}

/// Whether the last `EVIDENCE` turns had no upset.
#[inline(always)]
pub(super) fn is_rotating<S: Simd, const K: usize>(simd: S, tapes: &Tapes) -> bool {
    let first = tapes.front().saturating_sub(EVIDENCE);
    let mut found = u32::from(tapes.front() < EVIDENCE);
    for window in 0..EVIDENCE / WIDTH {
        found |= upsets::<S, K>(simd, tapes, first + window * WIDTH);
    }
    found == 0
}

/// Where on the tapes the present run of rotation began.
#[inline(always)]
pub(super) fn start_of_run<S: Simd, const K: usize>(simd: S, tapes: &Tapes) -> usize {
    let mut at = tapes.front() - EVIDENCE;
    while at > 0 {
        at = at.saturating_sub(WIDTH);
        if let Some(last) = upsets::<S, K>(simd, tapes, at).checked_ilog2() {
            return at + last as usize + 1;
        }
    }
    0
}

/// The sizes at `at`, which is within the present run of rotation.
#[inline(always)]
pub(super) fn sizes_at<const K: usize>(tapes: &Tapes, at: usize) -> [usize; K] {
    std::array::from_fn(|hand| {
        let heads_from = |turn: usize| (tapes.end(hand) - turn) / K;
        tapes.end(hand) - at - K * (heads_from(at) - heads_from(tapes.front()))
    })
}

/// One block of one contest, as masks that hide the other cards.
#[derive(Clone)]
#[repr(align(64))]
struct Masks {
    all_but_winners: [u8; BLOCK],
    losers: [u8; BLOCK],
}

struct Test {
    period: u64,
    blocks: usize,
    masks: Vec<Masks>,
}

/// The ring tests of the hand sizes met so far.
#[derive(Default)]
pub(super) struct RingTests {
    by_sizes: FxHashMap<u64, Test>,
    blocks: usize,
}

impl RingTests {
    /// The period, if `game` is on a loop. Its winners have just rotated for a whole lap.
    #[inline(always)]
    pub(super) fn period<S: Simd>(&mut self, simd: S, game: &Packed) -> Option<u64> {
        let test = match self.by_sizes.get(&u64::from_le_bytes(game.sizes)) {
            Some(test) => test,
            None => self.build(game),
        };
        let (mut lowest_winner, mut highest_loser) = (u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0));
        let mut block = 0;
        for masks in &test.masks {
            let cards = u8x64::from_slice(simd, &game.cards[block * BLOCK..][..BLOCK]);
            lowest_winner = lowest_winner.min(cards | u8x64::load_array_ref(simd, &masks.all_but_winners));
            highest_loser = highest_loser.max(cards & u8x64::load_array_ref(simd, &masks.losers));
            block += 1;
            if block == test.blocks {
                if lowest_winner.simd_le(highest_loser.reduce_max()).any_true() {
                    return None;
                }
                (lowest_winner, highest_loser, block) = (u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0), 0);
            }
        }
        Some(test.period)
    }

    #[cold]
    fn build(&mut self, game: &Packed) -> &Test {
        let sizes: Vec<usize> = game.hands().map(<[u8]>::len).collect();
        let rings = Rings::new(&sizes).expect("sizes that have rotated for a lap have rings");
        let blocks = sizes.iter().sum::<usize>().div_ceil(BLOCK);
        let mut masks = Vec::new();
        for (winners, losers) in rings.contests() {
            let first = masks.len();
            masks.resize(first + blocks, Masks { all_but_winners: [u8::MAX; _], losers: [0; _] });
            for place in winners.iter().map(|&place| usize::from(place)) {
                masks[first + place / BLOCK].all_but_winners[place % BLOCK] = 0;
            }
            for place in losers.iter().map(|&place| usize::from(place)) {
                masks[first + place / BLOCK].losers[place % BLOCK] = u8::MAX;
            }
        }
        if self.blocks > MOST_BLOCKS {
            *self = Self::default();
        }
        self.blocks += masks.len();
        self.by_sizes.entry(u64::from_le_bytes(game.sizes)).or_insert(Test { period: rings.period(), blocks, masks })
    }
}
