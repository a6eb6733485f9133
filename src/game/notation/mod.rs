//! Reads a position as people type it or spreadsheets save it. It never guesses: text that could
//! mean two things is refused with the cause. `docs/notation.md` lists the forms.
//!
//! Text goes through four steps: `grid` splits it into rows of cells, `words` finds the cards and labels in each
//! cell, `margins` takes off any title, header and index, and `layout` decides what the remaining rows mean.
//!
//! ```
//! use sedaps::game::notation::{Reading, read};
//!
//! let position = read("P2: Td a♣\nP1: 🂡", &Reading::default())?;
//! assert_eq!(position.hands().to_string(), "AS | 10D AC");
//! # Ok::<(), sedaps::game::notation::NotationError>(())
//! ```

mod columns;
mod error;
mod grid;
mod json;
mod labels;
mod layout;
mod margins;
mod name;
mod printed;
mod published;
mod words;

use serde::{Deserialize, Serialize};

pub use columns::{Columns, Entry};
pub use error::NotationError;
pub(crate) use printed::Printed;

use super::{Deck, Marker, Name, Position, Rule, RuleError, RuleFlags, swap_cards};

/// What an unlabelled grid of cards is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Each row is a hand
    Hands,
    /// Each column is a hand
    Columns,
    /// One deck, read row by row
    Deck,
}

/// Which edges of a table are not cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Skip {
    /// Every row and column is cards
    None,
    /// The first row is a header or a count
    Header,
    /// The first column numbers the rows
    Index,
    /// The first row and the first column
    Both,
}

impl Skip {
    fn has_header(self) -> bool {
        matches!(self, Self::Header | Self::Both)
    }

    fn has_index(self) -> bool {
        matches!(self, Self::Index | Self::Both)
    }
}

/// What the text itself does not say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reading {
    /// The number of players. Hands must agree with it.
    pub players: Option<usize>,
    /// What a grid is.
    pub layout: Option<Layout>,
    /// Which edges of a table are not cards.
    pub skip: Option<Skip>,
    /// The rule, or changes to the one that the text gives.
    pub rule: RuleFlags,
    /// The luck of a chance pickup, in place of any that the text gives.
    pub pickup_seed: Option<u64>,
    /// Two cards that change places.
    pub swap: Option<[Name; 2]>,
    /// Each hand is reversed.
    pub face_down: bool,
    /// The card that stays outside the contest.
    pub marker: Option<Marker>,
}

/// Cards as the text arranges them.
enum Written {
    Hands(Vec<Vec<Name>>),
    Deck(Vec<Name>),
}

/// What a text says about its game, besides the cards.
#[derive(Debug, Clone, Default)]
struct Stated {
    rule: Rule,
    pickup_seed: Option<u64>,
    piles: Option<Vec<u8>>,
    /// The players of a named rule.
    players: Option<usize>,
    /// The cards are a deal, and the position is this many turns into its game.
    turn: Option<u64>,
    /// How many positions come before it in a batch.
    number: u64,
}

impl Reading {
    fn players(&self) -> usize {
        self.players.unwrap_or(self.rule.players())
    }

    /// The pickup seed of position `number` of a batch. The number is added so that no two games share their luck,
    /// unless the position brings its `own` seed and no flag overrides that.
    pub(crate) fn pickup_seed_of(&self, number: u64, own: Option<u64>) -> u64 {
        self.pickup_seed.map(|first| first.wrapping_add(number)).or(own).unwrap_or(number)
    }

    fn has_wars(&self) -> bool {
        self.rule.rule().is_ok_and(|rule| rule.war.is_some())
    }

    /// The rule that these flags make of `written`, if the other flags go with it.
    pub fn rule_over(&self, written: Rule) -> Result<Rule, RuleError> {
        let rule = self.rule.over(written)?;
        if self.pickup_seed.is_some() && !rule.pickup.is_chance() {
            Err(RuleError::SeedWithoutChance)
        } else {
            Ok(rule)
        }
    }
}

fn parse(text: &str, reading: &Reading) -> Result<(Written, Stated), NotationError> {
    let bare = text.trim_matches(words::is_space);
    if json::is_json(bare) {
        json::parse(bare, reading)
    } else if bare.starts_with("turn,") {
        // A ledger has a position on each line, and the first is where its game starts.
        let lines: Vec<&str> = bare.lines().take(2).collect();
        match Columns::settle(&lines, reading)? {
            Some((columns, 1)) => parse_entry(&columns.entry(lines[1])?, &columns.reading(reading)),
            _ => Err(NotationError::Empty),
        }
    } else {
        Ok((parse_text(text, reading)?, Stated::default()))
    }
}

fn parse_entry(entry: &Entry, reading: &Reading) -> Result<(Written, Stated), NotationError> {
    let (written, stated) = parse(&entry.text, reading)?;
    Ok((written, Stated { pickup_seed: entry.pickup_seed.or(stated.pickup_seed), ..stated }))
}

