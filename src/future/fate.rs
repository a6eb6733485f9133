//! The future of one state under the default rule.

use std::cell::RefCell;

use super::{Engine, Loop, Outcome, Rings};
use crate::game::{Card, State};
use crate::job::Budget;

thread_local! {
    /// An engine's tapes and ring tests cost more to set up than a game does to play.
    pub(super) static ENGINE: RefCell<Engine> = RefCell::default();
}

/// The turns played between two looks at the budget, when the end is already known.
const STRIDE: u64 = 1 << 24;

/// Whether `state` finishes or loops, with the exact turn, entry and period. A node is a turn.
///
/// ```
/// use sedaps::future::{Loop, Outcome, fate};
/// use sedaps::{game::State, job::Budget};
///
/// let state = State::new(vec![vec![4, 2], vec![1, 3, 0]])?;
/// assert_eq!(fate(&state, &Budget::unlimited()), Outcome::Loop(Loop { entry: 0, period: 6, live: 2 }));
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
pub fn fate(state: &State, budget: &Budget) -> Outcome {
    play_for(state, u64::MAX, budget)
}

fn play_for(state: &State, turns: u64, budget: &Budget) -> Outcome {
    let play = |engine: &mut Engine, limits| engine.play_all([state], limits)[0];
    ENGINE.with_borrow_mut(|engine| engine.play_one(play, turns, budget)).outcome
}

/// The state after `turns` turns or at the finish, and the turn that it is at. Laps of a loop are
/// skipped, so any number of turns is quick. `None` if the budget runs out.
pub fn state_at(state: &State, turns: u64, budget: &Budget) -> Option<(State, u64)> {
    match play_for(state, turns, budget) {
        Outcome::Undecided { turns: reached } if reached < turns => None,
        Outcome::Finish { turns: end, .. } if end < turns => Some((replay(state, end, budget)?, end)),
        Outcome::Loop(repeat) if repeat.entry < turns => {
            let entry = replay(state, repeat.entry, budget)?;
            Some((along_loop(&entry, (turns - repeat.entry) % repeat.period, budget)?, turns))
        }
        _ => Some((replay(state, turns, budget)?, turns)),
    }
}

/// Plays again turns that the budget has paid for once. Only cancelling stops it.
fn replay(state: &State, mut turns: u64, budget: &Budget) -> Option<State> {
    let mut state = state.clone();
    while turns > 0 {
        if budget.is_cancelled() {
            return None;
        }
        state = ENGINE.with_borrow_mut(|engine| engine.advance(&state, turns.min(STRIDE)));
        turns = turns.saturating_sub(STRIDE);
    }
    Some(state)
}

/// Plays on from a state of a loop. If it has no rings, finding it took a whole lap already.
fn along_loop(state: &State, turns: u64, budget: &Budget) -> Option<State> {
    let sizes: Vec<usize> = state.live().map(|seat| state.hands()[seat].len()).collect();
    let Some(rings) = Rings::new(&sizes) else { return replay(state, turns, budget) };
    let lap = sizes.len() as u64;
    let mut cards = rings.after_laps(&state.hands().concat(), turns / lap).into_iter();
    let hands = state.hands().iter().map(|hand| cards.by_ref().take(hand.len()).collect()).collect();
    replay(&State::from_play(hands), turns % lap, budget)
}

/// One forgiven repeat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Intervention {
    /// The repeat, with its entry counted from the start of the game.
    pub repeat: Loop,
    /// The state that repeated.
    pub state: State,
    /// The front cards given up, by seat.
    pub escrow: Vec<Card>,
}

impl Intervention {
    /// The turn at which it happens.
    pub fn turn(&self) -> u64 {
        self.repeat.entry + self.repeat.period
    }
}

/// A game played with forgiveness.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forgiven {
    /// The state at turn 0.
    pub start: State,
    /// Each forgiven repeat, in order.
    pub interventions: Vec<Intervention>,
    /// The end, with turns counted from the start.
    pub outcome: Outcome,
}

impl Forgiven {
    /// The state after `turns` turns or at the finish, and after any intervention at that turn.
    pub fn state_at(&self, turns: u64, budget: &Budget) -> Option<(State, u64)> {
        let Some(last) = self.interventions.iter().rfind(|intervention| intervention.turn() <= turns) else {
            return state_at(&self.start, turns, budget);
        };
        let mut state = last.state.clone();
        state.forgive();
        state_at(&state, turns - last.turn(), budget).map(|(state, turn)| (state, last.turn() + turn))
    }
}

/// Plays `start`, and at each of the first `at_most` repeats takes the front card of every live hand.
pub fn forgive(start: &State, at_most: u32, budget: &Budget) -> Forgiven {
    let (mut state, mut turn, mut interventions) = (start.clone(), 0, Vec::new());
    let outcome = loop {
        let outcome = fate(&state, budget).delayed(turn);
        let Outcome::Loop(repeat) = outcome else { break outcome };
        if interventions.len() as u64 == u64::from(at_most) {
            break outcome;
        }
        let Some(repeated) = replay(&state, repeat.entry - turn, budget) else {
            break Outcome::Undecided { turns: repeat.entry };
        };
        (state, turn) = (repeated.clone(), repeat.entry + repeat.period);
        interventions.push(Intervention { repeat, escrow: state.forgive().to_vec(), state: repeated });
    };
    Forgiven { start: start.clone(), interventions, outcome }
}
