//! Symbolic play from one start, for both searches.
//!
//! Each turn branches on the seats that the outline and the order both allow to win. A word search
//! also ties each card that lands past the end of the block to the card whose place it repeats, so
//! a branch that gets through the block is a loop. The complete search plays on until a branch
//! dies, or its winners repeat a word that the order forces for ever.

use fearless_simd::dispatch;

use super::Family;
use super::outline::Outlines;
use super::part::{Block, LoopsPart};
use crate::future::Backend;
use crate::game::MAX_PLAYERS;
use crate::job::Meter;
use crate::symbolic::order::{Raise, TiedOrder};
use crate::symbolic::{Order, Set, Wide, Word};

/// The turn at which the complete search first looks for a repeating word, and then at each
/// doubling. Sooner ends loops sooner, and spends more on branches that would die anyway.
const FIRST_LOOK: usize = 256;

/// A walk with this many open forks hands them back. More saves replaying, and keeps more orders.
const MAX_FORKS: usize = 256;

// What the slower steps cost in nodes, so that a budget is about the same time for any question.
const START_COST: u64 = 64;
const FAMILY_COST_PER_CARD: u64 = 64;
/// For each winner in a part that is handed back. It also bounds their memory by the budget.
const LETTER_COST: u64 = 8;

/// The element of every named keeper. Keepers never meet, so they can share one.
const KEEPER: usize = 0;

/// The card of each seat on one turn.
type Column = [u8; 8];

/// What a walk found, and what it left.
#[derive(Default)]
pub(super) struct Walked {
    pub families: Vec<Family>,
    /// The first winners of the branches that were not walked.
    pub rest: Vec<Word>,
}

/// Walks the branches of `part`, which names a whole start, until `meter` runs out.
pub(super) fn walk(part: &LoopsPart, outlines: &mut Outlines, meter: &mut Meter) -> Walked {
    outlines.begin(part);
    meter.spend(START_COST);
    if outlines.open(0, meter).winners == 0 {
        return Walked::default();
    }
    let elements = 1 + part.cards - part.keepers.iter().map(Vec::len).sum::<usize>();
    let walk = match (part.sizes.len(), elements) {
        (2, ..=32) => walk_with::<u32, 2>,
        (3, ..=32) => walk_with::<u32, 3>,
        (2, ..=64) => walk_with::<u64, 2>,
        (3, ..=64) => walk_with::<u64, 3>,
        (_, ..=64) => walk_with::<u64, 0>,
        _ => walk_with::<Wide, 0>,
    };
    walk(part, elements, outlines, meter)
}

fn walk_with<S: Set, const PLAYERS: usize>(
    part: &LoopsPart,
    elements: usize,
    outlines: &mut Outlines,
    meter: &mut Meter,
) -> Walked {
    let Some((mut walk, lost)) = Walk::<S>::start(part, elements) else { return Walked::default() };
    meter.spend(walk.cost_of_a_turn() * part.cards as u64);
    dispatch!(Backend::default().level, _simd => match walk.block {
        Some(block) => walk.run::<PLAYERS>(Some(block), lost, outlines, meter),
        None => walk.run::<PLAYERS>(None, lost, outlines, meter),
    });
    meter.spend(LETTER_COST * walk.walked.rest.iter().map(|winners| winners.0.len() as u64).sum::<u64>());
    walk.walked
}

/// A state of the walk, with the winners still to try from it.
#[derive(Clone, Copy)]
struct Fork<S> {
    turn: usize,
    outline: u32,
    /// Where its order is kept.
    order: usize,
    /// The cards that are known not to be keepers. A down-set.
    lost: S,
    echo: Echo,
    winners: u32,
}

/// A later turn that ranks equal with the start as an anchor, and from which the winners have so far
/// repeated the first ones. If the next winner comes earlier in the alphabet than the one that it would
/// repeat, that later turn is the better anchor, and the loop will be found from there.
#[derive(Clone, Copy, Default)]
struct Echo {
    /// 0 for none.
    since: usize,
    /// The seat that plays the part of seat 0.
    seat: u8,
}

struct Walk<'part, S: Set> {
    part: &'part LoopsPart,
    block: Option<Block>,
    /// The cards by the turn on which they are played.
    tape: Vec<Column>,
    winners: Vec<u8>,
    /// Two for each open fork and two more, so that a turn can always write to one that is free.
    orders: Vec<TiedOrder<S>>,
    walked: Walked,
}

