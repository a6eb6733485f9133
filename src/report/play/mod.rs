//! The `play` question: how one position ends.

mod account;
mod batch;
mod certificate;
mod labels;
mod ledger;
#[cfg(feature = "plot")]
mod plot;
mod row;
mod text;
mod trace;

use serde::{Deserialize, Serialize};

pub use account::Account;
pub use batch::{BatchSummary, LineAnswer};
pub use labels::{Labels, LabelsRequest};
pub use row::{Laid, Row};
pub use trace::{MAX_TRACE, Trace};

use super::{Answer, Error, Question, Setting, Source, Status};
use crate::check::Certificate;
use crate::future::{self, Course, Outcome};
use crate::game::{Hands, Name, Position, Rule};
use crate::job::{Budget, Runner};

/// Whether repeats are forgiven.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Forgiveness"))]
#[serde(default, deny_unknown_fields)]
pub struct Forgiveness {
    /// Break loops: whenever the game repeats, each player gives up their front card, and play goes on
    #[cfg_attr(feature = "cli", arg(long))]
    pub forgive: bool,
    /// Break at most this many loops in that way, and stop at the next one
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

    /// The same as a number, for a game of `players` under `rule`. Only the default rule has forgiveness.
    pub fn limit_under(self, rule: Rule, players: usize) -> Result<u32, Error> {
        if self.limit().is_some() && !rule.plays_as_default(players) {
            return Err(Error::refused(
                "--forgive is part of the default game, and is not defined with wars or another pickup order",
            ));
        }
        Ok(self.limit().unwrap_or(0))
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
    /// Also show the hands after this many turns, or at the end if that comes sooner
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<u64>))]
    pub at: Option<u64>,
    /// Also count the cards in and out of play, and add up the squares of the hands' sizes; JSON always has these
    #[cfg_attr(feature = "cli", arg(long))]
    pub account: bool,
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
    Draw { turns: u64 },
    Loop { entry: u64, period: u64, live: usize },
    Undecided { played: u64 },
}

impl From<Outcome> for Fate {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Finish { turns, winner } => Self::Finish { turns, winner: winner + 1 },
            Outcome::Draw { turns } => Self::Draw { turns },
            Outcome::Loop(future::Loop { entry, period, live }) => Self::Loop { entry, period, live },
            Outcome::Undecided { turns } => Self::Undecided { played: turns },
        }
    }
}

/// How much was fought over in a game with wars that has finished or been drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Wars {
    /// The ties for highest.
    pub wars: u64,
    /// The tallest stack of each turn, summed. With two players, it is the cards that each has laid.
    pub laid: u64,
}

impl Wars {
    /// These counts, if a game under `rule` that ends in `outcome` has any to give.
    pub fn given(self, rule: Rule, outcome: Outcome) -> Option<Self> {
        (rule.war.is_some() && matches!(outcome, Outcome::Finish { .. } | Outcome::Draw { .. })).then_some(self)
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
    /// Its wars, if the rule has any.
    #[serde(flatten)]
    pub wars: Option<Wars>,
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
    /// The hands at the turn that was asked for, or else at turn 0, together with their rule.
    pub position: Position,
    /// The luck at turn 0, under a chance pickup.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pickup_seed: Option<u64>,
    /// The side piles at turn 0, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    piles: Option<Vec<u8>>,
    #[serde(skip)]
    course: Course,
    #[serde(skip)]
    shows_account: bool,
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
        let course = match self.forgiveness.limit_under(position.rule(), position.players())? {
            0 => Course::of(position, budget),
            limit => Course::forgiving(position, limit, budget)?,
        };
        let (start, outcome) = (&course.start, course.outcome);
        let (last_turn, known_until) = match outcome {
            Outcome::Finish { turns, .. } | Outcome::Draw { turns } => (turns, u64::MAX),
            Outcome::Loop(repeat) => (repeat.entry, u64::MAX),
            Outcome::Undecided { turns } => (turns, turns),
        };
        // These turns have been paid for, so only cancelling stops them now.
        let at =
            |turn| course.position_at(turn, &budget.uncharged()).ok_or_else(|| Error::Undecided("cancelled".into()));
        let (end, _) = at(last_turn)?;
        let moment = self.at.filter(|&turn| turn <= known_until).map(at).transpose()?;
        let pardon = |each: &future::Intervention| Pardon {
            turn: each.turn(),
            period: each.repeat.period,
            given_up: start.spelling().names(&each.escrow),
        };
        let forgiven: Vec<Pardon> = course.interventions.iter().map(pardon).collect();
        let shown = moment.as_ref().map(|(position, _)| position);
        let account = Account::of(shown.unwrap_or(&end));
        Ok(PlayAnswer {
            fate: outcome.into(),
            wars: Wars { wars: course.wars, laid: course.laid }.given(start.rule(), outcome),
            escrow: self.forgiveness.limit().map(|_| Escrow {
                interventions: forgiven.len(),
                escrow: forgiven.iter().flat_map(|pardon| &pardon.given_up).copied().collect(),
                forgiven,
            }),
            position: shown.unwrap_or(start).clone(),
            moment: moment.map(|(position, at)| Moment { at, state: position.hands() }),
            setting: Setting::of(start),
            start: start.hands(),
            end: end.hands(),
            pickup_seed: start.pickup_seed(),
            piles: start.piles().iter().any(|&pile| pile > 0).then(|| start.piles().to_vec()),
            shows_account: self.account || account.escrow > 0,
            account,
            asked_at: self.at,
            course,
        })
    }
}

impl Answer for PlayAnswer {
    fn status(&self) -> Status {
        if matches!(self.fate, Fate::Undecided { .. }) { Status::Undecided } else { Status::Answered }
    }

    fn certificate(&self) -> Option<Certificate> {
        certificate::of(self)
    }
}
