//! Deals that fit one vector of `N` bytes, played a turn at a time.
//!
//! Their hands are too short for rounds, and passing down the stages would cost more than the play.
//! So a turn is one of the shuffles in `shapes`, and a loop shows in the game's own list of states.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x8};

use super::backend::on_backend;
use super::packed::Log;
use super::shapes::{self, Moves, SEATS};
use super::{Limits, Shared, from_the_top};
use crate::future::{Loop, Outcome};
use crate::game::{Card, Dealer, Table};

/// More lanes spread the cost of an inspection, and take more of the first-level cache.
const LANES: usize = 32;
/// The games that share the registers, to hide each other's latency.
const TOGETHER: usize = 8;
/// More turns between inspections make those cheaper, and waste more turns after a game's end.
const MOST_TURNS: usize = 8;
/// A game still going at about this turn starts again in the stages.
const PATIENCE: usize = 200;

/// The live hands at which a game leaves for the stages, where larger hands play faster.
/// Past 24 cards the shapes also outgrow the cache.
fn fewest(table: Table) -> usize {
    match table.cards() {
        ..=11 => 1,
        12..=16 => 2,
        17..=24 if table.players() > 4 => 3,
        _ => table.players(),
    }
}

/// Whether the deals of `dealer` should start here.
pub(super) fn suits(dealer: &Dealer, limits: Limits) -> bool {
    let table = dealer.table();
    dealer.rule().plays_as_default(table.players())
        && dealer.sizes() == table.dealt_sizes()
        && table.players().min(table.cards()) > fewest(table)
        && limits.turn_limit > (PATIENCE + MOST_TURNS) as u64
}

/// One game, with every state that it has been in.
struct Lane<const N: usize> {
    cards: [[Card; N]; PATIENCE + 2 * MOST_TURNS],
    shapes: [u16; PATIENCE + 2 * MOST_TURNS],
    turn: usize,
    /// The turn at which to look for a repeat. Looks cost more as the game goes on, so they thin out.
    next_look: usize,
    index: u64,
}

#[derive(Default)]
pub(super) struct Tiny<const N: usize> {
    /// What `moves` and `lanes` were made for.
    table: Option<Table>,
    moves: Vec<Moves<N>>,
    lanes: Vec<Lane<N>>,
}

impl<const N: usize> Tiny<N> {
    /// Plays these deals until each has ended or joined a queue of the stages.
    pub(super) fn play(&mut self, dealer: &Dealer, deals: RangeInclusive<u64>, shared: &mut Shared) {
        let table = dealer.table();
        if self.table != Some(table) {
            let blank = |_| Lane { cards: [[0; _]; _], shapes: [0; _], turn: 0, next_look: 0, index: 0 };
            let (moves, lanes) = (shapes::list(table, fewest(table)), (0..LANES).map(blank).collect());
            *self = Self { table: Some(table), moves, lanes };
        }
        on_backend!(shared.backend, simd => self.run(simd, dealer, deals, shared));
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, dealer: &Dealer, mut deals: RangeInclusive<u64>, shared: &mut Shared) {
        let cards = dealer.table().cards();
        let turns = (cards * cards / (3 * dealer.table().players())).clamp(1, MOST_TURNS);
        let mut busy = 0_u32;
        loop {
            for number in from_the_top(!busy) {
                // An idle lane plays on beside the others, so it too goes back to the start of its list.
                let lane = &mut self.lanes[number];
                lane.turn = 0;
                let Some(index) = deals.next() else { continue };
                let dealt = lane.cards.as_flattened_mut().first_chunk_mut().expect("there is room");
                dealer.deal_ranks(index, [dealt]);
                (lane.next_look, lane.index) = (2 * cards, index);
                busy |= 1 << number;
            }
            if busy == 0 {
                return;
            }
            let mut flagged = 0;
            for (lanes, first) in self.lanes.as_chunks_mut().0.iter_mut().zip((0..).step_by(TOGETHER)) {
                if (busy >> first).trailing_zeros() < TOGETHER as u32 {
                    flagged |= play_turns(simd, &self.moves, lanes, turns) << first;
                }
            }
            for number in from_the_top(flagged & busy) {
                busy ^= u32::from(!self.lanes[number].attend(simd, &self.moves, dealer, shared)) << number;
            }
        }
    }
}

