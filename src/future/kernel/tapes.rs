//! Many turns at once.
//!
//! Every live hand plays one card a turn, so a hand is a tape indexed by turn, and a win appends to
//! one tape. While the smallest hand holds m cards, the next m turns do not depend on each other,
//! and are played together as a *round*. Played cards stay on the tapes as recent history.
//!
//! For example, the hands 5 3 and 2 4 1 play two turns at once. One comparison shows that the first hand
//! wins the first turn and the second hand the next, and one byte shuffle for each gathers what it has won:
//!
//! ```text
//!            played | still in hand
//!     tape 0    5 3 | 5 2
//!     tape 1    2 4 | 1 4 3
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use super::packed::{BLOCK, Packed, copy_blocks};
use super::picks::{Picks, slot};
use crate::game::{Card, MAX_PLAYERS};

/// The turns in one vector, and so the most in a round.
pub(super) const WIDTH: usize = 16;
/// The most turns that may be played, or looked back on, between two calls of `make_room`.
pub(super) const HISTORY: usize = 512;
/// Longer tapes are wound back less often, and take more of the first-level cache.
pub(super) const WIND_AT: usize = 1536;
const LENGTH: usize = WIND_AT + HISTORY + 256 + BLOCK;

/// The live hands of one game. Hand `i` is `cards[i][front..ends[i]]`.
///
/// The unchecked accesses rely on two things. The hands hold at most 255 cards: `load` checks that, and no
/// turn changes it, whatever the bytes are, because every turn has exactly one winner. And `front` is at
/// most `WIND_AT + HISTORY`, which each caller of an `unsafe` method promises.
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

    /// The cards that each hand lays in the `WIDTH` places from `at`.
    #[inline(always)]
    pub(super) fn cards_at<S: Simd, const K: usize>(&self, simd: S, at: usize) -> [u8x16<S>; K] {
        let mut cards = [u8x16::splat(simd, 0); K];
        for (vector, tape) in cards.iter_mut().zip(&self.cards) {
            *vector = u8x16::from_slice(simd, &tape[at..at + WIDTH]);
        }
        cards
    }

    /// The same from the front, with no bounds check.
    ///
    /// # Safety
    ///
    /// `front` is at most `WIND_AT + HISTORY`.
    #[inline(always)]
    pub(super) unsafe fn fronts<S: Simd, const K: usize>(&self, simd: S) -> [u8x16<S>; K] {
        let mut cards = [u8x16::splat(simd, 0); K];
        for (vector, tape) in cards.iter_mut().zip(&self.cards) {
            // SAFETY: a tape is more than `WIDTH` longer than that bound.
            *vector = u8x16::from_slice(simd, unsafe { tape.get_unchecked(self.front()..self.front() + WIDTH) });
        }
        cards
    }

    /// Ends a war between two hands that have each laid `height` cards: `winner` gets the first `2 * height`
    /// bytes of `pot`. Returns where they are.
    #[inline(always)]
    pub(super) fn take_pot<S: Simd>(&mut self, winner: usize, height: u32, pot: u8x32<S>) -> &mut [Card] {
        assert!(height <= self.shortest::<2>());
        let end = self.end(winner % 2);
        (self.front, self.ends[winner % 2]) = (self.front + height, end as u32 + 2 * height);
        let room = &mut self.cards[winner % 2][end..end + 2 * WIDTH];
        pot.store_slice(room);
        room
    }

    /// Puts these two hands in place of the present ones, `skipped` places further on.
    pub(super) fn replace(&mut self, skipped: usize, hands: [impl ExactSizeIterator<Item = Card>; 2]) {
        assert!(hands[0].len() + hands[1].len() < 256);
        let front = self.front() + skipped;
        for ((tape, end), cards) in self.cards.iter_mut().zip(&mut self.ends).zip(hands) {
            // A hand that ran short laid nothing in these places. Clearing them makes the history depend on the game alone.
            tape[front.min(*end as usize)..front].fill(0);
            *end = (front + cards.len()) as u32;
            tape[front..*end as usize].iter_mut().zip(cards).for_each(|(place, card)| *place = card);
        }
        self.front = front as u32;
    }

    /// The cards of `hand` from place `start` to its end.
    pub(super) fn cards_from(&mut self, hand: usize, start: usize) -> &mut [Card] {
        &mut self.cards[hand][start..self.ends[hand] as usize]
    }

    /// Plays up to `most` turns, and none once a hand is empty. Of equal cards, the first hand's wins.
    ///
    /// # Safety
    ///
    /// The tapes are clear or were loaded with `K` hands, `most` is at most `round_length(K)`, and
    /// `front + most` is at most `WIND_AT + HISTORY`.
    #[inline(always)]
    pub(super) unsafe fn round<S: Simd, const K: usize>(&mut self, simd: S, most: u32, picks: &Picks) {
        // SAFETY: the caller promises the same, and no hand is shorter than the turns played.
        unsafe {
            let cards = self.fronts::<S, K>(simd);
            self.append(self.shortest::<K>().min(most), winners(&cards), &cards, picks);
        }
    }

    /// Moves on by `turns` turns, in which `cards` were laid and `wins` came from [`winners`].
    ///
    /// # Safety
    ///
    /// As for `round`, with `turns` for `most`. No hand holds fewer than `turns` cards.
    #[inline(always)]
    pub(super) unsafe fn append<S: Simd, const K: usize>(
        &mut self,
        turns: u32,
        wins: [u32; K],
        cards: &[u8x16<S>; K],
        picks: &Picks,
    ) {
        debug_assert!(turns as usize <= round_length(K) && self.front() + turns as usize <= WIND_AT + HISTORY);
        let (simd, packets) = (cards[0].token(), by_turn(cards));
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
                let pick = u8x16::load_array_ref(simd, picks.row((hand << per_vector) + bits));
                // SAFETY: a hand holds at most 255 cards, and one round writes at most `BLOCK` more bytes.
                packets.swizzle_dyn(pick).store_slice(unsafe { self.cards[hand].get_unchecked_mut(end..end + WIDTH) });
                end +=
                    K * if hand < K - 1 { bits.count_ones() as usize } else { per_vector - bits.count_ones() as usize };
            }
        }
    }
}

