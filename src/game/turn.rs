//! One turn of the default rule, on a bare state. The searches of the past are built on it.

use arrayvec::ArrayVec;

use super::{Card, MAX_PLAYERS, Pickup, State, clockwise};

/// What happened on one turn of the default rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    /// The seat with the highest front card.
    pub winner: usize,
    /// The cards won, in the order that they went under the winner's hand.
    pub packet: ArrayVec<Card, MAX_PLAYERS>,
}

impl State {
    /// Plays one turn of the default rule, or returns `None` if the game has finished.
    pub fn step(&mut self) -> Option<Turn> {
        if self.survivor().is_some() {
            return None;
        }
        let winner = self.live().max_by_key(|&seat| self.0[seat][0])?;
        let packet = self.take_fronts(Pickup::Winner.seats(winner, self.players()));
        self.0[winner].extend_from_slice(&packet);
        Some(Turn { winner, packet })
    }

    /// Forgives a repeat: each live hand gives up its front card. Returns those cards by seat.
    pub fn forgive(&mut self) -> ArrayVec<Card, MAX_PLAYERS> {
        self.take_fronts(clockwise(0, self.players()))
    }

    fn take_fronts(&mut self, seats: impl Iterator<Item = usize>) -> ArrayVec<Card, MAX_PLAYERS> {
        let mut fronts = ArrayVec::new();
        for seat in seats {
            if !self.0[seat].is_empty() {
                fronts.push(self.0[seat].remove(0));
            }
        }
        fronts
    }
}
