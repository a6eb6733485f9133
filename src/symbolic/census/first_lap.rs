//! Two hands with wars: every start, played from the end of its first lap.
//!
//! The *first lap* is the turns that use only the cards that the hands start with. Those turns do not affect each
//! other, so they may come in any order. If player 1 wins k of t turns, the C(t, k) starts that differ only in how
//! the two players' wins are interleaved all come to one position. So only the start in which player 1's wins come
//! first is played, with that weight. For example, `3 1 | 1 2` and `1 3 | 2 1` both come to `3 1 | 2 1`.
//!
//! The tree chooses the cards a layer at a time: the winner's card, then the loser's. Each leaf is then played for
//! every k. A war that the lap leaves unfinished has no winner yet, and its layers are player 1's card, then player 2's.

use std::cell::RefCell;
use std::cmp::Ordering;

use num_integer::binomial;

use super::batch::{Batch, Tagged};
use super::brute::Unplaced;
use super::ledger::Ledger;
use super::packed::{Duel, Packing};
use super::tally::End;
use super::tree::Tree;
use crate::game::State;
use crate::symbolic::{House, Set};

/// The games in a batch. More makes fewer visits with few games left, until the batch outgrows the fastest cache.
const BATCH_GAMES: usize = 512;
/// The values that k can take, rounded up to a power of two: a lap has at most 12 turns.
const SPLITS: usize = 16;

/// The cards chosen so far.
#[derive(Clone, Copy, Default)]
pub struct Layers {
    unplaced: u32,
    placed: u8,
    /// The layer that is turned up next.
    face_up: u8,
    /// The layers of the whole turns so far.
    laid: u8,
    /// The layers at which those turns start, and `laid`.
    bounds: u32,
    /// The winners' cards and the losers', layer by layer.
    lines: [u64; 2],
    /// The pots of those turns, as each seat would pick them up.
    pots: [u64; 2],
}

/// Which game of a batch one is.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Tag {
    /// Its place among the leaves that wait.
    leaf: u16,
    /// The turns of the first lap that player 1 won.
    wins: u8,
    is_own_mirror: bool,
}

/// Every start with two given sizes.
pub struct FirstLap<'a> {
    house: House,
    packing: &'a Packing,
    unplaced: Unplaced,
    sizes: [u32; 2],
    /// The layers in the lap: the size of the smaller hand.
    lap: u8,
    down: u8,
    /// Whether exchanging the hands gives another start with the same future.
    is_mirrored: bool,
    /// By t and k, the starts that one game stands for, or 0 if it is left to its mirror image.
    weights: [[u64; SPLITS]; SPLITS],
    waiting: RefCell<(Vec<Layers>, Batch<Tag>)>,
}

impl<'a> FirstLap<'a> {
    pub fn new(house: House, packing: &'a Packing, sizes: [usize; 2]) -> Self {
        let (cards, is_mirrored) = (sizes[0] + sizes[1], house.has_like_seats() && sizes[0] == sizes[1]);
        let weight = |turns: usize, wins: usize| {
            let images = if is_mirrored { 2 * u64::from(2 * wins <= turns) } else { 1 };
            images * binomial(turns as u64, wins as u64)
        };
        Self {
            house,
            packing,
            unplaced: Unplaced::new(house, cards),
            sizes: sizes.map(|size| size as u32),
            lap: sizes[0].min(sizes[1]) as u8,
            down: house.cards_down().unwrap_or(0).min(cards) as u8,
            is_mirrored,
            weights: std::array::from_fn(|turns| std::array::from_fn(|wins| weight(turns, wins))),
            waiting: RefCell::default(),
        }
    }

    /// The start in which player 1 wins the first `wins` turns of `leaf`, and player 2 the rest.
    fn start(&self, leaf: &Layers, wins: usize) -> State {
        let swapped = leaf.bounds.elements().nth(wins).unwrap_or(0) as u8..leaf.laid;
        let rank = |seat, layer| self.packing.card(leaf.lines[seat ^ usize::from(swapped.contains(&layer))], layer) - 1;
        let hand = |seat: usize| Vec::from_iter((0..self.sizes[seat] as u8).map(|layer| rank(seat, layer)));
        self.house.state(&[hand(0), hand(1)])
    }
}

