//! The ring test on the tapes: noticing that the winners rotate, and proving that they always will.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};
use rustc_hash::FxHashMap;

use super::packed::BLOCK;
use super::tapes::{Tapes, WIDTH, winners};
use crate::future::Rings;
use crate::game::MAX_PLAYERS;

/// The turns of unbroken rotation that earn a ring test. More means fewer tests that fail, and
/// more turns played after the entry. With more than two hands a test is far dearer.
pub(super) const fn evidence(hands: usize) -> usize {
    if hands == 2 { 2 * WIDTH } else { 4 * WIDTH }
}

/// Six hands have millions of sizes, so the tests are forgotten when they and their masks are this many: 8 MB.
const MOST_KEPT: usize = 1 << 14;
/// Making the masks costs about as much as this many tests without them, and most sizes of a large deck are rare.
const USES_BEFORE_MASKS: u32 = 8;

/// Whether the sizes all differ modulo the number of hands. Play does not change that.
#[inline(always)]
pub(super) fn can_rotate<const K: usize>(tapes: &Tapes) -> bool {
    (0..K).fold(0, |residues, hand| residues | 1 << (tapes.end(hand) % K)) == (1 << K) - 1
}

/// A bit for each of the `WIDTH` played turns from `at` that the head of a packet did not win.
#[inline(always)]
pub(super) fn upsets<S: Simd, const K: usize>(simd: S, tapes: &Tapes, at: usize) -> u32 {
    let every_kth = const { ((1 << (K * WIDTH.div_ceil(K))) - 1) / ((1 << K) - 1) };
    let wins = winners(&tapes.cards_at::<S, K>(simd, at));
    let mut upsets = 0;
    // Packets have K cards, so a hand's heads lie a multiple of K before its end.
    for (hand, wins) in wins.into_iter().enumerate().take(K - 1) {
        upsets |= wins ^ (every_kth << ((tapes.end(hand) + K * WIDTH - at) % K));
    }
    upsets % (1 << WIDTH)
}

/// Whether the last `evidence` turns had no upset.
#[inline(always)]
pub(super) fn is_rotating<S: Simd, const K: usize>(simd: S, tapes: &Tapes) -> bool {
    let first = tapes.front().saturating_sub(evidence(K));
    let mut found = u32::from(tapes.front() < evidence(K));
    for window in 0..evidence(K) / WIDTH {
        found |= upsets::<S, K>(simd, tapes, first + window * WIDTH);
    }
    found == 0
}

/// Where on the tapes the present run of rotation began.
#[inline(always)]
pub(super) fn start_of_run<S: Simd, const K: usize>(simd: S, tapes: &Tapes) -> usize {
    // Looking far back at once makes it rare, and so predictable, that the loop goes round again.
    const WINDOWS: usize = 4;
    let (mut at, mut start) = (tapes.front() - evidence(K), 0);
    while start == 0 && at > 0 {
        for _ in 0..WINDOWS {
            at = at.saturating_sub(WIDTH);
            let upsets = upsets::<S, K>(simd, tapes, at);
            start =
                start.max(std::hint::select_unpredictable(upsets == 0, 0, at + 32 - upsets.leading_zeros() as usize));
        }
    }
    start
}

/// The sizes at `at`, which is within the present run of rotation.
#[inline(always)]
pub(super) fn sizes_at<const K: usize>(tapes: &Tapes, at: usize) -> [usize; K] {
    std::array::from_fn(|hand| {
        let heads_from = |turn: usize| (tapes.end(hand) - turn) / K;
        tapes.end(hand) - at - K * (heads_from(at) - heads_from(tapes.front()))
    })
}

/// A number that stays the same while the winners rotate, and that most upsets change.
#[inline(always)]
pub(super) fn shape<const K: usize>(tapes: &Tapes) -> u32 {
    // How many heads the first hand holds.
    ((tapes.end(0) - tapes.front()) / K) as u32
}

/// The contests that are judged together, with no branch. Two hands mostly have three, and four fit.
const TOGETHER: usize = 3;

/// One block of some contests, as masks: for each contest its winners, and then its losers.
#[derive(Clone)]
#[repr(align(64))]
struct Masks([[[u8; BLOCK]; TOGETHER]; 2]);

