//! The loops of two hands, by their steps, and the complete search for them.
//!
//! For an odd deck the winners of every loop alternate. For an even deck nothing of the kind is
//! known, so short words are tried outright and a search finds whatever else there is.

use serde::{Deserialize, Serialize};

use super::packets::Packets;
use super::part::{Root, Word};
use super::tally::Ledger;
use super::tree::Tree;
use crate::symbolic::{Set, shortest_repeat};

/// Words of up to this many steps are tried before the job starts, so that the large trees behind
/// their loops are parts from the outset, and shard evenly. Each step more is four times the words.
const SHORT_WORD: u32 = 4;

/// The two-hand loops that share their sizes and winners.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lap {
    /// The packets in the first hand.
    packets: usize,
    /// The steps back from there, until the winners repeat.
    steps: Word,
}

impl Lap {
    /// One lap for each family of loops with a short word. For an odd deck that is every family.
    pub fn short(cards: usize) -> Vec<Self> {
        let of_length =
            |len| (0..4u32.pow(len)).map(move |digits| (0..len).map(|at| (digits >> (2 * at)) as u8 % 4).collect());
        let words: Vec<Vec<u8>> = match cards % 2 {
            1 => vec![vec![0, 0]],
            _ => (1..=SHORT_WORD).flat_map(of_length).filter(|word: &Vec<u8>| shortest_repeat(word) == word).collect(),
        };
        let laps = (1..cards / 2)
            .flat_map(|packets| words.iter().map(move |word| Self { packets, steps: Word(word.clone()) }));
        laps.filter(|lap| lap.family(cards).is_some() && lap.is_least(cards)).collect()
    }

    /// The packets in the first hand.
    pub fn packets(&self) -> usize {
        self.packets
    }

    /// Whether [`LapSearch`] could find this lap of an even deck. Each hand must have a packet.
    pub fn names_a_family(&self, cards: usize) -> bool {
        let steps = &self.steps.0[..];
        steps.len() > SHORT_WORD as usize
            && shortest_repeat(steps) == steps
            && self.family(cards).is_some()
            && self.is_least(cards)
    }

    /// The positions that play this lap for ever, if there are any, and their period.
    pub fn family(&self, cards: usize) -> Option<(Packets, u64)> {
        let start = Packets::new(self.packets, cards);
        let (mut packets, mut period) = (start, 0);
        while period == 0 || !packets.is_arranged_as(&start) {
            for step in self.steps.numbers() {
                packets.steps().has(step).then(|| packets.step_back(step))?;
                period += start.stride() as u64;
            }
        }
        Some((packets, period))
    }

    /// The steps as far as the lap's own mirror image, if it has one.
    pub fn up_to_symmetry(&self, cards: usize) -> &[u8] {
        let mirror = self.rotations(cards).skip(1).position(|lap| lap.mirrored(cards) == *self);
        &self.steps.0[..mirror.map_or(self.steps.0.len(), |skipped| skipped + 1)]
    }

    /// Whether this is the one name of its family that the census uses.
    fn is_least(&self, cards: usize) -> bool {
        self.rotations(cards).all(|lap| *self <= lap && *self <= lap.mirrored(cards))
    }

    /// The same lap, started from each of its steps.
    fn rotations(&self, cards: usize) -> impl Iterator<Item = Self> {
        let (mut lap, mut packets) = (self.clone(), Packets::new(self.packets, cards));
        self.steps.numbers().map(move |step| {
            let rotation = lap.clone();
            packets.step_back(step);
            lap.packets = packets.sizes()[0];
            lap.steps.0.rotate_left(1);
            rotation
        })
    }

    /// The lap with the seats swapped. The steps of an odd deck do not name seats.
    fn mirrored(&self, cards: usize) -> Self {
        if cards % 2 == 1 {
            return self.clone();
        }
        Self { packets: cards / 2 - self.packets, steps: Word(self.steps.0.iter().map(|step| 3 - step).collect()) }
    }
}

