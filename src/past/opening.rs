//! The opening: turns 0 to h = ⌊cards / players⌋, while every hand still plays its dealt cards.
//!
//! At such a turn t, a hand that was dealt d cards is d − t free cards and then whole packets. The
//! packets can be undone in any order, so t!/(k₁! … k_P!) fair deals lead there, where kᵢ counts the packets of
//! hand i. For example, `5 4 1 | 6 2 3 |` at turn 2 has two packets, which were won in one of two orders, so two deals
//! lead there.

use arrayvec::ArrayVec;
use num_bigint::BigUint;

use super::undo::{Undo, is_packet};
use crate::game::{MAX_PLAYERS, Pickup, State, Table};

/// How many packets each dealt seat has won.
pub(super) type Wins = ArrayVec<u8, MAX_PLAYERS>;

/// The seats that a fair deal gives cards to. With fewer cards than players, the others never play.
pub(super) fn dealt_seats(table: Table) -> usize {
    table.players().min(table.cards())
}

/// The last turn of the opening, h. A game of one card has no turns.
pub(super) fn last_turn(table: Table) -> u64 {
    if table.cards() == 1 { 0 } else { (table.cards() / dealt_seats(table)) as u64 }
}

/// The number of orders in which hands can have won `wins` packets each.
pub(super) fn orders(wins: &[u8]) -> BigUint {
    let steps = wins.iter().flat_map(|&wins| 1..=u32::from(wins));
    steps.zip(1u32..).fold(BigUint::from(1u8), |orders, (own, all)| orders * all / own)
}

/// A state that fair deals reach during the opening.
#[derive(Debug, Clone)]
pub(super) struct EarlyState {
    pub state: State,
    pub wins: Wins,
}

impl EarlyState {
    /// `state` at `turn`, if that is in the opening and the state has its shape.
    pub fn new(state: &State, turn: u64) -> Option<Self> {
        let table = state.table();
        let seats = dealt_seats(table);
        if turn > last_turn(table) || state.live().any(|seat| seat >= seats) {
            return None;
        }
        let wins = (0..seats).map(|seat| {
            let packets = state.hands()[seat].get(table.dealt_size(seat) - turn as usize..)?;
            (packets.len() % seats == 0 && packets.chunks(seats).all(is_packet))
                .then_some((packets.len() / seats) as u8)
        });
        Some(Self { wins: wins.collect::<Option<_>>()?, state: state.clone() })
    }

    /// How many fair deals lead here.
    pub fn deals(&self) -> BigUint {
        orders(&self.wins)
    }

    /// Each possible last turn, with how many of the deals end with it.
    pub fn last_turns(&self) -> Vec<(Undo, BigUint)> {
        let (deals, turns) = (self.deals(), self.wins.iter().map(|&wins| u32::from(wins)).sum::<u32>());
        let absent = (1 << self.state.players()) - (1 << self.wins.len());
        let winners = self.wins.iter().enumerate().filter(|&(_, &wins)| wins > 0);
        winners.map(move |(seat, &wins)| (Undo::new(seat, absent), &deals * wins / turns)).collect()
    }

    /// The winners of the first deal, latest turn first. The deals are in the order of these lists.
    fn first_winners(&self) -> Vec<usize> {
        self.wins.iter().enumerate().flat_map(|(seat, &wins)| std::iter::repeat_n(seat, wins.into())).collect()
    }

    /// The first deal.
    pub fn first_deal(&self) -> State {
        self.deal_of(&self.first_winners())
    }

    /// Every deal, in order.
    pub fn into_deals(self) -> impl Iterator<Item = State> {
        let next = |winners: &Vec<usize>| {
            let mut winners = winners.clone();
            let rise = winners.array_windows().rposition(|[a, b]| a < b)?;
            let higher = winners.iter().rposition(|&winner| winner > winners[rise])?;
            winners.swap(rise, higher);
            winners[rise + 1..].reverse();
            Some(winners)
        };
        std::iter::successors(Some(self.first_winners()), next).map(move |winners| self.deal_of(&winners))
    }

    /// Deal number `index`, which is below [`deals`](Self::deals).
    pub fn deal(&self, mut index: BigUint) -> State {
        let (mut rest, mut winners) = (self.clone(), Vec::new());
        while let Some((undo, _)) = rest.last_turns().into_iter().find(|(_, deals)| falls_in(&mut index, deals)) {
            rest.wins[undo.winner()] -= 1;
            winners.push(undo.winner());
        }
        self.deal_of(&winners)
    }

    /// The deal whose turns were won by `winners`, latest first.
    fn deal_of(&self, winners: &[usize]) -> State {
        let (seats, turns) = (self.wins.len(), winners.len());
        let mut hands = self.state.hands().to_vec();
        let mut played = vec![Vec::with_capacity(turns + 1); hands.len()];
        for &winner in winners {
            let kept = hands[winner].len() - seats;
            for (seat, card) in Pickup::Winner.seats(winner, seats).zip(hands[winner].drain(kept..)) {
                played[seat].push(card);
            }
        }
        for (played, free) in played.iter_mut().zip(hands) {
            played.reverse();
            played.extend(free);
        }
        State::from_play(played)
    }
}

/// Whether `index` is among the next `deals` deals. If not, it is counted from after them.
pub(super) fn falls_in(index: &mut BigUint, deals: &BigUint) -> bool {
    let is_here = *index < *deals;
    if !is_here {
        *index -= deals;
    }
    is_here
}