/// The hot loop. Returns a bit for each lane that needs `attend`.
#[inline(never)]
fn play_turns<S: Simd, const N: usize>(
    simd: S,
    moves: &[Moves<N>],
    lanes: &mut [Lane<N>; TOGETHER],
    turns: usize,
) -> u32 {
    simd.vectorize(
        #[inline(always)]
        || {
            // The least of the complements is one instruction on x86. The low bits carry the seat.
            let complement_and_seat = u16x8::from_fn(simd, |seat| (seat ^ !(SEATS - 1)) as u16);
            let mut games = lanes.each_mut().map(|lane| {
                let list = (&mut lane.cards[lane.turn..][..=MOST_TURNS], &mut lane.shapes[lane.turn..][..=MOST_TURNS]);
                (list.0[0], list.1[0], list)
            });
            for turn in 0..turns.min(MOST_TURNS) {
                for (cards, shape, list) in &mut games {
                    let moves = &moves[usize::from(*shape)];
                    let fronts: u16x8<S> =
                        u8x16::from_slice(simd, &shuffle(simd, cards, &moves.fronts)[..16]).bitcast();
                    let winner = usize::from(((fronts << SEATS.ilog2()) ^ complement_and_seat).reduce_min()) % SEATS;
                    (*cards, *shape) = (shuffle(simd, cards, &moves.picks[winner]), moves.next[winner]);
                    (list.0[turn + 1], list.1[turn + 1]) = (*cards, *shape);
                }
            }
            lanes.iter_mut().rev().fold(0, |flagged, lane| {
                lane.turn += turns;
                let has_left = moves[usize::from(lane.shapes[lane.turn])].is_exit;
                flagged << 1 | u32::from(has_left | (lane.turn >= lane.next_look))
            })
        },
    )
}

#[inline(always)]
fn shuffle<S: Simd, const N: usize>(simd: S, cards: &[Card; N], pick: &[u8; N]) -> [Card; N] {
    let mut moved = [0; N];
    match N {
        16 => u8x16::from_slice(simd, cards).swizzle_dyn(u8x16::from_slice(simd, pick)).store_slice(&mut moved),
        _ => u8x32::from_slice(simd, cards).swizzle_dyn(u8x32::from_slice(simd, pick)).store_slice(&mut moved),
    }
    moved
}

impl<const N: usize> Lane<N> {
    /// Deals with whatever flagged the lane. Returns whether the game stays in it.
    #[inline(always)]
    fn attend<S: Simd>(&mut self, simd: S, moves: &[Moves<N>], dealer: &Dealer, shared: &mut Shared) -> bool {
        let shape = self.shapes[self.turn];
        let Moves { ref seating, first_out, is_exit, .. } = moves[usize::from(shape)];
        let top_cards = super::top_cards(simd, dealer, self.cards.as_flattened().first_chunk().expect("there is room"));
        let log = Log { played: self.turn as u64, first_out, top_cards, ..Log::new(self.index) };
        if is_exit {
            // The exit came within the last turns, and has stood since.
            let from = self.turn.saturating_sub(MOST_TURNS);
            let is_there = u16x8::from_slice(simd, &self.shapes[from..][..MOST_TURNS]).simd_eq(shape).to_bitmask();
            let turn = from as u64 + u64::from((is_there | 1 << MOST_TURNS).trailing_zeros());
            if seating.live == 1 {
                shared.end(Log { turn, ..log }, Outcome::Finish { turns: turn, winner: seating.seats[0].into() });
            } else {
                shared.enqueue(*seating, Log { turn, ..log })[..N].copy_from_slice(&self.cards[self.turn]);
            }
            return false;
        }
        self.next_look = (self.turn + self.turn / 2).min(PATIENCE);
        match self.repeat(seating.live.into()) {
            None if self.turn < PATIENCE => return true,
            Some(repeat) if shared.limits.forgive_at_most == 0 => shared.end(log, Outcome::Loop(repeat)),
            _ => shared.enqueue(moves[0].seating, Log { first_out: None, ..log })[..N].copy_from_slice(&self.cards[0]),
        }
        false
    }

    /// The loop, if the present state has been seen before.
    #[inline(always)]
    fn repeat(&self, live: usize) -> Option<Loop> {
        let (cards, shapes) = (&self.cards[..=self.turn], &self.shapes[..=self.turn]);
        let is_same = |a: usize, b: usize| cards[a] == cards[b] && shapes[a] == shapes[b];
        // In a lap, each hand wins equally often.
        let mut before = self.turn.checked_sub(live)?;
        while !is_same(before, self.turn) {
            before = before.checked_sub(live)?;
        }
        let period = self.turn - before;
        let entry = (0..before).find(|&entry| is_same(entry, entry + period)).unwrap_or(before);
        Some(Loop { entry: entry as u64, period: period as u64, live })
    }
}
