//! A search of seeded games for a present with a given number of pasts.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::undo::{predecessors, undos};
use super::verdict::{Reachability, decide};
use crate::future::fate;
use crate::game::{Dealer, State};
use crate::job::Runner;

/// The nodes charged for one turn, which takes about as long as that many nodes of a search.
const NODES_PER_TURN: u64 = 4;

/// Up to this many cards, the deals that have come up are remembered. A seed soon gives all of so few.
const MOST_CARDS_REMEMBERED: usize = 9;

/// How a search of games ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sighting {
    /// The first such present.
    Found {
        /// The deal's index.
        index: u64,
        /// The turn.
        turn: u64,
    },
    /// Every order of the deck has come up, and no game has such a present.
    Exhausted {
        /// The index of the deal that was the last to be new.
        index: u64,
    },
    /// The budget ended in this deal, or the deals did with it. No earlier deal has such a present.
    Undecided {
        /// The deal's index.
        index: u64,
    },
}

/// The first of `deals`, and its first turn, whose state has exactly `pasts` predecessors. With
/// `all_fair`, fair deals must reach each of them one turn earlier.
///
/// Each game is followed to its finish or its first repeat.
pub fn find(dealer: &Dealer, deals: RangeInclusive<u64>, pasts: usize, all_fair: bool, runner: &Runner) -> Sighting {
    let last = *deals.end();
    let cards = dealer.table().cards();
    let (orders, mut seen) = ((cards <= MOST_CARDS_REMEMBERED).then(|| (1..=cards).product()), FxHashSet::default());
    for index in deals {
        let deal = dealer.state(index);
        if orders.is_some() && !seen.insert(deal.hands().concat()) && runner.budget().left() > 0 {
            runner.budget().charge(NODES_PER_TURN);
            continue;
        }
        match first_turn(deal, pasts, all_fair, runner) {
            Some(None) if orders == Some(seen.len()) => return Sighting::Exhausted { index },
            Some(Some(turn)) => return Sighting::Found { index, turn },
            Some(None) => {}
            None => return Sighting::Undecided { index },
        }
    }
    Sighting::Undecided { index: last }
}

/// The first such turn of one game, if it has one. `None` if the budget ends.
fn first_turn(mut state: State, pasts: usize, all_fair: bool, runner: &Runner) -> Option<Option<u64>> {
    let budget = runner.budget();
    let last = fate(&state, budget).last_turn()?;
    for turn in 0..=last {
        if budget.left() == 0 {
            return None;
        }
        budget.charge(NODES_PER_TURN << (state.players() / 3));
        if undos(&state).len() == pasts && (!all_fair || are_all_fair(&state, turn, runner)?) {
            return Some(Some(turn));
        }
        state.step();
    }
    Some(None)
}

/// Whether fair deals reach every predecessor one turn before `turn`. `None` if the budget ends.
fn are_all_fair(state: &State, turn: u64, runner: &Runner) -> Option<bool> {
    let pasts = predecessors(state);
    let Some(earlier) = turn.checked_sub(1) else { return Some(pasts.is_empty()) };
    // Nearly every present fails by the shape of some past, so no search starts before all have it.
    runner.budget().charge(NODES_PER_TURN * state.cards() as u64);
    if !pasts.iter().all(|past| super::Reach::has_shape(&past.state, earlier)) {
        return Some(false);
    }
    for past in &pasts {
        match decide(&past.state, Some(earlier), runner) {
            Reachability::Reached(_) => {}
            Reachability::Excluded(_) => return Some(false),
            Reachability::Undecided => return None,
        }
    }
    Some(true)
}
