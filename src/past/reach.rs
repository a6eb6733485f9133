//! Which fair deals reach a state: the opening by formula, and later turns by a search back to it.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::obstacle::{Obstacle, plain_obstacle};
use super::opening::{EarlyState, Wins, dealt_seats, last_turn, orders};
use super::probe::Probe;
use super::sieve::Sieve;
use super::stored::{MAX_DEPTH, after, is_origin};
use super::undo::{Undo, undos};
use super::walk::{Depths, Stretch, step_cost, walk};
use crate::future::{Loop, Outcome, fate, state_at};
use crate::game::{Origin, State};
use crate::job::{Budget, Flaw, Job, Meter, Run, decimal};

/// Searches that may go deeper than this send probes first. In shallower trees a probe costs more than it saves.
const PROBE_DEPTH: u64 = 128;

/// The turns played to learn whether a present is on a loop: a fraction of a second. A search that
/// does not know is still right, but on a loop it has no end unless its turn is small.
const LOOP_BUDGET: u64 = 100_000_000;

/// A piece of a [`Reach`]. Probes come first, and only find witnesses. The stretches cover the tree.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReachPart {
    /// A hunt for one deal.
    Probe(Probe),
    /// Part of the complete search.
    Stretch(Stretch),
}

/// How much a search must find out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// One deal, or that there is none.
    Witness,
    /// Every deal.
    Count,
}

/// The deals that get to the state at one turn after the opening, by one last turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub turn: u64,
    pub undo: Undo,
    #[serde(with = "decimal")]
    pub deals: BigUint,
}

/// A deal, the turn at which it gets to the state, and the part that starts with it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Witness {
    place: ReachPart,
    deal: State,
    turn: u64,
}

/// What some parts of a [`Reach`] have found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    /// Sorted by turn and undo. On a loop, later laps are left out.
    pub(super) arrivals: Vec<Arrival>,
    /// The first witness in the order of the parts.
    witness: Option<Witness>,
    /// The most turns undone.
    depth: u64,
}

impl Found {
    pub(super) fn has_witness(&self) -> bool {
        self.witness.is_some()
    }
}

/// The search for the fair deals that reach one state.
///
/// ```
/// use sedaps::game::State;
/// use sedaps::job::{Budget, Runner};
/// use sedaps::past::{Goal, Reach};
///
/// let state = State::new(vec![vec![], vec![4, 2, 1], vec![5, 3, 0]])?;
/// let search = Reach::new(state, Some(2), Goal::Count);
/// let run = Runner::new(Budget::unlimited()).run(&search);
/// assert_eq!(search.count(&run.tally).deals, 2u8.into());
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Reach {
    pub(super) present: State,
    /// The present's turn, if it is known.
    pub(super) turn: Option<u64>,
    goal: Goal,
    /// The period, and the turn that closes the loop, if the present is known to be on one.
    pub(super) lap: Option<(u64, Undo)>,
    /// A deal that is known to answer the question.
    known: Option<Origin>,
}

impl Reach {
    /// Asks about `present` at `turn`, or at every turn if that is `None`.
    pub fn new(present: State, turn: Option<u64>, goal: Goal) -> Self {
        Self { lap: lap(&present), present, turn, goal, known: None }
    }

    /// Takes `origin`, a deal that reaches the present, as the witness if its turn fits.
    #[must_use]
    pub fn knowing(self, origin: Option<Origin>) -> Self {
        let fits = |origin: &Origin| self.turn.is_none_or(|turn| self.carries(origin.turn, turn));
        Self { known: origin.filter(fits), ..self }
    }

    /// Whether `state` passes the tests that a search at `turn` starts with.
    pub(super) fn has_shape(state: &State, turn: u64) -> bool {
        let search = Self { present: state.clone(), turn: Some(turn), goal: Goal::Witness, lap: None, known: None };
        search.openings().next().is_some() || !search.trees().is_empty()
    }

