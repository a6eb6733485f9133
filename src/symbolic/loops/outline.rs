//! The *outline* of a position: its hand sizes and the places of its keepers, which are cards that never lose.
//!
//! If 5 and 4 are the keepers of `5 3 | 2 4 1`, its outline is `K . | . K .`. Player 1 must win, since a keeper is
//! played, and the next outline is `. K . | K .`, whatever the other cards are.
//!
//! Very many branches share each outline. So each is worked out once, with a look ahead for whether any sequence of
//! winners can go on from it, and the walk then moves through a table.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::part::{Block, LoopsPart, MAX_NAMED};
use crate::game::{MAX_PLAYERS, clockwise};
use crate::job::Meter;

/// The outlines kept from one part to the next. More saves working them out again, and takes memory.
const MAX_KEPT: usize = 1 << 17;
/// How many turns a look ahead covers. More prunes earlier, and takes stack.
const HORIZON: usize = 64;
/// The new outlines that one look ahead may visit. More prunes earlier, and lengthens a slice of work.
const FUEL: usize = 1 << 13;
/// What a new outline costs, in nodes.
const OUTLINE_COST: u64 = 8;

/// No keeper. It is past every place.
const VACANT: u8 = u8::MAX;
/// Marks a node whose winners are not worked out yet.
const UNOPENED: u8 = u8::MAX;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Outline {
    /// Counted in a word search only.
    turn: u32,
    sizes: [u8; MAX_PLAYERS],
    /// Front first.
    keepers: [[u8; MAX_NAMED]; MAX_PLAYERS],
}

impl Hash for Outline {
    /// The derived hash takes each hand apart, at a tenth of the cost of a short word search.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.turn);
        hasher.write(&self.sizes);
        hasher.write(self.keepers.as_flattened());
    }
}

/// An outline as the walk sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    /// The node that each of `winners` leads to.
    pub next: [u32; MAX_PLAYERS],
    pub sizes: [u8; MAX_PLAYERS],
    /// The seats that may win, one bit each.
    pub winners: u8,
    /// The seat that plays a keeper, if this turn is as good an anchor as the start.
    pub anchor: Option<u8>,
}

/// What a start demands of every later outline.
#[derive(Debug, Clone, Copy, Default)]
struct Demands {
    players: usize,
    named: usize,
    block: Option<Block>,
    start: Outline,
}

impl Demands {
    /// The outline after `winner` wins, unless no loop through the start goes that way.
    fn after(&self, outline: &Outline, winner: usize) -> Option<Outline> {
        let players = self.players;
        let size = outline.sizes[winner];
        let is_keeper = outline.keepers[winner][0] == 0;
        let meets_keeper =
            |place| clockwise(winner, players).skip(1).any(|seat| outline.keepers[seat].contains(&place));
        if meets_keeper(0) || !self.may_land(outline.turn as usize + usize::from(size), winner, is_keeper) {
            return None;
        }
        let mut next = *outline;
        if is_keeper {
            if meets_keeper(size) {
                return None;
            }
            let places = &mut next.keepers[winner];
            places[0] = size;
            places.sort_unstable();
        }
        next.turn += u32::from(self.block.is_some());
        next.sizes[..players].iter_mut().for_each(|size| *size -= 1);
        next.sizes[winner] += players as u8;
        next.keepers[..players].as_flattened_mut().iter_mut().for_each(|place| *place -= u8::from(*place != VACANT));
        self.rival(&next).is_none_or(|(_, rank)| rank.is_ge()).then_some(next)
    }

    /// The seat that plays a keeper now, if any, and how this turn ranks as an anchor against the start.
    fn rival(&self, outline: &Outline) -> Option<(usize, Ordering)> {
        let players = self.players;
        let seat = outline.keepers[..players].iter().position(|places| places[0] == 0)?;
        let rank = |outline: &Outline| {
            let wait: usize = outline.keepers[..players].iter().map(|places| usize::from(places[0])).sum();
            // Preferring hands of nearly equal size saves the complete search up to two thirds of its work.
            // It saves a word search nothing.
            let spread = || outline.sizes.iter().map(|&size| usize::from(size).pow(2)).sum::<usize>();
            (wait, self.block.is_none().then(spread))
        };
        let sizes = clockwise(seat, players).map(|seat| &outline.sizes[seat]);
        Some((seat, rank(outline).cmp(&rank(&self.start)).then_with(|| sizes.cmp(&self.start.sizes[..players]))))
    }

