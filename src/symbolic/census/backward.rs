//! Two hands, searched back from the end of the game.
//!
//! At turn h = ⌊n/2⌋ the hands are whole packets, and at most one dealt card. Every position of that
//! shape is reached at turn h by a binomial number of fair deals: `4 1 | 3 2` by the two deals
//! `4 2 | 1 3` and `2 4 | 3 1`.
//!
//! So going back from an end through such positions wastes nothing: each node stands for deals, and
//! each deal with that end belongs to one node. Swapping the seats maps these trees to each other, so
//! only one of each pair is walked.

use std::hint::select_unpredictable;

use num_integer::binomial;

use super::gathering::Gathering;
use super::lap::Lap;
use super::ledger::{Ledger, Ticket};
use super::packets::Packets;
use super::tally::End;
use super::tree::Tree;
use crate::symbolic::Set;

/// All that comes to one end: the finish, or one family of loops.
pub struct Basin<G> {
    root: Packets<G>,
    /// The period of the loops, or `None` for the finish.
    period: Option<u64>,
    /// For a loop, its steps going back, up to where it repeats or mirrors itself.
    lap: Vec<u8>,
    /// By the packets in the first hand, the deals that come to one position or its mirror image.
    deals: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct Ancestor<G> {
    packets: Packets<G>,
    /// The steps of the lap from this position back, or 0 off the loop.
    lap_left: usize,
    ticket: Ticket,
}

impl<G: Gathering> Basin<G> {
    /// The games that finish.
    pub fn of_finish(cards: usize, gathering: G) -> Self {
        Self::new(Packets::new(cards / 2, cards, gathering), None, Vec::new())
    }

    /// The games that come to `lap`, if any cards play it.
    pub fn of_loop(lap: &Lap, cards: usize, gathering: G) -> Option<Self> {
        let (root, period) = lap.family(cards, gathering)?;
        Some(Self::new(root, Some(period), lap.up_to_symmetry(cards).to_vec()))
    }

    fn new(root: Packets<G>, period: Option<u64>, lap: Vec<u8>) -> Self {
        // An odd deck deals its loose card to the first seat, so the mirror image is no deal.
        let (packets, images) = (root.cards() as u64 / 2, 2 - root.cards() as u64 % 2);
        Self { root, period, lap, deals: (0..=packets).map(|first| images * binomial(packets, first)).collect() }
    }

    #[inline(always)]
    fn step_on_lap(&self, past: &Ancestor<G>) -> Option<usize> {
        self.lap.get(self.lap.len() - past.lap_left).map(|&step| step.into())
    }
}

impl<G: Gathering> Tree for Basin<G> {
    type Node = Ancestor<G>;

    fn root(&self) -> Ancestor<G> {
        Ancestor { packets: self.root, lap_left: self.lap.len(), ticket: Ticket::NONE }
    }

    #[inline(always)]
    fn branches(&self, past: &Ancestor<G>) -> u32 {
        let closing = self.step_on_lap(past).filter(|_| past.lap_left == 1);
        past.packets.steps() & !closing.map_or(0, u32::of)
    }

    #[inline(always)]
    fn descend(&self, past: &Ancestor<G>, step: usize, child: &mut Ancestor<G>) {
        let grew = child.packets.step_back_from(&past.packets, step);
        child.lap_left = if self.step_on_lap(past) == Some(step) { past.lap_left - 1 } else { 0 };
        child.ticket = select_unpredictable(grew, Ticket::NONE, past.ticket);
    }

    fn stratum(&self, past: &Ancestor<G>) -> usize {
        past.packets.order.relations()
    }

    #[inline(always)]
    fn visit(&self, Ancestor { packets, ticket, .. }: &mut Ancestor<G>, path: &[u8], ledger: &mut Ledger) {
        // The winner is the first hand at the finish, and the hands of an odd deck change places at each step.
        let (turns, winner) = (packets.cards() / 2 + packets.stride() * path.len(), path.len() % 2);
        let end = self.period.map_or(End::Finish { turns: turns as u32, winner: winner as u8 }, End::Loop);
        ledger.note(end, || packets.deal());
        ledger.weigh(&packets.order, end, self.deals[packets.sizes()[0]], ticket);
    }
}
