//! The `census` question: exact counts over every fair deal, or every state.

mod answer;
mod csv;
mod text;

use serde::{Deserialize, Serialize};

use self::answer::roughly;
pub use self::answer::{
    Audit, CensusAnswer, Column, Counts, DeckCensus, Estimate, Longest, PrefixTest, Starts, TableForm,
};
use super::decks::house;
pub use super::decks::{DeckTable, Decks, RowRule};
use super::{Error, LongQuestion};
use crate::game::RuleFlags;
use crate::job::Run;
use crate::symbolic::House;
pub use crate::symbolic::census::Method;
use crate::symbolic::census::{Census, Options};

/// Count how all the games of a deck end.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::report::census::CensusRequest;
///
/// let request = CensusRequest { players: Some(2), cards: 15.into(), ..Default::default() };
/// let answer = request.answer(&Runner::new(Budget::unlimited()))?;
/// assert_eq!(answer.decks()[0].counts.as_ref().unwrap().r#loop, 1_095_264_882_758_u64.into());
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct CensusRequest {
    /// The deck's size, a range such as 1..17, or a list such as 17,19,21 [default: 9, or three ranks with --war]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value = "", hide_default_value = true))]
    pub cards: Decks,
    /// How many players [default: 3, or 2 for --rule bataille]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", value_parser = crate::args::whole::<usize>))]
    pub players: Option<usize>,
    /// Split the games that loop by their period, which is the number of turns in the loop
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_period: bool,
    /// Split the games that finish by their number of turns
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_length: bool,
    /// Split the games that finish by their winner
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_winner: bool,
    /// Start from every way to share out the cards, however uneven, and also count the different loops
    #[cfg_attr(feature = "cli", arg(long))]
    pub states: bool,
    /// Also count the positions that lead to each position in one turn, and try on each the prefix test, a quick way to show that no fair deal leads to it. Implies --states
    #[cfg_attr(feature = "cli", arg(long))]
    pub audit: bool,
    /// How to count. Every method gives the same counts [default: the fastest]
    #[cfg_attr(feature = "cli", arg(long))]
    pub method: Option<Method>,
    /// Do not look for the longest game. For two players and an even deck, that saves most of the time
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_longest: bool,
    /// Print each deck size and one number on a line, as in a b-file of the On-Line Encyclopedia of Integer Sequences [default: loop]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", num_args = 0..=1, default_missing_value = "loop"))]
    pub bfile: Option<Column>,
    /// Print the answer as a CSV table
    #[cfg_attr(feature = "cli", arg(long))]
    pub csv: bool,
    /// With --war, how many cards each rank has [default: 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = crate::args::whole::<usize>))]
    pub suits: Option<usize>,
    /// The rule.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rule: RuleFlags,
}

impl CensusRequest {
    /// What this census would cost. It takes a fraction of a second for each deck size.
    pub fn estimate(&self) -> Result<Estimate, Error> {
        let job = self.job()?;
        Ok(Estimate { nodes: roughly(job.estimated_nodes()), seconds: roughly(job.estimated_seconds()) })
    }

    fn players(&self) -> usize {
        self.players.unwrap_or(self.rule.players())
    }

    fn house_and_sizes(&self) -> Result<(House, Vec<usize>), Error> {
        let house = house(self.rule, self.suits)?;
        let usual = if house.suits() > 1 { house.suits().saturating_mul(3) } else { 9 };
        Ok((house, self.cards.sizes(house, usual)?))
    }

    fn wants_longest(&self) -> bool {
        !self.no_longest && self.bfile.is_none_or(|column| column == Column::Longest)
    }
}

impl LongQuestion for CensusRequest {
    type Job = Census;
    type Answer = CensusAnswer;

    const COMMAND: &str = "census";

    fn job(&self) -> Result<Census, Error> {
        if self.no_longest && self.bfile == Some(Column::Longest) {
            return Err(Error::refused("--no-longest leaves nothing for --bfile longest to list"));
        }
        if self.csv && (self.bfile.is_some() || self.audit) {
            return Err(Error::refused("--csv does not go with --bfile or --audit"));
        }
        if self.bfile.is_some() && (self.by_length || self.by_winner) {
            return Err(Error::refused("--bfile lists one column, so it does not go with --by-length or --by-winner"));
        }
        let (house, sizes) = self.house_and_sizes()?;
        let Self { by_period, by_length, by_winner, audit, method, .. } = *self;
        let (states, longest) = (self.states || audit, self.wants_longest());
        let options =
            Options { house, states, by_period, by_length, by_winner, endless: false, longest, audit, method };
        Census::new(self.players(), sizes, options).map_err(Error::refused)
    }

    fn normal_form(self) -> Self {
        let (Ok((house, sizes)), Ok(job)) = (self.house_and_sizes(), self.job()) else { return self };
        Self {
            cards: sizes.into_iter().collect(),
            players: Some(self.players()),
            states: self.states || self.audit,
            method: job.common_method(),
            no_longest: !self.wants_longest(),
            bfile: None,
            csv: false,
            suits: Some(house.suits()),
            rule: house.rule().into(),
            ..self
        }
    }

    fn conclude(&self, job: &Census, run: Run<Census>) -> Result<CensusAnswer, Error> {
        let (house, rows) = (house(self.rule, self.suits)?, job.rows(run).map_err(Error::refused)?);
        let mut decks: Vec<_> = rows.into_iter().map(|row| DeckCensus::of(row, house)).collect();
        let form = match self.bfile {
            Some(column) => TableForm::Bfile(column),
            None if !self.csv => TableForm::Text,
            None if self.by_period || self.by_length || self.by_winner || self.states => TableForm::CsvOfCounts,
            None => TableForm::CsvOfDecks,
        };
        Ok(match (decks.len(), form) {
            (1, TableForm::Text) => CensusAnswer::Deck(Box::new(decks.remove(0))),
            _ => CensusAnswer::Range { decks, form },
        })
    }
}
