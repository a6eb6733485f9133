//! The census of one deck size: its method, and its answer from the tally of all its parts.

use std::mem::Discriminant;
use std::sync::OnceLock;

use num_integer::binomial;

use super::estimate::Profile;
use super::ledger::Columns;
use super::options::{CensusError, Method, Options};
use super::packed::Packing;
use super::part::Root;
use super::play::RingTests;
use super::row::Counts;
use super::tally::{Sum, Tally};
use crate::game::{Pickup, Table};

/// The census of one deck size.
pub struct Plan {
    pub table: Table,
    pub options: Options,
    pub method: Method,
    pub ring_tests: RingTests,
    /// Its table takes some megabytes, so it waits until a walk needs it.
    pub packing: OnceLock<Option<Packing>>,
    /// For each kind of root, the profile of its trees.
    pub profiles: OnceLock<Vec<(Discriminant<Root>, Profile)>>,
}

impl Plan {
    pub fn new(table: Table, options: Options) -> Result<Self, CensusError> {
        options.house.check_deck(table.cards())?;
        if options.audit && !options.house.plays_as_default(table.players()) {
            return Err(CensusError::Audit);
        }
        if options.by_winner && options.states {
            return Err(CensusError::WinnersOfStates);
        }
        let (method, ring_tests) = (choose_method(table, options)?, RingTests::new(table.cards()));
        Ok(Self { table, options, method, ring_tests, packing: OnceLock::new(), profiles: OnceLock::new() })
    }

    /// The pickup, or `None` if the cards move as they do by default.
    pub fn other_pickup(&self) -> Option<Pickup> {
        let house = self.options.house;
        (!house.plays_as_default(self.table.players())).then_some(house.rule().pickup)
    }

    pub fn columns(&self) -> Columns {
        let Options { by_period, by_length, by_winner, longest, endless, .. } = self.options;
        let winners = by_winner && !self.has_even_chances();
        Columns {
            finishes: self.method != Method::Loops || by_length || winners,
            loops: self.method != Method::Finishes || by_period,
            longest,
            lengths: by_length,
            winners,
            endless,
        }
    }

    /// Whether the seats are alike and are dealt equally many cards, so that each wins as many deals.
    fn has_even_chances(&self) -> bool {
        self.options.house.has_like_seats() && self.table.cards().is_multiple_of(self.dealt_seats())
    }

    /// The seats that a fair deal gives cards to.
    pub fn dealt_seats(&self) -> usize {
        self.table.players().min(self.table.cards())
    }

    /// The fair deals, or the states. Cards of one rank are not told apart.
    pub fn starts(&self) -> u128 {
        let (players, cards) = (self.table.players() as u128, self.table.cards() as u128);
        let suits = self.options.house.suits() as u128;
        let splits = if self.options.states { binomial(cards + players - 1, players - 1) } else { 1 };
        splits * (1..=cards / suits).map(|ranks| binomial(ranks * suits, suits)).product::<u128>()
    }

    /// The answer, from the tally of all the parts.
    pub fn counts(&self, tally: Tally) -> Result<Counts, CensusError> {
        let (starts, columns, options) = (self.starts(), self.columns(), self.options);
        let weighed = Sum::of(tally.periods.values().chain([&tally.finish, &tally.draw]));
        let balanced = columns.finishes && columns.loops;
        if weighed > starts || (balanced && weighed < starts) {
            return Err(CensusError::Unbalanced { weighed, starts });
        }
        let finish = if columns.finishes { tally.finish.0 } else { starts - weighed };
        let wins = |seat| match columns.winners {
            true => tally.winners.get(seat).map_or(0, |deals: &Sum| deals.0),
            false => u128::from(seat < self.dealt_seats()) * finish / self.dealt_seats() as u128,
        };
        let periods = tally.periods.iter().map(|(&period, starts)| (period, starts.0));
        let lengths = tally.lengths.iter().map(|starts| starts.0).enumerate().filter(|&(_, starts)| starts > 0);
        let loops = tally.on_loop.iter().map(|(&period, states)| (period, states.0 / u128::from(period)));
        // A game that starts after its first lap cannot tell whether it started on its loop.
        let counts_loops = options.states && (self.method == Method::Brute || options.house.cards_down().is_none());
        Ok(Counts {
            finish,
            draw: tally.draw.0,
            endless: starts - finish - tally.draw.0,
            balanced,
            periods: options.by_period.then(|| periods.collect()),
            lengths: options.by_length.then(|| lengths.collect()),
            winners: options.by_winner.then(|| (0..self.table.players()).map(wins).collect()),
            loops: counts_loops.then(|| loops.collect()),
            longest: tally.longest,
            audit: tally.audit,
        })
    }
}

/// The method that was asked for if it can count these games, or else the cheapest.
fn choose_method(table: Table, options: Options) -> Result<Method, CensusError> {
    let (house, players) = (options.house, table.players());
    let needs_brute_force = match house.cards_down() {
        Some(_) if players > 2 => Some("the faster method for wars takes two players"),
        Some(_) if Packing::card_bits(house, table.cards()).is_none() => {
            Some("the faster method for wars needs a deck that fits in 64 bits")
        }
        None if players > 2 && house.rule().pickup == Pickup::Sorted => {
            Some("the order of a sorted pot depends on more than who wins it")
        }
        _ => None,
    };
    match (options.method, needs_brute_force) {
        (Some(Method::Brute), _) | (None, Some(_)) => Ok(Method::Brute),
        (Some(_), Some(reason)) => Err(CensusError::Method("brute", reason)),
        (Some(Method::Finishes | Method::Loops), None) if house.cards_down().is_some() => {
            Err(CensusError::Method("forward or brute", "a game with wars can also end in a draw"))
        }
        (Some(method), None) => Ok(method),
        (None, None) if house.cards_down().is_some() => {
            Ok(if options.states { Method::Brute } else { Method::Forward })
        }
        // Most games loop in seat order. Otherwise nearly all the nodes of an odd deck lead to loops, and most of
        // an even one to the finish.
        (None, None) => Ok(match (table.cards() % 2 == 1 || !house.has_like_seats(), options.by_period) {
            (true, false) => Method::Finishes,
            (true, true) if players > 2 || options.states || !house.plays_as_default(players) => Method::Forward,
            _ => Method::Loops,
        }),
    }
}
