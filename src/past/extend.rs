//! Longer games: a hunt for the fair deal that takes longest to finish, or to enter its loop.
//!
//! Any deal that is found by undoing turns from a game's last state ends in that state too. For example, `6 1 3 | 2 5 4`
//! finishes in 7 turns, and undoing 11 turns from its last state gives the deal `2 4 6 | 5 3 1`. So the hunt carries
//! states back from the end for as long as any survive, and keeps the deal that lies furthest back. If asked, it also
//! changes the deal a little at a time, and goes back from the end of the longest game that this finds. It does not try
//! every way back, so the result is a lower bound.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::climb::Climb;
use super::line::{Line, LongGame, length_like};
use super::opening::{dealt_seats, last_turn};
use super::probe::Probe;
use super::stored::REPLAY_BUDGET;
use super::walk::Depths;
use crate::future::state_at;
use crate::game::{Position, State};
use crate::job::{Budget, Flaw, Job, Meter, Run};

/// A piece of an [`Extension`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ExtendPart {
    /// Back from the end of the given game, under the default rule.
    Probe(Probe),
    /// The same for a game that changes have found.
    Changed {
        /// That game's deal.
        start: State,
        /// How far back it has got.
        probe: Probe,
    },
    /// Back from the end of either game, under any other rule.
    Beam(Beam),
    /// Small changes to the given deal.
    Climb(Climb),
}

/// The hunt for a longer game than a given one.
#[derive(Debug, Clone)]
pub struct Extension {
    given: Line,
    width: usize,
    changes: u64,
}

impl Extension {
    /// Extends the game from `start`, carrying `width` states back. `None` if `budget` ends before the game does, or
    /// if its pickup is by chance.
    pub fn new(start: Position, width: usize, budget: &Budget) -> Option<Self> {
        let given = Line::new(start, budget).filter(|line| !line.start.rule().pickup.is_chance())?;
        Some(Self { given, width, changes: 0 })
    }

    /// Also tries this many small changes, if the given position is a fair deal.
    #[must_use]
    pub fn with_changes(self, changes: u64) -> Self {
        Self { changes: if self.given.start.is_fair_deal() { changes } else { 0 }, ..self }
    }

    /// The turn at which the given game ends or enters its loop.
    pub fn turns(&self) -> u64 {
        self.given.turns
    }

    /// The longest of `found` and the given game, if that is from a fair deal.
    pub fn best(&self, mut found: Option<LongGame>) -> Option<LongGame> {
        self.add(&mut found, self.given.start.is_fair_deal().then(|| self.given_game()));
        found
    }

    fn given_game(&self) -> LongGame {
        LongGame { turns: self.given.turns, deal: self.given.start.cards().clone() }
    }

    /// The game from `start`, if that is the given one, or a fair deal of its cards that ends in a like way.
    fn line(&self, start: &State) -> Option<Line> {
        let given = self.given.start.cards();
        if start == given {
            return Some(self.given.clone());
        }
        let start = (start.table() == given.table() && start.is_fair_deal()).then(|| start.clone())?;
        let line = Line::new(self.given.start.with_cards(start), &Budget::new(REPLAY_BUDGET))?;
        length_like(line.outcome, self.given.outcome).map(|_| line)
    }

    fn replays(&self, game: &LongGame) -> bool {
        game.deal.is_fair_deal() && self.line(&game.deal).is_some_and(|line| line.turns == game.turns)
    }

    /// The parts that go back from the end of `line`.
    fn parts_back(&self, line: &Line) -> Vec<ExtendPart> {
        let start = line.start.cards();
        let Some((_, roots)) = &line.end_and_roots else { return vec![ExtendPart::Beam(Beam::new(start.clone()))] };
        let probe = |clock| Probe { width: self.width, clock, depth: 1, states: roots.clone() };
        (0..dealt_seats(start.table()) as u8).map(|clock| self.part_of(start, probe(clock))).collect()
    }

    fn part_of(&self, start: &State, probe: Probe) -> ExtendPart {
        match start == self.given.start.cards() {
            true => ExtendPart::Probe(probe),
            false => ExtendPart::Changed { start: start.clone(), probe },
        }
    }

    fn probe_leg(&self, start: &State, probe: &Probe, meter: &mut Meter) -> Option<Run<Self>> {
        let line = self.line(start)?;
        let (deal, mut next) = probe.leg(&line.end_and_roots.as_ref()?.0, Depths::EVERY, meter);
        // The given game stays among the states, so the probe cannot die out before it has seen all of it.
        let own = line.turns.checked_sub(next.depth).and_then(|turn| state_at(start, turn, &Budget::unlimited()));
        next.states.extend(own.map(|(state, _)| state).filter(|state| !next.states.contains(state)));
        Some(Run {
            tally: deal.map(|(deal, depth)| LongGame { turns: last_turn(start.table()) + depth, deal }),
            pending: Vec::from_iter((!next.states.is_empty()).then(|| self.part_of(start, next))),
        })
    }

