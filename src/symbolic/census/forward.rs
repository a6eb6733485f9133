//! Any number of hands, played forward with unknown cards.
//!
//! A turn whose winner the order fixes is played at once. Any other turn branches on the front
//! cards that nothing there is known to beat. A branch ends at a finish or on a loop, and stands
//! for as many positions as its order has linear extensions.

use super::first_turns::FirstTurns;
use super::ledger::{Ledger, Ticket};
use super::play::{Play, RingTests};
use super::tally::End;
use super::tree::Tree;
use crate::symbolic::split;

/// What a walk from an opening counts.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The ends of the games. Each position after the opening stands for this many starts.
    Ends(u64),
    /// The positions after the opening that are on a loop. Each stands for this many states.
    OnLoop(u64),
}

/// Every game from one opening.
pub struct Games<'a> {
    start: Play,
    /// The dealt size of each seat, empty ones included.
    sizes: Vec<usize>,
    goal: Goal,
    ring_tests: &'a RingTests,
}

impl<'a> Games<'a> {
    pub fn new(opening: &FirstTurns, players: usize, goal: Goal, ring_tests: &'a RingTests) -> Self {
        let mut start = Play::new(&opening.dealt);
        for (winner, &wins) in opening.wins.iter().enumerate() {
            (0..wins).for_each(|_| start.decide(winner));
        }
        let mut sizes = opening.dealt.clone();
        sizes.resize(players, 0);
        Self { start, sizes, goal, ring_tests }
    }
}

impl Tree for Games<'_> {
    type Node = Play;

    fn root(&self) -> Play {
        let mut play = self.start;
        play.settle(self.ring_tests);
        play
    }

    #[inline(always)]
    fn branches(&self, play: &Play) -> u32 {
        play.contenders
    }

    fn descend(&self, play: &Play, winner: usize, child: &mut Play) {
        *child = *play;
        child.decide(winner);
        child.settle(self.ring_tests);
    }

    fn stratum(&self, play: &Play) -> usize {
        if play.end.is_some() { usize::MAX } else { play.order.relations() }
    }

    #[inline(always)]
    fn visit(&self, play: &mut Play, _: &[u8], ledger: &mut Ledger) {
        let (end, weight) = match (self.goal, play.end) {
            (Goal::Ends(weight), Some(end)) => (end, weight),
            (Goal::OnLoop(weight), Some(End::Loop(period))) if self.start.recurs(&play.order, period) => {
                (End::OnLoop(period), weight)
            }
            _ => return,
        };
        if end == End::Finish {
            ledger.note_finish(play.turn(), || split(&play.order.numbering(), &self.sizes));
        }
        ledger.weigh(&play.order, end, weight, &mut { Ticket::NONE });
    }
}
