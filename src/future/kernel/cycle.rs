//! Brent's cycle finder, for the rare loops whose winners do not rotate.
//!
//! It remembers one marked state, and looks for it among the turns on the tapes' history.

use super::Backend;
use super::exact::Solo;
use super::packed::Packed;
use super::tapes::{HISTORY, Tapes};

/// The search for a repeat in one game. Turns count from when its present hands were left.
#[derive(Default)]
pub(super) struct CycleFinder {
    /// The state at turn 0.
    pub(super) start: Packed,
    mark: Packed,
    mark_turn: u64,
    /// The last turn compared with the mark, or 0 before there is a mark.
    seen: u64,
}

impl CycleFinder {
    pub(super) fn reset(&mut self) {
        self.seen = 0;
    }

    /// Looks at the turns since the last call, which the tapes still hold, and returns the period
    /// if the marked state has come back. `sizes` and `turn` are the present's.
    pub(super) fn watch(&mut self, tapes: &Tapes, sizes: &[usize], turn: u64) -> Option<u64> {
        let front = tapes.front();
        if self.seen > 0 {
            let first = front + 1 - (turn - self.seen) as usize;
            let mut candidates = tapes.tape(0)[first..=front].iter().zip(first..);
            if let Some((_, at)) = candidates.find(|&(&card, at)| card == self.mark.cards[0] && self.is_mark(tapes, at))
            {
                return Some(turn - (front - at) as u64 - self.mark_turn);
            }
        }
        if self.seen == 0 || turn >= 2 * self.mark_turn {
            tapes.pack(front, sizes, &[0; _], &mut self.mark);
            self.mark_turn = turn;
        }
        self.seen = turn;
        None
    }

    fn is_mark(&self, tapes: &Tapes, at: usize) -> bool {
        let hands = usize::from(self.mark.live);
        let wins_since = |hand| {
            let wins = |&turn: &usize| (0..hands).all(|other| tapes.tape(other)[turn] <= tapes.tape(hand)[turn]);
            (at..tapes.front()).filter(wins).count()
        };
        let marked = || self.mark.hands().enumerate();
        marked().all(|(hand, cards)| tapes.tape(hand)[at..].starts_with(cards))
            && marked().all(|(hand, cards)| at + cards.len() + hands * wins_since(hand) == tapes.end(hand))
    }

    /// The loop's entry, given its period.
    pub(super) fn entry(&self, backend: Backend, period: u64, [leader, follower]: &mut [Solo; 2]) -> u64 {
        leader.load(&self.start);
        follower.load(&self.start);
        leader.play(backend, period);
        // Two games a period apart are the same from just after the last turn that they play differently.
        let (mut turn, mut entry) = (0, 0);
        while turn < self.mark_turn {
            let turns = (self.mark_turn - turn).min(HISTORY as u64);
            leader.play(backend, turns);
            follower.play(backend, turns);
            for hand in 0..usize::from(self.start.live) {
                let [ahead, behind] = [&leader.tapes, &follower.tapes]
                    .map(|tapes| &tapes.tape(hand)[tapes.front() - turns as usize..tapes.front()]);
                if let Some(last) = ahead.iter().zip(behind).rposition(|(a, b)| a != b) {
                    entry = entry.max(turn + last as u64 + 1);
                }
            }
            turn += turns;
        }
        entry
    }
}
