//! A game between two stages of the engine: its live hands laid end to end.

use crate::game::{Card, MAX_CARDS, MAX_PLAYERS, State};

/// Hands are copied in whole blocks of this many bytes, so that a usual deck needs no branch.
pub(super) const BLOCK: usize = 64;

/// What is known about a game besides its cards.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Log {
    pub(super) index: u64,
    /// The turn of the game, laps that forgiveness skipped included.
    pub(super) turn: u64,
    /// The turns that were really played, which is what the budget counts.
    pub(super) played: u64,
    pub(super) interventions: u32,
    pub(super) first_out: Option<u8>,
}

#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(super) struct Packed {
    /// Bytes past the last hand mean nothing.
    pub(super) cards: [Card; 256 + BLOCK],
    pub(super) log: Log,
    pub(super) sizes: [u8; 8],
    pub(super) seats: [u8; MAX_PLAYERS],
    pub(super) live: u8,
}

impl Default for Packed {
    fn default() -> Self {
        Self { cards: [0; _], log: Log::default(), sizes: [0; _], seats: [0; _], live: 0 }
    }
}

impl Packed {
    /// Starts game `index`, whose seats hold hands of these sizes.
    fn begin(&mut self, sizes: impl IntoIterator<Item = u8>, index: u64) {
        (self.log, self.sizes, self.live) = (Log { index, ..Log::default() }, [0; _], 0);
        for (seat, size) in (0..).zip(sizes).filter(|&(_, size)| size > 0) {
            (self.sizes[usize::from(self.live)], self.seats[usize::from(self.live)]) = (size, seat);
            self.live += 1;
        }
    }

    pub(super) fn set(&mut self, state: &State, index: u64) {
        self.begin(state.hands().iter().map(|hand| hand.len() as u8), index);
        let mut start = 0;
        for hand in state.hands() {
            self.cards[start..][..hand.len()].copy_from_slice(hand);
            start += hand.len();
        }
    }

    /// Takes the cards that are already here as hands of these sizes, if they are a game.
    pub(super) fn cut(&mut self, sizes: [u8; MAX_PLAYERS], index: u64) -> bool {
        self.begin(sizes, index);
        let (cards, mut seen) = (sizes.into_iter().map(usize::from).sum(), [false; 256]);
        seen[MAX_CARDS] = true;
        (1..=MAX_CARDS).contains(&cards)
            && self.cards[..cards].iter().all(|&card| !std::mem::replace(&mut seen[usize::from(card)], true))
    }

    pub(super) fn state(&self, players: usize) -> State {
        let mut hands = vec![Vec::new(); players];
        for (hand, &seat) in self.hands().zip(&self.seats) {
            hands[usize::from(seat)] = hand.to_vec();
        }
        State::from_play(hands)
    }

    pub(super) fn hands(&self) -> impl Iterator<Item = &[Card]> {
        let mut rest = &self.cards[..];
        self.sizes[..usize::from(self.live)].iter().filter_map(move |&size| rest.split_off(..usize::from(size)))
    }
}

/// Copies at least `size` bytes, and at most a block more.
#[inline(always)]
pub(super) fn copy_blocks(to: &mut [Card], from: &[Card], size: usize) {
    to[..BLOCK].copy_from_slice(&from[..BLOCK]);
    if size > BLOCK {
        to[..size].copy_from_slice(&from[..size]);
    }
}

/// Games waiting for a lane. Its slots are reused, so nothing is allocated or cleared for a game.
#[derive(Default)]
pub(super) struct Queue {
    slots: Vec<Packed>,
    waiting: usize,
}

impl Queue {
    /// A slot for the caller to fill.
    #[inline(always)]
    pub(super) fn push(&mut self) -> &mut Packed {
        if self.waiting == self.slots.len() {
            self.grow();
        }
        self.waiting += 1;
        &mut self.slots[self.waiting - 1]
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.push(Packed::default());
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<&Packed> {
        self.waiting = self.waiting.checked_sub(1)?;
        Some(&self.slots[self.waiting])
    }
}
