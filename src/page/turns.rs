//! A window on a game: consecutive turns to step through, or spaced ones to chart.

use serde::{Deserialize, Serialize};

use crate::future::{self, Forgiven, Outcome};
use crate::game::{Hands, Name, Position, State};
use crate::job::{Budget, Runner};
use crate::report::play::{Account, Forgiveness, PlayRequest};
use crate::report::{Data, Error, Question, Source};

/// About one to each pixel of a chart; more would only make the answer larger.
const MAX_FRAMES: u64 = 2000;

/// The turns `from`, `from + stride`, and so on, `count` in all. A finish is the last, even off the stride.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "the summary says it")]
pub struct TurnsRequest {
    pub source: Source,
    pub forgiveness: Forgiveness,
    pub from: u64,
    /// 0 means 1.
    pub stride: u64,
    pub count: u64,
    /// Leave out all but each turn's number and sizes.
    pub sizes_only: bool,
}

/// The table after one turn, and after any forgiveness at that turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Frame {
    /// The turns played.
    pub turn: u64,
    /// The size of each hand.
    pub sizes: Vec<usize>,
    #[serde(flatten)]
    cards: Option<Cards>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Cards {
    state: Hands,
    escrow: Vec<Name>,
    account: Account,
    /// The turn that is played from here, unless the game has finished.
    next: Option<Next>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Next {
    /// From 1.
    winner: usize,
    packet: Vec<Name>,
}

impl Question for TurnsRequest {
    type Answer = Data<Vec<Frame>>;

    const DEFAULT_BUDGET: u64 = 2 * PlayRequest::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<Self::Answer, Error> {
        if self.count > MAX_FRAMES {
            return Err(Error::refused(format!("a window has at most {MAX_FRAMES} turns")));
        }
        let (position, budget) = (self.source.resolve()?, runner.budget());
        let game = match self.forgiveness.limit().unwrap_or(0) {
            // With nothing to forgive, the end does not matter, and finding it can take seconds.
            0 => Forgiven {
                start: position.state()?.clone(),
                interventions: Vec::new(),
                outcome: Outcome::Undecided { turns: 0 },
            },
            limit => future::forgive(position.state()?, limit, budget),
        };
        let turns = std::iter::successors(Some(self.from), |turn| turn.checked_add(self.stride.max(1)));
        let (mut frames, mut now) = (Vec::new(), (game.start.clone(), 0));
        for turn in turns.take(self.count as usize) {
            now = play_on(&game, &now, turn, budget)
                .ok_or_else(|| Error::Undecided(format!("the budget ended before turn {turn}")))?;
            let (state, turn) = &now;
            let cards = (!self.sizes_only).then(|| Cards::of(state, *turn, &game, &position));
            frames.push(Frame { turn: *turn, sizes: state.sizes(), cards });
            if state.survivor().is_some() {
                break;
            }
        }
        Ok(Data(frames))
    }
}

/// The state at turn `to` or at the finish, reached from an earlier one unless a repeat is forgiven between.
fn play_on(game: &Forgiven, (state, from): &(State, u64), to: u64, budget: &Budget) -> Option<(State, u64)> {
    if game.interventions.iter().any(|each| *from < each.turn() && each.turn() <= to) {
        return game.state_at(to, budget);
    }
    future::state_at(state, to - from, budget).map(|(state, played)| (state, from + played))
}

impl Cards {
    fn of(state: &State, turn: u64, game: &Forgiven, start: &Position) -> Self {
        let forgiven = game.interventions.iter().take_while(|each| each.turn() <= turn);
        Self {
            state: start.spelling().hands(state),
            escrow: forgiven.flat_map(|each| start.spelling().names(&each.escrow)).collect(),
            account: Account::of(&start.with_cards(state.clone())),
            next: (state.clone().step())
                .map(|next| Next { winner: next.winner + 1, packet: start.spelling().names(&next.packet) }),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn every_window_agrees_with_the_plain_trace() {
        let runner = Runner::new(Budget::unlimited());
        let (source, forgiveness) = (Source::example("loop-520"), Forgiveness::ALWAYS);
        let game = PlayRequest { source: source.clone(), forgiveness, ..Default::default() }.answer(&runner).unwrap();
        // Of a forgiven repeat's two rows, the later stays.
        let rows: BTreeMap<_, _> = game.trace().unwrap().map(|row| (row.turn, row)).collect();
        for (from, stride) in [(0, 1), (1500, 1), (1535, 1), (7, 37), (u64::MAX, 5)] {
            let request =
                TurnsRequest { source: source.clone(), forgiveness, from, stride, count: 2000, sizes_only: false };
            let frames = request.answer(&runner).unwrap().0;
            let last = *rows.keys().last().unwrap();
            assert_eq!(frames.last().unwrap().turn, from.saturating_add(1999 * stride).min(last));
            for Frame { turn, cards, .. } in frames {
                let cards = cards.unwrap();
                assert_eq!((&cards.state, cards.escrow.len()), (&rows[&turn].state, rows[&turn].escrow));
                assert_eq!(cards.next.is_none(), turn == last);
            }
        }
    }
}
