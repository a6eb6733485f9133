//! Histories as bits. Each turn is the place of the earlier state among the predecessors of the
//! later one, so the last state and the bits rewind a game.
//!
//! For example, `| 3 2 | 4 1 6 5` has two predecessors. A turn that came from the second is written `01` in the fixed
//! code of three players, and `1` in the compact code.

use super::undo::{Undo, undos};
use crate::game::State;

/// The most turns in a history. It keeps a certificate within the size of file that is read.
pub const MAX_HISTORY: u64 = 10_000_000;

/// How many bits a turn takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Code {
    /// Players − 1, which is enough for any state.
    Fixed,
    /// Just enough for the later state's predecessors, so none where there was no choice.
    Compact,
}

impl Code {
    fn width(self, players: usize, pasts: usize) -> usize {
        match self {
            Self::Fixed => players - 1,
            Self::Compact => bits_for(pasts),
        }
    }

    /// The bits of past number `place` of `pasts`, high bit first.
    pub fn bits(self, players: usize, pasts: usize, place: usize) -> impl Iterator<Item = char> {
        (0..self.width(players, pasts)).rev().map(move |bit| if place >> bit & 1 == 1 { '1' } else { '0' })
    }
}

/// The bits that tell `choices` things apart.
pub fn bits_for(choices: usize) -> usize {
    choices.next_power_of_two().ilog2() as usize
}

/// Why some bits are not a history. Turns count from the start of the history.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum HistoryError {
    #[error("a history has at most {MAX_HISTORY} turns, not {0}")]
    TooLong(u64),
    #[error("character {place} of the bits is {found:?} (U+{:04X}), not 0 or 1", *found as u32)]
    NotABit { place: usize, found: char },
    #[error("{turns} turns take {wanted} bits in the fixed code, not {given}; is the history compact?")]
    FixedLength { turns: u64, wanted: u64, given: usize },
    #[error("the bits run out at turn {turn}")]
    TooFewBits { turn: u64 },
    #[error("{0} bits are left over after the last turn is undone")]
    TooManyBits(usize),
    #[error("turn {turn} cannot be undone, because no position leads to the one after it")]
    NoPast { turn: u64 },
    #[error("turn {turn} cannot be undone: the number of pasts is {pasts}, so none has the binary number {bits}")]
    NoSuchPast { turn: u64, bits: String, pasts: usize },
}

/// Some turns of a game, in both codes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct History {
    /// The last state.
    pub end: State,
    /// The turns played: fewer than were asked for if the game finished.
    pub turns: u64,
    fixed: String,
    compact: String,
}

impl History {
    /// Plays `turns` turns from `start`, or to the finish.
    ///
    /// ```
    /// use sedaps::game::State;
    /// use sedaps::past::{Code, History, rewind};
    ///
    /// let deal = State::deal(&[3, 0, 5, 1, 4, 2], 3)?;
    /// let history = History::of(&deal, 4)?;
    /// assert_eq!(rewind(&history.end, 4, history.bits(Code::Compact), Code::Compact)?, deal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(start: &State, turns: u64) -> Result<Self, HistoryError> {
        let mut history = Self { end: start.clone(), turns: 0, fixed: String::new(), compact: String::new() };
        let players = start.players();
        while history.turns < within_limit(turns)? {
            let Some(played) = Undo::play(&mut history.end) else { break };
            let pasts = undos(&history.end);
            let place = pasts.iter().position(|&undo| undo == played).expect("the turn just played can be undone");
            history.fixed.extend(Code::Fixed.bits(players, pasts.len(), place));
            history.compact.extend(Code::Compact.bits(players, pasts.len(), place));
            history.turns += 1;
        }
        Ok(history)
    }

    /// The bits, first turn first.
    pub fn bits(&self, code: Code) -> &str {
        match code {
            Code::Fixed => &self.fixed,
            Code::Compact => &self.compact,
        }
    }
}

fn within_limit(turns: u64) -> Result<u64, HistoryError> {
    if turns > MAX_HISTORY { Err(HistoryError::TooLong(turns)) } else { Ok(turns) }
}

/// The state `turns` turns before `end`, by the history `bits`.
pub fn rewind(end: &State, turns: u64, mut bits: &str, code: Code) -> Result<State, HistoryError> {
    if let Some((found, place)) = bits.chars().zip(1..).find(|(bit, _)| !matches!(bit, '0' | '1')) {
        return Err(HistoryError::NotABit { place, found });
    }
    let wanted = within_limit(turns)? * (end.players() as u64 - 1);
    if code == Code::Fixed && bits.len() as u64 != wanted {
        return Err(HistoryError::FixedLength { turns, wanted, given: bits.len() });
    }
    let mut state = end.clone();
    for turn in (1..=turns).rev() {
        let pasts = undos(&state);
        if pasts.is_empty() {
            return Err(HistoryError::NoPast { turn });
        }
        let earlier = bits.len().checked_sub(code.width(state.players(), pasts.len()));
        let (earlier, own) = bits.split_at(earlier.ok_or(HistoryError::TooFewBits { turn })?);
        let place = own.bytes().fold(0, |place, bit| 2 * place + usize::from(bit == b'1'));
        let no_such_past = || HistoryError::NoSuchPast { turn, bits: own.into(), pasts: pasts.len() };
        state = pasts.get(place).ok_or_else(no_such_past)?.apply(&state);
        bits = earlier;
    }
    if bits.is_empty() { Ok(state) } else { Err(HistoryError::TooManyBits(bits.len())) }
}
