//! The three seeded shuffles. Their results are fixed for good: `docs/shuffles.md` defines them.

use rand_mt::Mt;
use serde::{Deserialize, Serialize};

use super::Card;
use super::luck::draw;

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

/// CPython's `random.Random(seed).shuffle`.
pub(super) fn python(seed: u128, deck: &mut [Card]) {
    let words = (u128::BITS - seed.leading_zeros()).div_ceil(32).max(1);
    let mut twister = Mt::new_with_key((0..words).map(move |word| (seed >> (32 * word)) as u32));
    for place in (1..deck.len()).rev() {
        let unused_bits = (place as u32 + 1).leading_zeros();
        let other = loop {
            let draw = (twister.next_u32() >> unused_bits) as usize;
            if draw <= place {
                break draw;
            }
        };
        deck.swap(place, other);
    }
}

/// Fisher-Yates from the top, with mulberry32's output as a fraction of 2^32.
pub(super) fn mulberry32(mut state: u32, deck: &mut [Card]) {
    for place in (1..deck.len()).rev() {
        state = state.wrapping_add(0x6D2B_79F5);
        let mut word = (state ^ (state >> 15)).wrapping_mul(state | 1);
        word ^= word.wrapping_add((word ^ (word >> 7)).wrapping_mul(word | 61));
        word ^= word >> 14;
        deck.swap(place, ((u64::from(word) * (place as u64 + 1)) >> 32) as usize);
    }
}

/// Eight ranges of at most 255 multiply to less than 2^64, so one word serves eight cards.
const CARDS_PER_WORD: usize = 8;
pub(super) const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's output function.
#[inline(always)]
pub(super) fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// The draws that share one random word.
#[derive(Debug, Clone)]
struct Batch {
    /// How many places each draws from, or 0 past the end of the deck.
    ranges: [u64; CARDS_PER_WORD],
    /// How many outcomes they have together.
    outcomes: u64,
    /// Words that leave less than this are rejected, which makes the outcomes equally likely.
    least_remainder: u64,
}

impl Batch {
    #[inline(always)]
    fn draw(&self, state: &mut u64) -> u64 {
        loop {
            *state = state.wrapping_add(GOLDEN_GAMMA);
            let word = mix(*state);
            if word.wrapping_mul(self.outcomes) >= self.least_remainder {
                return word;
            }
        }
    }
}

/// The `fast` shuffle for one seed and one size of deck.
#[derive(Debug, Clone)]
pub(super) struct Fast {
    key: u64,
    batches: Vec<Batch>,
}

impl Fast {
    pub(super) fn new(seed: u64, cards: usize) -> Self {
        let batch = |first: usize| {
            let ranges =
                std::array::from_fn(|offset| if first + offset < cards { (first + offset + 1) as u64 } else { 0 });
            let outcomes: u64 = ranges.iter().filter(|&&range| range > 0).product();
            Batch { ranges, outcomes, least_remainder: outcomes.wrapping_neg() % outcomes }
        };
        Self { key: mix(seed), batches: (0..cards).step_by(CARDS_PER_WORD).map(batch).collect() }
    }

    /// The generator's state before the first word of deal `index`.
    #[inline(always)]
    pub(super) fn start(&self, index: u64) -> u64 {
        mix(self.key.wrapping_add(index.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// Shuffles `deck` for each index from `first`. Swapping upwards never needs a card before its own
    /// step, so the deck is not copied first. Each swap waits for the last, so two decks go faster than one.
    #[inline(always)]
    pub(super) fn run<const DECKS: usize>(
        &self,
        first: u64,
        deck: &[Card; 256],
        decks: &mut [&mut [Card; 256]; DECKS],
    ) {
        let mut states: [u64; DECKS] = std::array::from_fn(|later| self.start(first.wrapping_add(later as u64)));
        for (batch, first) in self.batches.iter().zip((0..256).step_by(CARDS_PER_WORD)) {
            let mut words = states.each_mut().map(|state| batch.draw(state));
            for (offset, range) in batch.ranges.into_iter().take_while(|&range| range > 0).enumerate() {
                for (word, shuffled) in words.iter_mut().zip(&mut *decks) {
                    let (place, other) = ((first + offset) % 256, draw(word, range) % 256);
                    shuffled[place] = shuffled[other];
                    shuffled[other] = deck[place];
                }
            }
        }
    }
}
