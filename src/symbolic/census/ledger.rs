//! The ledger that one slice of work keeps: its tally so far, and the orders that wait to be counted.

use arrayvec::ArrayVec;

use super::part::Root;
use super::tally::{End, Longest, Tally, add_at};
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
#[derive(Debug, Clone, Copy, Default)]
pub struct Columns {
    pub finishes: bool,
    pub loops: bool,
    pub longest: bool,
    /// The finishes by their length.
    pub lengths: bool,
    /// The finishes by their winner.
    pub winners: bool,
    /// One start that never ends.
    pub endless: bool,
}

/// A tally, and the orders that are waiting for a batch to fill.
pub struct Ledger<'a> {
    pub columns: Columns,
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

    /// Keeps `start`, which comes to `end`, if it is a game that the census shows.
    #[inline(always)]
    pub fn note(&mut self, end: End, start: impl FnOnce() -> State) {
        match end {
            End::Finish { turns, .. } if turns as usize >= self.record => {
                self.record = turns as usize;
                self.tally.offer_longest(Longest { turns: self.record, deal: start() });
            }
            End::Loop(_) if self.columns.endless => self.tally.offer_endless(start()),
            _ => {}
        }
    }

    /// Counts some starts that come to `end`.
    #[inline(always)]
    pub fn count(&mut self, end: End, starts: u128) {
        let tally = &mut self.tally;
        match end {
            End::Finish { turns, winner } => {
                tally.finish.add(starts);
                if self.columns.lengths {
                    add_at(&mut tally.lengths, turns as usize, starts);
                }
                if self.columns.winners {
                    add_at(&mut tally.winners, winner.into(), starts);
                }
            }
            End::Draw => tally.draw.add(starts),
            End::Loop(period) => tally.periods.entry(period).or_default().add(starts),
            End::OnLoop(period) => tally.on_loop.entry(period).or_default().add(starts),
        }
    }

    /// Counts `weight` starts for each linear extension of `order`, if such ends are weighed.
    #[inline(always)]
    pub fn weigh(&mut self, order: &Order<u32>, end: End, weight: u64, ticket: &mut Ticket) {
        match end {
            End::Finish { .. } if !self.columns.finishes => return,
            // The order may be its parent's, but the length and the winner are not.
            End::Finish { .. } if self.columns.lengths | self.columns.winners => *ticket = Ticket::NONE,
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
        for ((end, weight), extensions) in self.weights.take().into_iter().zip(extensions) {
            self.count(end, u128::from(weight) * extensions);
        }
    }

    /// Whether counting has used up the slice.
    #[inline(always)]
    pub fn is_tired(&self) -> bool {
        self.counter.work() >= self.work_limit
    }
}
