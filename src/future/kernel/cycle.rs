//! Finding the loops of distinct cards whose winners do not rotate.
//!
//! While the tapes hold a game from its start, a repeat can be read off them. After that, Brent's
//! method remembers one marked state, and looks for it among the turns that they still hold.

use super::Tools;
use super::exact::Solo;
use super::packed::Packed;
use super::tapes::{HISTORY, Tapes};

/// The search for a repeat in one game. Turns count from when its present hands were left.
#[derive(Default)]
pub(super) struct CycleFinder {
    /// The state at turn 0.
    pub(super) start: Packed,
    mark: Packed,
    /// 0 while there is no mark.
    mark_turn: u64,
    /// The last turn compared with the mark.
    seen: u64,
}

impl CycleFinder {
    pub(super) fn forget_mark(&mut self) {
        self.mark_turn = 0;
    }

    /// The entry and the period, if the game has repeated. `sizes` and `turn` are the present's.
    /// Once there is a mark, it must be called before each winding of the tapes.
    pub(super) fn watch(
        &mut self,
        (tapes, sizes, turn): (&Tapes, &[usize], u64),
        tools: Tools,
        solos: &mut [Solo; 2],
    ) -> Option<(u64, u64)> {
        let (front, hands) = (tapes.front(), sizes.len());
        let is_whole = turn == front as u64;
        if !is_whole && self.mark_turn > 0 {
            let since = front + 1 - (turn - self.seen) as usize..=front;
            if let Some(at) = self.find_mark(tapes, since) {
                let period = turn - (front - at) as u64 - self.mark_turn;
                return Some((self.entry(tools, period, solos), period));
            }
        }
        if is_whole || turn >= 2 * self.mark_turn {
            tapes.pack(front, sizes, &[0; _], &mut self.mark);
            self.mark_turn = turn;
        }
        self.seen = turn;
        // In a lap, each hand wins equally often.
        let before = (1..=if is_whole { front / hands } else { 0 }).map(|wins| front - wins * hands);
        let at = self.find_mark(tapes, before)?;
        Some((agreement([(tapes, front), (tapes, at)], hands, at).unwrap_or(0) as u64, (front - at) as u64))
    }

    /// The first of these places on the tapes where the marked state stands.
    fn find_mark(&self, tapes: &Tapes, mut places: impl Iterator<Item = usize>) -> Option<usize> {
        let fronts = [0, usize::from(self.mark.seating.sizes[0])].map(|place| self.mark.cards[place]);
        let (first, second) = (tapes.tape(0), tapes.tape(1));
        // The sizes need no test. Past the end of a hand its tape repeats a card, and the mark does not.
        let is_mark = |at| self.mark.hands().enumerate().all(|(hand, cards)| tapes.tape(hand)[at..].starts_with(cards));
        places.find(|&at| [first[at], second[at]] == fronts && is_mark(at))
    }

    /// The loop's entry, given its period.
    fn entry(&self, tools: Tools, period: u64, [leader, follower]: &mut [Solo; 2]) -> u64 {
        leader.load(&self.start);
        follower.load(&self.start);
        leader.play(tools, period);
        let (mut turn, mut entry) = (0, 0);
        while turn < self.mark_turn {
            let turns = (self.mark_turn - turn).min(HISTORY as u64);
            leader.play(tools, turns);
            follower.play(tools, turns);
            let games = [&leader.tapes, &follower.tapes].map(|tapes| (tapes, tapes.front()));
            if let Some(from) = agreement(games, self.start.seating.live.into(), turns as usize) {
                entry = turn + from as u64;
            }
            turn += turns;
        }
        entry
    }
}

/// Of the `turns` turns before these two places, how many pass before they play the same cards, unless
/// they always do. For two games a period apart, that is the entry.
fn agreement(games: [(&Tapes, usize); 2], hands: usize, turns: usize) -> Option<usize> {
    let last_difference = |hand| {
        let [ahead, behind] = games.map(|(tapes, end)| &tapes.tape(hand)[end - turns..end]);
        ahead.iter().zip(behind).rposition(|(a, b)| a != b)
    };
    (0..hands).filter_map(last_difference).max().map(|last| last + 1)
}
