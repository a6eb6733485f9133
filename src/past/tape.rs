//! Undoing turns in place, and dropping every past that has lost the shape of a fair game.
//!
//! Each live hand plays one card a turn, so the hands are the columns of one *tape* with a row for each turn. Undoing a
//! turn writes one new row and shortens the winner's column. No card is erased, so the search can return to a later
//! state at no cost. Here `5 4 1 | 6 2 3 |` goes back to `3 5 4 1 | 6 | 2`:
//!
//! ```text
//! 3   6   2     the new row: the cards played on the turn that is undone
//! 5  (6)        the front cards of the present
//! 4  (2)        the cards in brackets are the packet, now past the end of its hand
//! 1  (3)
//! ```
//!
//! `shape.rs` explains the grid, and full and small packets.

use std::array::from_fn;

use super::shape::Shape;
use super::undo::{Undo, empty_seats, subsets};
use crate::game::{Card, State};

/// The most turns undone in one step when every hand plays. Longer steps stack fewer nodes, but
/// each tries P times as many orders of winners.
const STRIDE: usize = 3;

/// The bits of one seat's card when a row is compared as one word: 8, and room for a borrow.
const LANE: usize = 10;

/// One turn: the card that each seat played, and who won.
#[derive(Clone, Copy)]
struct Row<const P: usize> {
    cards: [Card; P],
    undo: Undo,
}

/// A state of the tree of pasts. Its cards are in its own rows, and behind those on the tape.
#[derive(Clone, Copy)]
pub(super) struct Node<const P: usize> {
    pub hands: [Shape<P>; P],
    /// The turns undone.
    pub depth: usize,
    /// The turns since the opening ended, modulo P.
    pub clock: u8,
    /// The empty seats, as a bit set.
    empty: u8,
    /// The turns between the parent and this node are `rows[..turns]`, latest first.
    turns: u8,
    rows: [Row<P>; STRIDE],
}

impl<const P: usize> Default for Node<P> {
    fn default() -> Self {
        let rows = [Row { cards: [0; P], undo: Undo::default() }; STRIDE];
        Self { hands: [Shape::default(); P], depth: 0, clock: 0, empty: 0, turns: 0, rows }
    }
}

impl<const P: usize> Node<P> {
    pub fn parent_depth(&self) -> usize {
        self.depth - usize::from(self.turns)
    }

    /// The turns between the parent and this node, latest first.
    pub fn undos(&self) -> impl Iterator<Item = Undo> {
        self.rows.into_iter().take(self.turns.into()).map(|row| row.undo)
    }

    /// The start of a child `turns` turns earlier, on which the seats `absent` are empty.
    #[inline(always)]
    fn child(&self, turns: usize, absent: u8) -> Self {
        let clock = ((usize::from(self.clock) + P - turns) % P) as u8;
        Self {
            hands: self.hands,
            depth: self.depth + turns,
            clock,
            empty: absent,
            turns: turns as u8,
            ..Self::default()
        }
    }
}

/// The rows from the present back to the current node, for P dealt seats.
pub(super) struct Tape<const P: usize> {
    /// Row `origin + depth` holds the front cards at that depth, and the row before it the next ones.
    rows: Vec<Row<P>>,
    origin: usize,
    /// The greatest depth at which the opening can end.
    last: u64,
    /// The seats before this were dealt one card more, so their grid is one turn later.
    long_hands: usize,
    players: usize,
    /// The greatest depth of a state that has the shape.
    pub deepest: usize,
}

impl<const P: usize> Tape<P> {
    pub fn new(present: &State, last: u64) -> Self {
        let origin = present.cards() + P;
        let row = |place: usize| Row {
            cards: from_fn(|seat| present.hands()[seat].get(place).copied().unwrap_or(0)),
            undo: Undo::default(),
        };
        let rows = (0..=origin).rev().map(row).collect();
        Self { rows, origin, last, long_hands: present.cards() % P, players: present.players(), deepest: 0 }
    }

    /// The present, if it has the shape when the clock is at `clock`.
    pub fn root(&self, present: &State, clock: u8) -> Option<Node<P>> {
        if present.live().any(|seat| seat >= P) {
            return None;
        }
        let mut root = Node { clock: clock % P as u8, empty: empty_seats(present) % (1 << P), ..Node::default() };
        root.hands = self.scan(&root, from_fn(|seat| present.hands()[seat].len()), root.empty)?;
        (self.has_time(&root) && (root.empty != 0 || self.is_full(&root))).then_some(root)
    }

