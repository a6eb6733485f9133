//! The deals behind a [`Reach`]: counted, listed, or drawn at random.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rand_mt::Mt64;
use rustc_hash::FxHashMap;

use super::opening::{EarlyState, Wins, falls_in, orders};
use super::reach::{Found, Reach};
use super::undo::{Undo, undos};
use super::walk::walk;
use crate::game::Origin;
use crate::job::{Budget, Job, Meter};

/// A number of fair deals.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Count {
    /// All of them.
    pub deals: BigUint,
    /// Those that come through each predecessor, in order. A deal that is the state itself comes through none.
    pub by_past: Vec<BigUint>,
}

/// A turn at which fair deals are at the state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Visit {
    /// The turn.
    pub turn: u64,
    /// The deals.
    pub count: Count,
}

impl Reach {
    /// The deals that answer the question: those at the state at the given turn, or else at any turn.
    ///
    /// If the search is not complete, these are lower bounds.
    pub fn count(&self, found: &Found) -> Count {
        self.count_at(found, self.turn)
    }

    /// The turns at which deals are at the state. On a loop, the least of each class modulo the period.
    pub fn visits(&self, found: &Found) -> Vec<Visit> {
        let mut least = BTreeMap::new();
        for turn in self.openings().map(|(turn, _)| turn).chain(found.arrivals.iter().map(|arrival| arrival.turn)) {
            least.entry(self.period().map_or(turn, |period| turn % period)).or_insert(turn);
        }
        let mut turns: Vec<u64> = least.into_values().collect();
        turns.sort_unstable();
        turns.into_iter().map(|turn| Visit { turn, count: self.count_at(found, Some(turn)) }).collect()
    }

    fn count_at(&self, found: &Found, turn: Option<u64>) -> Count {
        let pasts = undos(&self.present);
        let mut count = Count { deals: BigUint::ZERO, by_past: vec![BigUint::ZERO; pasts.len()] };
        // A deal that has been round the loop comes through the predecessor on the loop.
        let mut credit = |arrival: u64, undo: Option<Undo>, deals: &BigUint| {
            let undo = if turn.is_some_and(|turn| turn > arrival) { self.lap.map(|(_, undo)| undo) } else { undo };
            count.deals += deals;
            if let Some(place) = pasts.iter().position(|&past| Some(past) == undo) {
                count.by_past[place] += deals;
            }
        };
        for (arrival, opening) in self.distinct_openings(turn) {
            if arrival == 0 {
                credit(0, None, &opening.deals());
            }
            opening.last_turns().into_iter().for_each(|(undo, deals)| credit(arrival, Some(undo), &deals));
        }
        for arrival in found.arrivals.iter().filter(|arrival| turn.is_none_or(|turn| self.carries(arrival.turn, turn)))
        {
            credit(arrival.turn, Some(arrival.undo), &arrival.deals);
        }
        count
    }

    /// The openings whose deals are at the state at `turn`, and that the search does not count again.
    ///
    /// On a loop a deal that is there before the opening ends is back after it, where the search finds it.
    fn distinct_openings(&self, turn: Option<u64>) -> impl Iterator<Item = (u64, EarlyState)> + '_ {
        self.openings().filter(move |&(early, _)| match turn {
            Some(turn) => early == turn || early == self.opening_end() && self.carries(early, turn),
            None => early == self.opening_end() || self.lap.is_none(),
        })
    }

    /// Every state in the opening that leads to the present, with a turn that answers the question.
    ///
    /// It ends with `Err` if `budget` does. A state is only built if `wanted` accepts its packets.
    fn sources<F: FnMut(&Wins) -> bool>(
        &self,
        budget: Budget,
        mut wanted: F,
    ) -> impl Iterator<Item = Result<(u64, EarlyState), OutOfBudget>> + use<F> {
        let (asked, opening_end) = (self.turn, self.opening_end());
        let early = self.distinct_openings(asked).filter(|(_, opening)| wanted(&opening.wins));
        let early: Vec<_> = early.map(|(turn, opening)| Ok((asked.unwrap_or(turn), opening))).collect();
        let mut walks: Vec<_> =
            self.trees().iter().rev().map(|tree| walk(&self.present, self.depths(), tree)).collect();
        early.into_iter().chain(std::iter::from_fn(move || {
            while let Some(walk) = walks.last_mut() {
                if walk.is_done() {
                    walks.pop();
                    continue;
                }
                if budget.left() == 0 {
                    walks.clear();
                    return Some(Err(OutOfBudget));
                }
                let mut meter = Meter::new(budget.left().min(Self::SLICE));
                let is_source = walk.advance(&mut meter);
                budget.charge(meter.spent());
                if is_source && wanted(&walk.wins()) {
                    return Some(Ok((asked.unwrap_or(opening_end + walk.depth_and_past().0), walk.opening())));
                }
            }
            None
        }))
    }

    /// Streams each deal that answers the question, once. Only the search is charged to `budget`.
    pub fn deals(&self, budget: Budget) -> impl Iterator<Item = Result<Origin, OutOfBudget>> + use<> {
        self.sources(budget, |_| true).flat_map(|source| {
            let cut = source.as_ref().err().copied().map(Err);
            let deals =
                |(turn, opening): (u64, EarlyState)| opening.into_deals().map(move |deal| Ok(Origin { deal, turn }));
            source.into_iter().flat_map(deals).chain(cut)
        })
    }

    /// Item `index` of [`deals`](Self::deals), without building those before it.
    pub fn deal(&self, index: BigUint) -> Option<Origin> {
        self.deal_within(index, Budget::unlimited())
    }

    fn deal_within(&self, mut index: BigUint, budget: Budget) -> Option<Origin> {
        let mut deals = FxHashMap::default();
        let is_here = |wins: &Wins| falls_in(&mut index, deals.entry(wins.clone()).or_insert_with(|| orders(wins)));
        let (turn, opening) = self.sources(budget, is_here).next()?.ok()?;
        Some(Origin { deal: opening.deal(index), turn })
    }

    /// One of the deals of a complete count, each equally likely. It walks the tree once more.
    pub fn sample(&self, found: &Found, seed: u64) -> Option<Origin> {
        self.sample_within(found, seed, Budget::unlimited())
    }

    /// The same, but `None` too if `budget` ends before the walk does.
    pub(crate) fn sample_within(&self, found: &Found, seed: u64, budget: Budget) -> Option<Origin> {
        let deals = self.count(found).deals;
        let bits = deals.bits();
        let mut random = Mt64::new(seed);
        let mut draws = std::iter::repeat_with(|| {
            let digits = bits.div_ceil(32);
            BigUint::new((0..digits).map(|_| random.next_u32()).collect()) >> (32 * digits - bits)
        });
        // Drawing again, rather than reducing, keeps the choice exactly uniform.
        (bits > 0).then(|| self.deal_within(draws.find(|index| *index < deals)?, budget))?
    }
}

/// The budget ended before the list did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the budget ended before the list did")]
pub struct OutOfBudget;
