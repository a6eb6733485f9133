//! A game turn by turn, by the plain rule: for reading, for a spreadsheet, and as a chart.

use std::{fmt, io};

use serde::Serialize;

use super::account::square_sum;
use super::{Fate, PlayAnswer};
use crate::game::{Hands, Name, State, Turn};
use crate::report::chart::{self, Series};
use crate::report::{Error, grouped, spaced};

/// The most turns in a trace, ledger or plot. A loop's lap can be millions of times longer.
pub const MAX_TRACE: u64 = 100_000_000;
/// About one point to each pixel of a chart's width.
const PLOT_POINTS: u64 = 2000;

/// One line of a trace. A forgiven repeat has two lines with one turn: before and after.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Row {
    /// The turns played.
    pub turn: u64,
    /// Who won that turn, from 1.
    pub winner: Option<usize>,
    /// The cards won, as they went under.
    pub packet: Vec<Name>,
    /// The cards that forgiveness has just taken.
    pub given_up: Vec<Name>,
    /// The hands now.
    pub state: Hands,
    /// How many cards are in escrow.
    pub escrow: usize,
    /// The sum of the squares of the hands' sizes.
    pub square_sum: usize,
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let event = match self.winner {
            Some(winner) => format!("P{winner} takes {}", spaced(&self.packet)),
            None if self.given_up.is_empty() => "start".to_owned(),
            None => format!("forgive {}", spaced(&self.given_up)),
        };
        writeln!(f, "{:>6}  {event:<22}  {}", self.turn, self.state)
    }
}

/// The rows of a game, from turn 0 to its finish, its repeat, or the turn that was asked for.
#[derive(Clone)]
pub struct Trace<'a> {
    answer: &'a PlayAnswer,
    state: State,
    /// `None` before the first row.
    turn: Option<u64>,
    last_turn: u64,
    forgiven: usize,
}

enum Event {
    Start,
    Played(Turn),
    Forgiven(Vec<u8>),
}

impl PlayAnswer {
    /// Every turn of the game. Refused past [`MAX_TRACE`] turns.
    pub fn trace(&self) -> Result<Trace<'_>, Error> {
        let last_turn = match (self.fate, self.asked_at) {
            (Fate::Loop { .. }, Some(at)) => at,
            (Fate::Loop { entry, period, .. }, None) => entry + period,
            (Fate::Finish { turns, .. } | Fate::Undecided { played: turns }, at) => turns.min(at.unwrap_or(turns)),
        };
        if last_turn > MAX_TRACE {
            let (turns, most) = (grouped(last_turn), grouped(MAX_TRACE));
            return Err(Error::refused(format!(
                "{turns} turns are more than the {most} that a trace shows; end it sooner with --at"
            )));
        }
        Ok(Trace { answer: self, state: self.game.start.clone(), turn: None, last_turn, forgiven: 0 })
    }
}

impl Iterator for Trace<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (turn, event) = self.step()?;
        let position = &self.answer.position;
        let (winner, packet, given_up) = match &event {
            Event::Start => (None, &[][..], &[][..]),
            Event::Played(played) => (Some(played.winner + 1), &played.packet[..], &[][..]),
            Event::Forgiven(cards) => (None, &[][..], &cards[..]),
        };
        Some(Row {
            turn,
            winner,
            packet: position.spelling.names(packet),
            given_up: position.spelling.names(given_up),
            state: position.spelling.hands(&self.state),
            escrow: position.state.cards() - self.state.cards(),
            square_sum: square_sum(&self.state),
        })
    }
}

impl Trace<'_> {
    fn step(&mut self) -> Option<(u64, Event)> {
        let Some(turn) = self.turn else { return Some((*self.turn.insert(0), Event::Start)) };
        if self.answer.game.interventions.get(self.forgiven).is_some_and(|next| next.turn() == turn) {
            self.forgiven += 1;
            return Some((turn, Event::Forgiven(self.state.forgive().to_vec())));
        }
        if turn == self.last_turn {
            return None;
        }
        Some((*self.turn.insert(turn + 1), Event::Played(self.state.step()?)))
    }

    /// Writes the rows as CSV.
    pub fn write_ledger(self, out: impl io::Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let players = self.state.players();
        let each_seat = |column: &'static str| (1..=players).map(move |player| format!("{column}_{player}"));
        let columns = ["turn", "winner", "packet", "given_up", "escrow", "square_sum"].map(str::to_owned);
        csv.write_record(columns.into_iter().chain(each_seat("size")).chain(each_seat("hand")))?;
        for row in self {
            let cells = [
                row.turn.to_string(),
                spaced(row.winner),
                spaced(&row.packet),
                spaced(&row.given_up),
                row.escrow.to_string(),
                row.square_sum.to_string(),
            ];
            let sizes = row.state.0.iter().map(|hand| hand.len().to_string());
            csv.write_record(cells.into_iter().chain(sizes).chain(row.state.0.iter().map(spaced)))?;
        }
        csv.flush()
    }

    /// An SVG chart of the hands' sizes, with the loop's first lap and each intervention marked.
    pub fn plot(mut self) -> String {
        // An odd stride still shows the zigzag of two hands that alternate.
        let stride = (self.last_turn / PLOT_POINTS) | 1;
        let mut series: Vec<_> = (1..=self.state.players())
            .map(|player| Series { name: format!("Player {player}"), points: Vec::new() })
            .collect();
        while let Some((turn, event)) = self.step() {
            if turn % stride == 0 || turn == self.last_turn || matches!(event, Event::Forgiven(_)) {
                for (line, hand) in series.iter_mut().zip(self.state.hands()) {
                    line.points.push((turn, hand.len() as u64));
                }
            }
        }
        let lap = match self.answer.fate {
            Fate::Loop { entry, period, .. } if entry < self.last_turn => {
                Some(entry..self.last_turn.min(entry + period))
            }
            _ => None,
        };
        let marks: Vec<u64> = self.answer.game.interventions[..self.forgiven].iter().map(|each| each.turn()).collect();
        chart::hand_sizes(&self.answer.fate.to_string(), &series, lap, &marks)
    }
}
