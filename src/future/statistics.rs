//! What a survey remembers of its games. Nothing here grows with the number of deals.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Ending, Histogram, Outcome};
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
    fn add(&mut self, other: Self) {
        let sum = self.sum.saturating_add(other.sum);
        *self = Self { least: self.least.min(other.least), most: self.most.max(other.most), sum };
    }

    #[inline]
    fn note(&mut self, value: u64) {
        *self = Self { least: self.least.min(value), most: self.most.max(value), sum: self.sum + u128::from(value) };
    }

    /// Whether `count` numbers can have this span.
    fn fits(self, count: u64) -> bool {
        let [least, most] = [self.least, self.most].map(|bound| u128::from(bound) * u128::from(count));
        if count == 0 { self == Self::default() } else { (least..=most).contains(&self.sum) }
    }
}

/// The games that ended in one way, each with a length.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredGroup")]
pub struct Group {
    /// How many there are.
    pub games: u64,
    /// Their turns: to the end, or to the loop's entry.
    pub turns: Span,
    /// The same turns, one by one.
    pub by_length: Histogram,
    /// Whether some of those came from a version 1 file, and so are known only to within a quarter.
    pub is_estimated: bool,
    /// The first deal with the most.
    pub longest: Option<Best>,
}

/// A group in a file of any version.
#[derive(Deserialize)]
struct StoredGroup {
    games: u64,
    turns: Span,
    #[serde(default)]
    by_length: Histogram,
    #[serde(default)]
    is_estimated: bool,
    longest: Option<Best>,
    /// The wide bins of version 1.
    #[serde(default)]
    lengths: Vec<u64>,
}

impl From<StoredGroup> for Group {
    fn from(StoredGroup { games, turns, mut by_length, is_estimated, longest, lengths }: StoredGroup) -> Self {
        by_length.add(&Histogram::from_wide_bins(&lengths, turns.least, turns.most));
        Self { games, turns, by_length, is_estimated: is_estimated || !lengths.is_empty(), longest }
    }
}

impl Group {
    #[inline]
    fn note(&mut self, turns: u64, index: u64) {
        self.games += 1;
        self.turns.note(turns);
        self.by_length.count(turns, 1);
        Best::keep(&mut self.longest, Best { turns, index });
    }

    fn add(&mut self, other: Self) {
        add_to(&mut self.games, other.games);
        self.turns.add(other.turns);
        self.by_length.add(&other.by_length);
        self.is_estimated |= other.is_estimated;
        other.longest.into_iter().for_each(|best| Best::keep(&mut self.longest, best));
    }

    fn is_consistent(&self) -> bool {
        self.turns.fits(self.games)
            && total(self.by_length.counts().map(|(_, games)| games)) == self.games.into()
            && self.by_length.counts().all(|(turns, _)| turns <= self.turns.most)
            && self.longest.map(|best| best.turns) == (self.games > 0).then_some(self.turns.most)
    }
}

/// Damaged shards may hold any counts, and their sum is checked afterwards.
fn add_to(count: &mut u64, more: u64) {
    *count = count.saturating_add(more);
}

fn total(counts: impl IntoIterator<Item = u64>) -> u128 {
    counts.into_iter().map(u128::from).sum()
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
    /// The finishes and draws that had a war, with their wars in place of their turns.
    #[serde(default)]
    pub wars: Group,
    /// By how many top cards the first player was dealt, the games and the first player's wins.
    /// Games from a version 1 file are not among them.
    #[serde(default)]
    pub by_top_cards: Vec<[u64; 2]>,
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
        let is_win = matches!(ending.outcome, Outcome::Finish { winner: 0, .. });
        let [games, wins] = self.with_top_cards(ending.top_cards.into());
        (*games, *wins) = (*games + 1, *wins + u64::from(is_win));
        if ending.wars > 0 {
            self.wars.note(ending.wars, ending.index);
        }
        let (group, turns) = match ending.outcome {
            Outcome::Finish { turns, winner } => {
                self.winners[winner] += 1;
                (&mut self.finishes, turns)
            }
            Outcome::Draw { turns } => (&mut self.draws, turns),
            Outcome::Loop(repeat) => {
                self.live[repeat.live] += 1;
                *self.periods.entry(repeat.period).or_default() += 1;
                (&mut self.loops, repeat.entry)
            }
            Outcome::Undecided { .. } => return self.undecided += 1,
        };
        group.note(turns, ending.index);
    }

    #[inline]
    fn with_top_cards(&mut self, held: usize) -> &mut [u64; 2] {
        if held >= self.by_top_cards.len() {
            self.by_top_cards.resize(held + 1, [0; 2]);
        }
        &mut self.by_top_cards[held]
    }

    /// Counts all the games of `other`.
    pub fn add(&mut self, other: Self) {
        self.finishes.add(other.finishes);
        self.draws.add(other.draws);
        self.loops.add(other.loops);
        self.wars.add(other.wars);
        add_to(&mut self.undecided, other.undecided);
        self.winners.iter_mut().zip(other.winners).for_each(|(games, more)| add_to(games, more));
        self.live.iter_mut().zip(other.live).for_each(|(games, more)| add_to(games, more));
        other.periods.into_iter().for_each(|(period, games)| add_to(self.periods.entry(period).or_default(), games));
        self.interventions.add(other.interventions);
        for (held, more) in other.by_top_cards.into_iter().enumerate() {
            self.with_top_cards(held).iter_mut().zip(more).for_each(|(count, more)| add_to(count, more));
        }
    }

    /// Whether its counts agree with each other, as those of `deals` games of `players` hands do.
    pub(super) fn is_consistent(&self, deals: u128, players: usize) -> bool {
        let Self { finishes, draws, loops, wars, .. } = self;
        total([finishes.games, draws.games, loops.games, self.undecided]) == deals
            && u64::try_from(deals).is_ok_and(|deals| self.interventions.fits(deals))
            && [finishes, draws, loops, wars].into_iter().all(Group::is_consistent)
            && wars.games <= finishes.games + draws.games
            && [total(self.winners), total(self.winners.into_iter().take(players))] == [finishes.games.into(); 2]
            && [total(self.live), total(self.periods.values().copied())] == [loops.games.into(); 2]
            && total(self.by_top_cards.iter().map(|counts| counts[0])) <= deals
            && self.by_top_cards.iter().all(|[games, wins]| wins <= games)
    }
}