/// The loops of an even deck on which no hand has fewer packets than the first hand has now.
///
/// A position is on a loop exactly when it has an endless past, and that past comes back to it.
pub struct LapSearch {
    start: Packets,
    /// The cards that the first hand starts with.
    first_hand: u32,
    /// Words up to this length are left to [`Lap::short`].
    known: usize,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    packets: Packets,
    has_returned: bool,
    /// The first [`REMEMBERED`] steps, two bits each.
    opening: u64,
    depth: usize,
    /// How many of the latest steps repeat the opening, from the same sizes.
    matched: usize,
}

/// The steps that fit in [`Candidate::opening`].
const REMEMBERED: usize = 32;

impl LapSearch {
    pub fn new(packets: usize, cards: usize) -> Self {
        Self { start: Packets::new(packets, cards), first_hand: u32::first(2 * packets), known: SHORT_WORD as usize }
    }

    /// The next step of the opening, while the branch is repeating it. A lower step would make the
    /// word from that later start the lesser one, and only the least is wanted.
    #[inline(always)]
    fn least_step(&self, candidate: &Candidate) -> Option<usize> {
        let starts_again = (candidate.depth > 0) & (candidate.packets.sizes()[0] == self.start.sizes()[0]);
        (starts_again | (candidate.matched > 0)).then_some((candidate.opening >> (2 * candidate.matched)) as usize % 4)
    }
}

impl Tree for LapSearch {
    type Node = Candidate;

    fn root(&self) -> Candidate {
        Candidate { packets: self.start, has_returned: false, opening: 0, depth: 0, matched: 0 }
    }

    #[inline(always)]
    fn branches(&self, candidate @ Candidate { packets, has_returned, .. }: &Candidate) -> u32 {
        // A hand's highest card can never rise, so on a loop it never loses.
        let unbeaten = !packets.order.beaten() & ((1 << packets.cards()) - 1);
        let is_open = !has_returned & unbeaten.meets(self.first_hand) & unbeaten.meets(!self.first_hand);
        // Steps 0 and 3 take a packet from the first hand and from the second.
        let [first, second] = packets.sizes().map(|size| u32::from(size > self.start.sizes()[0]));
        let wanted = if is_open { u32::MAX << self.least_step(candidate).unwrap_or(0) } else { 0 };
        packets.steps() & (first | 0b0110 | second << 3) & wanted
    }

    #[inline(always)]
    fn descend(&self, candidate: &Candidate, step: usize, child: &mut Candidate) {
        child.packets.step_back_from(&candidate.packets, step);
        child.has_returned = child.packets.is_arranged_as(&self.start);
        child.opening = candidate.opening | (step as u64).unbounded_shl(2 * candidate.depth as u32);
        child.depth = candidate.depth + 1;
        child.matched = usize::from(self.least_step(candidate) == Some(step)) * ((candidate.matched + 1) % REMEMBERED);
    }

    fn stratum(&self, candidate: &Candidate) -> usize {
        candidate.packets.order.relations()
    }

    #[inline(always)]
    fn visit(&self, candidate: &mut Candidate, path: &[u8], ledger: &mut Ledger) {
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
    use super::super::tally::Columns;
    use super::super::tree::explore;
    use super::*;
    use crate::job::Meter;
    use crate::symbolic::ExtensionCounter;

    #[test]
    fn the_search_alone_finds_each_family_once() {
        for (cards, families) in [(6, 0), (8, 0), (10, 1), (12, 0), (14, 2)] {
            let mut counter = ExtensionCounter::default();
            let mut ledger = Ledger::new(Columns { finishes: false, loops: true, longest: false }, &mut counter);
            for packets in 1..=cards / 4 {
                let search = LapSearch { known: 0, ..LapSearch::new(packets, cards) };
                assert!(explore(&search, Vec::new(), &mut ledger, &mut Meter::new(u64::MAX)).is_empty());
            }
            let short = Lap::short(cards);
            assert_eq!((ledger.discovered.len(), short.len()), (families, families));
            assert!(short.into_iter().all(|lap| ledger.discovered.contains(&Root::Loop(lap))));
        }
    }
}
