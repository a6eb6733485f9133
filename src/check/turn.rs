//! The checker's own copy of the rule: one turn, with its wars and its pickup.
//!
//! No card moves until the turn has a winner. Until then a player's *stack*, the cards that they have
//! laid, is just the front of their hand, and only its height is kept.

use arrayvec::ArrayVec;

use super::rule::Laid;
use super::table::{MAX_CARDS, MAX_PLAYERS, Table};
use super::{Pickup, Rule, Short};

type Seats = ArrayVec<usize, MAX_PLAYERS>;
/// The height of each seat's stack.
type Heights = [u8; MAX_PLAYERS];

/// What happened in a turn.
#[derive(Clone, Copy)]
pub(super) struct Played {
    /// The seat that took the pot, or `None` if the game was drawn.
    pub winner: Option<usize>,
    /// The number of ties for the highest card.
    pub ties: u8,
    /// The height of the tallest stack.
    pub tallest: u8,
    /// The number of cards laid by all the players.
    pub pot: u8,
}

impl Table {
    /// Plays a turn, or returns `None` if the game is over. A draw leaves every hand empty.
    #[inline]
    pub fn play(&mut self, rule: &Rule) -> Option<Played> {
        let live = self.live().count();
        if live < 2 {
            return None;
        }
        if rule.war.is_none() && rule.pickup == Pickup::Winner {
            return self.play_default().map(|winner| Played {
                winner: Some(winner),
                ties: 0,
                tallest: 1,
                pot: live as u8,
            });
        }
        Some(self.play_any(rule))
    }

    /// The default rule needs no stacks, and most long replays use it.
    fn play_default(&mut self) -> Option<usize> {
        let winner = self.live().max_by_key(|&seat| self.hands[seat].card(0))?;
        for seat in self.clockwise(winner) {
            if let Some(card) = self.hands[seat].pop_front() {
                self.hands[winner].push_back(card);
            }
        }
        Some(winner)
    }

    fn play_any(&mut self, rule: &Rule) -> Played {
        let mut heights = Heights::default();
        let (winner, ties) = self.contest(rule, &mut heights);
        match winner {
            Some(winner) => self.pick_up(rule.pickup, winner, &heights),
            None => self.hands.iter_mut().for_each(|hand| hand.drop_front(hand.len() as u8)),
        }
        Played { winner, ties, tallest: heights.into_iter().max().unwrap_or_default(), pot: heights.iter().sum() }
    }

    /// Lays cards until one contender is left, or none. Returns that one, and the number of ties.
    fn contest(&self, rule: &Rule, heights: &mut Heights) -> (Option<usize>, u8) {
        let can_lay = |seat: usize, heights: &Heights| usize::from(heights[seat]) < self.hands[seat].len();
        let (mut contenders, mut face_down, mut ties): (Seats, _, _) = (self.live().collect(), 0, 0);
        while contenders.len() > 1 {
            for layer in 0..=face_down {
                if rule.short == Short::Draw && !contenders.iter().all(|&seat| can_lay(seat, heights)) {
                    return (None, ties);
                }
                if rule.short == Short::Lose || layer == 0 {
                    contenders.retain(|&mut seat| can_lay(seat, heights));
                }
                if contenders.len() < 2 {
                    break;
                }
                for &seat in &contenders {
                    heights[seat] += u8::from(can_lay(seat, heights));
                }
            }
            if contenders.is_empty() {
                // All who still hold cards contend afresh.
                (contenders, face_down) = (self.live().filter(|&seat| can_lay(seat, heights)).collect(), 0);
            } else if contenders.len() > 1 {
                let turned_up = |seat: usize| self.hands[seat].card(heights[seat] - 1);
                let highest = contenders.iter().map(|&seat| turned_up(seat)).max();
                contenders.retain(|&mut seat| Some(turned_up(seat)) == highest);
                ties += u8::from(contenders.len() > 1);
                face_down = rule.war.unwrap_or_default();
            }
        }
        (contenders.first().copied(), ties)
    }

    /// Moves the stacks under the winner's hand.
    fn pick_up(&mut self, pickup: Pickup, winner: usize, heights: &Heights) {
        let mut pot = ArrayVec::<Laid, MAX_CARDS>::new();
        for seat in self.clockwise(winner) {
            pot.extend((0..heights[seat]).map(|layer| Laid { card: self.hands[seat].card(layer), seat, layer }));
            self.hands[seat].drop_front(heights[seat]);
        }
        pickup.arrange(&mut pot, winner);
        pot.iter().for_each(|laid| self.hands[winner].push_back(laid.card));
    }
}
