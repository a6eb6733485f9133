//! The future of one position, under any rule.

use super::fate::ENGINE;
use super::{Ending, Engine, Forgiven, Intervention, Loop, Outcome, forgive, state_at};
use crate::game::{Card, Game, OtherRule, Position, State};
use crate::job::Budget;

/// The turns that the plain engine plays between two looks at the budget.
const STRIDE: u64 = 1 << 20;
/// So few turns are played sooner than a loop among them could be found and skipped.
const FEW_TURNS: u64 = 256;

/// How the game from a position goes.
///
/// ```
/// use sedaps::{Budget, Course, Outcome, Position, Rule};
///
/// let position = Position::read("2 1 3 1 3 2 | 2 3 3 1 1 2", Rule::BATAILLE)?;
/// let course = Course::of(position, &Budget::unlimited());
/// assert_eq!((course.outcome, course.laid), (Outcome::Finish { turns: 37, winner: 0 }, 54));
/// # Ok::<(), sedaps::game::notation::NotationError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Course {
    /// The position at turn 0.
    pub start: Position,
    /// Each forgiven repeat, in order.
    pub interventions: Vec<Intervention>,
    /// The end, with turns counted from the start.
    pub outcome: Outcome,
    /// The ties for highest, in a game that finishes or is drawn.
    pub wars: u64,
    /// The tallest stack of each turn, summed, in a game that finishes or is drawn.
    pub laid: u64,
}

impl Course {
    /// Plays `start` to its end or its first repeat. A node of the budget is a turn.
    pub fn of(start: Position, budget: &Budget) -> Self {
        let Ending { outcome, wars, laid, .. } = play_for(&start, u64::MAX, budget);
        Self { start, interventions: Vec::new(), outcome, wars, laid }
    }

    /// The same, forgiving the first `at_most` repeats. Only the default rule has forgiveness.
    pub fn forgiving(start: Position, at_most: u32, budget: &Budget) -> Result<Self, OtherRule> {
        let Forgiven { interventions, outcome, .. } = forgive(start.state()?, at_most, budget);
        Ok(Self { start, interventions, outcome, wars: 0, laid: outcome.last_turn().unwrap_or(0) })
    }

    /// The position after `turns` turns or at the end, and after any intervention at that turn, with the
    /// turn that it is at. `None` if the budget runs out.
    pub fn position_at(&self, turns: u64, budget: &Budget) -> Option<(Position, u64)> {
        let Some(last) = self.interventions.iter().rfind(|intervention| intervention.turn() <= turns) else {
            return self.start.after(turns, budget);
        };
        let mut state = last.state.clone();
        state.forgive();
        let (position, played) = self.start.with_cards(state).after(turns - last.turn(), budget)?;
        Some((position, last.turn() + played))
    }
}

fn play_for(start: &Position, turns: u64, budget: &Budget) -> Ending {
    let play = |engine: &mut Engine, limits| engine.play_positions(std::slice::from_ref(start), limits)[0].0;
    ENGINE.with_borrow_mut(|engine| engine.play_one(play, turns, budget))
}

impl Position {
    /// The position after `turns` turns or at the end of the game, and the turn that it is at. Laps of a loop
    /// are skipped, so any number of turns is quick. `None` if the budget runs out.
    pub fn after(&self, turns: u64, budget: &Budget) -> Option<(Self, u64)> {
        if let Ok(state) = self.state() {
            return state_at(state, turns, budget).map(|(state, turn)| (self.with_cards(state), turn));
        }
        if turns <= FEW_TURNS.min(budget.left()) {
            return self.replayed(turns, budget).inspect(|&(_, played)| budget.charge(played));
        }
        match play_for(self, turns, budget).outcome {
            Outcome::Undecided { turns: reached } if reached < turns => None,
            Outcome::Loop(Loop { entry, period, .. }) if entry + period < turns => {
                let first = self.at(&replay(self, entry, budget)?);
                let second = first.at(&replay(&first, period, budget)?);
                let (laps, rest) = ((turns - entry) / period, (turns - entry) % period);
                let last = self.with_cards(after_laps(first.cards(), second.cards(), laps));
                Some((last.at(&replay(&last, rest, budget)?), turns))
            }
            _ => self.replayed(turns, budget),
        }
    }

    fn replayed(&self, turns: u64, budget: &Budget) -> Option<(Self, u64)> {
        replay(self, turns, budget).map(|game| (self.at(&game), game.turns()))
    }
}

/// Plays again turns that the budget has paid for once. Only cancelling stops it.
fn replay(start: &Position, turns: u64, budget: &Budget) -> Option<Game> {
    let mut game = start.game();
    while game.turns() < turns && game.step() {
        if game.turns().is_multiple_of(STRIDE) && budget.is_cancelled() {
            return None;
        }
    }
    Some(game)
}

/// The cards after `laps` laps of a loop whose first lap turns `first` into `second`. A lap brings the ranks
/// back, but may move the suits, and every lap moves them in the same way.
fn after_laps(first: &State, second: &State, laps: u64) -> State {
    let mut successor = [0; 256];
    for (&card, &next) in first.hands().iter().flatten().zip(second.hands().iter().flatten()) {
        successor[usize::from(card)] = next;
    }
    let after_laps = |&card: &Card| {
        let ring = || std::iter::successors(Some(card), |&card| Some(successor[usize::from(card)]));
        let length = 1 + ring().skip(1).take_while(|&other| other != card).count() as u64;
        ring().nth((laps % length) as usize).unwrap_or(card)
    };
    State::from_play(first.hands().iter().map(|hand| hand.iter().map(after_laps).collect()).collect())
}
