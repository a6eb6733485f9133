//! What the parts of a census add up to, and the ledger that one slice of work keeps.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::brute::Audit;
use super::part::Root;
use crate::game::State;
use crate::symbolic::{BATCH, ExtensionCounter, Order};

/// The down-sets that end a slice early. Counting costs far more than a node on large decks, and
/// this keeps a slice to some tens of milliseconds; less would hand back parts more often.
const DOWN_SETS_IN_A_SLICE: u64 = 1 << 20;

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

    fn offer(&mut self, game: Longest) {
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

/// The place of an order in the queue to be counted. A node whose order is its parent's shows the
/// parent's ticket, and is not counted again.
#[derive(Debug, Clone, Copy)]
pub struct Ticket(u64);

impl Ticket {
    pub const NONE: Self = Self(u64::MAX);
}

/// What a census records.
#[derive(Debug, Clone, Copy)]
pub struct Columns {
    pub finishes: bool,
    pub loops: bool,
    pub longest: bool,
}

/// A tally, and the orders that are waiting for a batch to fill.
pub struct Ledger<'a> {
    columns: Columns,
    pub tally: Tally,
    /// Trees that this work has shown to be needed.
    pub discovered: Vec<Root>,
    /// The fewest turns that could be a longest game.
    record: usize,
    counter: &'a mut ExtensionCounter,
    work_limit: u64,
    orders: ArrayVec<Order<u32>, BATCH>,
    weights: ArrayVec<(End, u64), BATCH>,
    counted: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(columns: Columns, counter: &'a mut ExtensionCounter) -> Self {
        Self {
            columns,
            tally: Tally::default(),
            discovered: Vec::new(),
            record: if columns.longest { 0 } else { usize::MAX },
            work_limit: counter.work() + DOWN_SETS_IN_A_SLICE,
            counter,
            orders: ArrayVec::new(),
            weights: ArrayVec::new(),
            counted: 0,
        }
    }

    #[inline(always)]
    pub fn note_finish(&mut self, turns: usize, deal: impl FnOnce() -> State) {
        if turns >= self.record {
            self.record = turns;
            self.tally.offer(Longest { turns, deal: deal() });
        }
    }

    /// Counts `weight` starts for each linear extension of `order`, if such ends are weighed.
    #[inline(always)]
    pub fn weigh(&mut self, order: &Order<u32>, end: End, weight: u64, ticket: &mut Ticket) {
        match end {
            End::Finish if !self.columns.finishes => return,
            End::Loop(_) if !self.columns.loops => return,
            _ => {}
        }
        if (self.counted..self.counted + self.orders.len() as u64).contains(&ticket.0) {
            self.weights[(ticket.0 - self.counted) as usize].1 += weight;
            return;
        }
        if self.orders.is_full() {
            self.flush();
        }
        *ticket = Ticket(self.counted + self.orders.len() as u64);
        self.orders.push(*order);
        self.weights.push((end, weight));
    }

    /// Counts the orders that are waiting.
    pub fn flush(&mut self) {
        let extensions = self.counter.count(&self.orders);
        self.counted += self.orders.len() as u64;
        self.orders.clear();
        for ((end, weight), extensions) in self.weights.drain(..).zip(extensions) {
            self.tally.count(end, u128::from(weight) * extensions);
        }
    }

    /// Whether counting has used up the slice.
    #[inline(always)]
    pub fn is_tired(&self) -> bool {
        self.counter.work() >= self.work_limit
    }
}
