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

use super::{Deck, Marker, Name, Position};

/// The players of a deck, unless the reader says otherwise.
pub const DEFAULT_PLAYERS: usize = 3;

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

/// What the text itself does not say.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    /// The number of players. Hands must agree with it.
    pub players: Option<usize>,
    /// What a grid is.
    pub layout: Option<Layout>,
    /// The lowest card wins.
    pub low_wins: bool,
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

/// Returns the cards, and whether the text says that low cards win.
fn parse(text: &str, layout: Option<Layout>, players: Option<usize>) -> Result<(Written, bool), NotationError> {
    let text = text.trim_start_matches(lines::is_space);
    let (written, low_wins) = if text.starts_with(['[', '{']) {
        json::parse(text)?
    } else {
        (layout::arrange(&lines::scan(text)?, layout, players.unwrap_or(DEFAULT_PLAYERS))?, false)
    };
    match (&written, layout) {
        (Written::Hands(_), Some(Layout::Deck)) => Err(NotationError::NotADeck),
        _ => Ok((written, low_wins)),
    }
}

/// Reads a position in any of the notations.
pub fn read(text: &str, reading: &Reading) -> Result<Position, NotationError> {
    let (written, says_low_wins) = parse(text, reading.layout, reading.players)?;
    let low_wins = reading.low_wins || says_low_wins;
    match written {
        Written::Hands(hands) => from_hands(hands, &Reading { low_wins, ..*reading }),
        Written::Deck(names) => {
            let players = reading.players.unwrap_or(DEFAULT_PLAYERS);
            let mut deck = Deck::new(names)?;
            deck.set_aside(reading.marker, players)?;
            Ok(deck.deal(players, reading.face_down, low_wins)?)
        }
    }
}

/// Applies `reading` to hands that are already separate.
pub fn from_hands(mut hands: Vec<Vec<Name>>, reading: &Reading) -> Result<Position, NotationError> {
    if let Some(players) = reading.players.filter(|&players| players != hands.len()) {
        return Err(NotationError::Players { players, hands: hands.len() });
    }
    if let Some(marker) = reading.marker {
        marker.exchange(hands.iter_mut().flatten())?;
    }
    if reading.face_down {
        hands.iter_mut().for_each(|hand| hand.reverse());
    }
    Ok(Position::new(&hands, reading.low_wins)?)
}

/// Reads one deck, left to right and then down.
pub fn read_deck(text: &str) -> Result<Deck, NotationError> {
    match parse(text, Some(Layout::Deck), None)?.0 {
        Written::Deck(names) => Ok(Deck::new(names)?),
        Written::Hands(_) => Err(NotationError::NotADeck),
    }
}

/// Whether `line` holds only spaces, empty cells or a comment.
pub fn is_blank(line: &str) -> bool {
    let is_filler = |c| lines::is_space(c) || lines::is_cell_end(c) || c == '"';
    let rest = line.trim_start_matches(is_filler);
    rest.is_empty() || rest.starts_with('#') && lines::without_comment(rest).1
}
