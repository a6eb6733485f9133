//! Giving out ranks: exactly as many cards to each rank as there are suits, with every need met.
//!
//! Cards that must be equal form a *class*, which has to fit in one rank. The ranks are filled from the lowest up.
//! A class may join a rank once all that it beats is in lower ranks, and all that it must at least equal is placed.
//! This is scheduling with precedence, for which no fast method is known, so the search goes back when it is stuck.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::symbolic::Set;

/// The search was given up, so there may or may not be such ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct OutOfFuel;

/// For each card, the cards that it must beat, and those that it must beat or equal.
pub(super) struct Needs {
    pub beats: Vec<u128>,
    pub at_least: Vec<u128>,
}

/// Cards that must be equal. They sort with those that must go lowest first, and like classes together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    kind: Kind,
    cards: u128,
}

/// All that the needs say of a class. Classes of one kind can change places.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    /// The highest rank that leaves room for the cards that beat it.
    last_rank: usize,
    /// How many cards are no lower, its own included.
    no_lower: Reverse<usize>,
    size: usize,
    beats: u128,
    at_least: u128,
    beaten_by: u128,
    at_most: u128,
}

impl Needs {
    pub fn new(cards: usize) -> Self {
        Self { beats: vec![0; cards], at_least: vec![0; cards] }
    }

    /// A rank for each card, if there is a way to meet the needs. Each step of the search burns one of `fuel`.
    pub fn ranks(&self, suits: usize, fuel: &mut u64) -> Result<Option<Vec<u8>>, OutOfFuel> {
        let Some(classes) = self.classes(suits) else { return Ok(None) };
        let ranks = vec![0; self.beats.len()];
        let mut filling = Filling { classes, suits, ranks, dead_ends: FxHashSet::default(), fuel };
        Ok(filling.fill(0, 0, 0)?.then_some(filling.ranks))
    }

    /// `None` if a class beats itself, is larger than a rank, or has too many cards above and below it.
    fn classes(&self, suits: usize) -> Option<Vec<Class>> {
        let cards = self.beats.len();
        // Warshall's method closes both relations together.
        let mut beats = self.beats.clone();
        let mut at_least: Vec<_> = (0..cards).map(|card| self.at_least[card] | beats[card] | u128::of(card)).collect();
        for (via, card) in (0..cards).flat_map(|via| (0..cards).map(move |card| (via, card))) {
            if at_least[card].has(via) {
                beats[card] |= if beats[card].has(via) { at_least[via] } else { beats[via] };
                at_least[card] |= at_least[via];
            }
        }
        let holding =
            |rows: &[u128], card| (0..cards).fold(0, |set, other| set | u128::from(rows[other].has(card)) << other);
        let (mut classes, mut seen) = (Vec::new(), 0);
        for card in 0..cards {
            if seen.has(card) {
                continue;
            }
            let (beaten_by, at_most) = (holding(&beats, card), holding(&at_least, card));
            let class = at_most & at_least[card];
            let last_rank = (cards / suits).checked_sub(1 + beaten_by.len().div_ceil(suits))?;
            if beats[card].has(card) || class.len() > suits || beats[card].len().div_ceil(suits) > last_rank {
                return None;
            }
            let kind = Kind {
                last_rank,
                no_lower: Reverse(at_most.len()),
                size: class.len(),
                beats: beats[card],
                at_least: at_least[card] & !class,
                beaten_by,
                at_most: at_most & !class,
            };
            classes.push(Class { kind, cards: class });
            seen |= class;
        }
        classes.sort_unstable();
        Some(classes)
    }
}

struct Filling<'a> {
    classes: Vec<Class>,
    suits: usize,
    ranks: Vec<u8>,
    /// The sets of cards that fill whole ranks, and from which the rest cannot be placed.
    dead_ends: FxHashSet<u128>,
    fuel: &'a mut u64,
}

impl Filling<'_> {
    /// Places the rest. `lower` fills whole ranks, and `current` is in the next, to which only the classes from
    /// `first` on may still be added.
    fn fill(&mut self, lower: u128, current: u128, first: usize) -> Result<bool, OutOfFuel> {
        let (placed, rank) = (lower | current, lower.len() / self.suits);
        if current.len() == self.suits {
            return Ok(placed.len() == self.ranks.len() || self.dead_ends.insert(placed) && self.fill(placed, 0, 0)?);
        }
        *self.fuel = self.fuel.checked_sub(1).ok_or(OutOfFuel)?;
        for index in first..self.classes.len() {
            let Class { kind, cards } = self.classes[index];
            if placed.meets(cards) {
                continue;
            }
            let waits_its_turn =
                self.classes[..index].last().is_some_and(|like| like.kind == kind && !placed.meets(like.cards));
            let fits =
                current.len() + kind.size <= self.suits && !kind.beats.meets(!lower) && !kind.at_least.meets(!placed);
            if fits && !waits_its_turn && self.fill(lower, current | cards, index + 1)? {
                cards.elements().for_each(|card| self.ranks[card] = rank as u8);
                return Ok(true);
            }
            if kind.last_rank <= rank {
                break;
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use rand_mt::Mt;

    use super::*;

    #[test]
    fn ranks_are_found_exactly_when_trying_all_finds_them() {
        let (mut random, mut found) = (Mt::new(5), 0);
        for (cards, suits) in [(6, 2), (6, 3), (8, 4), (9, 3)].repeat(100) {
            let mut needs = Needs::new(cards);
            for _ in 0..random.next_u32() % 9 {
                let [high, low] = [0; 2].map(|_| random.next_u32() as usize % cards);
                match random.next_u32() % 3 {
                    0 => needs.beats[high] |= u128::of(low),
                    1 => needs.at_least[high] |= u128::of(low),
                    _ => [(high, low), (low, high)].into_iter().for_each(|(a, b)| needs.at_least[a] |= u128::of(b)),
                }
            }
            let are_met = |ranks: &[u8]| {
                (0..cards).all(|card| {
                    ranks.iter().filter(|&&rank| rank == ranks[card]).count() == suits
                        && needs.beats[card].elements().all(|low| ranks[card] > ranks[low])
                        && needs.at_least[card].elements().all(|low| ranks[card] >= ranks[low])
                })
            };
            let base = cards / suits;
            let digits = |number| Vec::from_iter((0..cards as u32).map(|at| (number / base.pow(at) % base) as u8));
            let ranks = needs.ranks(suits, &mut { u64::MAX }).unwrap();
            assert_eq!(ranks.is_some(), (0..base.pow(cards as u32)).any(|number: usize| are_met(&digits(number))));
            assert!(ranks.as_deref().is_none_or(are_met));
            found += usize::from(ranks.is_some());
        }
        assert!((100..300).contains(&found), "{found}");
    }
}
