//! What the parts of a census add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::audit::Audit;
use crate::game::State;
use crate::job::decimal;

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// One seat has all the cards.
    Finish {
        turns: u32,
        winner: u8,
    },
    Draw,
    /// It comes to a loop with this period.
    Loop(u64),
    /// It starts on a loop with this period. Such a game is also counted as [`End::Loop`].
    OnLoop(u64),
}

/// A longest game that finishes. Of equally long ones, it is the lowest that the method came upon.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Longest {
    /// Its length.
    pub turns: usize,
    /// Its start.
    pub deal: State,
}

/// A number of starts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum(#[serde(with = "decimal")] pub u128);

/// What some parts of a census add up to. Only the ends that the method weighs are counted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub(super) finish: Sum,
    #[serde(skip_serializing_if = "Sum::is_zero")]
    pub(super) draw: Sum,
    /// By their turns, the starts that finish, if they are told apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) lengths: Vec<Sum>,
    /// The same by the seat that wins.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) winners: Vec<Sum>,
    /// The lowest start that the method came upon and that never ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::symbolic) endless: Option<State>,
    /// By period, the starts that come to a loop.
    pub(super) periods: BTreeMap<u64, Sum>,
    /// By period, the states that are on a loop.
    pub(super) on_loop: BTreeMap<u64, Sum>,
    pub(super) longest: Option<Longest>,
    pub(super) audit: Option<Audit>,
}

impl Sum {
    /// Only damaged shards can add up to more than it holds, and their sum is then refused.
    #[inline(always)]
    pub(super) fn add(&mut self, starts: u128) {
        self.0 = self.0.saturating_add(starts);
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    /// The sum of `sums`.
    pub(super) fn of<'a>(sums: impl IntoIterator<Item = &'a Self>) -> u128 {
        sums.into_iter().fold(0, |total, sum| total.saturating_add(sum.0))
    }
}

/// Adds `starts` to the sum at `place`, and lengthens the list if need be.
#[inline(always)]
pub(super) fn add_at(sums: &mut Vec<Sum>, place: usize, starts: u128) {
    if place >= sums.len() {
        sums.resize(place + 1, Sum(0));
    }
    sums[place].add(starts);
}

impl Tally {
    pub(super) fn offer_longest(&mut self, game: Longest) {
        let games = self.longest.take().into_iter().chain([game]);
        self.longest = games.min_by(|a, b| (Reverse(a.turns), &a.deal).cmp(&(Reverse(b.turns), &b.deal)));
    }

    pub(super) fn offer_endless(&mut self, start: State) {
        self.endless = self.endless.take().into_iter().chain([start]).min();
    }

    pub(super) fn add(&mut self, other: Self) {
        self.finish.add(other.finish.0);
        self.draw.add(other.draw.0);
        for (ours, theirs) in [(&mut self.lengths, other.lengths), (&mut self.winners, other.winners)] {
            theirs.into_iter().enumerate().for_each(|(place, starts)| add_at(ours, place, starts.0));
        }
        for (ours, theirs) in [(&mut self.periods, other.periods), (&mut self.on_loop, other.on_loop)] {
            theirs.into_iter().for_each(|(period, starts)| ours.entry(period).or_default().add(starts.0));
        }
        other.longest.into_iter().for_each(|game| self.offer_longest(game));
        other.endless.into_iter().for_each(|start| self.offer_endless(start));
        other.audit.into_iter().for_each(|audit| self.audit.get_or_insert_default().add(audit));
    }
}
