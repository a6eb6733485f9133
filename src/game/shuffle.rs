//! The three seeded shuffles. Their results are fixed for good: `docs/shuffles.md` defines them.

use rand_mt::Mt;
use serde::{Deserialize, Serialize};

/// A way to turn a seed and an index into an order of the deck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Shuffle {
    /// Unbiased and quick, with 2^64 deals to a seed
    #[default]
    Fast,
    /// CPython's random.Random(seed + index).shuffle
    Python,
    /// Fisher-Yates driven by mulberry32(seed + index)
    Mulberry32,
}

impl Shuffle {
    /// The name that `--shuffle` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Python => "python",
            Self::Mulberry32 => "mulberry32",
        }
    }
}

/// Calls `swap` with each pair of places that CPython exchanges.
pub(super) fn python(seed: u128, cards: usize, mut swap: impl FnMut(usize, usize)) {
    let words = (u128::BITS - seed.leading_zeros()).div_ceil(32).max(1);
    let mut twister = Mt::new_with_key((0..words).map(move |word| (seed >> (32 * word)) as u32));
    for place in (1..cards).rev() {
        let unused_bits = (place as u32 + 1).leading_zeros();
        let other = loop {
            let draw = (twister.next_u32() >> unused_bits) as usize;
            if draw <= place {
                break draw;
            }
        };
        swap(place, other);
    }
}

/// Calls `swap` with each pair of places that the mulberry32 shuffle exchanges.
pub(super) fn mulberry32(mut state: u32, cards: usize, mut swap: impl FnMut(usize, usize)) {
    for place in (1..cards).rev() {
        state = state.wrapping_add(0x6D2B_79F5);
        let mut word = (state ^ (state >> 15)).wrapping_mul(state | 1);
        word ^= word.wrapping_add((word ^ (word >> 7)).wrapping_mul(word | 61));
        word ^= word >> 14;
        swap(place, ((u64::from(word) * (place as u64 + 1)) >> 32) as usize);
    }
}

/// Eight ranges of at most 255 multiply to less than 2^64, so one word serves eight cards.
const CARDS_PER_WORD: usize = 8;
const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's output function.
#[inline(always)]
fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// The draws that share one random word.
#[derive(Debug, Clone)]
struct Batch {
    /// How many outcomes they have together.
    outcomes: u64,
    /// Words that leave less than this are rejected, which makes the outcomes equally likely.
    least_remainder: u64,
}

/// The `fast` shuffle for one seed and one size of deck.
#[derive(Debug, Clone)]
pub(super) struct Fast {
    key: u64,
    cards: usize,
    batches: Vec<Batch>,
}

impl Fast {
    pub(super) fn new(seed: u64, cards: usize) -> Self {
        let batch = |first: usize| {
            let outcomes: u64 = (first..cards.min(first + CARDS_PER_WORD)).map(|place| place as u64 + 1).product();
            Batch { outcomes, least_remainder: outcomes.wrapping_neg() % outcomes }
        };
        Self { key: mix(seed), cards, batches: (0..cards).step_by(CARDS_PER_WORD).map(batch).collect() }
    }

    /// Calls `swap` with each place from 0 upwards, and the place at or below it that it goes to.
    #[inline(always)]
    pub(super) fn run(&self, index: u64, mut swap: impl FnMut(usize, usize)) {
        let mut state = mix(self.key.wrapping_add(index.wrapping_mul(GOLDEN_GAMMA)));
        for (number, batch) in self.batches.iter().enumerate() {
            let mut word = loop {
                state = state.wrapping_add(GOLDEN_GAMMA);
                let word = mix(state);
                if word.wrapping_mul(batch.outcomes) >= batch.least_remainder {
                    break word;
                }
            };
            let mut draw = |place: usize| {
                let wide = u128::from(word) * (place as u128 + 1);
                word = wide as u64;
                swap(place, (wide >> 64) as usize);
            };
            let first = number * CARDS_PER_WORD;
            // A constant count lets the compiler unroll the full batches.
            if first + CARDS_PER_WORD <= self.cards {
                (0..CARDS_PER_WORD).for_each(|offset| draw(first + offset));
            } else {
                (first..self.cards).for_each(draw);
            }
        }
    }
}
