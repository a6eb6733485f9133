//! From a word that can repeat to the cards that repeat it.
//!
//! One pass through the word moves the cards by a permutation, and needs some cards to beat or to equal others. The
//! next pass needs the same of the cards that have moved into those places, and so on until they are all back. Any
//! ranks that meet all those needs play the word for ever.

use super::ranks::{Needs, OutOfFuel};
use crate::past::{Pots, Ranks};
use crate::symbolic::Set;

/// What a word needs of the cards in two places. Places are numbered through the hands laid end to end.
#[derive(Debug, Clone, Copy)]
pub(super) struct Need {
    pub high: u8,
    pub low: u8,
    /// Whether the cards may not be equal.
    pub is_strict: bool,
}

/// One pass through a word.
pub(super) struct Circuit<'a> {
    pub sizes: [usize; 2],
    /// For each place, the place whose card is there after the pass.
    pub sources: Vec<u8>,
    pub needs: &'a [Need],
}

impl Circuit<'_> {
    /// Hands that play the word for ever, with `suits` cards of each rank, if there are any. They are made of
    /// `copies` copies of the circuit's hands, laid end to end, which may share ranks.
    pub fn hands(&self, copies: usize, suits: usize, fuel: &mut u64) -> Result<Option<Ranks>, OutOfFuel> {
        let cards = self.sources.len();
        let mut needs = Needs::new(copies * cards);
        for &Need { high, low, is_strict } in self.needs {
            let rows = if is_strict { &mut needs.beats } else { &mut needs.at_least };
            let mut pair = [high, low].map(usize::from);
            while !rows[pair[0]].has(pair[1]) {
                (0..copies).for_each(|copy| rows[copy * cards + pair[0]] |= u128::of(copy * cards + pair[1]));
                pair = pair.map(|place| self.sources[place].into());
            }
        }
        let hands = |ranks: Vec<u8>| {
            let hand = |places: std::ops::Range<usize>| {
                ranks.chunks(cards).flat_map(|copy| &copy[places.clone()]).copied().collect()
            };
            vec![hand(0..self.sizes[0]), hand(self.sizes[0]..cards)]
        };
        Ok(needs.ranks(suits, fuel)?.map(hands))
    }
}

/// A fair deal that leads to `hands` in at most `turns` turns, if this finds one before `fuel` is gone.
/// With `may_swap`, the deal may lead to their mirror image.
pub(super) fn deal_before(hands: &Ranks, pots: &Pots, turns: usize, may_swap: bool, fuel: &mut u64) -> Option<Ranks> {
    let [first, second] = [hands[0].len(), hands[1].len()];
    if first.abs_diff(second) <= 1 && (first >= second || may_swap) {
        return Some(if first >= second { hands.clone() } else { vec![hands[1].clone(), hands[0].clone()] });
    }
    *fuel = fuel.checked_sub(1).filter(|_| turns > 0)?;
    // Undoing a win of the larger hand brings the sizes closer.
    let mut earlier = pots.earlier(hands);
    earlier.sort_by_key(|(_, hands)| hands[0].len().abs_diff(hands[1].len()));
    earlier.iter().find_map(|(_, hands)| deal_before(hands, pots, turns - 1, may_swap, fuel))
}
