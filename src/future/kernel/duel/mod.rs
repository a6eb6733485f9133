//! The stage for two live hands under any rule but the default.
//!
//! It plays a round in every lane, and then the wars of the lanes whose round ended in a tie. Neither
//! pass has a branch that depends on the cards, apart from the rare long war.

mod arrange;
mod lane;
mod repeats;

use fearless_simd::Simd;

use self::lane::{Lane, Referee};
use self::repeats::RepeatFinder;
use super::packed::{Log, Packed};
use super::tapes::HISTORY;
use super::{Shared, from_the_top};
use crate::future::Outcome;
use crate::game::Pickup;

/// More lanes spread the cost of each pass, and take more of the first-level cache.
const LANES: usize = 20;
const ALL_LANES: u32 = u32::MAX >> (32 - LANES);

#[derive(Default)]
pub(super) struct Duels {
    lanes: Vec<Lane>,
    finders: Vec<RepeatFinder>,
    /// A bit for each lane that has a game.
    busy: u32,
    /// Where parts of a game are played again.
    spare: Option<Box<Lane>>,
}

/// The sweeps between inspections. More make those cheaper, and waste more rounds after a game's end.
fn sweeps(shared: &Shared) -> usize {
    if shared.rule.pickup == Pickup::Reshuffle { 2 } else { (shared.cards / 12 + 1).min(4) }
}

/// The layers until a game next needs attention: a look for a repeat, or for the turn limit.
#[inline(always)]
fn interval(shared: &Shared, log: &Log) -> u64 {
    let usual = (shared.cards * shared.cards / 2).clamp(32, HISTORY) as u64;
    usual.min(shared.limits.turn_limit.saturating_sub(log.played))
}

impl Duels {
    /// Plays until the queue for two hands cannot fill the lanes, or with `drain` until all is done.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, shared: &mut Shared, drain: bool) {
        let (referee, sweeps) = (Referee::new(shared.rule), sweeps(shared));
        loop {
            while self.busy != ALL_LANES
                && let Some(game) = shared.queues[2].pop()
            {
                let (number, log) = (self.busy.trailing_ones() as usize, game.log);
                if number == self.lanes.len() {
                    self.add_lane();
                }
                self.lanes[number].load(game);
                self.lanes[number].aim(interval(shared, &log), referee.rule.pickup);
                self.finders[number].forget();
                self.busy |= 1 << number;
            }
            if self.busy == 0 || self.busy != ALL_LANES && !drain {
                return;
            }
            let lanes = &mut self.lanes[..=self.busy.ilog2() as usize];
            let waiting = match referee.rule.pickup {
                Pickup::Random => sweep::<S, true>(simd, lanes, &referee, sweeps),
                _ => sweep::<S, false>(simd, lanes, &referee, sweeps),
            };
            for number in from_the_top(waiting & self.busy) {
                if !self.attend(simd, number, &referee, shared) {
                    self.lanes[number].clear();
                    self.busy ^= 1 << number;
                } else if drain && shared.queues[2].is_empty() {
                    self.move_down(number);
                }
            }
        }
    }

    #[cold]
    fn add_lane(&mut self) {
        self.lanes.push(Lane::default());
        self.finders.push(RepeatFinder::default());
    }

    /// Moves a long game to a free lane before it, so that sweeps do not pass over many empty ones to reach it.
    fn move_down(&mut self, number: usize) {
        let free = self.busy.trailing_ones() as usize;
        if free < number {
            self.lanes.swap(free, number);
            self.finders.swap(free, number);
            self.busy ^= 1 << free | 1 << number;
        }
    }

    /// Deals with a lane that cannot play on by itself. Returns whether the game stays in it.
    #[inline(always)]
    fn attend<S: Simd>(&mut self, simd: S, number: usize, referee: &Referee, shared: &mut Shared) -> bool {
        let lane = &mut self.lanes[number];
        let (mut log, war_log) = lane.logs();
        if lane.is_over() {
            let (turns, winner) = (log.turn, usize::from(lane.tapes.end(1) > lane.tapes.front()));
            if lane.is_drawn {
                shared.end_war(log, war_log, Outcome::Draw { turns });
            } else {
                log.first_out = log.first_out.or(Some(lane.seat(1 - winner) as u8));
                shared.end_war(log, war_log, Outcome::Finish { turns, winner: lane.seat(winner) });
            }
            return false;
        }
        if !referee.rule.pickup.is_chance() {
            let mut replay = |game: &mut Packed, layer| {
                let spare = self.spare.get_or_insert_default();
                simd.vectorize(
                    #[inline(always)]
                    || repeats::replay(simd, spare, referee, game, layer),
                );
            };
            if let Some(repeat) = self.finders[number].look(simd, lane, &mut replay) {
                shared.end(log, Outcome::Loop(repeat));
                return false;
            }
        }
        if log.played >= shared.limits.turn_limit || shared.is_cancelled() {
            shared.end(log, Outcome::Undecided { turns: log.turn });
            return false;
        }
        lane.aim(interval(shared, &log), referee.rule.pickup);
        true
    }
}

/// The hot loop. Returns a bit for each lane that cannot play on.
#[inline(never)]
fn sweep<S: Simd, const RANDOM: bool>(simd: S, lanes: &mut [Lane], referee: &Referee, sweeps: usize) -> u32 {
    simd.vectorize(
        #[inline(always)]
        || {
            let referee = &{ *referee };
            for _ in 0..sweeps {
                let mut tied = 0_u32;
                for lane in lanes.iter_mut() {
                    tied = 2 * tied + u32::from(lane.round::<S, RANDOM>(simd, referee));
                }
                // The first lanes come first, as their stores have had the longest to land.
                tied = (tied << (32 - lanes.len())).reverse_bits();
                while tied != 0 {
                    lanes[tied.trailing_zeros() as usize].war(simd, referee);
                    tied &= tied - 1;
                }
            }
            lanes.iter().rev().fold(0, |waiting, lane| 2 * waiting + u32::from(lane.room() == 0))
        },
    )
}