impl<'part, S: Set> Walk<'part, S> {
    /// The walk at turn 0, and the cards that are not keepers. `None` if the start contradicts itself.
    fn start(part: &'part LoopsPart, elements: usize) -> Option<(Self, S)> {
        let players = part.sizes.len();
        let block = part.search.block(players);
        let mut tape = vec![Column::default(); part.cards];
        let (mut order, mut lost, mut fresh) = (Order::new(elements), S::EMPTY, KEEPER + 1..);
        for (seat, (&size, keepers)) in part.sizes.iter().zip(&part.keepers).enumerate() {
            let mut head = None;
            for (place, column) in tape[..size].iter_mut().enumerate() {
                let card = if keepers.contains(&(place as u8)) { KEEPER } else { fresh.next()? };
                column[seat] = card as u8;
                if (size - place) % players == 0 {
                    head = Some(card);
                } else {
                    lost = lost | S::of(card);
                    head.inspect(|&head| order.add(head, card));
                }
            }
        }
        if block.is_none() {
            order.add_down_set(KEEPER, S::first(elements) & !S::of(KEEPER));
        }
        let mut order = TiedOrder::new(order);
        if let Some(block) = block {
            for (seat, &size) in part.sizes.iter().enumerate() {
                for place in block.turns..size {
                    let pair = [tape[place][seat], tape[place - block.turns][block.source(seat)]];
                    let [a, b] = pair.map(|card| (card.into(), order.down_set(card.into())));
                    let tie = [Raise::tie(a, b)?];
                    lost = Raise::apply(&tie, lost);
                    order.raise_from(&order.clone(), &tie);
                }
            }
        }
        let walk = Self { part, block, tape, winners: Vec::new(), orders: vec![order; 2], walked: Walked::default() };
        (!lost.has(KEEPER)).then_some((walk, lost))
    }

    /// `PLAYERS` is 0 for a number that is not known when compiling.
    #[inline(always)]
    fn run<const PLAYERS: usize>(&mut self, block: Option<Block>, lost: S, outlines: &mut Outlines, meter: &mut Meter) {
        let players = if PLAYERS == 0 { self.part.sizes.len() } else { PLAYERS };
        let cost = self.cost_of_a_turn();
        let given = &self.part.winners.0[..];
        let first_look = block.map_or(FIRST_LOOK, |block| block.turns);
        self.make_room(first_look);
        let mut forks: Vec<Fork<S>> = Vec::new();
        let mut here = Fork { turn: 0, outline: 0, order: 0, lost, echo: Echo::default(), winners: 0 };
        let mut nodes = meter.clone();
        'arrive: loop {
            nodes.spend(cost);
            if (nodes.is_out() || forks.len() == MAX_FORKS) && here.turn > given.len() {
                self.leave(here.turn, &forks);
                break;
            }
            let node = *outlines.open(here.outline, &mut nodes);
            let is_look = here.turn >= first_look && (block.is_some() || here.turn.is_power_of_two());
            if is_look {
                nodes.spend(FAMILY_COST_PER_CARD * self.part.cards as u64);
            }
            if !is_look || self.look(here.turn, here.order, node.sizes) {
                let (column, order) = (self.tape[here.turn], &self.orders[here.order]);
                here.winners = u32::from(node.winners) & given.get(here.turn).map_or(!0, |seat| 1 << seat);
                if let (0, Some(seat)) = (here.echo.since, node.anchor) {
                    here.echo = Echo { since: here.turn, seat };
                }
                if let Some(echoed) = self.echoed(&here) {
                    let lesser = ((1 << echoed) - 1) << here.echo.seat;
                    here.winners &= !(lesser | lesser >> players);
                }
                for seat in 0..players {
                    let packet = packet(column, seat, players);
                    here.winners &= !(u32::from(losers(order, &packet[..players]).has(packet[0].into())) << seat);
                }
            }
            loop {
                if here.winners == 0 {
                    let Some(fork) = forks.pop() else { break 'arrive };
                    here = fork;
                }
                let winner = here.winners.trailing_zeros() as usize;
                here.winners &= here.winners - 1;
                let node = outlines.node(here.outline);
                let (back, outline) = (here.turn + usize::from(node.sizes[winner]), node.next[winner]);
                let mut raises = [Raise { highs: S::EMPTY, lows: S::EMPTY }; MAX_PLAYERS];
                let raises = &mut raises[..players];
                let ties = block.filter(|block| back + players > block.turns);
                let Some(lost) = self.play(&here, winner, back, ties, raises) else { continue };
                if here.winners != 0 {
                    forks.push(here);
                    if self.orders.len() < 2 * forks.len() + 2 {
                        self.orders.extend_from_within(..2);
                    }
                }
                let order = 2 * forks.len() + usize::from(here.order == 2 * forks.len());
                let [new, old] = self.orders.get_disjoint_mut([order, here.order]).expect("two orders");
                match ties {
                    Some(_) => new.raise_from(old, raises),
                    None => new.raise_from(old, &raises[..1]),
                }
                self.winners[here.turn] = winner as u8;
                let repeats = |echoed| usize::from(echoed + here.echo.seat) % players == winner;
                let echo = if self.echoed(&here).is_some_and(repeats) { here.echo } else { Echo::default() };
                here = Fork { turn: here.turn + 1, outline, order, lost, echo, winners: 0 };
                continue 'arrive;
            }
        }
        *meter = nodes;
    }

