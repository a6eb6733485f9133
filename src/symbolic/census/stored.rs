//! Whether a census can have written some stored parts and counts.

use super::lap::Lap;
use super::part::{CensusPart, Root};
use super::plan::Plan;
use super::tally::{Longest, Sum, Tally};
use crate::future::Outcome;
use crate::game::State;
use crate::job::Flaw;

impl Plan {
    pub(super) fn check_parts(&self, sorted: &[CensusPart]) -> Result<(), Flaw> {
        let roots = self.roots();
        let is_root = |root: &Root| {
            let is_found_later = |lap: &Lap| {
                roots.binary_search(&Root::LoopsFrom(lap.packets)).is_ok()
                    && lap.names_a_family(self.table.cards(), self.other_pickup().unwrap_or_default())
            };
            roots.binary_search(root).is_ok() || matches!(root, Root::Loop(lap) if is_found_later(lap))
        };
        Flaw::PART.unless(sorted.iter().all(|part| is_root(&part.root) && self.has_path(part)))?;
        let is_inside =
            |[outer, inner]: &[CensusPart; 2]| outer.root == inner.root && inner.path.0.starts_with(&outer.path.0);
        Flaw::OVERLAP.unless(!sorted.array_windows().any(is_inside))
    }

    pub(super) fn check_tally(&self, tally: &Tally) -> Result<(), Flaw> {
        let columns = self.columns();
        let is_split = |sums: &[Sum], is_kept: bool| match is_kept {
            true => Sum::of(sums) == tally.finish.0,
            false => sums.is_empty(),
        };
        Flaw::COUNTS.unless(
            Sum::of(tally.periods.values().chain([&tally.finish, &tally.draw])) <= self.starts()
                && Sum::of(tally.on_loop.values()) <= self.starts()
                && !tally.periods.contains_key(&0)
                && !tally.on_loop.contains_key(&0)
                && (columns.finishes || tally.finish.0 == 0)
                && (columns.loops || tally.periods.is_empty())
                && (self.options.house.cards_down().is_some() || tally.draw.0 == 0)
                && is_split(&tally.lengths, columns.lengths)
                && is_split(&tally.winners, columns.winners)
                && tally.winners.len() <= self.table.players()
                && tally.audit.as_ref().is_none_or(|audit| self.options.audit && audit.is_consistent()),
        )?;
        let finishes = |Longest { turns, deal }: &Longest| matches!(self.replay(deal), Some(Outcome::Finish { turns: played, .. }) if played == *turns as u64);
        let loops = |start| matches!(self.replay(start), Some(Outcome::Loop(_)));
        Flaw::WITNESS.unless(
            tally.longest.as_ref().is_none_or(|game| columns.longest && finishes(game))
                && tally.endless.as_ref().is_none_or(|start| columns.endless && loops(start)),
        )
    }

    /// How `start` ends, if it is one of this census. So few cards come to their end in a moment.
    fn replay(&self, start: &State) -> Option<Outcome> {
        let is_start = start.table() == self.table && (self.options.states || start.is_fair_deal());
        is_start.then(|| self.options.house.outcome(start, u64::MAX))
    }
}
