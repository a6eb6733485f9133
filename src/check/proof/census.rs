//! The searches that count the games that finish. `docs/why/lemmas.md` proves the lemmas.
//!
//! They play with unknown cards, so one path counts many games. For example, from the state `a b | c` the path on which
//! the first hand wins at once counts the 3 orders of the cards in which a is above c.

use arrayvec::ArrayVec;
use num_bigint::BigUint;

use super::counting::{orders_of_wins, splits};
use super::unknown::{Order, Unknown};
use super::{Forest, Starts};
use crate::check::replay::fair_sizes;

/// Counting numberings takes memory that grows steeply with the deck.
pub(super) const MAX_CENSUS_CARDS: usize = 25;
/// A census of all states has a root for each list of sizes.
pub(super) const MAX_STATES_CARDS: usize = 18;

/// Plays forward with unknown cards (Lemma 4). A move is the winner of a turn, and a finished game
/// weighs as much as the starts that it stands for.
pub(crate) struct Forward {
    starts: Starts,
    /// The sizes of the hands, and the number of starts that lead to each state of the root.
    roots: Vec<(Vec<usize>, BigUint)>,
}

impl Forward {
    pub(super) fn new(players: usize, cards: usize, starts: Starts) -> Self {
        let (opening, dealt) = (cards / players, fair_sizes(players, cards));
        // Lemma 2: a fair game is taken up at the end of its opening, by how many turns each hand has won.
        let after_opening = |wins: Vec<usize>| {
            let sizes = dealt.iter().zip(&wins).map(|(dealt, won)| dealt - opening + players * won).collect();
            (sizes, orders_of_wins(&wins))
        };
        let roots = match starts {
            Starts::Deals => splits(opening, players).into_iter().map(after_opening).collect(),
            Starts::States => splits(cards, players).into_iter().map(|sizes| (sizes, 1u8.into())).collect(),
        };
        Self { starts, roots }
    }
}

#[derive(Clone)]
pub(crate) struct Game {
    root: usize,
    unknown: Unknown,
}

impl Game {
    fn is_finished(&self) -> bool {
        self.unknown.fronts().count() == 1
    }
}

impl Forest for Forward {
    type Node = Game;

    fn roots(&self) -> usize {
        self.roots.len()
    }

    fn root(&self, root: usize, _: &mut u64) -> Game {
        let (sizes, _) = &self.roots[root];
        match self.starts {
            Starts::Deals => Game { root, unknown: Unknown::of_packets(sizes) },
            Starts::States => Game { root, unknown: Unknown::new(sizes) },
        }
    }

    fn weight(&self, game: &Game, steps: &mut u64) -> BigUint {
        if game.is_finished() { &self.roots[game.root].1 * game.unknown.order.numberings(steps) } else { BigUint::ZERO }
    }

    fn moves(&self, game: &Game, _: &mut u64) -> u32 {
        if game.is_finished() || game.unknown.has_repeated { 0 } else { game.unknown.possible_winners() }
    }

    fn descend(&self, game: &mut Game, winner: u8) {
        game.unknown.play(winner.into());
    }
}

/// For two hands: goes back from the finish with unknown cards (Lemma 5). The root is the winner
/// of the game, and a move is the winner of the turn that is undone.
pub(crate) struct Backward {
    pub(super) cards: usize,
}

/// Two hands, each of which is at most one loose card and then whole packets.
#[derive(Clone)]
pub(crate) struct Packed {
    hands: [ArrayVec<u8, MAX_CENSUS_CARDS>; 2],
    /// `None` if no numbering has this form.
    order: Option<Order>,
}

impl Forest for Backward {
    type Node = Packed;

    fn roots(&self) -> usize {
        2
    }

    fn root(&self, winner: usize, _: &mut u64) -> Packed {
        let mut hands = [ArrayVec::new(), ArrayVec::new()];
        hands[winner].extend(0..self.cards as u8);
        Packed { hands, order: Some(Unknown::of_packets(&[self.cards, 0]).order) }
    }

    /// Lemma 2: at the end of the opening only the first hand can have a loose card.
    fn weight(&self, Packed { hands: [first, second], order }: &Packed, steps: &mut u64) -> BigUint {
        match order {
            Some(order) if second.len() % 2 == 0 => {
                orders_of_wins(&[first.len() / 2, second.len() / 2]) * order.numberings(steps)
            }
            _ => BigUint::ZERO,
        }
    }

    fn moves(&self, Packed { hands, order }: &Packed, _: &mut u64) -> u32 {
        (0..2).map(|seat| u32::from(order.is_some() && hands[seat].len() >= 2) << seat).sum()
    }

    fn descend(&self, Packed { hands, order }: &mut Packed, winner: u8) {
        let winner = usize::from(winner);
        for seat in [1 - winner, winner] {
            let card = hands[winner].pop().expect("the winner holds a packet");
            hands[seat].insert(0, card);
        }
        // A hand of even size has no loose card, so its first two cards have become a packet.
        for hand in hands.iter().filter(|hand| hand.len() % 2 == 0) {
            match order {
                Some(order) if !order.knows(hand[1], hand[0]) => order.learn(hand[0], hand[1]),
                _ => *order = None,
            }
        }
    }
}
