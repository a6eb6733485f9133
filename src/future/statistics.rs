//! What a survey remembers of its games. Nothing here grows with the number of deals.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Ending, Outcome};
use crate::game::MAX_PLAYERS;

/// A record, and the first deal that holds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    /// The turn.
    pub turns: u64,
    /// The deal.
    pub index: u64,
}

impl Best {
    #[inline]
    fn keep(best: &mut Option<Self>, new: Self) {
        if best.is_none_or(|old| new.turns > old.turns || new.turns == old.turns && new.index < old.index) {
            *best = Some(new);
        }
    }
}

/// The least, the most and the sum of some numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// `u64::MAX` while there are none.
    pub least: u64,
    /// 0 while there are none.
    pub most: u64,
    /// Their sum.
    pub sum: u128,
}

impl Default for Span {
    fn default() -> Self {
        Self { least: u64::MAX, most: 0, sum: 0 }
    }
}

impl Span {
    #[inline]
    fn add(&mut self, other: Self) {
        *self = Self { least: self.least.min(other.least), most: self.most.max(other.most), sum: self.sum + other.sum };
    }

    #[inline]
    fn note(&mut self, value: u64) {
        self.add(Self { least: value, most: value, sum: value.into() });
    }
}

/// Counts of turns, in four bins to each doubling. Values below 8 have a bin each.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    #[inline]
    fn count(&mut self, bin: usize, games: u64) {
        if bin >= self.0.len() {
            self.0.resize(bin + 1, 0);
        }
        self.0[bin] += games;
    }

    /// The bin that holds `turns`.
    #[inline]
    pub fn bin(turns: u64) -> usize {
        let shift = (turns | 4).ilog2() - 2;
        4 * shift as usize + (turns >> shift) as usize
    }

    /// The count in `bin`.
    pub fn games(&self, bin: usize) -> u64 {
        self.0.get(bin).copied().unwrap_or(0)
    }

    /// One more than the last bin that is not empty.
    pub fn bins(&self) -> usize {
        self.0.len()
    }

    /// The least and the most turns in `bin`.
    pub fn edges(bin: usize) -> (u64, u64) {
        let shift = (bin / 4).saturating_sub(1);
        let least = ((bin - 4 * shift) as u64) << shift;
        (least, least + ((1 << shift) - 1))
    }
}

/// The games that ended in one way.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// How many there are.
    pub games: u64,
    /// Their turns: to the finish, or to the loop's entry.
    pub turns: Span,
    /// The same turns, in bins.
    pub lengths: Histogram,
    /// The first deal with the most.
    pub longest: Option<Best>,
}

/// The sum of some games. It does not depend on their order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The games that finish.
    pub finishes: Group,
    /// The games that are drawn.
    #[serde(default)]
    pub draws: Group,
    /// The games that loop.
    pub loops: Group,
    /// The games that reached the turn limit.
    pub undecided: u64,
    /// Finishes by the winner's seat.
    pub winners: [u64; MAX_PLAYERS],
    /// Loops by how many hands are on them.
    pub live: [u64; MAX_PLAYERS + 1],
    /// Loops by period.
    #[serde(serialize_with = "in_order")]
    pub periods: FxHashMap<u64, u64>,
    /// The interventions of each game.
    pub interventions: Span,
}

fn in_order<S: serde::Serializer>(map: &FxHashMap<u64, u64>, serializer: S) -> Result<S::Ok, S::Error> {
    map.iter().collect::<BTreeMap<_, _>>().serialize(serializer)
}

impl Tally {
    /// How many games it covers.
    pub fn deals(&self) -> u64 {
        self.finishes.games + self.draws.games + self.loops.games + self.undecided
    }

    /// Counts one game.
    #[inline]
    pub fn note(&mut self, ending: &Ending) {
        self.interventions.note(ending.interventions.into());
        let (group, turns) = match ending.outcome {
            Outcome::Finish { turns, winner } => {
                self.winners[winner] += 1;
                (&mut self.finishes, turns)
            }
            Outcome::Loop(repeat) => {
                self.live[repeat.live] += 1;
                *self.periods.entry(repeat.period).or_default() += 1;
                (&mut self.loops, repeat.entry)
            }
            Outcome::Draw { turns } => (&mut self.draws, turns),
            Outcome::Undecided { .. } => return self.undecided += 1,
        };
        group.games += 1;
        group.turns.note(turns);
        group.lengths.count(Histogram::bin(turns), 1);
        Best::keep(&mut group.longest, Best { turns, index: ending.index });
    }

    /// Counts all the games of `other`.
    pub fn add(&mut self, other: Self) {
        for (group, other) in
            [(&mut self.finishes, other.finishes), (&mut self.draws, other.draws), (&mut self.loops, other.loops)]
        {
            group.games += other.games;
            group.turns.add(other.turns);
            other.lengths.0.iter().enumerate().for_each(|(bin, &games)| group.lengths.count(bin, games));
            other.longest.into_iter().for_each(|best| Best::keep(&mut group.longest, best));
        }
        self.undecided += other.undecided;
        self.winners.iter_mut().zip(other.winners).for_each(|(games, more)| *games += more);
        self.live.iter_mut().zip(other.live).for_each(|(games, more)| *games += more);
        other.periods.into_iter().for_each(|(period, games)| *self.periods.entry(period).or_default() += games);
        self.interventions.add(other.interventions);
    }
}