fn parse_text(text: &str, reading: &Reading) -> Result<Written, NotationError> {
    let rows = grid::rows(text, words::Dialect::of(text, reading))?;
    let written = layout::arrange(&margins::trim(rows, reading)?, reading.layout, reading.players())?;
    match written.as_ranks_run_together().filter(|_| reading.has_wars()) {
        Some(word) => Err(NotationError::RanksRunTogether { word }),
        None => Ok(written),
    }
}

/// Reads a position in any of the notations.
pub fn read(text: &str, reading: &Reading) -> Result<Position, NotationError> {
    read_entry(&text.into(), 0, reading)
}

/// Reads position `number` of a batch, counted from 0.
pub(crate) fn read_entry(entry: &Entry, number: u64, reading: &Reading) -> Result<Position, NotationError> {
    let (written, stated) = parse_entry(entry, reading)?;
    match (written, Stated { number, ..stated }) {
        (Written::Hands(deal), Stated { turn: Some(turn), .. }) => published::played(&deal, turn, reading),
        (Written::Hands(hands), stated) => from_stated_hands(hands, stated, reading),
        (Written::Deck(names), stated) => {
            let named = stated.players.filter(|_| reading.rule.named.is_none());
            let players = reading.players.or(named).unwrap_or(reading.players());
            let mut deck = Deck::new(names, reading.rule_over(stated.rule)?)?;
            deck.set_aside(reading.marker, players)?;
            from_stated_hands(deck.hands(players)?, stated, &Reading { marker: None, ..*reading })
        }
    }
}

/// Applies `reading` to hands that are already separate, and that came with `rule`.
pub fn from_hands(hands: Vec<Vec<Name>>, rule: Rule, reading: &Reading) -> Result<Position, NotationError> {
    from_stated_hands(hands, Stated { rule, ..Stated::default() }, reading)
}

fn from_stated_hands(mut hands: Vec<Vec<Name>>, stated: Stated, reading: &Reading) -> Result<Position, NotationError> {
    if let Some(players) = reading.players.filter(|&players| players != hands.len()) {
        return Err(NotationError::Players { players, hands: hands.len() });
    }
    if let Some(pair) = reading.swap {
        swap_cards(hands.iter_mut().flatten(), pair)?;
    }
    if let Some(marker) = reading.marker {
        marker.exchange(hands.iter_mut().flatten())?;
    }
    if reading.face_down {
        hands.iter_mut().for_each(|hand| hand.reverse());
    }
    let position = Position::new(&hands, reading.rule_over(stated.rule)?)?;
    let is_pickup_given = reading.rule.named.is_some() || reading.rule.pickup.is_some();
    if stated.pickup_seed.is_some() && !position.rule().pickup.is_chance() && !is_pickup_given {
        return Err(NotationError::SeedWithoutRule);
    }
    let position = position.with_pickup_seed(reading.pickup_seed_of(stated.number, stated.pickup_seed));
    match stated.piles.filter(|piles| piles.iter().any(|&pile| pile > 0)) {
        Some(piles) => Ok(position.with_piles(&piles)?),
        None => Ok(position),
    }
}

/// Reads one deck for a game under `rule`, left to right and then down.
pub fn read_deck(text: &str, rule: Rule) -> Result<Deck, NotationError> {
    let reading = Reading { layout: Some(Layout::Deck), rule: rule.into(), ..Reading::default() };
    // Lists within a list are hands, unless --as says otherwise, and a deck takes no such flag.
    let has_lists = text.matches('[').nth(1).is_some();
    let parsed = parse(text, &Reading { layout: reading.layout.filter(|_| !has_lists), ..reading });
    // Nor does it take --skip, so the remedy for doubt is another.
    let (written, stated) = parsed.map_err(|error| match error {
        NotationError::HeaderOrCards { line } => NotationError::HeaderInDeck { line },
        NotationError::IndexOrCards => NotationError::IndexInDeck,
        other => other,
    })?;
    match written {
        Written::Deck(_) if ![Rule::default(), rule].contains(&stated.rule) => Err(NotationError::RuleInDeck),
        Written::Deck(names) => Ok(Deck::new(names, rule)?),
        Written::Hands(_) => Err(NotationError::NotADeck),
    }
}

/// Whether `line` holds only spaces, empty cells or a comment.
pub fn is_blank(line: &str) -> bool {
    let rest = line.trim_start_matches(words::is_gap);
    rest.is_empty() || rest.starts_with('#') && grid::without_comment(rest).1
}

impl From<RuleError> for NotationError {
    fn from(error: RuleError) -> Self {
        Self::Cards(error.into())
    }
}

impl Position {
    /// Reads a position for a game under `rule`. [`read`] takes more options.
    pub fn read(text: &str, rule: Rule) -> Result<Self, NotationError> {
        read(text, &Reading { rule: rule.into(), ..Reading::default() })
    }
}