    /// The period of the loop that the present is on, if it is on one.
    pub fn period(&self) -> Option<u64> {
        self.lap.map(|(period, _)| period)
    }

    /// The last turn of the opening.
    pub(super) fn opening_end(&self) -> u64 {
        last_turn(self.present.table())
    }

    /// Whether a deal that is at the present at turn `earlier` is there at turn `later`.
    pub(super) fn carries(&self, earlier: u64, later: u64) -> bool {
        later.checked_sub(earlier).is_some_and(|gap| gap.is_multiple_of(self.period().unwrap_or(0)))
    }

    /// The turns of the opening at which deals are at the present and answer the question.
    pub(super) fn openings(&self) -> impl Iterator<Item = (u64, EarlyState)> + '_ {
        let turns = (0..=self.opening_end()).filter(|&early| self.turn.is_none_or(|turn| self.carries(early, turn)));
        turns.filter_map(|turn| Some((turn, EarlyState::new(&self.present, turn)?)))
    }

    pub(super) fn depths(&self) -> Depths {
        let any = Depths { lap: self.period(), ..Depths::EVERY };
        let stride = self.period().unwrap_or(0);
        self.turn.map_or(any, |turn| Depths { last: turn.saturating_sub(self.opening_end()), stride, ..any })
    }

    /// One tree for each value that the clock can have, unless the present's shape rules it out.
    pub(super) fn trees(&self) -> Vec<Stretch> {
        let (depths, seats) = (self.depths(), dealt_seats(self.present.table()));
        if depths.last == 0 || seats < 2 {
            return Vec::new();
        }
        let ends = std::iter::successors(Some(depths.last), |depth| depth.checked_sub(depths.stride));
        let clocks: Vec<u64> = ends.take(seats).map(|depth| depth % seats as u64).collect();
        let trees = (0..seats as u8).filter(|&clock| clocks.contains(&clock.into())).map(Stretch::whole_tree);
        trees.flat_map(|tree| walk(&self.present, depths, &tree).rest()).collect()
    }

    /// A deal that answers the question, if one is known, is in the opening or was found.
    pub(super) fn witness(&self, found: &Found) -> Option<Origin> {
        let early = || self.openings().next().map(|(turn, opening)| Origin { deal: opening.first_deal(), turn });
        let late = || found.witness.clone().map(|Witness { deal, turn, .. }| Origin { deal, turn });
        let origin = self.known.clone().or_else(early).or_else(late)?;
        Some(Origin { turn: self.turn.unwrap_or(origin.turn), ..origin })
    }

    /// The simplest reason why a complete search has no witness.
    pub(super) fn obstacle(&self, found: &Found) -> Obstacle {
        let searched =
            || if self.trees().is_empty() { Obstacle::Shape } else { Obstacle::Search { depth: found.depth } };
        plain_obstacle(&self.present, self.turn).unwrap_or_else(searched)
    }
}

impl Reach {
    fn run_probe(&self, probe: &Probe, meter: &mut Meter) -> Run<Self> {
        let (deal, next) = probe.leg(&self.present, self.depths(), meter);
        let place = ReachPart::Probe(probe.name());
        let witness = deal.map(|(deal, depth)| Witness { place, deal, turn: self.opening_end() + depth });
        let next = if next.states.is_empty() { next.wider(&self.present) } else { Some(next) };
        let pending = next.filter(|_| witness.is_none()).map(ReachPart::Probe).into_iter().collect();
        Run { tally: Found { witness, ..Found::default() }, pending }
    }

