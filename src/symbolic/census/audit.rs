//! The audit: what visiting every state shows about its predecessors.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::State;
use crate::past::{fails_prefix_test, undos};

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
    pub(super) fn examine(&mut self, mut state: State) {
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
