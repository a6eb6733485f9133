//! A quick hunt for one deal, far beyond the reach of a complete search. It proves nothing if it fails.
//!
//! Play slowly sorts the cards: heads rise above the cards that they beat. Going back, a history
//! that loses this order too soon dies out, and one that keeps it never looks like a deal. So a probe
//! carries a few states back, a leg at a time, and keeps some of every degree of order.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::opening::dealt_seats;
use super::walk::{Depths, Stretch, step_cost, walk};
use crate::game::State;
use crate::job::Meter;

/// The turns between selections. Shorter legs spend more time selecting, and longer ones more on
/// states that are then dropped.
const LEG: u64 = 12;
/// The states that the first and the last probe carry. Each carries four times as many as the one
/// before, so the last costs most, in time and in the size of a checkpoint.
const WIDTHS: (usize, usize) = (64, 16_384);
/// The steps that a leg may take for each state of its width. It bounds the time where branching is
/// wild, but a tight bound starves the fertile states that long histories come from.
const STEPS_PER_STATE: u64 = 256;
/// How many times its width a leg gathers before it selects. More takes memory, and less takes time.
const GATHERED: usize = 8;
/// The span of [`order`] that counts as one degree. It is not critical between 4 and 16.
const DEGREE: i32 = 8;

/// The states that a probe has carried `depth` turns back.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Probe {
    /// The most states that it carries.
    pub(super) width: usize,
    /// The clock of the present, as in a [`Stretch`].
    pub(super) clock: u8,
    pub(super) depth: u64,
    pub(super) states: Vec<State>,
}

impl Probe {
    pub(super) fn first(present: &State, clock: u8) -> Self {
        Self { width: WIDTHS.0, clock, depth: 0, states: vec![present.clone()] }
    }

    /// A name for this probe that sorts before all of its legs.
    pub(super) fn name(&self) -> Self {
        Self { width: self.width, clock: self.clock, depth: 0, states: Vec::new() }
    }

    /// Whether its width is one that [`first`](Self::first) and [`wider`](Self::wider) give, and holds its states.
    pub(super) fn has_usual_width(&self) -> bool {
        let mut widths = std::iter::successors(Some(WIDTHS.0), |&width| (width < WIDTHS.1).then_some(4 * width));
        widths.any(|width| width == self.width) && self.states.len() <= self.width
    }

    /// A wider probe of the same tree, unless this is the widest.
    pub(super) fn wider(&self, present: &State) -> Option<Self> {
        (self.width < WIDTHS.1).then(|| Self { width: 4 * self.width, ..Self::first(present, self.clock) })
    }

    /// Goes one leg further back in the tree of `present`. Returns the deepest deal that it passed,
    /// with the depth at which its opening ends, and what is left of the probe.
    pub(super) fn leg(&self, present: &State, depths: Depths, meter: &mut Meter) -> (Option<(State, u64)>, Self) {
        let seats = dealt_seats(present.table()) as u64;
        let tree = Stretch::whole_tree(((u64::from(self.clock) + seats - self.depth % seats) % seats) as u8);
        let turns = depths.lap.filter(|&lap| lap > self.depth).map_or(LEG, |lap| LEG.min(lap - self.depth));
        let depth = self.depth + turns;
        let depths = Depths { last: depths.last.saturating_sub(self.depth), lap: None, horizon: turns, ..depths };
        let step = step_cost(seats as usize);
        let mut allowance = Meter::new(self.width as u64 * STEPS_PER_STATE * step);
        let mut states = Vec::new();
        let mut deal: Option<(State, u64)> = None;
        for state in &self.states {
            let mut walk = walk(state, depths, &tree);
            // Loading a state takes about as long as half a step for each card.
            allowance.spend(state.cards() as u64 / 2 * step);
            while walk.advance(&mut allowance) {
                let (turns_undone, _) = walk.depth_and_past();
                let here = self.depth + turns_undone;
                if walk.ends_opening() && deal.as_ref().is_none_or(|&(_, deepest)| deepest < here) {
                    deal = Some((walk.opening().first_deal(), here));
                }
                states.extend((here == depth).then(|| walk.state()).filter(|state| state != present));
                if states.len() > GATHERED * self.width {
                    states = select(states, self.width);
                }
            }
        }
        meter.spend(allowance.spent());
        (deal, Self { depth, states: select(states, self.width), ..self.name() })
    }
}

/// How far, in all, the heads stand above their best losers, if every packet is of the live hands.
pub(super) fn order(state: &State) -> i32 {
    let packets = state.hands().iter().flat_map(|hand| hand.rchunks_exact(state.live().count().max(2)));
    packets.map(|packet| i32::from(packet[0]) - packet[1..].iter().max().map_or(0, |&loser| loser.into())).sum()
}

/// At most `width` of `states`, spread as evenly as may be over the degrees of order and the sizes of the hands.
fn select(mut states: Vec<State>, width: usize) -> Vec<State> {
    if states.len() > width {
        // Neighbours in the walk are close relatives, so mix them first.
        states.sort_by_cached_key(|state| scramble(state.hands()));
        let mut kept = FxHashMap::<_, usize>::default();
        let kind = |state: &State| (order(state) / DEGREE, state.sizes());
        states.sort_by_cached_key(|state| *kept.entry(kind(state)).and_modify(|kept| *kept += 1).or_default());
        states.truncate(width);
    }
    states
}

/// A hash that is the same on every machine and in every release, as witnesses should be.
pub(super) fn scramble(hands: &[Vec<u8>]) -> u64 {
    let cards = hands.iter().flatten();
    cards.fold(0, |hash, &card| (hash.rotate_left(23) ^ u64::from(card)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
