//! Finding the loop of a two-hand game in which ranks may repeat.
//!
//! Every few hundred layers the game is written down. One of these snapshots is the *mark*, and the
//! tapes are searched for its two hands, 16 places at once. Equal ranks can make that a coincidence, so
//! the game is played again from the last snapshot to the place found, and the states are compared.
//!
//! That gives the period. The entry is then found by bisection, since a state lies on the loop exactly
//! if it equals the state one period later, and both are a short replay from some snapshot.

use fearless_simd::prelude::*;

use super::lane::{Lane, Referee};
use crate::future::Loop;
use crate::future::kernel::from_the_top;
use crate::future::kernel::packed::Packed;
use crate::future::kernel::tapes::WIDTH;

/// Past this many snapshots every second one is dropped, so a long game takes no more memory.
const MOST_SNAPSHOTS: usize = 64;
/// The mark moves on when the game has grown this many times longer. Most loops are longer than the way into
/// them, so a mark is worth keeping for longer than in Brent's method, which doubles.
const GROWTH: u64 = 4;

/// Plays a game of two hands on to the first turn that starts at or after some layer.
pub(super) type Replay<'a> = &'a mut dyn FnMut(&mut Packed, u64);

#[derive(Default)]
pub(super) struct RepeatFinder {
    /// In order, from the state in which the game came into its lane.
    snapshots: Vec<Packed>,
    /// The snapshot of the last look, which may not be among those kept.
    last: Packed,
    mark: Packed,
    looks: u64,
    /// Every look with a number that is a multiple of this keeps its snapshot.
    spacing: u64,
}

impl Packed {
    pub(super) fn layers(&self) -> u64 {
        self.log.turn + self.war_log.extra_layers
    }

    fn has_same_ranks(&self, other: &Self) -> bool {
        self.hands().eq(other.hands())
    }
}

impl RepeatFinder {
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.looks = 0;
    }

    /// The loop, if the mark has come back since the last look. The tapes must not have been wound since then.
    #[inline(always)]
    pub(super) fn look<S: Simd>(&mut self, simd: S, lane: &Lane, replay: Replay) -> Option<Loop> {
        if self.looks == 0 {
            lane.save_start(&mut self.last);
            self.snapshots.clear();
            self.snapshots.push(self.last.clone());
            (self.mark, self.spacing) = (self.last.clone(), 1);
        }
        let (front, layers) = (lane.tapes.front(), lane.layers());
        let first = front + 1 - (layers - self.last.layers()) as usize;
        // Two cards of each hand leave few places to test in full.
        let depth = usize::from(self.mark.seating.sizes[0].min(self.mark.seating.sizes[1]).min(4)) - 1;
        let second = usize::from(self.mark.seating.sizes[0]);
        for at in (first..=front).step_by(WIDTH) {
            let ([a, b], [c, d]) = (lane.tapes.cards_at(simd, at), lane.tapes.cards_at(simd, at + depth));
            let marked = &self.mark.cards;
            let fronts = a.simd_eq(marked[0]) & b.simd_eq(marked[second]);
            let found = (fronts & c.simd_eq(marked[depth]) & d.simd_eq(marked[second + depth])).to_bitmask() as u32;
            for place in from_the_top(found.reverse_bits()).map(|bit| at + 31 - bit).take_while(|&place| place <= front)
            {
                if let Some(repeat) = self.confirm(lane, place, replay) {
                    return Some(repeat);
                }
            }
        }
        self.keep(lane);
        None
    }

    #[inline(never)]
    fn keep(&mut self, lane: &Lane) {
        lane.save(&mut self.last);
        self.looks += 1;
        if self.looks.is_multiple_of(self.spacing) {
            self.snapshots.push(self.last.clone());
        }
        if self.snapshots.len() > MOST_SNAPSHOTS {
            self.snapshots = self.snapshots.drain(..).step_by(2).collect();
            self.spacing *= 2;
        }
        let start = self.snapshots[0].layers();
        if self.last.layers() - start >= GROWTH * (self.mark.layers() - start) {
            self.mark.clone_from(&self.last);
        }
    }

    /// The loop, if the game was in the marked state at `place` on the tapes.
    #[inline(never)]
    fn confirm(&self, lane: &Lane, place: usize, replay: Replay) -> Option<Loop> {
        if !self.mark.hands().enumerate().all(|(hand, cards)| lane.tapes.tape(hand)[place..].starts_with(cards)) {
            return None;
        }
        let (layer, mut again) = (lane.layers() - (lane.tapes.front() - place) as u64, self.last.clone());
        replay(&mut again, layer);
        if again.layers() != layer || !again.has_same_ranks(&self.mark) {
            return None;
        }
        let lap = layer - self.mark.layers();
        // A loop lays the same cards in every lap, so it starts after the last layer that differs from a lap later.
        let (first, second) = (lane.tapes.tape(0), lane.tapes.tape(1));
        let differs = |&at: &usize| [first, second].iter().any(|tape| tape[at] != tape[at + lap as usize]);
        let last_difference = (0..(place as u64).saturating_sub(lap) as usize).rev().find(differs);
        let entry = self.entry(lap, last_difference.map(|at| layer - (place - at - 1) as u64), replay);
        Some(Loop { entry, period: again.log.turn - self.mark.log.turn, live: 2 })
    }

    /// The first turn on a loop that lays `lap` layers. `likely` is a layer that no entry comes before.
    fn entry(&self, lap: u64, mut likely: Option<u64>, replay: Replay) -> u64 {
        // The entry is at layer `low` or later. The first turn from layer `high` on is on the loop, and is `entry`.
        let (mut low, mut high, mut entry) =
            (likely.unwrap_or(self.snapshots[0].layers()), self.mark.layers(), self.mark.log.turn);
        let mut before = [&self.snapshots[0]; 2].map(Packed::clone);
        while low < high {
            let middle = likely.take().unwrap_or(low + (high - low) / 2);
            let mut pair = [0, 1].map(|later| {
                let kept = self.snapshots.iter().rfind(|kept| kept.layers() <= middle + later as u64 * lap);
                kept.filter(|kept| kept.layers() > before[later].layers()).unwrap_or(&before[later]).clone()
            });
            replay(&mut pair[0], middle);
            replay(&mut pair[1], middle + lap);
            if pair[0].layers() + lap == pair[1].layers() && pair[0].has_same_ranks(&pair[1]) {
                (high, entry) = (middle, pair[0].log.turn);
            } else {
                (low, before) = (middle + 1, pair);
            }
        }
        entry
    }
}

/// What a [`Replay`] does, in a lane of its own. The pickup is fixed.
#[inline(always)]
pub(super) fn replay<S: Simd>(simd: S, lane: &mut Lane, referee: &Referee, game: &mut Packed, layer: u64) {
    if game.layers() >= layer {
        return;
    }
    lane.load(game);
    while lane.layers() < layer && !lane.is_over() {
        lane.aim(layer - lane.layers(), referee.rule.pickup);
        while lane.room() > 0 {
            if lane.round::<S, false>(simd, referee) {
                lane.war(simd, referee);
            }
        }
    }
    lane.save(game);
}
