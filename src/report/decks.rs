//! The deck sizes of a table, and what the tables of `census` and `loops` share.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Answer, Error, counted, joined};
use crate::args::whole;
use crate::game::{MAX_CARDS, Rule, RuleFlags, SizeError};
use crate::symbolic::House;

/// Deck sizes, written `12`, or `9..20` with both ends included, or as a list of those such as `4..8,17,19`.
/// In JSON one size is a number, and a list may be an array. The default names none, and leaves it to the command.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Decks(Vec<RangeInclusive<usize>>);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a number of cards, a range such as \"9..20\", or a list such as [17, 19]")]
enum Written {
    Nothing,
    One(usize),
    Text(String),
    List(Vec<usize>),
}

impl Decks {
    /// The sizes, least first, or `usual` if none is named. A range keeps those that make whole ranks.
    pub(super) fn sizes(&self, house: House, usual: usize) -> Result<Vec<usize>, Error> {
        let mut sizes = Vec::from_iter(self.0.is_empty().then_some(usual));
        for range in &self.0 {
            if *range.end() > MAX_CARDS {
                return Err(SizeError::Cards(*range.end()).into());
            }
            if range.clone().all(|cards| house.check_deck(cards).is_err()) {
                house.check_deck(*range.start())?;
            }
            sizes.extend(range.clone().filter(|&cards| house.check_deck(cards).is_ok()));
        }
        sizes.sort_unstable();
        sizes.dedup();
        Ok(sizes)
    }
}

impl From<usize> for Decks {
    fn from(cards: usize) -> Self {
        Self::from_iter([cards])
    }
}

impl FromIterator<usize> for Decks {
    fn from_iter<I: IntoIterator<Item = usize>>(sizes: I) -> Self {
        Self(sizes.into_iter().map(|cards| cards..=cards).collect())
    }
}

impl FromStr for Decks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice = "write a number of cards, a range such as 9..20, or a list such as 17,19,21";
        let size = |text: &str| whole(text.trim()).map_err(|_| advice);
        let range = |text: &str| {
            let (least, most) = text.split_once("..").unwrap_or((text, text));
            let (least, most) = (size(least)?, size(most.strip_prefix('=').unwrap_or(most))?);
            if least <= most { Ok(least..=most) } else { Err("write the smaller deck first".to_owned()) }
        };
        text.split_terminator(',').map(range).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Decks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |range: &RangeInclusive<usize>| match range.clone().into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}..{most}"),
        };
        f.write_str(&joined(self.0.iter().map(written), ","))
    }
}

impl From<Decks> for Written {
    fn from(decks: Decks) -> Self {
        match &decks.0[..] {
            [] => Self::Nothing,
            [range] if range.start() == range.end() => Self::One(*range.start()),
            _ => Self::Text(decks.to_string()),
        }
    }
}

impl TryFrom<Written> for Decks {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Nothing => Ok(Self::default()),
            Written::One(cards) => Ok(cards.into()),
            Written::Text(text) => text.parse(),
            Written::List(sizes) if sizes.is_empty() => Err("name at least one deck size".to_owned()),
            Written::List(sizes) => Ok(sizes.into_iter().collect()),
        }
    }
}

/// The games of a rule and a number of suits, unless the rule has luck in it.
pub(super) fn house(flags: RuleFlags, suits: Option<usize>) -> Result<House, Error> {
    House::new(flags.rule()?, suits).map_err(Error::refused)
}

/// The rule that a row of a table is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct RowRule {
    /// The rule.
    pub rule: Rule,
    /// The same in words.
    pub rule_text: String,
    /// With wars, how many cards each rank has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suits: Option<usize>,
}

impl RowRule {
    /// The columns that every CSV table starts with.
    pub(super) const COLUMNS: [&str; 8] = ["players", "cards", "suits", "war", "short", "pickup", "ace", "low_wins"];

    pub(super) fn of(house: House, has_numbers: bool) -> Self {
        let rule = house.rule();
        Self { rule, rule_text: rule.in_words(has_numbers), suits: rule.war.map(|_| house.suits()) }
    }

    /// "12 cards", or with wars "12 cards (3 ranks, 4 of each)".
    pub(super) fn deck_text(&self, cards: usize) -> String {
        let ranks = self.suits.map(|suits| format!(" ({}, {suits} of each)", counted(cards / suits, "rank")));
        counted(cards, "card") + &ranks.unwrap_or_default()
    }

    /// The cells under [`COLUMNS`](Self::COLUMNS).
    pub(super) fn cells(&self, players: usize, cards: usize) -> Vec<String> {
        use crate::game::word_for;
        let Rule { war, short, pickup, ace, low_wins } = self.rule;
        let rule = [cell(war), word_for(short), word_for(pickup), word_for(ace), low_wins.to_string()];
        [players.to_string(), cards.to_string(), cell(self.suits)].into_iter().chain(rule).collect()
    }
}

/// A cell of a CSV table, which is empty for `None`.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Writes a CSV table that has `columns` after those of [`RowRule`].
pub(super) fn write_csv(
    f: &mut fmt::Formatter<'_>,
    columns: impl IntoIterator<Item: ToString>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> fmt::Result {
    let header = RowRule::COLUMNS.map(String::from).into_iter().chain(columns.into_iter().map(|name| name.to_string()));
    let mut csv = csv::Writer::from_writer(Vec::new());
    [header.collect()].into_iter().chain(rows).try_for_each(|row| csv.write_record(row)).map_err(|_| fmt::Error)?;
    f.write_str(&String::from_utf8_lossy(&csv.into_inner().map_err(|_| fmt::Error)?))
}

/// An answer with a row for each deck size, which can be printed as the rows are finished.
pub trait DeckTable: Answer {
    /// The start of the readable answer that no more work can change.
    fn settled_text(&self) -> String;
}
