//! Two hands of ranks in two machine words, played several cards at a time.
//!
//! A card is its rank plus 1, so that 0 means no card, and the front card is in the lowest bits. With five ranks a
//! card takes 3 bits, and 20 cards fit in a word. The *window* is the first three cards of both hands. It decides the
//! next few turns, so a table says for each window what those turns put under each hand. One look in the table then
//! plays about three turns, with no branch.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use crate::game::{Luck, Pickup, Short};
use crate::symbolic::House;

/// The most bits of one hand in a window. More plays more turns at a look, from a table that outgrows the cache.
const WINDOW_BITS: u32 = 9;

/// Both hands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Duel {
    pub hands: [u64; 2],
    /// The bits that the first hand takes up.
    pub first_bits: u32,
    pub turns: u32,
}

/// What the whole turns within one window do.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(8))]
struct Entry {
    /// The cards that go under the first hand, and then those that go under the second.
    won: u32,
    /// The bits of the first hand's share.
    first_bits: u8,
    /// The bits that each hand lays.
    laid_bits: u8,
    turns: u8,
}

/// How one turn is decided.
struct Contest {
    /// `None` for a draw.
    winner: Option<usize>,
    /// The size of each stack.
    heights: [u8; 2],
    /// Whether a hand had to lay more cards than it had.
    ran_out: bool,
}

/// The rule for two packed hands of one deck.
pub struct Packing {
    pickup: Pickup,
    short: Short,
    down: u8,
    /// The bits of one card.
    pub bits: u32,
    deck_bits: u32,
    /// The bits of one hand in a window.
    window: u32,
    /// For each seat and each front of a hand, what it adds to a window's place in the table. Many bit patterns are no
    /// cards, and leaving them out keeps the table in the cache.
    places: [[u16; 1 << WINDOW_BITS]; 2],
    table: Box<[Entry; 1 << u16::BITS]>,
    /// By the leading zeros of a hand, its cards.
    sizes: [u8; 65],
}

impl Packing {
    /// The bits of one card, if a whole deck of `cards` then fits in a word.
    pub fn card_bits(house: House, cards: usize) -> Option<u32> {
        Some((cards / house.suits()).ilog2() + 1).filter(|&bits| bits as usize * cards <= 64)
    }

    /// `None` if the deck does not fit in a word, or its cards cannot tie.
    pub fn new(house: House, cards: usize) -> Option<Self> {
        let (bits, rule) = (Self::card_bits(house, cards)?, house.rule());
        // A hand may have at most 256 fronts, so that a place in the table fits in 16 bits.
        let has_room = |width: &u32| (0..=*width).map(|held| (cards / house.suits()).pow(held)).sum::<usize>() <= 256;
        let window = (1..=WINDOW_BITS / bits).rfind(has_room)? * bits;
        let mut packing = Self {
            pickup: rule.pickup,
            short: rule.short,
            down: house.cards_down()?.min(cards) as u8,
            bits,
            deck_bits: bits * cards as u32,
            window,
            places: [[0; _]; 2],
            table: vec![Entry::default(); 1 << u16::BITS].try_into().ok()?,
            sizes: std::array::from_fn(|zeros| (u64::BITS - zeros as u32).div_ceil(bits) as u8),
        };
        let is_card = |card| (1..=cards / house.suits()).contains(&usize::from(card));
        let is_hand = |&hand: &u64| (0..packing.size(hand)).all(|place| is_card(packing.card(hand, place)));
        let fronts: Vec<u64> = (0..1 << window).filter(is_hand).collect();
        for (place, &front) in fronts.iter().enumerate() {
            packing.places[0][front as usize] = place as u16;
            packing.places[1][front as usize] = (place * fronts.len()) as u16;
        }
        for hands in fronts.iter().flat_map(|&first| fronts.iter().map(move |&second| [first, second])) {
            packing.table[packing.index(hands)] = packing.play_window(hands);
        }
        Some(packing)
    }

    #[inline(always)]
    fn index(&self, hands: [u64; 2]) -> usize {
        let front = |hand: u64| (hand & ((1 << self.window) - 1)) as usize % (1 << WINDOW_BITS);
        self.places[0][front(hands[0])].wrapping_add(self.places[1][front(hands[1])]).into()
    }

    #[inline(always)]
    pub fn card(&self, hand: u64, place: u8) -> u8 {
        (hand >> (self.bits * u32::from(place)) & ((1 << self.bits) - 1)) as u8
    }

    fn size(&self, hand: u64) -> u8 {
        self.sizes[hand.leading_zeros() as usize]
    }