/// The most turns in a round. With more hands one is mostly short, and a turn costs more.
#[inline]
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
pub(super) fn winners<S: Simd, const K: usize>(cards: &[u8x16<S>; K]) -> [u32; K] {
    let mut highest = cards[0];
    for &vector in &cards[1..] {
        highest = highest.max(vector);
    }
    let mut wins = [0; K];
    for hand in 0..K - 1 {
        // Leaving out the turns already won keeps the number of cards right even if two are equal.
        wins[hand] = cards[hand].simd_eq(highest).to_bitmask() as u32 & !wins[K - 1];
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

#[cfg(test)]
mod tests {
    use super::super::packed::Seating;
    use super::*;
    use crate::game::Pickup;

    /// A damaged file once brought equal cards here, and the ends of the tapes ran out of bounds.
    #[test]
    fn equal_cards_keep_the_count() {
        fn play<const K: usize>() {
            let (mut tapes, picks) = (Tapes::default(), Picks::new(Pickup::Winner, K));
            let seating = Seating::new([40; K]);
            tapes.load(
                K,
                &Packed { cards: std::array::from_fn(|place| (place % 7 / 5) as u8), seating, ..Packed::default() },
            );
            for _ in 0..HISTORY / WIDTH {
                // SAFETY: K hands were loaded, and these rounds play at most `HISTORY` turns.
                unsafe { tapes.round::<_, K>(fearless_simd::Fallback::new(), round_length(K) as u32, &picks) };
                assert_eq!(tapes.sizes::<K>().iter().sum::<usize>(), 40 * K);
            }
        }
        [play::<2>, play::<3>, play::<4>, play::<5>, play::<6>].iter().for_each(|play| play());
    }
}
