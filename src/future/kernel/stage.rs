//! All the games that have the same number of live hands, when cards cannot tie and no luck moves them.
//!
//! A round must wait for the stores of the round before it, so a stage plays several games in
//! turn, each in a *lane*. It plays a few rounds with no branch, and then inspects each lane.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::cycle::CycleFinder;
use super::packed::{Log, Packed, Seating, WarLog};
use super::picks::Picks;
use super::rotation::{self, evidence};
use super::tapes::{HISTORY, Tapes, WIDTH, WIND_AT, round_length};
use super::{Limits, Shared, from_the_top};
use crate::future::{Loop, Outcome};
use crate::game::MAX_PLAYERS;

/// More lanes hide more latency, and take more of the first-level cache.
const LANES: usize = 16;
/// Two-hand rounds are short, so this many lanes share one lap of the loop. A lone game pays for them all.
const TOGETHER: usize = 2;
const ALL_LANES: u32 = u32::MAX >> (32 - LANES);

/// More rounds between inspections make those cheaper, and waste more rounds after a game's end.
const MOST_ROUNDS: usize = 7;

/// Late in a game the winners rotate for hundreds of turns between upsets, and a failed ring test
/// would fail again. Skipping more needs more history, as two upsets that fall between
/// the turns inspected can hide each other.
const MOST_SKIPS: usize = 3;

// A loop's entry comes after the evidence of the last inspection that saw an upset or a failed test.
const _: () = assert!((MOST_SKIPS + 1) * MOST_ROUNDS * WIDTH + evidence(2) <= HISTORY);

/// The rounds between inspections. Few cards, or many hands, soon leave a stage.
fn rounds(hands: usize, cards: usize) -> usize {
    (cards / (2 * hands * hands) + 1).min(MOST_ROUNDS)
}

#[derive(Default)]
pub(super) struct Lane {
    tapes: Tapes,
    /// Where on the tapes the lane next needs `attend`. At most `WIND_AT`.
    alarm: usize,
    can_rotate: bool,
    /// The period of the loop that the ring test has found, or 0.
    period: u64,
    /// The shape at the last inspection, if the winners were rotating.
    shape: u32,
    /// The ring tests skipped since the last that was made.
    skipped: usize,
    /// The turns that have been wound off the tapes.
    wound: u64,
    /// As it stood when the game came into this lane.
    log: Log,
    seating: Seating,
    cycles: CycleFinder,
}

#[derive(Default)]
pub(super) struct Stage {
    lanes: Vec<Lane>,
    /// A bit for each lane that has a game. The others have an empty hand, so rounds pass them by.
    busy: u32,
}

impl Stage {
    /// Plays until the queue for `K` hands cannot fill the lanes, or with `drain` until all is done.
    #[inline(always)]
    pub(super) fn run<S: Simd, const K: usize>(&mut self, simd: S, shared: &mut Shared, drain: bool) {
        loop {
            while self.busy != ALL_LANES
                && let Some(game) = shared.queues[K].pop()
            {
                let number = self.busy.trailing_ones() as usize;
                if number == self.lanes.len() {
                    self.add_lanes();
                }
                self.lanes[number].load::<K>(game, &shared.limits, shared.is_default);
                self.busy |= 1 << number;
            }
            if self.busy == 0 || self.busy != ALL_LANES && !drain {
                return;
            }
            let lanes = &mut self.lanes[..(self.busy.ilog2() as usize + 1).next_multiple_of(TOGETHER)];
            play_rounds::<S, K>(simd, lanes, rounds(K, shared.cards), shared.tables.picks(K));
            let (mut flagged, mut rotating) = (0, 0);
            for lane in lanes.iter_mut().rev() {
                let has_emptied = lane.tapes.shortest::<K>() == 0;
                flagged = flagged << 1 | u32::from(has_emptied | (lane.tapes.front() >= lane.alarm));
                // With many hands few games can rotate, and looking is dear enough to be worth a branch.
                let is_rotating = lane.can_rotate && !has_emptied & lane.earns_ring_test::<S, K>(simd);
                rotating = rotating << 1 | u32::from(is_rotating);
            }
            for number in from_the_top(rotating) {
                let lane = &mut lanes[number];
                lane.period = shared.ring_tests.period::<S, K>(simd, &lane.tapes);
                flagged |= u32::from(lane.period > 0) << number;
            }
            for number in from_the_top(flagged & self.busy) {
                if !lanes[number].attend::<S, K>(simd, shared) {
                    lanes[number].tapes.clear();
                    self.busy ^= 1 << number;
                }
            }
        }
    }