    fn play_window(&self, mut hands: [u64; 2]) -> Entry {
        let (mut won, mut won_bits, mut entry) = ([0; 2], [0; 2], Entry::default());
        while let Contest { winner: Some(winner), heights, ran_out: false } = self.contest(hands) {
            let laid_bits = self.bits as u8 * heights[0];
            won[winner] |= self.gather(winner, heights, hands) << won_bits[winner];
            won_bits[winner] += 2 * laid_bits;
            hands = hands.map(|hand| hand >> laid_bits);
            (entry.laid_bits, entry.turns) = (entry.laid_bits + laid_bits, entry.turns + 1);
        }
        Entry { won: (won[0] | won[1] << won_bits[0]) as u32, first_bits: won_bits[0], ..entry }
    }

    /// Plays the whole turns in the window. There are none if a hand is empty, or a war goes past the window.
    #[inline(always)]
    pub fn look_up(&self, duel: Duel) -> Duel {
        let entry = self.table[self.index(duel.hands)];
        let (won, share, laid) = (u64::from(entry.won), u32::from(entry.first_bits), u32::from(entry.laid_bits));
        let kept = [duel.first_bits - laid, self.deck_bits - duel.first_bits - laid];
        Duel {
            hands: [
                duel.hands[0] >> laid | (won & ((1 << share) - 1)).wrapping_shl(kept[0]),
                duel.hands[1] >> laid | (won >> share).wrapping_shl(kept[1]),
            ],
            first_bits: kept[0] + share,
            turns: duel.turns + u32::from(entry.turns),
        }
    }

    /// Plays one turn of two live hands, however long its war. `None` for a draw.
    pub fn step(&self, duel: Duel) -> Option<Duel> {
        let Contest { winner, heights, ran_out } = self.contest(duel.hands);
        let (winner, mut hands) = (winner?, [0; 2]);
        let mut bits = [duel.first_bits, self.deck_bits - duel.first_bits];
        if ran_out && heights == [0; 2] {
            // The game is over, and the order of the cards no longer matters.
            (hands[winner], bits) = (1, [self.deck_bits * u32::from(winner == 0), 0]);
        } else {
            let laid = heights.map(|height| self.bits * u32::from(height));
            hands = [0, 1].map(|seat| duel.hands[seat] >> laid[seat]);
            bits = [bits[0] - laid[0], bits[1] - laid[1]];
            hands[winner] |= self.gather(winner, heights, duel.hands) << bits[winner];
            bits[winner] += laid[0] + laid[1];
        }
        Some(Duel { hands, first_bits: bits[0], turns: duel.turns + 1 })
    }

    /// A player who drops out has lost the game. No cards move then, and the stacks are given as empty.
    fn contest(&self, hands: [u64; 2]) -> Contest {
        let sizes = hands.map(|hand| self.size(hand));
        let (mut heights, mut due, mut ran_out) = ([0; 2], 1, false);
        let greater = |order| [Ordering::Greater, Ordering::Less].iter().position(|&wins| wins == order);
        loop {
            let left = [sizes[0] - heights[0], sizes[1] - heights[1]];
            let fewest = left[0].min(left[1]);
            ran_out |= fewest < due;
            if fewest < if self.short == Short::Last { 1 } else { due } {
                let winner = greater(left[0].cmp(&left[1])).filter(|_| self.short != Short::Draw);
                return Contest { winner, heights: [0; 2], ran_out };
            }
            heights = [0, 1].map(|seat| heights[seat] + left[seat].min(due));
            let shown = [0, 1].map(|seat| self.card(hands[seat], heights[seat] - 1));
            if let winner @ Some(_) = greater(shown[0].cmp(&shown[1])) {
                return Contest { winner, heights, ran_out };
            }
            due = self.down + 1;
        }
    }

    /// The pot of the turn in which `winner` beats the other seat, and `stacks` are all that they lay.
    #[inline(always)]
    pub fn pot(&self, winner: usize, height: u8, stacks: [u64; 2]) -> u64 {
        if u32::from(height) * self.bits <= self.window {
            self.table[self.index(stacks)].won.into()
        } else {
            self.gather(winner, [height; 2], stacks)
        }
    }

    fn gather(&self, winner: usize, heights: [u8; 2], hands: [u64; 2]) -> u64 {
        let mut pot = ArrayVec::<u8, 64>::new();
        self.pickup.gather(winner, &heights, |seat, layer| pot.push(self.card(hands[seat], layer as u8)));
        self.pickup.arrange(&mut pot, |card| card, Luck::default());
        pot.iter().rfold(0, |packed, &card| packed << self.bits | u64::from(card))
    }
}
