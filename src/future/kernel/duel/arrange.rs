//! [`Pickup::arrange`](crate::game::Pickup::arrange) for a pot that fits one vector.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::future::kernel::tapes::WIDTH;
use crate::game::{Luck, draw};

/// The first `cards` bytes of `pot` in descending order, by Batcher's bitonic sorting network.
#[inline(always)]
pub(super) fn sorted<S: Simd>(simd: S, pot: u8x16<S>, cards: usize) -> u8x16<S> {
    let places = u8x16::from_fn(simd, |place| place as u8);
    // Zeros sort to the end, or among equal zeros, so the bytes past the pot do no harm.
    let mut pot = places.simd_lt(cards as u8).select(pot, u8x16::splat(simd, 0));
    for bits in [1, 3, 1] {
        pot = meet(pot, places, bits);
    }
    if cards > 4 {
        for bits in [7, 2, 1, 15, 4, 2, 1] {
            pot = meet(pot, places, bits);
        }
    }
    pot
}

/// Each place meets the one whose number differs in `bits`, and the earlier keeps the higher card.
#[inline(always)]
fn meet<S: Simd>(pot: u8x16<S>, places: u8x16<S>, bits: u8) -> u8x16<S> {
    let other = pot.swizzle_dyn(places ^ bits);
    places.simd_lt(places ^ bits).select(pot.max(other), pot.min(other))
}

/// [`Luck::shuffle`] swaps places 1, 2, 3 and so on. For each pair of places from 2 and 3 on, and each outcome of
/// its two draws, this has the two swaps as one byte shuffle. The first table also has the swap of place 1.
pub(super) struct Swaps([Vec<[u8; WIDTH]>; WIDTH / 2 - 1]);

pub(super) static SWAPS: LazyLock<Swaps> = LazyLock::new(|| {
    Swaps(std::array::from_fn(|pair| {
        let mut rows = vec![std::array::from_fn(|place| place as u8)];
        for place in if pair == 0 { 1 } else { 2 * pair + 2 }..2 * pair + 4 {
            let swapped = |mut row: [u8; WIDTH], distance: usize| {
                row.swap(place, place - distance);
                row
            };
            rows = rows.into_iter().flat_map(|row| (0..=place).map(move |distance| swapped(row, distance))).collect();
        }
        rows
    }))
});

impl Swaps {
    /// The first `cards` bytes of `pot` as `luck` shuffles them, unless it may need a second random word.
    /// `cards` is even, and at least 4.
    #[inline(always)]
    pub(super) fn shuffled<S: Simd>(&self, simd: S, mut pot: u8x16<S>, cards: usize, luck: Luck) -> Option<u8x16<S>> {
        /// More than 16!, so a word that leaves this much is never rejected.
        const SAFE_REST: u64 = 1 << 45;
        let mut word = luck.word(0, 0);
        for rows in self.0.iter().take(cards / 2 - 1) {
            pot = pot.swizzle_dyn(u8x16::load_array_ref(simd, &rows[draw(&mut word, rows.len() as u64)]));
        }
        (word >= SAFE_REST).then_some(pot)
    }
}
