//! The hands at one moment, and the turns that can have led to them under the default rule.
//!
//! A card is its strength. Each hand is a ring of 256 bytes, so a turn allocates nothing.

use std::cmp::Ordering;

pub(super) const MAX_PLAYERS: usize = 6;
pub(super) const MAX_CARDS: usize = 255;

#[derive(Clone)]
pub(super) struct Hand {
    ring: [u8; MAX_CARDS + 1],
    front: u8,
    len: u8,
}

impl Hand {
    const EMPTY: Self = Self { ring: [0; _], front: 0, len: 0 };

    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    /// Front card first.
    pub fn cards(&self) -> impl Iterator<Item = u8> + '_ {
        (0..self.len).map(|place| self.card(place))
    }

    #[inline]
    pub fn card(&self, place: u8) -> u8 {
        self.ring[usize::from(self.front.wrapping_add(place))]
    }

    pub fn push_back(&mut self, card: u8) {
        self.ring[usize::from(self.front.wrapping_add(self.len))] = card;
        self.len += 1;
    }

    pub fn pop_front(&mut self) -> Option<u8> {
        let card = self.cards().next()?;
        self.drop_front(1);
        Some(card)
    }

    fn push_front(&mut self, card: u8) {
        self.front = self.front.wrapping_sub(1);
        self.len += 1;
        self.ring[usize::from(self.front)] = card;
    }

    fn pop_back(&mut self) -> u8 {
        self.len -= 1;
        self.card(self.len)
    }

    pub fn drop_front(&mut self, cards: u8) {
        self.front = self.front.wrapping_add(cards);
        self.len -= cards;
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.cards().eq(other.cards())
    }
}

/// Who won a turn and who took part. With the state after the turn, this fixes the state before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Turn {
    pub winner: usize,
    /// Bit `seat` is set for each hand that played a card.
    pub seats: u32,
}

/// The hands at one moment.
#[derive(Clone, PartialEq)]
pub(super) struct Table {
    pub hands: Vec<Hand>,
}

impl Table {
    /// `hands` hold at most [`MAX_CARDS`] strengths between them.
    pub fn new(hands: impl Iterator<Item = impl Iterator<Item = u8>>) -> Self {
        let hand = |cards| {
            let mut hand = Hand::EMPTY;
            Iterator::for_each(cards, |card| hand.push_back(card));
            hand
        };
        Self { hands: hands.map(hand).collect() }
    }

    /// The seats that hold cards.
    pub fn live(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.hands.len()).filter(|&seat| self.hands[seat].len > 0)
    }

    pub fn live_bits(&self) -> u32 {
        self.live().map(|seat| 1 << seat).sum()
    }

    /// Every seat, starting from `first`.
    pub fn clockwise(&self, first: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (first..self.hands.len()).chain(0..first)
    }

    /// Each live hand gives up its front card.
    pub fn forgive(&mut self) -> impl Iterator<Item = u8> + '_ {
        self.hands.iter_mut().filter_map(Hand::pop_front)
    }

    /// Every legal turn that ends in this state, by the set of seats as a binary number and then by the winner.
    pub fn last_turns(&self) -> impl Iterator<Item = Turn> + '_ {
        let live = self.live_bits();
        let parties = (0..1u32 << self.hands.len()).filter(move |seats| seats & live == live && seats.count_ones() > 1);
        parties.flat_map(|seats| self.live().map(move |winner| Turn { winner, seats })).filter(|&turn| {
            let hand = &self.hands[turn.winner];
            let head = hand.len.checked_sub(turn.seats.count_ones() as u8);
            head.is_some_and(|head| (head..hand.len).all(|place| hand.card(place) <= hand.card(head)))
        })
    }

    /// Takes back `turn`, which is one of the last turns. The packet comes off the winner's back, last card first.
    pub fn undo(&mut self, Turn { winner, seats }: Turn) {
        for seat in self.clockwise(winner).rev().filter(|seat| seats >> seat & 1 == 1) {
            let card = self.hands[winner].pop_back();
            self.hands[seat].push_front(card);
        }
    }

    /// The hand at `seat` before `turn`, which is one of the last turns.
    pub fn hand_before(&self, turn: Turn, seat: usize) -> impl Iterator<Item = u8> + '_ {
        let Turn { winner, seats } = turn;
        let took_part = |seat: &usize| seats >> seat & 1 == 1;
        let head = self.hands[winner].len - seats.count_ones() as u8;
        let place_in_packet = self.clockwise(winner).filter(took_part).position(|other| other == seat);
        let played = place_in_packet.map(|place| self.hands[winner].card(head + place as u8));
        let kept = if seat == winner { head } else { self.hands[seat].len };
        played.into_iter().chain(self.hands[seat].cards().take(usize::from(kept)))
    }

    /// Orders the states before two last turns: hand by hand, a proper prefix first.
    pub fn compare_pasts(&self, one: Turn, other: Turn) -> Ordering {
        let mut by_seat =
            (0..self.hands.len()).map(|seat| self.hand_before(one, seat).cmp(self.hand_before(other, seat)));
        by_seat.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// The place, from 0, of the state before `turn` among the sorted predecessors, and their number.
    pub fn place_of(&self, turn: Turn) -> (usize, usize) {
        self.last_turns().fold((0, 0), |(place, count), other| {
            (place + usize::from(other != turn && self.compare_pasts(other, turn).is_lt()), count + 1)
        })
    }
}
