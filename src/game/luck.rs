//! The random choices of a chance pickup. They are fixed for good: `docs/shuffles.md` defines them.
//!
//! Every choice is a function of a clock that counts the layers of cards laid. So an engine can work
//! out the choices of many turns at once, and a game can be taken up at any turn from one number.

use super::Card;
use super::shuffle::{GOLDEN_GAMMA, mix};

/// The inverse of `GOLDEN_GAMMA` modulo 2^64.
const GAMMA_INVERSE: u64 = 0xF1DE_83E1_9937_733D;
/// An odd step between the words of one moment, unrelated to the step between moments.
const WORD_STEP: u64 = 0xD1B5_4A32_D192_ED03;
/// One word serves as many swaps as have fewer outcomes than this, so few words are rejected.
const MOST_OUTCOMES: u64 = 1 << 48;

/// The group of swaps that a place is in.
#[derive(Clone, Copy)]
struct Group {
    /// The first place of the next group.
    end: usize,
    /// The outcomes of the group's swaps, up to and including that of this place.
    outcomes: u64,
}

static GROUPS: [Group; 256] = {
    let (mut groups, mut first) = ([Group { end: 0, outcomes: 1 }; 256], 1);
    while first < groups.len() {
        let (mut end, mut outcomes) = (first, 1);
        while end < groups.len() && outcomes * (end as u64 + 1) < MOST_OUTCOMES {
            outcomes *= end as u64 + 1;
            groups[end].outcomes = outcomes;
            end += 1;
        }
        while first < end {
            groups[first].end = end;
            first += 1;
        }
    }
    groups
};

/// A game's luck from some turn on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Luck {
    clock: u64,
}

impl Luck {
    /// The luck that `--pickup-seed` names.
    pub fn from_seed(seed: u64) -> Self {
        Self { clock: seed.wrapping_mul(GOLDEN_GAMMA) }
    }

    /// The seed that gives this luck.
    pub fn seed(self) -> u64 {
        self.clock.wrapping_mul(GAMMA_INVERSE)
    }

    /// The luck once this many more layers of cards have been laid.
    #[inline(always)]
    #[must_use]
    pub fn after(self, layers: u64) -> Self {
        Self { clock: self.clock.wrapping_add(layers) }
    }

    /// The block of 64 coin tosses that this moment is in, lowest bit first, and its place among them.
    #[inline(always)]
    pub(crate) fn coins(self) -> (u64, usize) {
        (mix((self.clock / 64 + 1).wrapping_mul(GOLDEN_GAMMA)), (self.clock % 64) as usize)
    }

    /// Random word number `count` of this moment, for the side pile of `seat` or, as seat 0, for the pot.
    #[inline(always)]
    pub(crate) fn word(self, seat: usize, count: u64) -> u64 {
        let offset = (8 * count + seat as u64 + 1).wrapping_mul(WORD_STEP);
        mix(self.clock.wrapping_mul(GOLDEN_GAMMA).wrapping_add(offset))
    }

    /// Shuffles the pot of the turn that starts at this moment.
    #[inline]
    pub(crate) fn shuffle_pot(self, pot: &mut [Card]) {
        if pot.len() == 2 {
            let (coins, place) = self.coins();
            pot.swap(1, 1 - (coins >> place & 1) as usize);
        } else {
            self.shuffle(0, pot);
        }
    }

    /// A uniform shuffle: each card in turn changes places with one at a random distance before it.
    pub(crate) fn shuffle(self, seat: usize, cards: &mut [Card]) {
        let (mut place, mut count) = (1, 0);
        while place < cards.len() {
            let end = cards.len().min(GROUPS[place].end);
            let outcomes = GROUPS[end - 1].outcomes;
            let mut word = self.word(seat, count);
            count += 1;
            // Rejecting these few words makes the outcomes equally likely. The first test saves a division.
            let rest = word.wrapping_mul(outcomes);
            if rest < outcomes && rest < outcomes.wrapping_neg() % outcomes {
                continue;
            }
            for place in place..end {
                let distance = draw(&mut word, place as u64 + 1);
                cards.swap(place, place - distance);
            }
            place = end;
        }
    }
}

/// Takes a number below `range` from `word`, and leaves the rest of its randomness there.
#[inline(always)]
pub(crate) fn draw(word: &mut u64, range: u64) -> usize {
    let wide = u128::from(*word) * u128::from(range);
    *word = wide as u64;
    (wide >> 64) as usize
}