impl Tree for FirstLap<'_> {
    type Node = Layers;

    fn root(&self) -> Layers {
        Layers { unplaced: self.unplaced.all(), bounds: 1, ..Layers::default() }
    }

    #[inline(always)]
    fn branches(&self, node: &Layers) -> u32 {
        let (choices, layer) = (self.unplaced.choices(node.unplaced), node.placed / 2);
        if layer != node.face_up || layer >= self.lap {
            choices
        } else if node.placed.is_multiple_of(2) {
            // The winner's card needs another that is no higher.
            self.unplaced.with_one_no_higher(node.unplaced) & choices
        } else {
            choices & self.unplaced.of_lowest_ranks(self.packing.card(node.lines[0], layer))
        }
    }

    #[inline(always)]
    fn descend(&self, node: &Layers, card: usize, child: &mut Layers) {
        let (bits, code) = (self.packing.bits, self.unplaced.rank(card) + 1);
        let (line, layer) = match node.placed.checked_sub(2 * self.lap) {
            None => (usize::from(node.placed % 2), node.placed / 2),
            Some(spare) => (usize::from(self.sizes[1] > self.sizes[0]), self.lap + spare),
        };
        let card_bits = u64::from(code) << (bits * u32::from(layer));
        let lines = [0, 1].map(|own| node.lines[own] | (card_bits * u64::from(own == line)));
        let mut next = Layers { unplaced: node.unplaced & !u32::of(card), placed: node.placed + 1, lines, ..*node };
        if line == 1 && layer == node.face_up && layer < self.lap {
            if self.packing.card(lines[0], layer) == code {
                next.face_up += self.down + 1;
            } else {
                let (laid, height) = (bits * u32::from(node.laid), layer + 1 - node.laid);
                let [high, low] = lines.map(|line| line >> laid);
                next.pots[0] |= self.packing.pot(0, height, [high, low]) << (2 * laid);
                next.pots[1] |= self.packing.pot(1, height, [low, high]) << (2 * laid);
                (next.face_up, next.laid, next.bounds) = (layer + 1, layer + 1, node.bounds | 2 << layer);
            }
        }
        *child = next;
    }

    fn stratum(&self, node: &Layers) -> usize {
        node.placed.into()
    }

    #[inline(always)]
    fn visit(&self, leaf: &mut Layers, _: &[u8], ledger: &mut Ledger) {
        if leaf.unplaced != 0 {
            return;
        }
        let (bits, turns) = (self.packing.bits, leaf.bounds.len() - 1);
        let kept = leaf.lines.map(|line| line >> (bits * u32::from(leaf.laid)));
        let kept_bits = self.sizes.map(|size| bits * (size - u32::from(leaf.laid)));
        let mut waiting = self.waiting.borrow_mut();
        let (leaves, batch) = &mut *waiting;
        for (wins, bound) in leaf.bounds.elements().enumerate().take_while(|&(wins, _)| self.weights[turns][wins] > 0) {
            let share = 2 * bits * bound as u32;
            let won = [leaf.pots[0] & !u64::MAX.unbounded_shl(share), leaf.pots[1].unbounded_shr(share)];
            let hands = [0, 1].map(|seat| kept[seat] | won[seat].unbounded_shl(kept_bits[seat]));
            let duel = Duel { hands, first_bits: kept_bits[0] + share, turns: turns as u32 };
            // If both players win equally often, the mirror image has the same k, and only the greater is played.
            let side = if self.is_mirrored && 2 * wins == turns { hands[0].cmp(&hands[1]) } else { Ordering::Greater };
            let tag = Tag { leaf: leaves.len() as u16, wins: wins as u8, is_own_mirror: side.is_eq() };
            batch.games.push(Tagged { duel, tag });
            batch.games.truncate(batch.games.len() - usize::from(side.is_lt()));
        }
        leaves.push(*leaf);
        if batch.games.len().max(leaves.len()) >= BATCH_GAMES {
            drop(waiting);
            self.flush(ledger);
        }
    }

    #[inline(always)]
    fn flush(&self, ledger: &mut Ledger) {
        let (leaves, batch) = &mut *self.waiting.borrow_mut();
        batch.play(
            self.packing,
            #[inline(always)]
            |Tag { leaf, wins, is_own_mirror }, end: End| {
                let (leaf, wins) = (&leaves[usize::from(leaf)], usize::from(wins));
                ledger.count(end, (self.weights[leaf.bounds.len() - 1][wins] >> u8::from(is_own_mirror)).into());
                ledger.note(end, || self.start(leaf, wins));
            },
        );
        leaves.clear();
    }
}
