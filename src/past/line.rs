//! One game from its start to its end, as the hunt for a longer one sees it.

use serde::{Deserialize, Serialize};

use super::pots::Ranks;
use super::undo::predecessors;
use crate::future::{Course, Outcome, state_at};
use crate::game::{Card, Game, Luck, Position, State};
use crate::job::Budget;

/// A fair deal, and the turn at which it ends or enters its loop.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LongGame {
    /// The turn.
    pub turns: u64,
    /// The deal.
    pub deal: State,
}

/// The turn at which `outcome` comes about, if it is of the same kind as `model`: a finish, a draw or a loop.
pub(super) fn length_like(outcome: Outcome, model: Outcome) -> Option<u64> {
    match (outcome, model) {
        (Outcome::Finish { turns, .. }, Outcome::Finish { .. }) | (Outcome::Draw { turns }, Outcome::Draw { .. }) => {
            Some(turns)
        }
        (Outcome::Loop(repeat), Outcome::Loop(_)) => Some(repeat.entry),
        _ => None,
    }
}

/// A game whose end is known.
#[derive(Debug, Clone)]
pub(super) struct Line {
    pub start: Position,
    pub outcome: Outcome,
    /// The turn at which it ends or enters its loop.
    pub turns: u64,
    /// Under the default rule, the state at that turn, and its predecessors that are not on its loop.
    pub end_and_roots: Option<(State, Vec<State>)>,
}

impl Line {
    /// `None` if `budget` ends before the game does.
    pub fn new(start: Position, budget: &Budget) -> Option<Self> {
        let Course { start, outcome, .. } = Course::of(start, budget);
        let line = Self { start, outcome, turns: length_like(outcome, outcome)?, end_and_roots: None };
        Some(Self { end_and_roots: line.find_end_and_roots(), ..line })
    }

    fn find_end_and_roots(&self) -> Option<(State, Vec<State>)> {
        let state_at = |turn| Some(state_at(self.start.state().ok()?, turn, &Budget::unlimited())?.0);
        let end = state_at(self.turns)?;
        let last_of_loop = match self.outcome {
            Outcome::Loop(repeat) => state_at(repeat.entry + repeat.period - 1),
            _ => None,
        };
        let pasts = predecessors(&end).into_iter().map(|past| past.state);
        Some((end, pasts.filter(|past| Some(past) != last_of_loop.as_ref()).collect()))
    }

    /// Whether both games come to the same ranks at their ends.
    pub fn ends_as(&self, other: &Self) -> bool {
        let end = |line: &Self| line.start.after(line.turns, &Budget::unlimited()).map(|(end, _)| end.game());
        end(self).zip(end(other)).is_some_and(|(ours, theirs)| ours.has_same_ranks(&theirs))
    }

    /// A game under the same rule.
    pub fn game(&self, hands: &Ranks) -> Game {
        Game::of_ranks(hands.iter().map(Vec::as_slice), self.start.rule(), Luck::default())
    }

    fn ranks(&self) -> Ranks {
        let rank = |&card: &Card| self.start.spelling().ranks()[usize::from(card)];
        self.start.cards().hands().iter().map(|hand| hand.iter().map(rank).collect()).collect()
    }

    /// The states from `turn` on, until the game is over. A drawn turn leads to no state.
    pub fn states_from(&self, turn: u64) -> impl Iterator<Item = Ranks> {
        let mut game = self.game(&self.ranks());
        let mut is_there = (0..turn).all(|_| game.step());
        std::iter::from_fn(move || {
            let is_drawn = game.is_over() && game.winner().is_none();
            let hands = (is_there && !is_drawn).then(|| hands_of(&game));
            is_there = game.step();
            hands
        })
    }

    /// The cards of the given game's deck, arranged to have these ranks.
    pub fn cards(&self, hands: &Ranks) -> State {
        let (deck, mut used) = (self.start.spelling().ranks(), [0; 256]);
        let mut card = |&rank: &u8| {
            used[usize::from(rank)] += 1;
            (deck.partition_point(|&lower| lower < rank) + used[usize::from(rank)] - 1) as Card
        };
        State::from_play(hands.iter().map(|hand| hand.iter().map(&mut card).collect()).collect())
    }
}

pub(super) fn hands_of(game: &Game) -> Ranks {
    (0..game.sizes().count()).map(|seat| game.hand(seat).collect()).collect()
}