    fn run_stretch(&self, stretch: &Stretch, meter: &mut Meter) -> Run<Self> {
        let mut walk = walk(&self.present, self.depths(), stretch);
        let mut found = Found::default();
        let mut states = FxHashMap::<(u64, Undo, Wins), u64>::default();
        while walk.advance(meter) {
            let (depth, past) = walk.depth_and_past();
            if found.witness.is_none() {
                let place = ReachPart::Stretch(Stretch { path: walk.path(), ..Stretch::whole_tree(stretch.clock) });
                found.witness =
                    Some(Witness { place, deal: walk.opening().first_deal(), turn: self.opening_end() + depth });
            }
            if self.goal == Goal::Witness {
                return Run { tally: found, pending: Vec::new() };
            }
            *states.entry((depth, past, walk.wins())).or_default() += 1;
        }
        found.arrivals = merged(states.into_iter().map(|((depth, undo, wins), states)| Arrival {
            turn: self.opening_end() + depth,
            undo,
            deals: orders(&wins) * states,
        }));
        found.depth = walk.deepest();
        // Charging for the way down keeps the depth that a budget allows, and so the memory, modest.
        meter.spend(stretch.path.len() as u64);
        Run { tally: found, pending: walk.rest().into_iter().map(ReachPart::Stretch).collect() }
    }
}

impl Reach {
    fn has_part(&self, part: &ReachPart, trees: &[Stretch]) -> bool {
        let has_tree = |clock| trees.iter().any(|tree| tree.clock == clock);
        match part {
            ReachPart::Stretch(stretch) => {
                has_tree(stretch.clock)
                    && stretch.within <= stretch.path.len()
                    && stretch.sieve.is_none_or(|sieve| sieve.shard < sieve.shards)
                    && !walk(&self.present, self.depths(), stretch).is_done()
            }
            ReachPart::Probe(probe) => {
                // A probe that had gone round the present's loop would go round it for ever.
                let lap_back = self.period().and_then(|period| probe.depth.checked_sub(period));
                let has_lapped =
                    |state| lap_back.is_some_and(|turns| after(state, turns).as_ref() == Some(&self.present));
                has_tree(probe.clock)
                    && probe.has_usual_width()
                    && probe.depth <= self.depths().last
                    && probe.leads_to(|end| *end == self.present, probe.depth)
                    && !probe.states.iter().any(has_lapped)
            }
        }
    }

    fn check_tally(&self, Found { arrivals, witness, depth }: &Found) -> Result<(), Flaw> {
        let answers = |turn: u64| {
            (1..=MAX_DEPTH).contains(&turn.saturating_sub(self.opening_end()))
                && self.turn.is_none_or(|asked| self.carries(turn, asked))
        };
        let pasts = undos(&self.present);
        let all_deals: BigUint = (1..=self.present.cards()).product();
        let is_possible = |Arrival { turn, undo, deals }: &Arrival| {
            answers(*turn) && pasts.contains(undo) && (BigUint::from(1_u8)..=all_deals.clone()).contains(deals)
        };
        Flaw::COUNTS.unless(
            *depth <= self.depths().last
                && (witness.is_some() || arrivals.is_empty())
                && arrivals.is_sorted_by(|a, b| (a.turn, a.undo) < (b.turn, b.undo))
                && arrivals.iter().all(is_possible),
        )?;
        let replays = |Witness { deal, turn, .. }: &Witness| answers(*turn) && is_origin(deal, *turn, &self.present);
        Flaw::WITNESS.unless(witness.as_ref().is_none_or(replays))
    }
}

impl Job for Reach {
    type Part = ReachPart;
    type Tally = Found;
    type Scratch = ();

    const SLICE: u64 = 1 << 19;

    fn parts(&self) -> Vec<ReachPart> {
        let has_witness = self.witness(&Found::default()).is_some();
        if has_witness && self.goal == Goal::Witness {
            return Vec::new();
        }
        let trees = self.trees();
        let probed = trees.iter().filter(|_| !has_witness && self.depths().last > PROBE_DEPTH);
        let probes: Vec<ReachPart> =
            probed.map(|tree| ReachPart::Probe(Probe::first(&self.present, tree.clock))).collect();
        probes.into_iter().chain(trees.into_iter().map(ReachPart::Stretch)).collect()
    }

