//! A game turn by turn, by the plain rule: for reading, for a spreadsheet, and as a chart.

use super::account::square_sum;
use super::{Fate, Laid, PlayAnswer, Row};
use crate::game::{Card, Game, Hands, Stake, Story};
use crate::report::chart::{Drawing, Figure, Series};
use crate::report::{Error, grouped};

/// The most turns in a trace, ledger or plot. A loop's lap can be millions of times longer.
pub const MAX_TRACE: u64 = 100_000_000;
/// About one point to each pixel of a chart's width.
const PLOT_POINTS: u64 = 2000;

/// The rows of a game, from turn 0 to its finish, its repeat, or the turn that was asked for.
#[derive(Clone)]
pub struct Trace<'a> {
    pub(super) answer: &'a PlayAnswer,
    game: Game,
    has_started: bool,
    last_turn: u64,
    forgiven: usize,
}

enum Event {
    Start,
    Played(Story),
    Forgiven(Vec<Card>),
}

impl PlayAnswer {
    /// Every turn of the game. Refused past [`MAX_TRACE`] turns.
    pub fn trace(&self) -> Result<Trace<'_>, Error> {
        let last_turn = match (self.fate, self.asked_at) {
            (Fate::Loop { .. }, Some(at)) => at,
            (Fate::Loop { entry, period, .. }, None) => entry + period,
            (Fate::Finish { turns, .. } | Fate::Draw { turns } | Fate::Undecided { played: turns }, at) => {
                turns.min(at.unwrap_or(turns))
            }
        };
        if last_turn > MAX_TRACE {
            let (turns, most) = (grouped(last_turn), grouped(MAX_TRACE));
            return Err(Error::refused(format!(
                "{turns} turns are more than the {most} that a trace shows; end it sooner with --at"
            )));
        }
        Ok(Trace { answer: self, game: self.course.start.game(), has_started: false, last_turn, forgiven: 0 })
    }
}

impl Iterator for Trace<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (story, given_up) = match self.step(Game::step_told)? {
            Event::Start => (Story::default(), Vec::new()),
            Event::Played(story) => (story, Vec::new()),
            Event::Forgiven(cards) => (Story::default(), cards),
        };
        let (game, spelling) = (&self.game, self.answer.course.start.spelling());
        let laid = |stake: &Stake| Laid {
            player: stake.seat + 1,
            down: spelling.names(&stake.down),
            up: stake.up.map(|card| spelling.name(card)),
            ran_out: stake.ran_out,
        };
        let bouts = if story.bouts.len() > 1 { &story.bouts[..] } else { &[] };
        let hand = |seat| game.hand(seat).map(|card| spelling.name(card)).collect();
        let players = self.answer.start.0.len();
        Some(Row {
            turn: game.turns(),
            winner: story.winner.map(|seat| seat + 1),
            packet: spelling.names(&story.packet),
            given_up: spelling.names(&given_up),
            state: Hands((0..players).map(hand).collect()),
            escrow: spelling.deck().len() - game.sizes().sum::<usize>(),
            square_sum: square_sum(game.sizes()),
            bouts: bouts.iter().map(|bout| bout.iter().map(laid).collect()).collect(),
            label: None,
            reshuffled: story.reshuffled.iter().map(|seat| seat + 1).collect(),
            piles: (game.rule().pickup == crate::game::Pickup::Reshuffle).then(|| game.piles()[..players].to_vec()),
        })
    }
}

impl Trace<'_> {
    /// Moves on to the next row. If that is a turn, `play` plays it.
    fn step(&mut self, play: impl FnOnce(&mut Game) -> Option<Story>) -> Option<Event> {
        if !std::mem::replace(&mut self.has_started, true) {
            return Some(Event::Start);
        }
        if self.answer.course.interventions.get(self.forgiven).is_some_and(|next| next.turn() == self.game.turns()) {
            self.forgiven += 1;
            return Some(Event::Forgiven(self.game.forgive()));
        }
        if self.game.turns() == self.last_turn { None } else { play(&mut self.game).map(Event::Played) }
    }

    /// The [`figure`](Self::figure) as SVG.
    pub fn plot(self) -> String {
        self.figure().svg()
    }

    /// A chart of the hands' sizes, with the loop's first lap and each intervention marked.
    pub fn figure(mut self) -> Figure {
        // An odd stride still shows the zigzag of two hands that alternate.
        let stride = (self.last_turn / PLOT_POINTS) | 1;
        let mut series: Vec<_> = (1..=self.answer.start.0.len())
            .map(|player| Series { name: format!("Player {player}"), points: Vec::new() })
            .collect();
        while let Some(event) = self.step(|game| game.step().then(Story::default)) {
            let turn = self.game.turns();
            if turn.is_multiple_of(stride) || turn == self.last_turn || matches!(event, Event::Forgiven(_)) {
                for (line, size) in series.iter_mut().zip(self.game.sizes()) {
                    line.points.push((turn, size as u64));
                }
            }
        }
        let lap = match self.answer.fate {
            Fate::Loop { entry, period, .. } if entry < self.last_turn => {
                Some(entry..self.last_turn.min(entry + period))
            }
            _ => None,
        };
        let interventions = self.answer.course.interventions[..self.forgiven].iter().map(|each| each.turn()).collect();
        let (title, caption) = (self.answer.fate.to_string(), self.answer.setting.to_string());
        Figure { title, caption, series, drawing: Drawing::HandSizes { lap, interventions } }
    }
}