    /// Moves to `node`, whose parent is on the tape.
    #[inline(always)]
    pub fn write(&mut self, node: &Node<P>) {
        // Steps read a few rows past the front, and discard what they read.
        let room = self.origin + node.depth + STRIDE * P + 1;
        if self.rows.len() < room {
            self.rows.resize(room, node.rows[0]);
        }
        let first = self.origin + node.parent_depth() + 1;
        self.rows[first..first + STRIDE].copy_from_slice(&node.rows);
        self.deepest = self.deepest.max(node.depth);
    }

    /// The turns undone to get to `node`, whose parent is on the tape.
    pub fn path(&self, node: &Node<P>) -> impl Iterator<Item = Undo> {
        self.rows[self.origin + 1..][..node.parent_depth()].iter().map(|row| row.undo).chain(node.undos())
    }

    /// The hands of `node`, which is on the tape.
    pub fn state(&self, node: &Node<P>) -> State {
        let hand = |seat: usize| {
            let size = node.hands.get(seat).map_or(0, |hand| hand.size.into());
            (0..size).map(|place| self.card(node, seat, place)).collect()
        };
        State::from_play((0..self.players).map(hand).collect())
    }

    /// Stacks the children of `node`, last first, going back at most `turns` turns.
    /// Returns whether `node` has no small packets.
    #[inline(always)]
    pub fn expand(&mut self, node: &Node<P>, turns: u64, stack: &mut Vec<Node<P>>) -> bool {
        if P > 2 && node.empty != 0 && turns > 0 {
            // Constant seats let the compiler unroll the usual case: two hands left of three.
            match (P, node.empty) {
                (3, 1) => self.undo_small(node, 1, stack),
                (3, 2) => self.undo_small(node, 2, stack),
                (3, 4) => self.undo_small(node, 4, stack),
                _ => subsets(node.empty)
                    .filter(|&absent| absent != 0 && absent.count_ones() as usize <= P - 2)
                    .for_each(|absent| self.undo_small(node, absent, stack)),
            }
        }
        let is_full = node.empty == 0 || self.is_full(node);
        if is_full {
            // Packets are completed only at clock 0, and at clock 1 if the deal was uneven.
            let to_test = match usize::from(node.clock) {
                1 => 1,
                0 => P - self.long_hands.min(1),
                clock => clock - self.long_hands.min(1),
            };
            match turns.min(((to_test - 1) % STRIDE + 1) as u64) {
                0 => {}
                1 => self.undo_full::<1>(node, stack),
                2 => self.undo_full::<2>(node, stack),
                _ => self.undo_full::<STRIDE>(node, stack),
            }
        }
        is_full
    }

    #[inline(always)]
    fn card(&self, node: &Node<P>, seat: usize, place: usize) -> Card {
        self.rows[self.origin + node.depth - place].cards[seat]
    }

    /// Whether a full packet of `seat` can start `place` cards behind the front.
    #[inline(always)]
    fn on_grid(&self, clock: u8, seat: usize, place: usize) -> bool {
        (usize::from(clock) + place) % P == usize::from(seat < self.long_hands)
    }

    #[inline(always)]
    fn undo(&self, winner: usize, absent: u8) -> Undo {
        Undo::new(winner, absent | ((1 << self.players) - (1 << P)))
    }

    /// The shapes of the first `sizes` cards of each hand, when only the seats `absent` are out.
    fn scan(&self, node: &Node<P>, sizes: [usize; P], absent: u8) -> Option<[Shape<P>; P]> {
        let mut shapes = [Shape::default(); P];
        for (seat, shape) in shapes.iter_mut().enumerate() {
            *shape = Shape::empty(self.on_grid(node.clock, seat, sizes[seat]));
            for place in (0..sizes[seat]).rev() {
                let card = |behind: usize| self.card(node, seat, place + behind);
                shape.push(card(0), card, self.on_grid(node.clock, seat, place), P - absent.count_ones() as usize);
                if !shape.is_possible() {
                    return None;
                }
            }
        }
        Some(shapes)
    }

    /// Whether every hand, an empty one too, can be a packet's tail and then full packets only.
    #[inline(always)]
    fn is_full(&self, node: &Node<P>) -> bool {
        node.hands.iter().fold(0, |small, hand| small | hand.small_cards()) == 0
            && (0..P).all(|seat| self.on_grid(node.clock, seat, node.hands[seat].size.into()))
    }

    /// Whether there have been enough turns since the opening to win the small packets. Each took a turn, and has at
    /// most P − 1 cards.
    #[inline(always)]
    fn has_time(&self, node: &Node<P>) -> bool {
        let small_cards: u64 = node.hands.iter().map(|hand| u64::from(hand.small_cards())).sum();
        small_cards.div_ceil(P as u64 - 1) + node.depth as u64 <= self.last
    }

