//! Play with unknown cards: we know where each card is, and only that some cards are above others.
//!
//! Cards are called 0, 1, 2 and so on by their places at the root, which says nothing of their
//! values. A *numbering* gives them the values 1 to n in a way that agrees with all that is known.
//! So one [`Unknown`] stands for many real states, one for each numbering (Lemma 4).
//!
//! For example, `a b | c` has 6 numberings. If the first hand wins, we learn that a is above c, which leaves 3.

use rustc_hash::FxHashMap;

use crate::check::table::MAX_PLAYERS;

/// A set of cards is one bit for each.
pub(super) const MAX_UNKNOWN: usize = u64::BITS as usize;
const NONE: u8 = u8::MAX;

/// The hands as linked lists, which are cheap to copy and to compare.
#[derive(Clone, PartialEq)]
pub(super) struct Queues {
    front: [u8; MAX_PLAYERS],
    back: [u8; MAX_PLAYERS],
    /// The card behind each card.
    behind: [u8; MAX_UNKNOWN],
}

impl Queues {
    const EMPTY: Self = Self { front: [NONE; _], back: [NONE; _], behind: [NONE; _] };

    pub fn front(&self, seat: usize) -> Option<u8> {
        Some(self.front[seat]).filter(|&card| card != NONE)
    }

    fn push_back(&mut self, seat: usize, card: u8) {
        match self.back[seat] {
            NONE => self.front[seat] = card,
            last => self.behind[usize::from(last)] = card,
        }
        self.back[seat] = card;
    }

    fn pop_front(&mut self, seat: usize) -> Option<u8> {
        let card = self.front(seat)?;
        self.front[seat] = std::mem::replace(&mut self.behind[usize::from(card)], NONE);
        if self.front[seat] == NONE {
            self.back[seat] = NONE;
        }
        Some(card)
    }
}

/// What is known of the values of the cards.
#[derive(Clone)]
pub(super) struct Order {
    cards: usize,
    /// For each card, the set of itself and all the cards known to be below it.
    at_most: [u64; MAX_UNKNOWN],
}

impl Order {
    /// Nothing is known.
    pub fn new(cards: usize) -> Self {
        Self { cards, at_most: std::array::from_fn(|card| 1 << card) }
    }

    /// Whether `low` is known to be below `high`, or is the same card.
    pub fn knows(&self, high: u8, low: u8) -> bool {
        self.at_most[usize::from(high)] >> low & 1 == 1
    }

    /// Learns that `high` is above `low`, and all that follows. The opposite must not be known.
    pub fn learn(&mut self, high: u8, low: u8) {
        if !self.knows(high, low) {
            let lower = self.at_most[usize::from(low)];
            for set in &mut self.at_most[..self.cards] {
                // All ones if this card is `high` or above it, and otherwise zero.
                *set |= lower & (*set >> high & 1).wrapping_neg();
            }
        }
    }

    /// The number of numberings. Values are given out from the lowest up, and a card can have the
    /// next value once all the cards below it have theirs.
    pub fn numberings(&self, steps: &mut u64) -> u128 {
        // For each set of cards that can hold the lowest values, the number of ways in which it can.
        let mut ways = FxHashMap::from_iter([(0u64, 1u128)]);
        let mut next = FxHashMap::default();
        for _ in 0..self.cards {
            *steps += ways.len() as u64;
            for (lowest, count) in ways.drain() {
                let is_ready = |card: usize| u64::from(self.at_most[card] & !lowest == 1 << card);
                let mut ready: u64 = (0..self.cards).map(|card| is_ready(card) << card).sum();
                while ready != 0 {
                    *next.entry(lowest | 1 << ready.trailing_zeros()).or_default() += count;
                    ready &= ready - 1;
                }
            }
            std::mem::swap(&mut ways, &mut next);
        }
        ways.values().sum()
    }
}

/// A game with unknown cards.
#[derive(Clone)]
pub(super) struct Unknown {
    players: usize,
    pub hands: Queues,
    pub order: Order,
    turn: u32,
    /// The hands at the last turn that was a power of two. Any loop comes back to some such turn.
    landmark: Queues,
    /// Whether the last turn brought every card back to an earlier place.
    pub has_repeated: bool,
}

impl Unknown {
    /// Hands of these sizes, with the cards called by their places from the first hand's front on.
    pub fn new(sizes: &[usize]) -> Self {
        let (mut hands, mut cards) = (Queues::EMPTY, 0..);
        for (seat, &size) in sizes.iter().enumerate() {
            cards.by_ref().take(size).for_each(|card| hands.push_back(seat, card));
        }
        let order = Order::new(sizes.iter().sum());
        Self { players: sizes.len(), landmark: hands.clone(), hands, order, turn: 0, has_repeated: false }
    }

    /// The same, where each hand is a few loose cards and then as many full packets as will fit.
    pub fn of_packets(sizes: &[usize]) -> Self {
        let (mut game, players, mut front) = (Self::new(sizes), sizes.len(), 0);
        for size in sizes {
            for head in (front + size % players..front + size).step_by(players) {
                (head + 1..head + players).for_each(|card| game.order.learn(head as u8, card as u8));
            }
            front += size;
        }
        game
    }

    /// The seats that hold cards, with their front cards.
    pub fn fronts(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        (0..self.players).filter_map(|seat| Some((seat, self.hands.front(seat)?)))
    }

    /// The seats whose front card is not known to be below another front card, one bit for each.
    pub fn possible_winners(&self) -> u32 {
        let strictly_below = |card: u8| self.order.at_most[usize::from(card)] & !(1 << card);
        let beaten = self.fronts().fold(0, |beaten, (_, card)| beaten | strictly_below(card));
        self.fronts().map(|(seat, card)| u32::from(beaten >> card & 1 == 0) << seat).sum()
    }

    /// Plays a turn that `winner`, one of the possible winners, wins.
    pub fn play(&mut self, winner: usize) {
        let head = self.hands.front[winner];
        for seat in (winner..self.players).chain(0..winner) {
            if let Some(card) = self.hands.pop_front(seat) {
                self.order.learn(head, card);
                self.hands.push_back(winner, card);
            }
        }
        self.turn += 1;
        self.has_repeated = self.hands == self.landmark;
        if self.turn.is_power_of_two() {
            self.landmark = self.hands.clone();
        }
    }
}
