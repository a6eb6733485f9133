//! Playing one game for an exact number of turns.

use fearless_simd::Simd;

use super::Tools;
use super::backend::on_backend;
use super::packed::Packed;
use super::picks::Picks;
use super::tapes::{HISTORY, Tapes, round_length};
use crate::game::MAX_PLAYERS;

/// Calls a generic function with the number of live hands as the constant `K`.
macro_rules! with_hands {
    ($hands:expr, $call:expr) => {
        with_hands!($hands, $call, 2, 3, 4, 5, 6)
    };
    ($hands:expr, $call:expr, $($count:literal),*) => {
        match $hands {
            $($count => {
                const K: usize = $count;
                $call
            })*
            hands => unreachable!("{hands} hands do not play"),
        }
    };
}
pub(super) use with_hands;

/// A game on tapes of its own.
#[derive(Default)]
pub(super) struct Solo {
    pub(super) tapes: Tapes,
    seats: [u8; MAX_PLAYERS],
    hands: usize,
}

impl Solo {
    pub(super) fn load(&mut self, game: &Packed) {
        (self.seats, self.hands) = (game.seating.seats, usize::from(game.seating.live));
        self.tapes.load(self.hands, game);
    }

    pub(super) fn pack(&self, game: &mut Packed) {
        let sizes: [usize; MAX_PLAYERS] =
            std::array::from_fn(|hand| self.tapes.end(hand).wrapping_sub(self.tapes.front()));
        self.tapes.pack(self.tapes.front(), &sizes[..self.hands], &self.seats, game);
    }

    /// Plays `turns` turns, or until a hand is empty. Returns how many it played.
    pub(super) fn play(&mut self, tools: Tools, turns: u64) -> u64 {
        let (backend, picks) = (tools.backend, tools.tables.picks(self.hands));
        with_hands!(self.hands, on_backend!(backend, simd => play::<_, K>(simd, &mut self.tapes, turns, picks)))
    }
}

#[inline(always)]
fn play<S: Simd, const K: usize>(simd: S, tapes: &mut Tapes, turns: u64, picks: &Picks) -> u64 {
    let mut played = 0;
    while played < turns && tapes.shortest::<K>() > 0 {
        tapes.make_room(K);
        let from = tapes.front();
        let until = from + (turns - played).min(HISTORY as u64) as usize;
        while tapes.front() < until && tapes.shortest::<K>() > 0 {
            // SAFETY: `Solo::load` loaded K hands, and `until` is at most `HISTORY` past the room made.
            unsafe { tapes.round::<S, K>(simd, (until - tapes.front()).min(round_length(K)) as u32, picks) };
        }
        played += (tapes.front() - from) as u64;
    }
    played
}