    /// Undoes `TURNS` turns that everyone played, in every order of winners. Only the earliest of
    /// them may complete a packet. From here back, only the sizes of the shapes are kept.
    #[inline(always)]
    fn undo_full<const TURNS: usize>(&mut self, node: &Node<P>, stack: &mut Vec<Node<P>>) {
        let packets = node.hands.map(|hand| usize::from(hand.size) / P);
        self.deepest = self.deepest.max(node.depth + packets.iter().sum::<usize>().min(TURNS - 1));
        // The last packets of each hand as rows, with each card in the lane of the seat that played it.
        let rows: [[u64; TURNS]; P] = from_fn(|winner| {
            let back = self.origin + node.depth + 1 - usize::from(node.hands[winner].size);
            let cards = &self.rows[back..back + TURNS * P];
            from_fn(|packet| {
                lanes::<P>(|seat| cards[packet * P + P - 1 - (seat + P - winner) % P].cards[winner].into())
            })
        });
        let child = node.child(TURNS, 0);
        let tested = lanes::<P>(|seat| u64::from(self.on_grid(child.clock, seat, 0)) << 8);
        let tails = lanes::<P>(|seat| {
            (0..P - TURNS.min(P)).fold(0, |high, place| high.max(self.card(node, seat, place).into()))
        });
        for order in (0..P.pow(TURNS as u32 - 1)).rev() {
            let mut winners: [usize; TURNS] = from_fn(|turn| order * P / P.pow((TURNS - 1 - turn) as u32) % P);
            let (mut taken, mut played) = ([0; P], [tails; TURNS]);
            for turn in 0..TURNS - 1 {
                played[turn] = rows[winners[turn]][taken[winners[turn]]];
                taken[winners[turn]] += 1;
            }
            for last in (0..P).rev() {
                // Each lane holds 256 + head − card, whose bit 8 is set exactly when the head is the higher card.
                let heads = rows[last][taken[last]];
                if played.iter().fold(tested, |beats, &row| beats & ((heads | lanes::<P>(|_| 1 << 8)) - row)) == tested
                {
                    winners[TURNS - 1] = last;
                    self.stack_full(child, &rows, winners, packets, stack);
                }
            }
        }
    }

    /// Stacks `child` with the turns of `winners`, unless one of them has too few `packets`.
    #[inline(never)]
    fn stack_full<const TURNS: usize>(
        &self,
        mut child: Node<P>,
        rows: &[[u64; TURNS]; P],
        winners: [usize; TURNS],
        packets: [usize; P],
        stack: &mut Vec<Node<P>>,
    ) {
        let mut taken = [0; P];
        for (row, winner) in child.rows.iter_mut().zip(winners) {
            let cards = rows[winner][taken[winner]];
            *row = Row { cards: from_fn(|seat| (cards >> (LANE * seat)) as Card), undo: self.undo(winner, 0) };
            taken[winner] += 1;
        }
        if (0..P).all(|seat| taken[seat] <= packets[seat]) {
            for (hand, taken) in child.hands.iter_mut().zip(taken) {
                hand.size = hand.size - (P * taken) as u8 + TURNS as u8;
            }
            stack.push(child);
        }
    }

    /// Undoes one turn that the seats `absent` sat out, for each winner.
    #[inline(always)]
    fn undo_small(&self, node: &Node<P>, absent: u8, stack: &mut Vec<Node<P>>) {
        let plays = |seat: &usize| absent >> seat & 1 == 0;
        let size = P - absent.count_ones() as usize;
        for winner in (0..P).rev().filter(plays) {
            let Some(head) = usize::from(node.hands[winner].size).checked_sub(size) else { continue };
            let mut child = node.child(1, absent);
            let mut cards = [0; P];
            for (seat, place) in (0..P).map(|offset| (winner + offset) % P).filter(plays).zip(head..) {
                cards[seat] = self.card(node, winner, place);
            }
            if cards.iter().any(|&card| card > cards[winner]) {
                continue;
            }
            child.rows[0] = Row { cards, undo: self.undo(winner, absent) };
            child.hands[winner].pop(size as u8);
            if absent != node.empty {
                // An empty hand gets a card back. It played in all earlier turns, so the least size of a packet grows.
                let Some(hands) = self.scan(node, child.hands.map(|hand| hand.size.into()), absent) else { continue };
                child.hands = hands;
            }
            let mut possible = true;
            for seat in (0..P).filter(plays) {
                let behind = |place: usize| self.card(node, seat, place - 1);
                child.hands[seat].push(cards[seat], behind, self.on_grid(child.clock, seat, 0), size);
                possible &= child.hands[seat].is_possible();
            }
            if possible && self.has_time(&child) {
                stack.push(child);
            }
        }
    }
}

/// One word with `value(seat)` in each seat's lane.
#[inline(always)]
fn lanes<const P: usize>(value: impl Fn(usize) -> u64) -> u64 {
    (0..P).fold(0, |word, seat| word | value(seat) << (LANE * seat))
}