#[derive(Default)]
struct Test {
    /// How often it has been made without masks.
    uses: u32,
    period: u64,
    blocks: usize,
    masks: Vec<Masks>,
}

/// The ring tests of the hand sizes met so far.
#[derive(Default)]
pub(super) struct RingTests {
    by_sizes: FxHashMap<u64, Test>,
    kept: usize,
}

impl RingTests {
    /// The period if the hands are on a loop, or else 0. Their winners have just rotated for a lap.
    #[inline(always)]
    pub(super) fn period<S: Simd, const K: usize>(&mut self, simd: S, tapes: &Tapes) -> u64 {
        let sizes = tapes.sizes::<K>();
        let key = sizes.iter().fold(0, |key, &size| key << 8 | size as u64);
        let test = match self.by_sizes.get(&key) {
            Some(test) if test.blocks > 0 => test,
            _ => return self.period_without_masks(key, &sizes, tapes),
        };
        let (mut masks, mut holds) = (&test.masks[..], true);
        while !masks.is_empty() && holds {
            // The least winner is the greatest of the winners' complements, so one reduction serves both.
            let mut greatest = [u8x16::splat(simd, 0); 8];
            for (block, Masks(masks)) in masks.split_off(..test.blocks).unwrap_or_default().iter().enumerate() {
                let cards = tapes.block::<S, K>(simd, block);
                for (row, mask) in masks.as_flattened().iter().enumerate() {
                    let shown = if row < TOGETHER { !cards } else { cards } & u8x64::load_array_ref(simd, mask);
                    let (low, high) = shown.split();
                    let (low, high) = low.max(high).split();
                    greatest[row] = greatest[row].max(low.max(high));
                }
            }
            let greatest = greatest_of_each(greatest);
            let (least_winners, greatest_losers) = (!greatest, greatest.rotate_elements_left::<TOGETHER>());
            holds = least_winners.simd_le(greatest_losers).to_bitmask() % (1 << TOGETHER) == 0;
        }
        test.period * u64::from(holds)
    }

    #[cold]
    fn period_without_masks(&mut self, key: u64, sizes: &[usize], tapes: &Tapes) -> u64 {
        if self.kept > MOST_KEPT {
            *self = Self::default();
        }
        let rings = Rings::new(sizes).expect("sizes that have rotated for a lap have rings");
        let test = self.by_sizes.entry(key).or_default();
        test.uses += 1;
        self.kept += usize::from(test.uses == 1);
        if test.uses == USES_BEFORE_MASKS {
            test.make_masks(&rings, sizes.iter().sum());
            self.kept += test.masks.len();
        }
        let hands: ArrayVec<_, MAX_PLAYERS> = (0..sizes.len()).map(|hand| &tapes.tape(hand)[tapes.front()..]).collect();
        if rings.hold(&hands.concat()) { rings.period() } else { 0 }
    }
}

impl Test {
    fn make_masks(&mut self, rings: &Rings, cards: usize) {
        (self.period, self.blocks) = (rings.period(), cards.div_ceil(BLOCK));
        self.masks = vec![Masks([[[0; _]; _]; _]); self.blocks * rings.contests().count().div_ceil(TOGETHER)];
        for (contest, (winners, losers)) in rings.contests().enumerate() {
            for (side, places) in [winners, losers].into_iter().enumerate() {
                for place in places.iter().map(|&place| usize::from(place)) {
                    let Masks(masks) = &mut self.masks[contest / TOGETHER * self.blocks + place / BLOCK];
                    masks[side][contest % TOGETHER][place % BLOCK] = u8::MAX;
                }
            }
        }
    }
}

/// Byte `i` of the result is the greatest byte of `rows[i]`.
#[inline(always)]
fn greatest_of_each<S: Simd>(mut rows: [u8x16<S>; 8]) -> u8x16<S> {
    for half in [4, 2, 1] {
        for row in 0..half {
            rows[row] = rows[row].zip_low(rows[row + half]).max(rows[row].zip_high(rows[row + half]));
        }
    }
    rows[0].max(rows[0].rotate_elements_left::<8>())
}