    /// Whether `seat` may put a head where it will be played on `turn`. Past the end of the block
    /// that place repeats one of the start, and is a keeper's exactly if that one is.
    fn may_land(&self, turn: usize, seat: usize, is_keeper: bool) -> bool {
        let Some(block) = self.block else { return true };
        let source = block.source(seat);
        if turn + self.players > block.turns + usize::from(self.start.sizes[source]) {
            return false;
        }
        let Some(place) = turn.checked_sub(block.turns) else { return true };
        // Behind this place a hand may have keepers that the start does not name.
        let last_known = |seat: usize| self.start.keepers[seat][self.named - 1];
        match (is_keeper, self.start.keepers[source].contains(&(place as u8))) {
            (true, false) => place as u8 > last_known(source),
            (false, true) => last_known(seat) != VACANT,
            _ => true,
        }
    }
}

/// The outlines that follow one start. The start is node 0.
#[derive(Debug, Default)]
pub(super) struct Outlines {
    of: Option<LoopsPart>,
    demands: Demands,
    /// `None` for an outline that no winners carry on.
    numbers: FxHashMap<Outline, Option<u32>>,
    outlines: Vec<Outline>,
    nodes: Vec<Node>,
    fuel: usize,
}

impl Outlines {
    /// Turns to the start of `part`, keeping what is known if it is the same start.
    pub fn begin(&mut self, part: &LoopsPart) {
        let of = Some(LoopsPart { winners: Default::default(), ..part.clone() });
        if of == self.of && self.nodes.len() <= MAX_KEPT {
            return;
        }
        let mut start = Outline { keepers: [[VACANT; MAX_NAMED]; MAX_PLAYERS], ..Outline::default() };
        for (seat, (&size, places)) in part.sizes.iter().zip(&part.keepers).enumerate() {
            start.sizes[seat] = size as u8;
            start.keepers[seat][..places.len()].copy_from_slice(places);
        }
        let players = part.sizes.len();
        let demands = Demands { players, named: part.search.named(players), block: part.search.block(players), start };
        *self = Self { of, demands, ..Self::default() };
        self.number(start, 0);
    }

    /// The node of this number, with its winners worked out.
    #[inline(always)]
    pub fn open(&mut self, number: u32, meter: &mut Meter) -> &Node {
        if self.node(number).winners == UNOPENED {
            meter.spend(OUTLINE_COST * self.find_winners(number as usize) as u64);
        }
        self.node(number)
    }

    /// A node that has been opened.
    #[inline(always)]
    pub fn node(&self, number: u32) -> &Node {
        &self.nodes[number as usize]
    }

    /// Returns how many new outlines it took.
    #[cold]
    #[inline(never)]
    fn find_winners(&mut self, number: usize) -> usize {
        let known = self.nodes.len();
        self.nodes[number].winners = 0;
        self.fuel = FUEL;
        for winner in 0..self.demands.players {
            if let Some(next) =
                self.demands.after(&self.outlines[number], winner).and_then(|next| self.number(next, HORIZON))
            {
                self.nodes[number].next[winner] = next;
                self.nodes[number].winners |= 1 << winner;
            }
        }
        self.nodes.len() - known
    }

    /// The number of `outline`, or `None` if it is seen to die within `horizon` turns.
    fn number(&mut self, outline: Outline, horizon: usize) -> Option<u32> {
        let number = self.nodes.len() as u32;
        if let Some(&known) = self.numbers.get(&outline) {
            return known;
        }
        // It counts as alive meanwhile, since winners that lead back to it can go on for ever.
        self.numbers.insert(outline, Some(number));
        self.outlines.push(outline);
        let anchor = self.demands.rival(&outline).filter(|(_, rank)| rank.is_eq()).map(|(seat, _)| seat as u8);
        self.nodes.push(Node { next: [0; MAX_PLAYERS], sizes: outline.sizes, winners: UNOPENED, anchor });
        self.fuel = self.fuel.saturating_sub(1);
        let demands = self.demands;
        let is_last =
            horizon == 0 || self.fuel == 0 || demands.block.is_some_and(|block| block.turns == outline.turn as usize);
        let carries_on =
            |winner| demands.after(&outline, winner).and_then(|next| self.number(next, horizon - 1)).is_some();
        if is_last || (0..demands.players).any(carries_on) {
            return Some(number);
        }
        self.numbers.insert(outline, None);
        None
    }
}
