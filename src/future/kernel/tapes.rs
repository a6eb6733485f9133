//! Many turns at once.
//!
//! Every live hand plays one card a turn, so a hand is a tape indexed by turn, and a win appends to
//! one tape. While the smallest hand holds m cards, the next m turns do not depend on each other,
//! and are played together as a *round*. Played cards stay on the tapes as recent history.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::packed::{BLOCK, Packed, copy_blocks};
use crate::game::{Card, MAX_PLAYERS};

/// The turns in one vector, and so the most in a round.
pub(super) const WIDTH: usize = 16;
/// The most turns that may be played, or looked back on, between two calls of `make_room`.
pub(super) const HISTORY: usize = 512;
/// Longer tapes are wound back less often, and take more of the first-level cache.
pub(super) const WIND_AT: usize = 1536;
const LENGTH: usize = WIND_AT + HISTORY + 256 + BLOCK;

/// The bytes that one turn's packet takes in a vector.
const fn slot(hands: usize) -> usize {
    hands.next_power_of_two()
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Pick([u8; WIDTH]);

/// For each hand and each set of turns that it wins among those in one vector, the byte shuffle
/// that gathers the packets won, in the order that their cards return. The last hand's rows go by
/// the turns that it loses, as `winners` gives them.
const fn picks<const SIZE: usize>(hands: usize) -> [Pick; SIZE] {
    let turns = WIDTH / slot(hands);
    let mut table = [Pick([0; WIDTH]); SIZE];
    let mut row = 0;
    while row < SIZE {
        let (winner, mut wins, mut filled) = (row >> turns, row % (1 << turns), 0);
        if winner == hands - 1 {
            wins ^= (1 << turns) - 1;
        }
        while wins != 0 {
            let turn = wins.trailing_zeros() as usize;
            table[row].0[filled] = (turn * slot(hands) + (winner + filled) % hands) as u8;
            filled += 1;
            if filled % hands == 0 {
                wins &= wins - 1;
            }
        }
        row += 1;
    }
    table
}

static PICKS: [&[Pick]; MAX_PLAYERS + 1] = [
    &[],
    &[],
    &picks::<{ 2 << 8 }>(2),
    &picks::<{ 3 << 4 }>(3),
    &picks::<{ 4 << 4 }>(4),
    &picks::<{ 5 << 2 }>(5),
    &picks::<{ 6 << 2 }>(6),
];

/// The live hands of one game. Hand `i` is `cards[i][front..ends[i]]`.
///
/// The unchecked accesses rely on this: the hands hold at most 255 cards, all distinct as in every
/// `State`, and `front` is at most `WIND_AT + HISTORY`.
#[repr(C, align(64))]
pub(super) struct Tapes {
    cards: [[Card; LENGTH]; MAX_PLAYERS],
    front: u32,
    ends: [u32; MAX_PLAYERS],
}

impl Default for Tapes {
    fn default() -> Self {
        Self { cards: [[0; _]; _], front: 0, ends: [0; _] }
    }
}

impl Tapes {
    #[inline(always)]
    pub(super) fn load(&mut self, hands: usize, game: &Packed) {
        let mut start = 0;
        for hand in 0..hands {
            let size = usize::from(game.seating.sizes[hand]);
            copy_blocks(&mut self.cards[hand], &game.cards[start..], size);
            self.ends[hand] = size as u32;
            start += size;
        }
        assert!(start < 256);
        self.front = 0;
    }

    /// Empties the hands, so that rounds play no turn.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.front, self.ends) = (0, [0; _]);
    }

    /// Lays the hands that are not empty end to end in `game`, which gets their sizes and seats.
    #[inline(always)]
    pub(super) fn pack(&self, at: usize, sizes: &[usize], seats: &[u8; MAX_PLAYERS], game: &mut Packed) {
        let (mut start, mut live, mut packed_sizes) = (0, 0, 0);
        for (hand, &size) in sizes.iter().enumerate() {
            copy_blocks(&mut game.cards[start..], &self.cards[hand][at..], size);
            game.seating.seats[live] = seats[hand];
            packed_sizes |= (size as u64) << (8 * live);
            (start, live) = (start + size, live + usize::from(size > 0));
        }
        (game.seating.sizes, game.seating.live) = (packed_sizes.to_le_bytes(), live as u8);
    }

    #[inline(always)]
    pub(super) fn front(&self) -> usize {
        self.front as usize
    }

    #[inline(always)]
    pub(super) fn end(&self, hand: usize) -> usize {
        self.ends[hand] as usize
    }

    #[inline(always)]
    pub(super) fn sizes<const K: usize>(&self) -> [usize; K] {
        std::array::from_fn(|hand| self.end(hand) - self.front())
    }

    /// Everything on the tape of `hand`, played or not.
    pub(super) fn tape(&self, hand: usize) -> &[Card] {
        &self.cards[hand][..self.end(hand)]
    }

    /// One block of the hands laid end to end, straight from the tapes.
    #[inline(always)]
    pub(super) fn block<S: Simd, const K: usize>(&self, simd: S, block: usize) -> u8x64<S> {
        let places = u8x64::from_fn(simd, |place| place as u8) + (block * BLOCK) as u8;
        let load = |at: usize| u8x64::from_slice(simd, &self.cards.as_flattened()[at + block * BLOCK..][..BLOCK]);
        let (mut cards, mut start) = (load(self.front()), 0);
        for hand in 1..K {
            start += self.end(hand - 1) - self.front();
            cards = places.simd_ge(start as u8).select(load(hand * LENGTH + self.front() - start), cards);
        }
        cards
    }

    /// The size of the smallest hand.
    #[inline(always)]
    pub(super) fn shortest<const K: usize>(&self) -> u32 {
        self.ends[..K].iter().fold(u32::MAX, |least, &end| least.min(end)) - self.front
    }

    /// Winds the tapes back if they are nearly full, keeping the history. Returns by how much.
    pub(super) fn make_room(&mut self, hands: usize) -> usize {
        if self.front() < WIND_AT {
            return 0;
        }
        let dropped = self.front() - HISTORY;
        for (tape, end) in self.cards.iter_mut().zip(&mut self.ends).take(hands) {
            tape.copy_within(dropped..*end as usize, 0);
            *end -= dropped as u32;
        }
        self.front = HISTORY as u32;
        dropped
    }

    /// The [`winners`] of the `WIDTH` turns from `at`.
    #[inline(always)]
    pub(super) fn wins<S: Simd, const K: usize>(&self, simd: S, at: usize) -> [u32; K] {
        let mut cards = [u8x16::splat(simd, 0); K];
        for (vector, tape) in cards.iter_mut().zip(&self.cards) {
            *vector = u8x16::from_slice(simd, &tape[at..at + WIDTH]);
        }
        winners(&cards)
    }

    /// Plays up to `most` turns, and none once a hand is empty.
    ///
    /// # Safety
    ///
    /// The tapes were loaded with `K` hands, `most` is at most `WIDTH`, and `front + most` is at
    /// most `WIND_AT + HISTORY`.
    #[inline(always)]
    pub(super) unsafe fn round<S: Simd, const K: usize>(&mut self, simd: S, most: u32) {
        debug_assert!(most as usize <= WIDTH && self.front() + most as usize <= WIND_AT + HISTORY);
        let turns = self.shortest::<K>().min(most);
        let mut cards = [u8x16::splat(simd, 0); K];
        for (vector, tape) in cards.iter_mut().zip(&self.cards) {
            // SAFETY: `front + WIDTH` is within the tape, by the bound on `front`.
            *vector = u8x16::from_slice(simd, unsafe { tape.get_unchecked(self.front()..self.front() + WIDTH) });
        }
        let (wins, packets) = (winners(&cards), by_turn(&cards));
        let (ends, per_vector) = (self.ends, WIDTH / slot(K));
        // The next round waits for these, so they are stored before the cards.
        self.front += turns;
        let mut turns_left = turns;
        for hand in 0..K {
            let won = if hand < K - 1 { (wins[hand] & ((1 << turns) - 1)).count_ones() } else { turns_left };
            turns_left -= won;
            self.ends[hand] = ends[hand] + K as u32 * won;
        }
        for hand in 0..K {
            // Turns past the last are appended too, which keeps `turns` out of the addresses. They
            // are nonsense, but they lie past the new end.
            let mut end = ends[hand] as usize;
            for (group, &packets) in packets.iter().enumerate().take(round_length(K) / per_vector) {
                let bits = (wins[hand] as usize >> (group * per_vector)) % (1 << per_vector);
                let pick = u8x16::load_array_ref(simd, &PICKS[K][(hand << per_vector) + bits].0);
                // SAFETY: a hand holds at most 255 cards, and one round writes at most `BLOCK` more bytes.
                packets.swizzle_dyn(pick).store_slice(unsafe { self.cards[hand].get_unchecked_mut(end..end + WIDTH) });
                end +=
                    K * if hand < K - 1 { bits.count_ones() as usize } else { per_vector - bits.count_ones() as usize };
            }
        }
    }
}