    fn work(&self, part: &ReachPart, _: &mut (), meter: &mut Meter) -> Run<Self> {
        match part {
            ReachPart::Probe(probe) => self.run_probe(probe, meter),
            ReachPart::Stretch(stretch) => self.run_stretch(stretch, meter),
        }
    }

    /// Every shard gets each tree through a sieve of its own. A probe has no pieces, so it goes to one shard whole.
    fn parts_by_shard(&self, shards: u32) -> Option<Vec<Vec<ReachPart>>> {
        let parts = self.parts();
        let sifted = |part: &ReachPart, sieve| match part {
            ReachPart::Stretch(tree) => Some(Stretch { sieve: Some(sieve), ..tree.clone() }),
            ReachPart::Probe(_) => None,
        };
        let sieves = Sieve::for_each_of(shards, |sieve, steps| {
            let mut meter = Meter::new(steps * step_cost(dealt_seats(self.present.table())));
            parts.iter().filter_map(|part| sifted(part, sieve)).all(|tree| {
                let mut walk = walk(&self.present, self.depths(), &tree);
                walk.advance(&mut meter);
                walk.is_done()
            })
        });
        let share = |sieve: Sieve| {
            let own = |(part, place): (&ReachPart, u32)| {
                sifted(part, sieve)
                    .map(ReachPart::Stretch)
                    .or_else(|| (place % shards == sieve.shard).then(|| part.clone()))
            };
            parts.iter().zip(0..).filter_map(own).collect()
        };
        Some(sieves.map(share).collect())
    }

    fn add(&self, total: &mut Found, other: Found) {
        if !other.arrivals.is_empty() {
            total.arrivals = merged(total.arrivals.drain(..).chain(other.arrivals));
        }
        total.witness = total.witness.take().into_iter().chain(other.witness).min();
        total.depth = total.depth.max(other.depth);
    }

    fn check(&self, run: &Run<Self>, _: Option<&[ReachPart]>) -> Result<(), Flaw> {
        let trees = self.trees();
        Flaw::PART.unless(run.pending.iter().all(|part| self.has_part(part, &trees)))?;
        // The sum of several shards has stretches that differ only in their sieves.
        let mut last_by_sieve = FxHashMap::default();
        Flaw::OVERLAP.unless(run.pending.iter().all(|part| {
            let ReachPart::Stretch(inner) = part else { return true };
            let outer = last_by_sieve.insert(inner.sieve.map(|sieve| sieve.shard), inner);
            !outer.is_some_and(|outer| outer.clock == inner.clock && inner.path.starts_with(&outer.path))
        }))?;
        self.check_tally(&run.tally)
    }

    fn share(&self, part: &ReachPart) -> f64 {
        match part {
            ReachPart::Probe(_) => 0.0,
            ReachPart::Stretch(stretch) => 0.5f64.powf(stretch.within as f64 / 2.0),
        }
    }

    fn is_moot(&self, part: &ReachPart, total: &Found) -> bool {
        let seeks_witness = self.goal == Goal::Witness || matches!(part, ReachPart::Probe(_));
        seeks_witness && total.witness.as_ref().is_some_and(|witness| witness.place <= *part)
    }
}

/// The period, and the turn that closes the loop, if `present` is on one.
fn lap(present: &State) -> Option<(u64, Undo)> {
    let Outcome::Loop(Loop { entry: 0, period, .. }) = fate(present, &Budget::new(LOOP_BUDGET)) else { return None };
    let (mut before, _) = state_at(present, period - 1, &Budget::unlimited())?;
    Some((period, Undo::play(&mut before)?))
}

fn merged(arrivals: impl Iterator<Item = Arrival>) -> Vec<Arrival> {
    let mut sums = BTreeMap::<_, BigUint>::new();
    for arrival in arrivals {
        *sums.entry((arrival.turn, arrival.undo)).or_default() += arrival.deals;
    }
    sums.into_iter().map(|((turn, undo), deals)| Arrival { turn, undo, deals }).collect()
}
