//! What the parts of a census add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::audit::Audit;
use crate::game::State;

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Finish,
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

/// A number of starts. It is stored as a decimal string, since many JSON readers round past 53 bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Sum(pub u128);

impl From<Sum> for String {
    fn from(sum: Sum) -> Self {
        sum.0.to_string()
    }
}

impl TryFrom<String> for Sum {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Self)
    }
}

/// What some parts of a census add up to. Only the ends that the method weighs are counted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub(super) finish: Sum,
    /// By period, the starts that come to a loop.
    pub(super) periods: BTreeMap<u64, Sum>,
    /// By period, the states that are on a loop.
    pub(super) on_loop: BTreeMap<u64, Sum>,
    pub(super) longest: Option<Longest>,
    pub(super) audit: Option<Audit>,
}

impl Tally {
    pub(super) fn count(&mut self, end: End, starts: u128) {
        let sum = match end {
            End::Finish => &mut self.finish,
            End::Loop(period) => self.periods.entry(period).or_default(),
            End::OnLoop(period) => self.on_loop.entry(period).or_default(),
        };
        // Only damaged shards can add up to so much, and their sum is then refused.
        sum.0 = sum.0.saturating_add(starts);
    }

    pub(super) fn offer(&mut self, game: Longest) {
        let games = self.longest.take().into_iter().chain([game]);
        self.longest = games.min_by(|a, b| (Reverse(a.turns), &a.deal).cmp(&(Reverse(b.turns), &b.deal)));
    }

    pub(super) fn add(&mut self, other: Self) {
        self.count(End::Finish, other.finish.0);
        other.periods.into_iter().for_each(|(period, starts)| self.count(End::Loop(period), starts.0));
        other.on_loop.into_iter().for_each(|(period, states)| self.count(End::OnLoop(period), states.0));
        other.longest.into_iter().for_each(|game| self.offer(game));
        other.audit.into_iter().for_each(|audit| self.audit.get_or_insert_default().add(audit));
    }
}
