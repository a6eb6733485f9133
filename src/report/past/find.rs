//! The `find` question: a present with many pasts, from seeded games.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Hands, Position};
use crate::job::Runner;
use crate::past::{Sighting, find};
use crate::report::{Answer, Count, Dealing, Error, Question, Setting, Source, Status, counted, grouped};

/// Search seeded games for a position with a given number of pasts, which are the positions one turn earlier.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::past::FindRequest;
/// use sedaps::report::{Dealing, Question};
///
/// let dealing = Dealing { seed: Some(7), ..Default::default() };
/// let request = FindRequest { pasts: Some(4), all_fair: false, dealing };
/// assert_eq!(request.answer(&Runner::new(Budget::unlimited()))?.present.unwrap().turn, 59);
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct FindRequest {
    /// How many pasts the position must have [default: the most possible, which is 4 for three players]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = crate::args::whole::<usize>))]
    pub pasts: Option<usize>,
    /// Also require that some fair deal reaches each of those pasts, one turn before the position
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_fair: bool,
    /// Which deals.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub dealing: Dealing,
}

/// A present that was found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Present {
    /// The index of its deal.
    pub index: u64,
    /// Its turn.
    pub turn: u64,
    /// Its deal.
    pub deal: Hands,
    /// Its hands.
    pub state: Hands,
    /// The same, together with its rule.
    pub position: Position,
    /// The command that shows its pasts.
    pub command: String,
}

/// The answer of `find`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FindAnswer {
    /// "found", "none" if every deal of a small deck has been searched, or "undecided".
    pub verdict: &'static str,
    /// The first such present.
    #[serde(flatten)]
    pub present: Option<Present>,
    /// The number of pasts asked for.
    pub pasts: usize,
    /// Whether all had to come from fair deals.
    pub all_fair: bool,
    /// The deals that were searched to their end and have no such present.
    pub deals_without: Count,
    /// The sizes of a deal, and the rule.
    #[serde(flatten)]
    pub setting: Setting,
    #[serde(skip)]
    is_series_over: bool,
}

impl Question for FindRequest {
    type Answer = FindAnswer;

    const DEFAULT_BUDGET: u64 = super::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<FindAnswer, Error> {
        let (dealer, deals) = self.dealing.series(1)?;
        let players = dealer.table().players();
        dealer.rule().require_default(players)?;
        if self.dealing.holding.is_some() {
            return Err(Error::refused("`find` is about fair deals of a whole deck, so it does not take --holding"));
        }
        let most = 1 << (players - 1);
        let pasts = self.pasts.unwrap_or(most);
        if pasts > most {
            return Err(Error::refused(format!(
                "with {players} players a position has at most {most} pasts, not {pasts}"
            )));
        }
        let last = dealer.last_index().unwrap_or(deals.last);
        let sighting = find(&dealer, deals.first..=last, pasts, self.all_fair, runner);
        let is_exhausted = matches!(sighting, Sighting::Exhausted { .. });
        let (index, present) = match sighting {
            Sighting::Undecided { index } | Sighting::Exhausted { index } => (index, None),
            Sighting::Found { index, turn } => {
                let dealing = Dealing { index: Some(index), ..self.dealing.clone() };
                let position = Source { after: Some(turn), ..Source::dealt(dealing) }.resolve()?;
                let state = position.hands();
                let command = format!("sedaps past{} --after {turn}", self.dealing.flags(index));
                (index, Some(Present { index, turn, deal: dealer.position(index).hands(), state, position, command }))
            }
        };
        let is_series_over = is_exhausted || present.is_none() && index == last && runner.budget().left() > 0;
        Ok(FindAnswer {
            verdict: if present.is_some() {
                "found"
            } else if is_exhausted {
                "none"
            } else {
                "undecided"
            },
            present,
            pasts,
            all_fair: self.all_fair,
            deals_without: (u128::from(index - deals.first) + u128::from(is_series_over)).into(),
            setting: Setting::of(&dealer.position(index)),
            is_series_over,
        })
    }
}

impl Answer for FindAnswer {
    fn status(&self) -> Status {
        if self.verdict == "undecided" { Status::Undecided } else { Status::Answered }
    }
}

impl fmt::Display for FindAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fair = if self.all_fair { ", each reached by a fair deal" } else { "" };
        let wanted = format!("a position with {}{fair}", counted(self.pasts, "past"));
        write!(f, "{}", self.setting)?;
        match &self.present {
            Some(Present { index, turn, state, command, .. }) => {
                writeln!(f, "Found: at turn {}, deal number {} comes to {wanted}.", grouped(turn), grouped(index))?;
                writeln!(f, "The position: {state}\nTo see its pasts: {command}")?;
            }
            None if self.verdict == "none" => {
                writeln!(f, "None: every deal of this deck has been played, and none comes to {wanted}.")?;
            }
            None => {
                let searched = counted(&self.deals_without.0, "deal");
                let advice =
                    if self.is_series_over { "The seed has no more deals" } else { "A larger --budget goes further" };
                writeln!(f, "Undecided: after {searched}, the search has not found {wanted}. {advice}.")?;
            }
        }
        writeln!(f, "A past of a position is any position that leads to it in one turn.")
    }
}