/// The most turns in a round. With more hands one is mostly short, and a turn costs more.
pub(super) const fn round_length(hands: usize) -> usize {
    match hands {
        ..=2 => WIDTH,
        3..=4 => WIDTH / 2,
        _ => WIDTH / 4,
    }
}

/// For each hand but the last, a bit for each turn that it wins. The last hand gets a bit for each
/// turn that it loses, which needs no comparison, and with two hands no arithmetic of its own.
#[inline(always)]
fn winners<S: Simd, const K: usize>(cards: &[u8x16<S>; K]) -> [u32; K] {
    let mut highest = cards[0];
    for &vector in &cards[1..] {
        highest = highest.max(vector);
    }
    let mut wins = [0; K];
    for hand in 0..K - 1 {
        wins[hand] = cards[hand].simd_eq(highest).to_bitmask() as u32;
        wins[K - 1] |= wins[hand];
    }
    wins
}

/// Transposes one vector for each hand into one slot for each turn.
#[inline(always)]
fn by_turn<S: Simd, const K: usize>(cards: &[u8x16<S>; K]) -> [u8x16<S>; 8] {
    let mut rows = [cards[0]; 8];
    rows[..K].copy_from_slice(cards);
    let half = slot(K) / 2;
    for _ in 0..slot(K).ilog2() {
        let before = rows;
        for pair in 0..half {
            rows[2 * pair] = before[pair].zip_low(before[pair + half]);
            rows[2 * pair + 1] = before[pair].zip_high(before[pair + half]);
        }
    }
    rows
}
