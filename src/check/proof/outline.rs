//! A game seen with only its keepers, the highest card of each hand. `docs/why/lemmas.md` proves the lemmas.
//!
//! For example, `10 1 2 | 3 11 4 5 | 6 7 12 8 9` has the *outline* `K . . | . K . . | . . K . .`, where K is a keeper.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::check::table::MAX_PLAYERS;

/// About how much slower it is to list an outline than to visit a node.
const STEPS_PER_OUTLINE: u64 = 8;

/// A hand's size, and the number of cards in front of its keeper.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Hand {
    size: u8,
    wait: u8,
}

/// The size of each hand, and the place of its keeper.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Outline(ArrayVec<Hand, MAX_PLAYERS>);

impl Outline {
    /// Every outline of these sizes in which each keeper heads a packet, and the first hand's is at
    /// the front, in dictionary order of the places.
    pub fn anchors(sizes: &[usize]) -> Vec<Self> {
        let (players, mut outlines) = (sizes.len(), vec![Self(ArrayVec::new())]);
        for (seat, &size) in sizes.iter().enumerate() {
            let heads = (size % players..size).step_by(players).filter(|&wait| seat > 0 || wait == 0);
            let hands = heads.map(|wait| Hand { size: size as u8, wait: wait as u8 });
            let longer = |outline: &Self, hand| Self(outline.0.iter().copied().chain([hand]).collect());
            outlines = outlines.iter().flat_map(|outline| hands.clone().map(|hand| longer(outline, hand))).collect();
        }
        outlines
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.0.iter().map(|hand| hand.size.into()).collect()
    }

    /// The outline after `winner` wins a turn, unless a keeper would lose (Lemma 6).
    fn after(&self, winner: usize) -> Option<Self> {
        let players = self.0.len() as u8;
        let hand_after = |(seat, &Hand { size, wait }): (usize, &Hand)| match (seat == winner, wait) {
            (false, 0) => None,
            (false, _) => Some(Hand { size: size - 1, wait: wait - 1 }),
            (true, 0) => Some(Hand { size: size - 1 + players, wait: size - 1 }),
            (true, _) => Some(Hand { size: size - 1 + players, wait: wait - 1 }),
        };
        self.0.iter().enumerate().map(hand_after).collect::<Option<_>>().map(Self)
    }

    /// If a keeper is about to be played, a key that orders such turns. The least of a loop is its
    /// anchor (Lemma 7). Any key that ignores the numbering of the seats is sound, and this one is fast.
    fn key(&self) -> Option<impl Ord + use<>> {
        let mut turned = self.clone();
        turned.0.rotate_left(self.0.iter().position(|hand| hand.wait == 0)?);
        let waits: usize = self.0.iter().map(|hand| usize::from(hand.wait)).sum();
        let spread: usize = self.0.iter().map(|hand| usize::from(hand.size).pow(2)).sum();
        Some((waits, spread, turned))
    }
}

/// The outlines that a loop can pass through if a given one is its anchor. They are numbered, from 0 for the anchor.
pub(super) struct Routes {
    /// For each outline and each winner, the outline that follows.
    next: Vec<[u32; MAX_PLAYERS]>,
    /// For each outline, the winners after which the anchor can still come back, one bit for each.
    winners: Vec<u8>,
}

impl Routes {
    pub fn new(anchor: &Outline, steps: &mut u64) -> Self {
        // Lemma 7: list the outlines that can follow the anchor without passing a turn whose key is less.
        let least = anchor.key().expect("the first keeper is at the front");
        let mut outlines = vec![anchor.clone()];
        let mut numbers = FxHashMap::from_iter([(anchor.clone(), 0)]);
        let (mut next, mut ways_in) = (Vec::new(), vec![Vec::new()]);
        while let Some(outline) = outlines.get(next.len()).cloned() {
            let mut row = [0; MAX_PLAYERS];
            for (winner, after) in (0..outline.0.len()).filter_map(|winner| Some((winner, outline.after(winner)?))) {
                if after.key().is_none_or(|key| key >= least) {
                    let number = *numbers.entry(after.clone()).or_insert(outlines.len());
                    if number == outlines.len() {
                        outlines.push(after);
                        ways_in.push(Vec::new());
                    }
                    ways_in[number].push((next.len(), winner));
                    row[winner] = number as u32;
                }
            }
            next.push(row);
        }
        *steps += STEPS_PER_OUTLINE * outlines.len() as u64;

        // Lemma 8: go backwards from the anchor, and allow only the turns that are met on the way.
        let (mut winners, mut unexplored) = (vec![0; outlines.len()], vec![0]);
        while let Some(number) = unexplored.pop() {
            for (before, winner) in std::mem::take(&mut ways_in[number]) {
                winners[before] |= 1 << winner;
                unexplored.push(before);
            }
        }
        Self { next, winners }
    }

    pub fn winners(&self, outline: usize) -> u32 {
        self.winners[outline].into()
    }

    pub fn next(&self, outline: usize, winner: usize) -> usize {
        self.next[outline][winner] as usize
    }
}
