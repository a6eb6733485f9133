//! Positions in JSON: a list of hands, a flat deck, or an object with a `start`, as certificates have.

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny};

use super::error::{advice, quoted};
use super::{NotationError, Stated, Written, lines, name};
use crate::game::{MAX_CARDS, MAX_PLAYERS, Name, Rule};

// Fixed capacities refuse an oversized list at its first extra item.
#[derive(serde::Deserialize)]
#[serde(from = "ArrayVec<Name, MAX_CARDS>")]
struct Cards(Vec<Name>);
type Hands = ArrayVec<Cards, MAX_PLAYERS>;

impl From<ArrayVec<Name, MAX_CARDS>> for Cards {
    fn from(cards: ArrayVec<Name, MAX_CARDS>) -> Self {
        Self(cards.to_vec())
    }
}

#[derive(serde::Deserialize)]
struct Started {
    #[serde(alias = "hands")]
    start: Option<Hands>,
    rule: Option<Rule>,
    #[serde(default)]
    low_wins: bool,
    pickup_seed: Option<Name>,
    piles: Option<ArrayVec<u8, MAX_PLAYERS>>,
    /// With either of these, an answer is about a later position as much as its start.
    state: Option<IgnoredAny>,
    bits: Option<IgnoredAny>,
}

/// Returns the cards, and what the text says about their game.
pub(super) fn parse(text: &str) -> Result<(Written, Stated), NotationError> {
    let hands = |hands: Hands| Written::Hands(hands.into_iter().map(|hand| hand.0).collect());
    let text = text.trim_end_matches(lines::is_space);
    let parsed = match text.strip_prefix('[').map(str::trim_start) {
        None => match serde_json::from_str(text) {
            Ok(Started { start: None, .. }) => return Err(NotationError::NoStart),
            Ok(Started { state: Some(_), .. }) => return Err(NotationError::TwoPositions { other: "state" }),
            Ok(Started { bits: Some(_), .. }) => return Err(NotationError::TwoPositions { other: "end" }),
            Ok(Started { start: Some(start), rule, low_wins, pickup_seed, piles, .. }) => {
                let rule = rule.unwrap_or(Rule { low_wins, ..Rule::default() });
                let pickup_seed = match pickup_seed {
                    None => None,
                    Some(Name::Number(seed)) => Some(seed),
                    Some(other) => return Err(NotationError::Json(format!("{other} is not a seed"))),
                };
                Ok((hands(start), Stated { rule, pickup_seed, piles: piles.map(|piles| piles.to_vec()) }))
            }
            Err(error) => Err(error),
        },
        Some(rest) if rest.starts_with('[') => serde_json::from_str(text).map(|list| (hands(list), Stated::default())),
        Some(_) => serde_json::from_str(text).map(|deck: Cards| (Written::Deck(deck.0), Stated::default())),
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
