//! Whether a census can have written some stored parts and counts.

use super::lap::Lap;
use super::part::{CensusPart, Root};
use super::plan::Plan;
use super::tally::{Longest, Sum, Tally};
use crate::future::{Outcome, fate};
use crate::job::{Budget, Flaw};

impl Plan {
    pub(super) fn check_parts(&self, sorted: &[CensusPart]) -> Result<(), Flaw> {
        let roots = self.roots();
        let is_root = |root: &Root| {
            let is_found_later = |lap: &Lap| {
                roots.binary_search(&Root::LoopsFrom(lap.packets)).is_ok() && lap.names_a_family(self.table.cards())
            };
            roots.binary_search(root).is_ok() || matches!(root, Root::Loop(lap) if is_found_later(lap))
        };
        Flaw::PART.unless(sorted.iter().all(|part| is_root(&part.root) && self.has_path(part)))?;
        let is_inside =
            |[outer, inner]: &[CensusPart; 2]| outer.root == inner.root && inner.path.0.starts_with(&outer.path.0);
        Flaw::OVERLAP.unless(!sorted.array_windows().any(is_inside))
    }

    pub(super) fn check_tally(&self, tally: &Tally) -> Result<(), Flaw> {
        let fits =
            |sums: Vec<&Sum>| sums.iter().fold(0_u128, |total, sum| total.saturating_add(sum.0)) <= self.starts();
        let columns = self.columns();
        Flaw::COUNTS.unless(
            fits(tally.periods.values().chain([&tally.finish]).collect())
                && fits(tally.on_loop.values().collect())
                && !tally.periods.contains_key(&0)
                && !tally.on_loop.contains_key(&0)
                && (columns.finishes || tally.finish.0 == 0)
                && (columns.loops || tally.periods.is_empty())
                && tally.audit.as_ref().is_none_or(|audit| self.options.audit && audit.is_consistent()),
        )?;
        Flaw::WITNESS.unless(tally.longest.as_ref().is_none_or(|game| self.options.longest && self.replays(game)))
    }

    fn replays(&self, Longest { turns, deal }: &Longest) -> bool {
        // So few cards come to their end in a moment.
        let finishes = || matches!(fate(deal, &Budget::unlimited()), Outcome::Finish { turns: played, .. } if played == *turns as u64);
        deal.table() == self.table && (self.options.states || deal.is_fair_deal()) && finishes()
    }
}
