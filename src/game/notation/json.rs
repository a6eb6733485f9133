//! Positions in JSON: a list of hands, a flat deck, or an object with a `start`, as certificates have.

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{self, Deserialize, Deserializer};

use super::error::{advice, quoted};
use super::{NotationError, Written, lines, name};
use crate::game::{MAX_CARDS, MAX_PLAYERS, Name};

// Fixed capacities refuse an oversized list at its first extra item.
type Cards = ArrayVec<Name, MAX_CARDS>;
type Hands = ArrayVec<Cards, MAX_PLAYERS>;

#[derive(serde::Deserialize)]
struct Started {
    start: Hands,
    #[serde(default)]
    low_wins: bool,
}

/// Returns the cards, and whether the text says that low cards win.
pub(super) fn parse(text: &str) -> Result<(Written, bool), NotationError> {
    let hands = |hands: Hands| Written::Hands(hands.iter().map(|hand| hand.to_vec()).collect());
    let text = text.trim_end_matches(lines::is_space);
    let parsed = match text.strip_prefix('[').map(str::trim_start) {
        None => serde_json::from_str(text).map(|object: Started| (hands(object.start), object.low_wins)),
        Some(rest) if rest.starts_with('[') => serde_json::from_str(text).map(|list| (hands(list), false)),
        Some(_) => serde_json::from_str(text).map(|deck: Cards| (Written::Deck(deck.to_vec()), false)),
    };
    // The message may quote a string of any length.
    parsed.map_err(|error| NotationError::Json(format!("{:.300}", error.to_string())))
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl de::Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a card: a whole number from 0, or a name such as \"10D\"")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Name, E> {
        Ok(Name::Number(number))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Name, E> {
        name::parse(word.trim()).ok_or_else(|| E::custom(format!("{} is not a card{}", quoted(word), advice(word))))
    }
}