    #[cold]
    fn add_lanes(&mut self) {
        self.lanes.resize_with(self.lanes.len() + TOGETHER, Lane::default);
    }
}

/// The hot loop. It is a function of its own so that it has all the registers.
#[inline(never)]
fn play_rounds<S: Simd, const K: usize>(simd: S, lanes: &mut [Lane], rounds: usize, picks: &Picks) {
    simd.vectorize(
        #[inline(always)]
        || {
            for _ in 0..rounds {
                for lanes in lanes.chunks_exact_mut(if K == 2 { TOGETHER } else { 1 }) {
                    for lane in lanes {
                        // SAFETY: the lane is clear or holds K hands. After the last inspection its front was at
                        // most `WIND_AT`: no alarm is set later than that, and `attend` winds back the tapes of a lane
                        // that has reached its alarm. These rounds add fewer than `HISTORY` turns.
                        unsafe { lane.tapes.round::<S, K>(simd, round_length(K) as u32, picks) };
                    }
                }
            }
        },
    );
}

impl Lane {
    #[inline(always)]
    fn load<const K: usize>(&mut self, game: &Packed, limits: &Limits, is_default: bool) {
        self.tapes.load(K, game);
        (self.log, self.seating) = (game.log, game.seating);
        (self.wound, self.period) = (0, 0);
        (self.shape, self.skipped) = (u32::MAX, 0);
        // The ring test is a theorem about the default rule, and would miss loops under another.
        self.can_rotate = is_default & rotation::can_rotate::<K>(&self.tapes);
        self.set_alarm(limits);
    }

    /// The turns played in this lane.
    #[inline(always)]
    fn turn(&self) -> u64 {
        self.wound + self.tapes.front() as u64
    }

    /// The turns after which the cycle finder starts. Some six times a usual game, so that few
    /// games that finish pay for it, and no loop is played for long.
    #[inline(always)]
    fn patience(&self) -> u64 {
        let cards = u64::from_le_bytes(self.seating.sizes).wrapping_mul(u64::MAX / 255) >> 56;
        if self.can_rotate { u64::MAX } else { cards * cards }
    }

    #[inline(always)]
    fn set_alarm(&mut self, limits: &Limits) {
        // A look for a repeat costs more as the game goes on, so they thin out.
        let next_look = self.patience().max(self.turn() + self.turn() / 2);
        let turn = limits.turn_limit.saturating_sub(self.log.played).min(next_look);
        self.alarm = turn.saturating_sub(self.wound).min(WIND_AT as u64) as usize;
    }

    /// Whether the winners are rotating, and not, as far as it shows, in a run whose test has failed.
    #[inline(always)]
    fn earns_ring_test<S: Simd, const K: usize>(&mut self, simd: S) -> bool {
        let (shape, is_rotating) =
            (rotation::shape::<K>(&self.tapes), rotation::is_rotating::<S, K>(simd, &self.tapes));
        let sees_every_upset = evidence(K) >= MOST_ROUNDS * round_length(K);
        let is_due = is_rotating & ((shape != self.shape) | (self.skipped == MOST_SKIPS && !sees_every_upset));
        self.shape = select_unpredictable(is_rotating, shape, u32::MAX);
        self.skipped = select_unpredictable(is_due | !is_rotating, 0, self.skipped + 1);
        is_due
    }

    /// The log of the game, were it at `turn` of this lane.
    #[inline(always)]
    fn log_at(&self, turn: u64) -> Log {
        Log { turn: self.log.turn + turn, played: self.log.played + self.turn(), ..self.log }
    }

