//! Every position with given sizes, one at a time: the check on the other methods, and the audit.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tally::{End, Ledger};
use super::tree::Tree;
use crate::future::{Outcome, fate};
use crate::game::{Card, State};
use crate::job::Budget;
use crate::past::{fails_prefix_test, undos};
use crate::symbolic::{Set, split};

/// The predecessors of every state, and the prefix test on it and on its successor.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audit {
    /// By their number of predecessors, the states.
    pub predecessors: BTreeMap<usize, u64>,
    /// The states that pass the prefix test.
    pub pass: u64,
    /// Those of them that have not finished, and so have a next turn.
    pub transitions: u64,
    /// Those of them that still pass after that turn.
    pub preserved: u64,
}

impl Audit {
    fn examine(&mut self, mut state: State) {
        *self.predecessors.entry(undos(&state).len()).or_default() += 1;
        if fails_prefix_test(&state).is_none() {
            self.pass += 1;
            if state.step().is_some() {
                self.transitions += 1;
                self.preserved += u64::from(fails_prefix_test(&state).is_none());
            }
        }
    }

    /// Whether each count is within the one that it is a part of.
    pub(super) fn is_consistent(&self) -> bool {
        let states = self.predecessors.values().fold(0_u64, |total, &states| total.saturating_add(states));
        [self.preserved, self.transitions, self.pass, states, u64::MAX - 1].is_sorted()
    }

    pub(super) fn add(&mut self, other: Self) {
        let add = |total: &mut u64, states| *total = total.saturating_add(states);
        for (predecessors, states) in other.predecessors {
            add(self.predecessors.entry(predecessors).or_default(), states);
        }
        add(&mut self.pass, other.pass);
        add(&mut self.transitions, other.transitions);
        add(&mut self.preserved, other.preserved);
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
