//! The `play` question: how one position ends.

mod account;
mod batch;
mod text;
mod trace;

use serde::{Deserialize, Serialize};

pub use account::Account;
pub use batch::{BatchSummary, LineAnswer};
pub use trace::{MAX_TRACE, Row, Trace};

use super::{Answer, Error, Question, Setting, Source, Status};
use crate::check::{self, Certificate, Claim};
use crate::future::{self, Forgiven, Outcome};
use crate::game::{Hands, Name, Position};
use crate::job::{Budget, Runner};

/// Whether repeats are forgiven.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Forgiveness"))]
#[serde(default, deny_unknown_fields)]
pub struct Forgiveness {
    /// At each repeat, every live hand gives its front card to the escrow, and play goes on
    #[cfg_attr(feature = "cli", arg(long))]
    pub forgive: bool,
    /// Forgive this many repeats, and hold the next
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = crate::args::whole::<u32>))]
    pub forgive_at_most: Option<u32>,
}

impl Forgiveness {
    /// Forgives every repeat.
    pub const ALWAYS: Self = Self { forgive: true, forgive_at_most: None };

    /// How many repeats are forgiven, if forgiveness was asked for at all.
    pub fn limit(self) -> Option<u32> {
        self.forgive_at_most.or(self.forgive.then_some(u32::MAX))
    }
}

/// Play one position to its finish or its first repeat.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::play::{Fate, PlayRequest};
/// use sedaps::report::{Question, Source};
///
/// let request = PlayRequest { source: Source::example("loop-520"), ..Default::default() };
/// let answer = request.answer(&Runner::new(Budget::unlimited()))?;
/// assert_eq!(answer.fate, Fate::Loop { entry: 1015, period: 520, live: 2 });
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct PlayRequest {
    /// Also give the hands after this many turns, or at the finish
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<u64>))]
    pub at: Option<u64>,
    /// The position.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub source: Source,
    /// Whether repeats are forgiven.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub forgiveness: Forgiveness,
}

/// An [`Outcome`] as answers give it, with players counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields are those of `Outcome`")]
pub enum Fate {
    Finish { turns: u64, winner: usize },
    Loop { entry: u64, period: u64, live: usize },
    Undecided { played: u64 },
}

impl From<Outcome> for Fate {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Finish { turns, winner } => Self::Finish { turns, winner: winner + 1 },
            Outcome::Loop(future::Loop { entry, period, live }) => Self::Loop { entry, period, live },
            Outcome::Undecided { turns } => Self::Undecided { played: turns },
        }
    }
}

/// One forgiven repeat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Pardon {
    /// The turn of the repeat.
    pub turn: u64,
    /// The loop's period.
    pub period: u64,
    /// The front cards given up, by seat.
    pub given_up: Vec<Name>,
}

/// What forgiveness did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Escrow {
    /// How many repeats were forgiven.
    pub interventions: usize,
    /// The cards given up, in order. The survivor collects them.
    pub escrow: Vec<Name>,
    /// Each forgiven repeat.
    pub forgiven: Vec<Pardon>,
}

/// The hands at the turn that was asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Moment {
    /// That turn, or the finish if it came sooner.
    pub at: u64,
    /// The hands.
    pub state: Hands,
}

/// The answer of `play`.
#[derive(Debug, Clone, Serialize)]
pub struct PlayAnswer {
    /// How the game ends.
    #[serde(flatten)]
    pub fate: Fate,
    /// What forgiveness did, if it was asked for.
    #[serde(flatten)]
    pub escrow: Option<Escrow>,
    /// The hands at the turn that was asked for, unless the budget ran out before it.
    #[serde(flatten)]
    pub moment: Option<Moment>,
    /// The sizes and the rule.
    #[serde(flatten)]
    pub setting: Setting,
    /// The hands at turn 0.
    pub start: Hands,
    /// The hands at the finish, at the repeat, or where the budget ran out.
    pub end: Hands,
    /// The account at the turn that was asked for, or else at the end.
    pub account: Account,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    game: Forgiven,
    #[serde(skip)]
    asked_at: Option<u64>,
}

impl Question for PlayRequest {
    type Answer = PlayAnswer;

    const DEFAULT_BUDGET: u64 = 300_000_000;

    fn answer(&self, runner: &Runner) -> Result<PlayAnswer, Error> {
        self.play(self.source.resolve()?, runner.budget())
    }
}

impl PlayRequest {
    /// Plays `position` in place of the request's own.
    pub fn play(&self, position: Position, budget: &Budget) -> Result<PlayAnswer, Error> {
        let spelling = &position.spelling;
        let game = future::forgive(&position.state, self.forgiveness.limit().unwrap_or(0), budget);
        let (last_turn, known_until) = match game.outcome {
            Outcome::Finish { turns, .. } => (turns, u64::MAX),
            Outcome::Loop(repeat) => (repeat.entry, u64::MAX),
            Outcome::Undecided { turns } => (turns, turns),
        };
        // These turns have been paid for, so only cancelling stops them now.
        let state_at =
            |turn| game.state_at(turn, &budget.uncharged()).ok_or_else(|| Error::Undecided("cancelled".to_owned()));
        let end = state_at(last_turn)?;
        let moment = self.at.filter(|&turn| turn <= known_until).map(state_at).transpose()?;
        let forgiven: Vec<Pardon> = game
            .interventions
            .iter()
            .map(|each| Pardon {
                turn: each.turn(),
                period: each.repeat.period,
                given_up: spelling.names(&each.escrow),
            })
            .collect();
        Ok(PlayAnswer {
            fate: game.outcome.into(),
            escrow: self.forgiveness.limit().map(|_| Escrow {
                interventions: forgiven.len(),
                escrow: forgiven.iter().flat_map(|pardon| &pardon.given_up).copied().collect(),
                forgiven,
            }),
            account: Account::of(&moment.as_ref().unwrap_or(&end).0, &position),
            moment: moment.map(|(state, at)| Moment { at, state: spelling.hands(&state) }),
            setting: Setting::of(&position),
            start: position.hands(),
            end: spelling.hands(&end.0),
            asked_at: self.at,
            position,
            game,
        })
    }
}

impl Answer for PlayAnswer {
    fn status(&self) -> Status {
        if matches!(self.fate, Fate::Undecided { .. }) { Status::Undecided } else { Status::Answered }
    }

    fn certificate(&self) -> Option<Certificate> {
        let cards = |names: &[Name]| names.iter().map(|&name| name.into()).collect();
        let end = match self.fate {
            Fate::Finish { turns, winner } => check::End::Finish(check::Finish { turns, winner }),
            Fate::Loop { entry, period, .. } => {
                check::End::Loop(check::Loop { entry, period, state: (&self.end).into() })
            }
            Fate::Undecided { .. } => return None,
        };
        let claim = match (&self.escrow, end) {
            (None, check::End::Finish(finish)) => Claim::Finish(finish),
            (None, check::End::Loop(repeat)) => Claim::Loop(repeat),
            (Some(Escrow { escrow, forgiven, .. }), end) => Claim::Forgiveness(check::Forgiveness {
                interventions: forgiven
                    .iter()
                    .map(|each| check::Intervention {
                        turn: each.turn,
                        period: each.period,
                        given_up: cards(&each.given_up),
                    })
                    .collect(),
                escrow: cards(escrow),
                end,
            }),
        };
        Some(Certificate::of_game((&self.start).into(), self.setting.low_wins, claim))
    }
}
