//! The plain one-turn rule. It is the definition that every fast path is tested against.

use arrayvec::ArrayVec;

use super::{Card, MAX_PLAYERS, State};

/// What happened on one turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    /// The seat with the highest front card.
    pub winner: usize,
    /// The cards won, in the order that they went under the winner's hand.
    pub packet: ArrayVec<Card, MAX_PLAYERS>,
}

/// The seats in the order that their cards return: the winner, then clockwise.
pub fn return_order(winner: usize, players: usize) -> impl Iterator<Item = usize> + Clone {
    (winner..players).chain(0..winner)
}

impl State {
    /// Plays one turn, or returns `None` if the game has finished.
    pub fn step(&mut self) -> Option<Turn> {
        if self.survivor().is_some() {
            return None;
        }
        let winner = self.live().max_by_key(|&seat| self.0[seat][0])?;
        let packet = self.take_fronts(winner);
        self.0[winner].extend_from_slice(&packet);
        Some(Turn { winner, packet })
    }

    /// Forgives a repeat: each live hand gives up its front card. Returns those cards by seat.
    pub fn forgive(&mut self) -> ArrayVec<Card, MAX_PLAYERS> {
        self.take_fronts(0)
    }

    fn take_fronts(&mut self, first: usize) -> ArrayVec<Card, MAX_PLAYERS> {
        let mut fronts = ArrayVec::new();
        for seat in return_order(first, self.players()) {
            if !self.0[seat].is_empty() {
                fronts.push(self.0[seat].remove(0));
            }
        }
        fronts
    }
}
