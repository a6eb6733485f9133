//! The order in which the winner of a turn puts the pot under their hand. It is written here alone:
//! the vector engine's tables and the searches derive theirs from it.
//!
//! A player's *stack* is the cards that they lay in one turn, and the *pot* is all the stacks.
//!
//! ```
//! use sedaps::game::Pickup;
//!
//! // After a war, seat 0 has laid "ab" and seat 1, the winner, has laid "xy".
//! let pot = |pickup: Pickup| {
//!     let mut pot = String::new();
//!     pickup.gather(1, &[2, 2], |seat, layer| pot.push([['a', 'b'], ['x', 'y']][seat][layer]));
//!     pot
//! };
//! assert_eq!([Pickup::Winner, Pickup::Loser, Pickup::Latest].map(pot), ["xyab", "abxy", "ybxa"]);
//! ```

use serde::{Deserialize, Serialize};

use super::{Card, Luck};

/// An order for the pot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Pickup {
    /// The winner's own cards first, then the other players' clockwise
    #[default]
    Winner,
    /// The other players' cards clockwise from the winner, then the winner's own
    Loser,
    /// Player 1's cards, then player 2's, and so on
    Seat,
    /// The cards laid last go first, and the winner's go before the other players'
    Latest,
    /// The strongest card first, and the weakest last
    Sorted,
    /// In a random order
    Random,
    /// Onto a side pile, which is shuffled when the hand runs out
    Reshuffle,
}

/// Every seat once, clockwise from `first`.
pub fn clockwise(first: usize, players: usize) -> impl Iterator<Item = usize> + Clone {
    (first..players).chain(0..first)
}

impl Pickup {
    /// Every pickup.
    pub const ALL: [Self; 7] =
        [Self::Winner, Self::Loser, Self::Seat, Self::Latest, Self::Sorted, Self::Random, Self::Reshuffle];

    /// Whether luck decides the order. Every other pickup is called *fixed*.
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Random | Self::Reshuffle)
    }

    /// Whether [`gather`](Self::gather) gives the final order, so that it depends only on who won.
    pub fn is_by_place(self) -> bool {
        !self.is_chance() && self != Self::Sorted
    }

    /// The seats in the order that their stacks are gathered.
    #[inline]
    pub fn seats(self, winner: usize, players: usize) -> impl Iterator<Item = usize> + Clone {
        clockwise(self.first_seat(winner), players)
    }

    /// Where that order starts. A seat past the last stands for the first.
    #[inline]
    pub(super) fn first_seat(self, winner: usize) -> usize {
        match self {
            Self::Loser => winner + 1,
            Self::Seat => 0,
            _ => winner,
        }
    }

    /// Gives `take` the seat and the layer of each card of the pot, in order. `heights` has the size of
    /// each seat's stack, and layer 0 is the first card laid.
    #[inline]
    pub fn gather(self, winner: usize, heights: &[u8], mut take: impl FnMut(usize, usize)) {
        let (seats, height) = (self.seats(winner, heights.len()), |seat: usize| usize::from(heights[seat]));
        if self == Self::Latest {
            for layer in (0..seats.clone().map(height).max().unwrap_or(0)).rev() {
                seats.clone().filter(|&seat| layer < height(seat)).for_each(|seat| take(seat, layer));
            }
        } else {
            seats.for_each(|seat| (0..height(seat)).for_each(|layer| take(seat, layer)));
        }
    }

    /// Puts a gathered pot in its final order. Sorting leaves cards of equal rank as they were gathered.
    #[inline]
    pub fn arrange(self, pot: &mut [Card], rank: impl Fn(Card) -> u8, luck: Luck) {
        match self {
            Self::Sorted => pot.sort_by_key(|&card| std::cmp::Reverse(rank(card))),
            Self::Random => luck.shuffle_pot(pot),
            _ => {}
        }
    }

    /// How a sentence that starts "Cards won go" ends.
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Winner => "under the hand, the winner's own first",
            Self::Loser => "under the hand, the winner's own last",
            Self::Seat => "under the hand in the players' order, player 1's first",
            Self::Latest => "under the hand, starting with those laid last",
            Self::Sorted => "under the hand, strongest first",
            Self::Random => "under the hand in a random order",
            Self::Reshuffle => "to a side pile, which is shuffled when the hand runs out",
        }
    }
}