    /// Writes the packet to the tape from turn `back` on, and what the order gains to `raises`.
    /// Returns the cards that are now known not to be keepers, or `None` at a contradiction.
    #[inline(always)]
    fn play(
        &mut self,
        here: &Fork<S>,
        winner: usize,
        back: usize,
        ties: Option<Block>,
        raises: &mut [Raise<S>],
    ) -> Option<S> {
        let (order, players) = (&self.orders[here.order], raises.len());
        let packet = packet(self.tape[here.turn], winner, players);
        for (index, column) in self.tape[back..][..players].iter_mut().enumerate() {
            column[winner] = packet[index];
        }
        let losers = losers(order, &packet[..players]);
        raises[0] = Raise { highs: S::of(packet[0].into()), lows: losers };
        let Some(block) = ties else { return Some(here.lost | losers) };
        let source = block.source(winner);
        for index in 0..players {
            let card = packet[index];
            let twin = (back + index).checked_sub(block.turns).map_or(card, |place| self.tape[place][source]);
            let below = |card: u8| Raise::apply(&raises[..index], order.down_set(card.into()));
            let beaten = if index == 0 { losers } else { S::EMPTY };
            // A card that has no twin yet is tied to itself, which only adds what it has beaten.
            raises[index] = Raise::tie((card.into(), below(card) | beaten), (twin.into(), below(twin)))?;
        }
        Some(Raise::apply(raises, here.lost | losers)).filter(|lost| !lost.has(KEEPER))
    }

    /// The winner, counted from the echo's seat, that would carry the echo on.
    #[inline(always)]
    fn echoed(&self, here: &Fork<S>) -> Option<u8> {
        (here.echo.since > 0).then(|| self.winners[here.turn - here.echo.since])
    }

    fn cost_of_a_turn(&self) -> u64 {
        match (S::WIDTH, self.part.sizes.len()) {
            (65.., _) => self.part.cards as u64 / 3,
            (_, 4..) => 3,
            _ => 1 + u64::from(self.block.is_some()),
        }
    }

    fn make_room(&mut self, turns: usize) {
        self.winners.resize(self.winners.len().max(turns), 0);
        self.tape.resize(self.winners.len() + self.part.cards, Column::default());
    }

    /// Records the family that the winners up to `turn` repeat, if any. Returns whether the branch goes on.
    #[cold]
    #[inline(never)]
    fn look(&mut self, turn: usize, order: usize, sizes: [u8; MAX_PLAYERS]) -> bool {
        if let Some(block) = self.block {
            self.walked.families.extend(Family::new(&self.part.sizes, &block.word(&self.winners[..turn])));
            return false;
        }
        self.make_room(2 * turn);
        let recent = &self.winners[turn / 2..turn];
        let Some(length) = (1..=turn / 4).find(|&length| recent[length..] == recent[..recent.len() - length]) else {
            return true;
        };
        let sizes: Vec<_> = sizes[..self.part.sizes.len()].iter().map(|&size| usize::from(size)).collect();
        let Some(family) = Family::new(&sizes, &recent[recent.len() - length..]) else { return true };
        let hands = sizes
            .iter()
            .enumerate()
            .map(|(seat, &size)| self.tape[turn..][..size].iter().map(move |column| column[seat]));
        let cards: Vec<usize> = hands.flatten().map(usize::from).collect();
        let is_forced =
            family.order::<Wide>().rows().iter().zip(&cards).all(|(losers, &card)| {
                losers.elements().all(|loser| self.orders[order].down_set(card).has(cards[loser]))
            });
        self.walked.families.push(family);
        !is_forced
    }

    /// Hands back the branch that has got to `turn`, and those that wait at `forks`.
    #[cold]
    fn leave(&mut self, turn: usize, forks: &[Fork<S>]) {
        for fork in forks {
            let seats = fork.winners.elements();
            self.walked.rest.extend(seats.map(|seat| Word([&self.winners[..fork.turn], &[seat as u8]].concat())));
        }
        self.walked.rest.push(Word(self.winners[..turn].to_vec()));
    }
}

/// The cards of `column` from `winner` clockwise, and then some bytes that mean nothing.
#[inline(always)]
fn packet(column: Column, winner: usize, players: usize) -> Column {
    let cards = u64::from_le_bytes(column);
    (cards >> (8 * winner) | cards << (8 * (players - winner))).to_le_bytes()
}

/// The cards of `packet` after its head, and all below them.
#[inline(always)]
fn losers<S: Set>(order: &TiedOrder<S>, packet: &[u8]) -> S {
    packet[1..].iter().fold(S::EMPTY, |losers, &card| losers | order.down_set(card.into()))
}
