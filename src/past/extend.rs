//! Longer games by going backwards: a hunt for the fair deal that is furthest from a given end.
//!
//! Every deal in the tree of pasts of a game's end has that end too. Probes carry states back from
//! it for as long as any survive, and the deepest deal that they pass wins. It is a lower bound.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::opening::{dealt_seats, last_turn};
use super::probe::Probe;
use super::stored::is_origin;
use super::undo::predecessors;
use super::walk::Depths;
use crate::future::{Loop, Outcome, fate, state_at};
use crate::game::State;
use crate::job::{Budget, Flaw, Job, Meter, Run};

/// A fair deal, and the turn at which it finishes or enters its loop.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongGame {
    /// The turn.
    pub turns: u64,
    /// The deal.
    pub deal: State,
}

/// The hunt for the deal that takes longest to get to the end of one game.
#[derive(Debug, Clone)]
pub struct Extension {
    start: State,
    /// The turn of the game's finish or its loop's entry, and the state then.
    turns: u64,
    end: State,
    /// The predecessors of the end that are not on its loop.
    roots: Vec<State>,
    width: usize,
}

impl Extension {
    /// Extends the game from `start` with probes of `width` states. `None` if `budget` ends before the game does.
    pub fn new(start: State, width: usize, budget: &Budget) -> Option<Self> {
        let (turns, last_of_loop) = match fate(&start, budget) {
            Outcome::Finish { turns, .. } | Outcome::Draw { turns } => (turns, None),
            Outcome::Loop(Loop { entry, period, .. }) => (entry, Some(state_at(&start, entry + period - 1, budget)?.0)),
            Outcome::Undecided { .. } => return None,
        };
        let (end, _) = state_at(&start, turns, budget)?;
        let pasts = predecessors(&end).into_iter().map(|past| past.state);
        let roots = pasts.filter(|past| Some(past) != last_of_loop.as_ref()).collect();
        Some(Self { start, turns, end, roots, width })
    }

    /// The turn at which the given game finishes or enters its loop.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The longest of `found` and the given game, if that is from a fair deal.
    pub fn best(&self, mut found: Option<LongGame>) -> Option<LongGame> {
        self.add(
            &mut found,
            self.start.is_fair_deal().then(|| LongGame { turns: self.turns, deal: self.start.clone() }),
        );
        found
    }
}

impl Job for Extension {
    type Part = Probe;
    type Tally = Option<LongGame>;
    type Scratch = ();

    /// A slice is one leg, however many nodes that takes.
    const SLICE: u64 = 1;

    fn parts(&self) -> Vec<Probe> {
        let probe = |clock| Probe { width: self.width, clock, depth: 1, states: self.roots.clone() };
        (0..dealt_seats(self.end.table()) as u8).map(probe).collect()
    }

    fn work(&self, probe: &Probe, _: &mut (), meter: &mut Meter) -> Run<Self> {
        let (deal, mut next) = probe.leg(&self.end, Depths::EVERY, meter);
        // The given game stays among the states, so the probe cannot die out before it has seen all of it.
        let own = self.turns.checked_sub(next.depth).and_then(|turn| state_at(&self.start, turn, &Budget::unlimited()));
        next.states.extend(own.map(|(state, _)| state).filter(|state| !next.states.contains(state)));
        Run {
            tally: deal.map(|(deal, depth)| LongGame { turns: last_turn(self.end.table()) + depth, deal }),
            pending: if next.states.is_empty() { Vec::new() } else { vec![next] },
        }
    }

    fn split(&self, probe: &Probe, _: &mut ()) -> Run<Self> {
        Run { tally: None, pending: vec![probe.clone()] }
    }

    fn add(&self, total: &mut Option<LongGame>, other: Option<LongGame>) {
        *total = total.take().into_iter().chain(other).min_by_key(|game| (Reverse(game.turns), game.deal.clone()));
    }

    fn check(&self, run: &Run<Self>, _: Option<&[Probe]>) -> Result<(), Flaw> {
        let is_part = |probe: &Probe| {
            probe.width == self.width
                && usize::from(probe.clock) < dealt_seats(self.end.table())
                && probe.depth > 0
                && probe.leads_to(|root| self.roots.contains(root), probe.depth - 1)
        };
        Flaw::PART.unless(run.pending.iter().all(is_part))?;
        Flaw::OVERLAP.unless(run.pending.is_sorted_by(|a, b| a.clock < b.clock))?;
        // It must come to the end by a root, and not from the end's own loop.
        let replays = |LongGame { turns, deal }: &LongGame| {
            turns.checked_sub(1).is_some_and(|turn| self.roots.iter().any(|root| is_origin(deal, turn, root)))
        };
        Flaw::WITNESS.unless(run.tally.as_ref().is_none_or(replays))
    }

    /// Nothing tells how long a probe will live.
    fn share(&self, _: &Probe) -> f64 {
        1.0 / dealt_seats(self.end.table()) as f64
    }

    fn strand(&self, probe: &Probe) -> usize {
        probe.clock.into()
    }
}