    /// Deals with whatever flagged the lane. Returns whether the game stays in it.
    #[inline(always)]
    fn attend<S: Simd, const K: usize>(&mut self, simd: S, shared: &mut Shared) -> bool {
        let (tapes, sizes) = (&self.tapes, self.tapes.sizes::<K>());
        if tapes.shortest::<K>() == 0 {
            shared.pass_on(tapes, tapes.front(), &sizes, &self.seating.seats, self.log_at(self.turn()));
            return false;
        }
        if self.period == 0 {
            return self.attend_alarm(&sizes, shared);
        }
        let entry = rotation::start_of_run::<S, K>(simd, tapes);
        if let Some(log) = shared.repeat(self.log_at(self.wound + entry as u64), self.period, K) {
            shared.forgive(tapes, entry, &mut rotation::sizes_at::<K>(tapes, entry), &self.seating.seats, log);
        }
        false
    }

    #[inline(never)]
    fn attend_alarm(&mut self, sizes: &[usize], shared: &mut Shared) -> bool {
        let hands = sizes.len();
        let (turn, tools) = (self.turn(), shared.tools());
        if !self.can_rotate && self.wound == 0 {
            self.tapes.pack(
                0,
                &self.seating.sizes.map(usize::from)[..hands],
                &self.seating.seats,
                &mut self.cycles.start,
            );
            self.cycles.forget_mark();
        }
        if turn >= self.patience()
            && let Some((entry, period)) = self.cycles.watch((&self.tapes, sizes, turn), tools, &mut shared.solos)
        {
            if let Some(log) = shared.repeat(self.log_at(entry), period, hands) {
                let solo = &mut shared.solos[0];
                solo.load(&self.cycles.start);
                solo.play(tools, entry);
                solo.pack(&mut shared.spare);
                self.tapes.load(hands, &shared.spare);
                let mut sizes = shared.spare.seating.sizes.map(usize::from);
                shared.forgive(&self.tapes, 0, &mut sizes[..hands], &self.seating.seats, log);
            }
            return false;
        }
        let log = self.log_at(turn);
        if log.played >= shared.limits.turn_limit || shared.is_cancelled() {
            shared.end(log, Outcome::Undecided { turns: log.turn });
            return false;
        }
        self.wound += self.tapes.make_room(hands) as u64;
        self.set_alarm(&shared.limits);
        true
    }
}

impl Shared {
    /// Sends the hands at `at` on the tapes to the stage for as many as are not empty.
    #[inline(always)]
    fn pass_on(&mut self, tapes: &Tapes, at: usize, sizes: &[usize], seats: &[u8; MAX_PLAYERS], mut log: Log) {
        let empty = sizes.iter().rev().fold(0_u32, |empty, &size| empty << 1 | u32::from(size == 0));
        if log.first_out.is_none() && empty != 0 {
            log.first_out = Some(seats[empty.trailing_zeros() as usize]);
        }
        let live = sizes.len() - empty.count_ones() as usize;
        if live == 1 {
            let winner = usize::from(seats[empty.trailing_ones() as usize]);
            return self.end(log, Outcome::Finish { turns: log.turn, winner });
        }
        let game = self.queues[live].push();
        tapes.pack(at, sizes, seats, game);
        (game.log, game.war_log) = (log, WarLog::default());
    }

    /// The same, once each hand has given up its front card.
    #[inline(always)]
    fn forgive(&mut self, tapes: &Tapes, at: usize, sizes: &mut [usize], seats: &[u8; MAX_PLAYERS], log: Log) {
        if let Some(escrow) = &mut self.escrow {
            escrow.extend((0..sizes.len()).map(|hand| (log.index, tapes.tape(hand)[at])));
        }
        sizes.iter_mut().for_each(|size| *size -= 1);
        self.pass_on(tapes, at + 1, sizes, seats, log);
    }

    /// Ends a game whose `log` is at the entry of a loop, or returns its log once it is forgiven.
    #[inline(always)]
    fn repeat(&mut self, log: Log, period: u64, live: usize) -> Option<Log> {
        if log.interventions < self.limits.forgive_at_most {
            return Some(Log { turn: log.turn + period, interventions: log.interventions + 1, ..log });
        }
        self.end(log, Outcome::Loop(Loop { entry: log.turn, period, live }));
        None
    }
}
