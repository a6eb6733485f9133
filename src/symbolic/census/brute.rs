//! Every position with given sizes, one at a time: the check on the other methods, and the audit.

use super::ledger::Ledger;
use super::tally::End;
use super::tree::Tree;
use crate::future::{Outcome, fate};
use crate::game::{Card, State};
use crate::job::Budget;
use crate::symbolic::{House, Set, split};

/// Sets of the cards that are still to be placed. Cards of one rank are placed lowest first, so that each order of
/// the ranks is made once.
pub struct Unplaced {
    all: u32,
    suits: usize,
    /// The lowest card of each rank.
    firsts: u32,
    ranks: [u8; 32],
}

impl Unplaced {
    pub fn new(house: House, cards: usize) -> Self {
        let suits = house.suits();
        let firsts = (0..cards).step_by(suits).fold(0, |firsts, card| firsts | u32::of(card));
        Self { all: u32::first(cards), suits, firsts, ranks: std::array::from_fn(|card| (card / suits) as u8) }
    }

    pub fn all(&self) -> u32 {
        self.all
    }

    /// The card of each rank that is placed next.
    #[inline(always)]
    pub fn choices(&self, unplaced: u32) -> u32 {
        unplaced & (self.firsts | !(unplaced << 1))
    }

    #[inline(always)]
    pub fn rank(&self, card: usize) -> u8 {
        self.ranks[card % 32]
    }

    /// The cards of the lowest `ranks` ranks.
    #[inline(always)]
    pub fn of_lowest_ranks(&self, ranks: u8) -> u32 {
        (1 << (usize::from(ranks) * self.suits)) - 1
    }

    /// `unplaced`, without its lowest card if no other has that rank.
    #[inline(always)]
    pub fn with_one_no_higher(&self, unplaced: u32) -> u32 {
        let lowest = unplaced & unplaced.wrapping_neg();
        unplaced & !(lowest & (self.firsts | !self.all) >> 1)
    }
}

/// What is done with each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Play,
    Audit,
}

/// The orders of the deck, card by card.
pub struct Positions {
    house: House,
    unplaced: Unplaced,
    sizes: Vec<usize>,
    task: Task,
    budget: Budget,
}

impl Positions {
    pub fn new(house: House, sizes: &[usize], task: Task) -> Self {
        let unplaced = Unplaced::new(house, sizes.iter().sum());
        Self { house, unplaced, sizes: sizes.to_vec(), task, budget: Budget::unlimited() }
    }

    fn enter(&self, state: State, ledger: &mut Ledger) {
        if self.task == Task::Audit {
            return ledger.tally.audit.get_or_insert_default().examine(state);
        }
        let is_default = self.house.plays_as_default(self.sizes.len());
        let end = match if is_default { fate(&state, &self.budget) } else { self.house.outcome(&state, u64::MAX) } {
            Outcome::Finish { turns, winner } => End::Finish { turns: turns as u32, winner: winner as u8 },
            Outcome::Draw { .. } => End::Draw,
            Outcome::Loop(repeat) => {
                if repeat.entry == 0 {
                    ledger.count(End::OnLoop(repeat.period), 1);
                }
                End::Loop(repeat.period)
            }
            Outcome::Undecided { .. } => unreachable!("the budget has no end"),
        };
        ledger.count(end, 1);
        ledger.note(end, || state);
    }
}

impl Tree for Positions {
    /// The cards still to place. The path is those placed.
    type Node = u32;

    fn root(&self) -> u32 {
        self.unplaced.all()
    }

    fn branches(&self, &unplaced: &u32) -> u32 {
        self.unplaced.choices(unplaced)
    }

    fn descend(&self, unplaced: &u32, card: usize, child: &mut u32) {
        *child = unplaced & !u32::of(card);
    }

    fn stratum(&self, unplaced: &u32) -> usize {
        (!unplaced).len()
    }

    fn visit(&self, unplaced: &mut u32, path: &[Card], ledger: &mut Ledger) {
        if unplaced.is_empty() {
            self.enter(split(path, &self.sizes), ledger);
        }
    }
}
