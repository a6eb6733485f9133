//! One turn backwards. A predecessor is fixed by who won and who took part: the winner's last
//! cards are the packet, and they go back to the fronts clockwise from the winner.
//!
//! For example, take `5 4 1 | 6 2 3 |`. If all three played and the second won, the packet is `6 2 3`, and the state
//! before was `3 5 4 1 | 6 | 2`. The second cannot have won a turn of two players, since 2 does not beat 3.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::game::{Card, MAX_PLAYERS, Pickup, State};

/// The most predecessors of any state: 2^(players − 1).
pub(super) const MAX_PASTS: usize = 1 << (MAX_PLAYERS - 1);

/// The winner of a turn and the seats that sat it out.
///
/// It is stored as 8 · (the absent seats, as a bit set) + the winner's seat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Undo(u16);

impl Undo {
    pub(super) fn new(winner: usize, absent: u8) -> Self {
        Self(u16::from(absent) << 3 | winner as u16)
    }

    /// Plays one turn and returns what undoes it, or `None` if the game has finished.
    pub(super) fn play(state: &mut State) -> Option<Self> {
        let absent = empty_seats(state);
        state.step().map(|turn| Self::new(turn.winner, absent))
    }

    /// The seat that won the turn.
    pub fn winner(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// The seats that played a card, in the order of the packet.
    pub fn seats(self, players: usize) -> impl Iterator<Item = usize> + Clone {
        Pickup::Winner.seats(self.winner(), players).filter(move |seat| self.0 >> 3 >> seat & 1 == 0)
    }

    /// Each earlier hand, as the card that it played and the cards behind that.
    fn earlier_hands(self, state: &State) -> ArrayVec<(Option<Card>, &[Card]), MAX_PLAYERS> {
        let mut hands: ArrayVec<_, MAX_PLAYERS> = state.hands().iter().map(|hand| (None, &hand[..])).collect();
        let seats = self.seats(state.players());
        let winning_hand = hands[self.winner()].1;
        let (kept, packet) = winning_hand.split_at(winning_hand.len() - seats.clone().count());
        hands[self.winner()].1 = kept;
        for (seat, &card) in seats.zip(packet) {
            hands[seat].0 = Some(card);
        }
        hands
    }

    /// The state before this turn, which must be one of the [`undos`] of `state`.
    pub(super) fn apply(self, state: &State) -> State {
        let hands = self.earlier_hands(state);
        State::from_play(hands.iter().map(|(played, rest)| [played.as_slice(), rest].concat()).collect())
    }
}

/// A state that leads to the present in one turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Predecessor {
    /// The earlier state.
    pub state: State,
    /// Who won the turn from it, and who took part.
    pub undo: Undo,
}

/// Whether the first of `cards` beats the others.
pub(super) fn is_packet(cards: &[Card]) -> bool {
    cards.iter().skip(1).all(|&loser| loser < cards[0])
}

/// The seats without cards, as a bit set.
pub(super) fn empty_seats(state: &State) -> u8 {
    state.live().fold((1 << state.players()) - 1, |empty, seat| empty & !(1 << seat))
}

/// The subsets of the bit set `set`, largest number first.
pub(super) fn subsets(set: u8) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(set), move |subset| subset.checked_sub(1).map(|below| below & set))
}

/// The turns that can have led to `state`, in the order of the states that they started from.
pub fn undos(state: &State) -> ArrayVec<Undo, MAX_PASTS> {
    let mut undos = ArrayVec::<Undo, MAX_PASTS>::new();
    for absent in subsets(empty_seats(state)) {
        let size = state.players() - absent.count_ones() as usize;
        for (winner, hand) in state.hands().iter().enumerate() {
            if (2..=hand.len()).contains(&size) && is_packet(&hand[hand.len() - size..]) {
                undos.push(Undo::new(winner, absent));
            }
        }
    }
    undos.sort_unstable_by_key(|undo| undo.earlier_hands(state));
    undos
}

/// Every legal predecessor of `state`, sorted by state. A past's *bits* are its place in this list.
///
/// ```
/// use sedaps::{game::State, past::predecessors};
///
/// let present = State::new(vec![vec![4, 3, 0], vec![2, 1], vec![]])?;
/// let pasts: Vec<String> = predecessors(&present).iter().map(|past| past.state.to_string()).collect();
/// assert_eq!(pasts, ["1 4 3 0 | 2 |", "3 4 | 0 2 1 |", "4 | 3 2 1 | 0"]);
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
pub fn predecessors(state: &State) -> Vec<Predecessor> {
    undos(state).into_iter().map(|undo| Predecessor { state: undo.apply(state), undo }).collect()
}
