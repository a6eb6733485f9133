//! Any number of hands, played forward with unknown cards.
//!
//! A turn whose winner the order fixes is played at once. Any other turn branches on the front
//! cards that nothing there is known to beat. A branch ends at a finish or on a loop, and stands
//! for as many positions as its order has linear extensions.
//!
//! For example, `a b | c` branches on a against c. If c wins, `b | c a` branches on b against c. If b
//! wins that, `b c | a` needs no branch, because b is above c and c is above a.

use super::first_turns::FirstTurns;
use super::gathering::Gathering;
use super::ledger::{Ledger, Ticket};
use super::play::{Play, RingTests};
use super::tally::End;
use super::tree::Tree;
use crate::symbolic::{Set, split};

/// What a walk from an opening counts.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The ends of the games. Each position after the opening stands for this many starts.
    Ends(u64),
    /// The positions after the opening that are on a loop. Each stands for this many states.
    OnLoop(u64),
}

/// Every game from one opening.
pub struct Games<'a, G> {
    start: Play<G>,
    /// The dealt size of each seat, empty ones included.
    sizes: Vec<usize>,
    goal: Goal,
    ring_tests: &'a RingTests,
}

impl<'a, G: Gathering> Games<'a, G> {
    pub fn new(opening: &FirstTurns, players: usize, goal: Goal, ring_tests: &'a RingTests, gathering: G) -> Self {
        let mut start = Play::new(&opening.dealt, gathering);
        for (winner, &wins) in opening.wins.iter().enumerate() {
            (0..wins).for_each(|_| start.decide(winner));
        }
        let mut sizes = opening.dealt.clone();
        sizes.resize(players, 0);
        Self { start, sizes, goal, ring_tests }
    }

    /// The seat that wins a finished game. A card that never lost is still with the seat that it was dealt to.
    fn winner(&self, play: &Play<G>) -> u8 {
        let unbeaten = (!play.order.beaten()).pop().unwrap_or(0);
        (1..self.sizes.len()).filter(|&seats| self.sizes[..seats].iter().sum::<usize>() <= unbeaten).count() as u8
    }
}

impl<G: Gathering> Tree for Games<'_, G> {
    type Node = Play<G>;

    fn root(&self) -> Play<G> {
        let mut play = self.start;
        play.settle(self.ring_tests);
        play
    }

    #[inline(always)]
    fn branches(&self, play: &Play<G>) -> u32 {
        play.contenders
    }

    fn descend(&self, play: &Play<G>, winner: usize, child: &mut Play<G>) {
        *child = *play;
        child.decide(winner);
        child.settle(self.ring_tests);
    }

    fn stratum(&self, play: &Play<G>) -> usize {
        if play.end.is_some() { usize::MAX } else { play.order.relations() }
    }

    #[inline(always)]
    fn visit(&self, play: &mut Play<G>, _: &[u8], ledger: &mut Ledger) {
        let (end, weight) = match (self.goal, play.end) {
            (Goal::Ends(weight), Some(End::Finish { turns, .. })) if ledger.columns.winners => {
                (End::Finish { turns, winner: self.winner(play) }, weight)
            }
            (Goal::Ends(weight), Some(end)) => (end, weight),
            (Goal::OnLoop(weight), Some(End::Loop(period))) if self.start.recurs(&play.order, period) => {
                (End::OnLoop(period), weight)
            }
            _ => return,
        };
        ledger.note(end, || split(&play.order.numbering(), &self.sizes));
        ledger.weigh(&play.order, end, weight, &mut { Ticket::NONE });
    }
}
