//! Longer games by small changes to the deal.
//!
//! Exchange two cards of neighbouring ranks, such as a 7 and an 8. The game goes as before until the change first
//! decides a comparison, and from there on it is a new game. A change that matters late keeps most of a long game, and
//! has a fair chance to lengthen it. A climb tries a few changes at a time, and moves to the best of them unless that
//! is much shorter than the longest game so far.

use rand_mt::Mt64;
use serde::{Deserialize, Serialize};

use super::line::{LongGame, length_like};
use crate::future::{Engine, Limits, Outcome};
use crate::game::{Position, State};
use crate::job::Meter;

/// The changes tried before each move. More climbs more greedily.
const TRIES: u64 = 16;
/// The moves in one slice of work.
const MOVES: u64 = 16;
/// A climb stays within one part in this many of its longest game. Less gets stuck sooner, and more wanders off.
const SLACK: u64 = 8;
/// A changed game is given up after this many times the turns that the given one takes to show how it ends.
const PATIENCE: u64 = 64;

/// How far a climb has got.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Climb {
    /// The changes tried so far.
    pub(super) tried: u64,
    /// The deal that is being changed.
    pub(super) deal: State,
    pub(super) best: LongGame,
}

impl Climb {
    /// Carries on, up to `changes` in all. `given` has the deck and the rule, and ends in `outcome`.
    pub(super) fn leg(&self, given: &Position, outcome: Outcome, changes: u64, meter: &mut Meter) -> Self {
        let (mut climb, mut random, mut engine) = (self.clone(), Mt64::new(self.tried), Engine::default());
        let turns = outcome.last_turn().unwrap_or(0) + given.spelling().ranks().len().pow(2) as u64;
        let limits = Limits { turn_limit: PATIENCE * turns, ..Limits::default() };
        for _ in 0..MOVES {
            let tries = TRIES.min(changes - climb.tried);
            let change = |_| given.with_cards(changed(&climb.deal, given.spelling().ranks(), &mut random));
            let deals: Vec<_> = (0..tries).map(change).collect();
            let endings = engine.play_positions(&deals, limits);
            meter.spend(endings.iter().map(|(ending, _)| 1 + ending.played).sum());
            climb.tried += tries;
            let lengths = endings.iter().map(|(ending, _)| length_like(ending.outcome, outcome));
            let Some((Some(turns), deal)) = lengths.zip(&deals).max_by_key(|&(turns, _)| turns) else { continue };
            if turns + climb.best.turns / SLACK >= climb.best.turns {
                climb.deal = deal.cards().clone();
            }
            if turns > climb.best.turns {
                climb.best = LongGame { turns, deal: climb.deal.clone() };
            }
        }
        climb
    }
}

/// `deal` with two cards of neighbouring ranks exchanged, if it has two ranks. `ranks` rises with the card.
fn changed(deal: &State, ranks: &[u8], random: &mut Mt64) -> State {
    let first_of = |rank: usize| ranks.partition_point(|&lower| usize::from(lower) < rank);
    let mut pick = |from: usize, to: usize| from + (random.next_u64() % (to - from).max(1) as u64) as usize;
    let low = pick(0, first_of(ranks[ranks.len() - 1].into()));
    let next_rank = usize::from(ranks[low]) + 1;
    let high = pick(first_of(next_rank), first_of(next_rank + 1)).min(ranks.len() - 1);
    let swapped = |&card: &u8| match usize::from(card) {
        card if card == low => high as u8,
        card if card == high => low as u8,
        _ => card,
    };
    State::from_play(deal.hands().iter().map(|hand| hand.iter().map(swapped).collect()).collect())
}
