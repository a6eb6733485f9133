//! The `extend` question: a longer game with the same end.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check::Certificate;
use crate::game::{Hands, Position};
use crate::job::{Budget, Run};
use crate::past::Extension;
use crate::report::play::{PlayAnswer, PlayRequest};
use crate::report::{Answer, Error, LongQuestion, Question, Setting, Source, Status, counted};
use crate::symbolic::HouseError;

/// The widest probe. One this wide takes some hundreds of megabytes.
const MAX_WIDTH: usize = 1 << 18;

/// Search back from a game's end for the fair deal that takes longest to get there.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::past::ExtendRequest;
/// use sedaps::report::play::Fate;
/// use sedaps::report::{Question, Source};
///
/// let request = ExtendRequest { source: Source::example("finish-144"), width: 64, changes: 0 };
/// let longer = request.answer(&Runner::new(Budget::unlimited()))?.game.unwrap();
/// assert!(matches!(longer.fate, Fate::Finish { turns: 145.., winner: 2 }));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ExtendRequest {
    /// How many positions to keep at each step back; more is slower, and tends to find longer games
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().width, value_parser = crate::args::whole::<usize>))]
    pub width: usize,
    /// Also try this many swaps of two cards in the deal; the game may then end in another position
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0, value_parser = crate::args::whole::<u64>))]
    pub changes: u64,
    /// Any position of the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub source: Source,
}

impl Default for ExtendRequest {
    fn default() -> Self {
        Self { width: 1024, changes: 0, source: Source::default() }
    }
}

/// The answer of `extend`.
#[derive(Debug, Clone, Serialize)]
pub struct ExtendAnswer {
    /// The fair deal with the latest finish or entry that was found.
    pub deal: Option<Hands>,
    /// The same, together with its rule.
    pub position: Option<Position>,
    /// How it ends, by playing it.
    pub game: Option<PlayAnswer>,
    /// The turns from the given position to the same end.
    pub given_turns: u64,
    /// The small changes that were asked for. With any, the deal may have another end than the given game.
    pub changes: u64,
    /// Whether the search ended before its budget did. Even then, a longer game may exist.
    pub complete: bool,
    /// The sizes and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

impl LongQuestion for ExtendRequest {
    type Job = Extension;
    type Answer = ExtendAnswer;

    const COMMAND: &str = "extend";
    const DEFAULT_BUDGET: u64 = super::DEFAULT_BUDGET;

    fn normal_form(self) -> Self {
        Self { source: self.source.normal_form(), ..self }
    }

    fn upgrade_version_1(request: &mut serde_json::Value) {
        Source::upgrade_version_1(request);
    }

    fn job(&self) -> Result<Extension, Error> {
        if !(1..=MAX_WIDTH).contains(&self.width) {
            return Err(Error::refused(format!("--width is from 1 to {MAX_WIDTH}, not {}", self.width)));
        }
        let start = self.source.resolve()?;
        if start.rule().pickup.is_chance() {
            return Err(Error::refused(HouseError::Chance));
        }
        if self.changes > 0 && !start.is_fair_deal() {
            return Err(Error::refused("--changes alters a fair deal, and this position is not one"));
        }
        let job = Extension::new(start, self.width, &Budget::new(<PlayRequest as Question>::DEFAULT_BUDGET));
        Ok(job
            .ok_or_else(|| {
                Error::Undecided(
                    "the given game is too long: no finish or loop was found to search back from".to_owned(),
                )
            })?
            .with_changes(self.changes))
    }

    fn conclude(&self, job: &Extension, run: Run<Extension>) -> Result<ExtendAnswer, Error> {
        let (position, complete) = (self.source.resolve()?, run.is_complete());
        let best = job.best(run.tally).map(|game| position.with_cards(game.deal));
        Ok(ExtendAnswer {
            deal: best.as_ref().map(Position::hands),
            position: best.clone(),
            game: best.map(|deal| PlayRequest::default().play(deal, &Budget::unlimited())).transpose()?,
            given_turns: job.turns(),
            changes: self.changes,
            complete,
            setting: Setting::of(&position),
        })
    }
}

impl Answer for ExtendAnswer {
    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Undecided }
    }

    fn certificate(&self) -> Option<Certificate> {
        self.game.as_ref()?.certificate()
    }
}

impl fmt::Display for ExtendAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.setting)?;
        let end = if self.changes == 0 { " with the same end" } else { "" };
        match &self.game {
            Some(game) => writeln!(f, "The longest game found{end} has this deal: {}\n{}", game.start, game.fate)?,
            None => writeln!(f, "No fair deal was found that ends as the given game does.")?,
        }
        writeln!(f, "The given game takes {} to end or to enter its loop.", counted(self.given_turns, "turn"))?;
        let more = if self.complete { "A larger --width" } else { "The budget ended first. A larger --budget" };
        writeln!(f, "{more} may find a longer game.")
    }
}
