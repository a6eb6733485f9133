//! The shape of one hand after the opening, kept up to date as turns are undone.
//!
//! With P players, such a hand is a packet's tail, then *full* packets of P cards, then *small* packets whose sizes
//! never grow. The turn fixes the places, P apart, at which full packets can start: the *grid*. The *seam* is the place
//! on the grid where they end. With three players:
//!
//! ```text
//! 2   9 4 1   7 3 5   8 6
//!   ^       ^       ^       the grid; the last mark is the seam
//! ```
//!
//! A hand may allow several seams. Undoing a turn adds one card at the front, so only a packet that starts with that
//! card needs a test.

use crate::game::{Card, MAX_PLAYERS};

/// `nearest` when no seam is possible.
const NO_SEAM: u16 = u16::MAX;

/// What is known about the ways to cut a hand into packets. Places count from the front card.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Shape<const P: usize> {
    /// The number of cards.
    pub size: u8,
    /// No seam is further back than this.
    farthest: u8,
    /// The seam nearest to the front.
    nearest: u16,
    /// Bit j of entry k − 2: from place j to the back there can be small packets of at most k cards.
    small_from: [u8; MAX_PLAYERS - 2],
}

impl<const P: usize> Shape<P> {
    /// An empty hand, whose back may be on the grid.
    pub fn empty(on_grid: bool) -> Self {
        Self { size: 0, farthest: 0, nearest: if on_grid { 0 } else { NO_SEAM }, small_from: [1; MAX_PLAYERS - 2] }
    }

    /// Adds `card` at the front. `behind(j)` is the card j places after it, and `live` hands play.
    #[inline(always)]
    pub fn push(&mut self, card: Card, behind: impl Fn(usize) -> Card, on_grid: bool, live: usize) {
        let mut heads = card > behind(1);
        let mut starts_small = false;
        for size in 2..P {
            let from = &mut self.small_from[size - 2];
            starts_small |= heads & (P == 3 || size >= live) & (*from >> (size - 1) & 1 == 1);
            *from = *from << 1 | u8::from(starts_small);
            heads &= card > behind(size);
        }
        let keeps_seams = (self.nearest != NO_SEAM) & (heads | !on_grid);
        self.size += 1;
        self.farthest = if keeps_seams { self.farthest + 1 } else { 0 };
        self.nearest = if keeps_seams { self.nearest.wrapping_add(1) } else { NO_SEAM };
        self.nearest = if starts_small & on_grid { 0 } else { self.nearest };
    }

    /// Takes `cards` off the back.
    #[inline(always)]
    pub fn pop(&mut self, cards: u8) {
        self.size = self.size.wrapping_sub(cards);
        let keeps_seams = self.nearest <= u16::from(self.size);
        self.farthest = if keeps_seams { self.farthest.min(self.size) } else { 0 };
        self.nearest = if keeps_seams { self.nearest } else { NO_SEAM };
    }

    /// Whether the hand can have the shape: it has a seam, or its seam may lie before the front.
    #[inline(always)]
    pub fn is_possible(self) -> bool {
        (self.nearest != NO_SEAM) | (P > 2 && self.small_from[P.saturating_sub(3)] & ((1 << (P - 1)) - 1) != 0)
    }

    /// The fewest cards that can be in small packets.
    #[inline(always)]
    pub fn small_cards(self) -> u8 {
        self.size - self.farthest
    }
}
