//! The ledger that one slice of work keeps: its tally so far, and the orders that wait to be counted.

use arrayvec::ArrayVec;

use super::part::Root;
use super::tally::{End, Longest, Tally};
use crate::game::State;
use crate::symbolic::{BATCH, ExtensionCounter, Order};

/// The down-sets that end a slice early. Counting costs far more than a node on large decks, and
/// this keeps a slice to some tens of milliseconds; less would hand back parts more often.
const DOWN_SETS_IN_A_SLICE: u64 = 1 << 20;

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