    fn climb_leg(&self, climb: &Climb, meter: &mut Meter) -> Option<Run<Self>> {
        let next = climb.leg(&self.given.start, self.given.outcome, self.changes, meter);
        let tally = Some(next.best.clone());
        let pending = match next.tried < self.changes {
            true => vec![ExtendPart::Climb(next)],
            false if next.best.turns > self.given.turns => self.parts_back(&self.line(&next.best.deal)?),
            false => Vec::new(),
        };
        Some(Run { tally, pending })
    }

    fn has_probe(&self, start: &State, probe: &Probe) -> bool {
        self.line(start).and_then(|line| line.end_and_roots).is_some_and(|(end, roots)| {
            probe.width == self.width
                && usize::from(probe.clock) < dealt_seats(end.table())
                && probe.depth > 0
                && probe.leads_to(|root| roots.contains(root), probe.depth - 1)
        })
    }

    fn has_part(&self, part: &ExtendPart) -> bool {
        let given = self.given.start.cards();
        match part {
            ExtendPart::Probe(probe) => self.has_probe(given, probe),
            ExtendPart::Changed { start, probe } => self.changes > 0 && self.has_probe(start, probe),
            ExtendPart::Beam(beam) => {
                self.given.start.state().is_err()
                    && (self.changes > 0 || beam.start == *given)
                    && self.line(&beam.start).is_some_and(|line| beam.is_sound(&line, self.width))
            }
            ExtendPart::Climb(Climb { tried, deal, best }) => {
                *tried < self.changes && self.line(deal).is_some() && self.replays(best)
            }
        }
    }
}

impl Job for Extension {
    type Part = ExtendPart;
    type Tally = Option<LongGame>;
    type Scratch = ();

    /// A slice is one leg, however many nodes that takes.
    const SLICE: u64 = 1;

    fn parts(&self) -> Vec<ExtendPart> {
        let climb = || ExtendPart::Climb(Climb { tried: 0, deal: self.given_game().deal, best: self.given_game() });
        self.parts_back(&self.given).into_iter().chain((self.changes > 0).then(climb)).collect()
    }

    fn work(&self, part: &ExtendPart, _: &mut (), meter: &mut Meter) -> Run<Self> {
        let run = match part {
            ExtendPart::Probe(probe) => self.probe_leg(self.given.start.cards(), probe, meter),
            ExtendPart::Changed { start, probe } => self.probe_leg(start, probe, meter),
            ExtendPart::Beam(beam) => self.line(&beam.start).map(|line| {
                let (tally, next) = beam.leg(&line, self.width, meter);
                Run { tally, pending: Vec::from_iter(next.map(ExtendPart::Beam)) }
            }),
            ExtendPart::Climb(climb) => self.climb_leg(climb, meter),
        };
        // Only a game too long to replay has no line, and the hunt does without it.
        run.unwrap_or(Run { tally: None, pending: Vec::new() })
    }

    fn split(&self, part: &ExtendPart, _: &mut ()) -> Run<Self> {
        Run { tally: None, pending: vec![part.clone()] }
    }

    fn add(&self, total: &mut Option<LongGame>, other: Option<LongGame>) {
        *total = total.take().into_iter().chain(other).min_by_key(|game| (Reverse(game.turns), game.deal.clone()));
    }

    fn check(&self, run: &Run<Self>, _: Option<&[ExtendPart]>) -> Result<(), Flaw> {
        Flaw::PART.unless(run.pending.iter().all(|part| self.has_part(part)))?;
        let mut strands: Vec<_> = run.pending.iter().map(|part| self.strand(part)).collect();
        strands.sort_unstable();
        Flaw::OVERLAP.unless(strands.is_sorted_by(|a, b| a < b))?;
        let has_the_end =
            |game: &LongGame| self.changes > 0 || self.line(&game.deal).is_some_and(|line| line.ends_as(&self.given));
        Flaw::WITNESS.unless(run.tally.as_ref().is_none_or(|game| self.replays(game) && has_the_end(game)))
    }

    /// Nothing tells how long a search back will live.
    fn share(&self, part: &ExtendPart) -> f64 {
        match part {
            ExtendPart::Climb(climb) => 1.0 - climb.tried as f64 / self.changes as f64,
            ExtendPart::Beam(_) => 1.0,
            _ => 1.0 / dealt_seats(self.given.start.cards().table()) as f64,
        }
    }

    /// Each search back has a strand of its own, and so has the climb.
    fn strand(&self, part: &ExtendPart) -> usize {
        match part {
            ExtendPart::Probe(probe) => 2 * usize::from(probe.clock),
            ExtendPart::Changed { probe, .. } => 2 * usize::from(probe.clock) + 1,
            ExtendPart::Beam(beam) => usize::from(beam.start != *self.given.start.cards()),
            ExtendPart::Climb(_) => usize::MAX,
        }
    }
}
