//! A game between two stages of the engine: its live hands laid end to end.

use crate::game::{Card, Game, Luck, MAX_CARDS, MAX_PLAYERS, Rule, State};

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
    pub(super) top_cards: u8,
}

/// What a game also carries under a rule with wars or luck.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WarLog {
    pub(super) wars: u64,
    /// How many more layers of cards have been laid than turns played.
    pub(super) extra_layers: u64,
    /// The luck from this turn on.
    pub(super) luck: Luck,
    /// The size of the side pile at each seat.
    pub(super) piles: [u8; MAX_PLAYERS],
}

impl Log {
    #[inline(always)]
    pub(super) fn new(index: u64) -> Self {
        Self { index, ..Self::default() }
    }
}

/// The live hands of a game: how many there are, and their sizes and seats in order.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Seating {
    pub(super) sizes: [u8; 8],
    pub(super) seats: [u8; MAX_PLAYERS],
    pub(super) live: u8,
}

impl Seating {
    /// From the size of each seat's hand.
    pub(super) fn new(sizes: impl IntoIterator<Item = u8>) -> Self {
        let mut seating = Self::default();
        for (seat, size) in (0..).zip(sizes).filter(|&(_, size)| size > 0) {
            (seating.sizes[usize::from(seating.live)], seating.seats[usize::from(seating.live)]) = (size, seat);
            seating.live += 1;
        }
        seating
    }
}

#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(super) struct Packed {
    /// Bytes past the last hand mean nothing.
    pub(super) cards: [Card; 256 + BLOCK],
    pub(super) log: Log,
    pub(super) seating: Seating,
    pub(super) war_log: WarLog,
}

impl Default for Packed {
    fn default() -> Self {
        Self { cards: [0; _], log: Log::default(), seating: Seating::default(), war_log: WarLog::default() }
    }
}

impl Packed {
    /// Starts the game, and returns the room for the caller to put its cards in.
    #[inline(always)]
    pub(super) fn begin(&mut self, seating: Seating, log: Log) -> &mut [Card; 256] {
        (self.seating, self.log, self.war_log) = (seating, log, WarLog::default());
        self.cards.first_chunk_mut().expect("there is room for any deck")
    }

    pub(super) fn set(&mut self, state: &State, index: u64) {
        self.begin(Seating::new(state.hands().iter().map(|hand| hand.len() as u8)), Log::new(index));
        let mut start = 0;
        for hand in state.hands() {
            self.cards[start..][..hand.len()].copy_from_slice(hand);
            start += hand.len();
        }
    }

    /// Takes the cards that are already here as hands of these sizes, if they are a game.
    pub(super) fn cut(&mut self, sizes: [u8; MAX_PLAYERS], index: u64, may_tie: bool) -> bool {
        self.begin(Seating::new(sizes), Log::new(index));
        let (cards, mut seen) = (sizes.into_iter().map(usize::from).sum(), [false; 256]);
        seen[MAX_CARDS] = true;
        (1..=MAX_CARDS).contains(&cards)
            && self.cards[..cards].iter().all(|&card| !std::mem::replace(&mut seen[usize::from(card)], !may_tie))
    }

    pub(super) fn state(&self, players: usize) -> State {
        let mut hands = vec![Vec::new(); players];
        for (hand, &seat) in self.hands().zip(&self.seating.seats) {
            hands[usize::from(seat)] = hand.to_vec();
        }
        State::from_play(hands)
    }

    /// The game for the plain engine, with its turns counted from here.
    pub(super) fn game(&self, rule: Rule) -> Game {
        let mut hands: [&[Card]; MAX_PLAYERS] = [&[]; _];
        self.hands().zip(self.seating.seats).for_each(|(cards, seat)| hands[usize::from(seat)] = cards);
        let players = hands.iter().rposition(|hand| !hand.is_empty()).map_or(0, |last| last + 1);
        Game::of_ranks(hands.into_iter().take(players), rule, self.war_log.luck).with(None, &self.war_log.piles)
    }

    /// Takes over the ranks, the side piles and the luck of `game`.
    pub(super) fn take_over(&mut self, game: &Game) {
        self.seating = Seating::new(game.sizes().map(|size| size as u8));
        let ranks = game.live().flat_map(|seat| game.hand(seat)).map(|card| game.rank(card));
        self.cards.iter_mut().zip(ranks).for_each(|(place, rank)| *place = rank);
        self.war_log.luck = game.luck();
        self.war_log.piles = game.piles();
    }

    pub(super) fn hands(&self) -> impl Iterator<Item = &[Card]> {
        let mut rest = &self.cards[..];
        self.seating.sizes[..usize::from(self.seating.live)]
            .iter()
            .filter_map(move |&size| rest.split_off(..usize::from(size)))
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
        &mut self.push_many(1)[0]
    }

    #[inline(always)]
    pub(super) fn push_many(&mut self, games: usize) -> &mut [Packed] {
        self.waiting += games;
        if self.waiting > self.slots.len() {
            self.grow();
        }
        &mut self.slots[self.waiting - games..self.waiting]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize_with(self.waiting, Packed::default);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<&Packed> {
        self.waiting = self.waiting.checked_sub(1)?;
        Some(&self.slots[self.waiting])
    }
}
