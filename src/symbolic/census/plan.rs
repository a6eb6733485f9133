//! The census of one deck size: its method, and its answer from the tally of all its parts.

use std::mem::Discriminant;
use std::sync::OnceLock;

use num_integer::binomial;

use super::estimate::Profile;
use super::ledger::Columns;
use super::options::{CensusError, Method, Options};
use super::part::Root;
use super::play::RingTests;
use super::row::Counts;
use super::tally::Tally;
use crate::game::Table;

/// The census of one deck size.
pub struct Plan {
    pub table: Table,
    pub options: Options,
    pub method: Method,
    pub ring_tests: RingTests,
    /// For each kind of root, the profile of its trees.
    pub profiles: OnceLock<Vec<(Discriminant<Root>, Profile)>>,
}

impl Plan {
    pub fn new(table: Table, options: Options) -> Self {
        // Nearly all the nodes of an odd deck lead to loops, and most of an even one to the finish.
        let cheapest = match (table.cards() % 2 == 1, options.by_period) {
            (true, false) => Method::Finishes,
            (true, true) if table.players() > 2 || options.states => Method::Forward,
            _ => Method::Loops,
        };
        let method = options.method.unwrap_or(cheapest);
        Self { table, options, method, ring_tests: RingTests::new(table.cards()), profiles: OnceLock::new() }
    }

    pub fn columns(&self) -> Columns {
        Columns {
            finishes: self.method != Method::Loops,
            loops: self.method != Method::Finishes || self.options.by_period,
            longest: self.options.longest,
        }
    }

    /// The fair deals, or the states.
    pub fn starts(&self) -> u128 {
        let (players, cards) = (self.table.players() as u128, self.table.cards() as u128);
        let splits = if self.options.states { binomial(cards + players - 1, players - 1) } else { 1 };
        splits * (1..=cards).product::<u128>()
    }

    /// The answer, from the tally of all the parts.
    pub fn counts(&self, tally: Tally) -> Result<Counts, CensusError> {
        let (starts, columns) = (self.starts(), self.columns());
        let weighed = tally.finish.0 + tally.periods.values().map(|starts| starts.0).sum::<u128>();
        let balanced = columns.finishes && columns.loops;
        if weighed > starts || (balanced && weighed < starts) {
            return Err(CensusError::Unbalanced { weighed, starts });
        }
        let finish = if columns.finishes { tally.finish.0 } else { starts - weighed };
        let loops = tally.on_loop.iter().map(|(&period, states)| (period, states.0 / u128::from(period)));
        Ok(Counts {
            finish,
            endless: starts - finish,
            balanced,
            periods: self
                .options
                .by_period
                .then(|| tally.periods.iter().map(|(&period, starts)| (period, starts.0)).collect()),
            loops: self.options.states.then(|| loops.collect()),
            longest: tally.longest,
            audit: tally.audit,
        })
    }
}
