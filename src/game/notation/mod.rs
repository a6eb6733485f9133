//! Reads a position as people type it or spreadsheets save it. It never guesses: text that could
//! mean two things is refused with the cause. `docs/notation.md` lists the forms.
//!
//! ```
//! use sedaps::game::notation::{Reading, read};
//!
//! let position = read("P2: Td a♣\nP1: 🂡", &Reading::default())?;
//! assert_eq!(position.hands().to_string(), "AS | 10D AC");
//! # Ok::<(), sedaps::game::notation::NotationError>(())
//! ```

mod error;
mod json;
mod layout;
mod lines;
mod name;
mod printed;

use serde::{Deserialize, Serialize};

pub use error::NotationError;
pub(crate) use printed::read_printed;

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
}

impl Reading {
    fn players(&self) -> usize {
        self.players.unwrap_or(self.rule.players())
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

fn parse(text: &str, layout: Option<Layout>, players: usize) -> Result<(Written, Stated), NotationError> {
    let text = text.trim_start_matches(lines::is_space);
    let (written, stated) = if text.starts_with(['[', '{']) {
        json::parse(text)?
    } else {
        (layout::arrange(&lines::scan(text)?, layout, players)?, Stated::default())
    };
    match (&written, layout) {
        (Written::Hands(_), Some(Layout::Deck)) => Err(NotationError::NotADeck),
        _ => Ok((written, stated)),
    }
}

/// Reads a position in any of the notations.
pub fn read(text: &str, reading: &Reading) -> Result<Position, NotationError> {
    match parse(text, reading.layout, reading.players())? {
        (Written::Hands(hands), stated) => from_stated_hands(hands, stated, reading),
        (Written::Deck(names), stated) => {
            let mut deck = Deck::new(names, reading.rule_over(stated.rule)?)?;
            deck.set_aside(reading.marker, reading.players())?;
            from_stated_hands(deck.hands(reading.players())?, stated, &Reading { marker: None, ..*reading })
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
    let position = position.with_pickup_seed(reading.pickup_seed.or(stated.pickup_seed).unwrap_or(0));
    match stated.piles.filter(|piles| piles.iter().any(|&pile| pile > 0)) {
        Some(piles) => Ok(position.with_piles(&piles)?),
        None => Ok(position),
    }
}

/// Reads one deck for a game under `rule`, left to right and then down.
pub fn read_deck(text: &str, rule: Rule) -> Result<Deck, NotationError> {
    match parse(text, Some(Layout::Deck), Reading::default().players())?.0 {
        Written::Deck(names) => Ok(Deck::new(names, rule)?),
        Written::Hands(_) => Err(NotationError::NotADeck),
    }
}

/// Whether `line` holds only spaces, empty cells or a comment.
pub fn is_blank(line: &str) -> bool {
    let is_filler = |c| lines::is_space(c) || lines::is_cell_end(c) || c == '"';
    let rest = line.trim_start_matches(is_filler);
    rest.is_empty() || rest.starts_with('#') && lines::without_comment(rest).1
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
