//! The complete search for the two-hand loops of an even deck.

use super::gathering::Gathering;
use super::lap::{Lap, SHORT_WORD};
use super::ledger::Ledger;
use super::packets::Packets;
use super::part::Root;
use super::tree::Tree;
use crate::symbolic::{Set, Word, shortest_repeat};

/// The loops of an even deck on which no hand has fewer packets than the first hand has now.
///
/// A position is on a loop exactly when it has an endless past, and that past comes back to it.
pub struct LapSearch<G> {
    start: Packets<G>,
    /// The cards that the first hand starts with.
    first_hand: u32,
    /// Words up to this length are left to [`Lap::short`].
    known: usize,
}

#[derive(Clone, Copy)]
pub struct Candidate<G> {
    packets: Packets<G>,
    has_returned: bool,
    /// The first [`REMEMBERED`] steps, two bits each.
    opening: u64,
    depth: usize,
    /// How many of the latest steps repeat the opening, from the same sizes.
    matched: usize,
}

/// The steps that fit in [`Candidate::opening`].
const REMEMBERED: usize = 32;

impl<G: Gathering> LapSearch<G> {
    pub fn new(packets: usize, cards: usize, gathering: G) -> Self {
        Self {
            start: Packets::new(packets, cards, gathering),
            first_hand: u32::first(2 * packets),
            known: SHORT_WORD as usize,
        }
    }

    /// The next step of the opening, while the branch is repeating it. A lower step would make the
    /// word from that later start the lesser one, and only the least is wanted.
    #[inline(always)]
    fn least_step(&self, candidate: &Candidate<G>) -> Option<usize> {
        let starts_again = (candidate.depth > 0) & (candidate.packets.sizes()[0] == self.start.sizes()[0]);
        (starts_again | (candidate.matched > 0)).then_some((candidate.opening >> (2 * candidate.matched)) as usize % 4)
    }
}

impl<G: Gathering> Tree for LapSearch<G> {
    type Node = Candidate<G>;

    fn root(&self) -> Candidate<G> {
        Candidate { packets: self.start, has_returned: false, opening: 0, depth: 0, matched: 0 }
    }

    #[inline(always)]
    fn branches(&self, candidate @ Candidate { packets, has_returned, .. }: &Candidate<G>) -> u32 {
        // A hand's highest card can never rise, so on a loop it never loses.
        let unbeaten = !packets.order.beaten() & ((1 << packets.cards()) - 1);
        let is_open = !has_returned & unbeaten.meets(self.first_hand) & unbeaten.meets(!self.first_hand);
        // Steps 0 and 3 take a packet from the first hand and from the second.
        let [first, second] = packets.sizes().map(|size| u32::from(size > self.start.sizes()[0]));
        let wanted = if is_open { u32::MAX << self.least_step(candidate).unwrap_or(0) } else { 0 };
        packets.steps() & (first | 0b0110 | second << 3) & wanted
    }

    #[inline(always)]
    fn descend(&self, candidate: &Candidate<G>, step: usize, child: &mut Candidate<G>) {
        child.packets.step_back_from(&candidate.packets, step);
        child.has_returned = child.packets.is_arranged_as(&self.start);
        child.opening = candidate.opening | (step as u64).unbounded_shl(2 * candidate.depth as u32);
        child.depth = candidate.depth + 1;
        child.matched = usize::from(self.least_step(candidate) == Some(step)) * ((candidate.matched + 1) % REMEMBERED);
    }

    fn stratum(&self, candidate: &Candidate<G>) -> usize {
        candidate.packets.order.relations()
    }

    #[inline(always)]
    fn visit(&self, candidate: &mut Candidate<G>, path: &[u8], ledger: &mut Ledger) {
        if candidate.has_returned {
            let lap = Lap { packets: self.start.sizes()[0], steps: Word(shortest_repeat(path).to_vec()) };
            if lap.steps.0.len() > self.known && lap.is_least(self.start.cards()) {
                ledger.discovered.push(Root::Loop(lap));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::ledger::Columns;
    use super::super::tree::explore;
    use super::*;
    use crate::job::Meter;
    use crate::symbolic::ExtensionCounter;

    #[test]
    fn the_search_alone_finds_each_family_once() {
        for (cards, families) in [(6, 0), (8, 0), (10, 1), (12, 0), (14, 2)] {
            let pickup = crate::game::Pickup::Winner;
            let mut counter = ExtensionCounter::default();
            let mut ledger = Ledger::new(Columns::default(), &mut counter);
            for packets in 1..=cards / 4 {
                let search = LapSearch { known: 0, ..LapSearch::new(packets, cards, pickup) };
                assert!(explore(&search, Vec::new(), &mut ledger, &mut Meter::new(u64::MAX)).is_empty());
            }
            let short = Lap::short(cards, pickup);
            assert_eq!((ledger.discovered.len(), short.len()), (families, families));
            assert!(short.into_iter().all(|lap| ledger.discovered.contains(&Root::Loop(lap))));
        }
    }
}
