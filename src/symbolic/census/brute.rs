//! Every position with given sizes, one at a time: the check on the other methods, and the audit.

use super::ledger::Ledger;
use super::tally::End;
use super::tree::Tree;
use crate::future::{Outcome, fate};
use crate::game::{Card, State};
use crate::job::Budget;
use crate::symbolic::{Set, split};

/// What is done with each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Play,
    Audit,
}

/// The orders of the deck, card by card.
pub struct Positions {
    sizes: Vec<usize>,
    task: Task,
    budget: Budget,
}

impl Positions {
    pub fn new(sizes: &[usize], task: Task) -> Self {
        Self { sizes: sizes.to_vec(), task, budget: Budget::unlimited() }
    }

    fn enter(&self, state: State, ledger: &mut Ledger) {
        if self.task == Task::Audit {
            return ledger.tally.audit.get_or_insert_default().examine(state);
        }
        match fate(&state, &self.budget) {
            Outcome::Finish { turns, .. } => {
                ledger.tally.count(End::Finish, 1);
                ledger.note_finish(turns as usize, || state);
            }
            Outcome::Loop(repeat) => {
                ledger.tally.count(End::Loop(repeat.period), 1);
                if repeat.entry == 0 {
                    ledger.tally.count(End::OnLoop(repeat.period), 1);
                }
            }
            _ => unreachable!("the default rule has no draws, and the budget has no end"),
        }
    }
}

impl Tree for Positions {
    /// The cards still to place. The path is those placed.
    type Node = u32;

    fn root(&self) -> u32 {
        u32::first(self.sizes.iter().sum())
    }

    fn branches(&self, unplaced: &u32) -> u32 {
        *unplaced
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
