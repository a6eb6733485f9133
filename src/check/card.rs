//! Cards as a certificate spells them.

use std::fmt;
use std::str::FromStr;

#[cfg(feature = "schema")]
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Ace, Rule, whole};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS: [&str; 4] = ["S", "H", "D", "C"];

/// A card. In JSON it is a number, or a string such as `"10D"` or `"K"`.
///
/// ```
/// use sedaps::check::Card;
///
/// assert_eq!("10D".parse(), Ok(Card::Playing(38)));
/// assert_eq!(Card::from(7).to_string(), "7");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Card {
    /// A number.
    Number(u64),
    /// A playing card by its address, 4 × (rank − 1) + suit, with ♠ ♥ ♦ ♣ as 0 to 3.
    Playing(u8),
    /// A playing card with no suit, from 1 for the ace to 13 for the king. Only a rule with wars has these.
    Rank(u8),
}

/// What a card counts for under a rule. Cards with equal values tie, and values of one kind sort from low to high.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Number(u64),
    /// The suit is `None` where suits do not count.
    Playing {
        rank: u8,
        suit: Option<u8>,
    },
}

impl Card {
    pub(super) fn value(self, rule: &Rule) -> Value {
        let (rank, suit) = match self {
            Self::Number(number) => return Value::Number(number),
            Self::Playing(address) => (address / 4 + 1, rule.war.is_none().then_some(address % 4)),
            Self::Rank(rank) => (rank, None),
        };
        Value::Playing { rank: if rank == 1 && rule.ace == Ace::High { 14 } else { rank }, suit }
    }
}

/// Hands by seat, front card first. An empty hand keeps its seat.
pub type Hands = Vec<Vec<Card>>;

impl From<u64> for Card {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl FromStr for Card {
    type Err = String;

    /// Reads a card in the one spelling that certificates use. The strings "2" to "10" are ranks.
    fn from_str(text: &str) -> Result<Self, String> {
        let spells = |address: usize| text.strip_suffix(SUITS[address % 4]) == Some(RANKS[address / 4]);
        let playing = (0..52).find(|&address| spells(address)).map(|address| Self::Playing(address as u8));
        let rank = || RANKS.iter().position(|&rank| rank == text).map(|index| Self::Rank(index as u8 + 1));
        playing.or_else(rank).or_else(|| whole::from_digits(text).map(Self::Number)).ok_or_else(|| {
            format!("\"{}\" is not a card such as \"AS\" or \"10D\"", format!("{text:.20}").escape_debug())
        })
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Rank(rank) => f.write_str(RANKS.get(usize::from(rank).wrapping_sub(1)).unwrap_or(&"?")),
            Self::Playing(address) => {
                let address = usize::from(address);
                write!(f, "{}{}", RANKS.get(address / 4).unwrap_or(&"?"), SUITS[address % 4])
            }
        }
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Number(number) => whole::serialize(&number, serializer),
            Self::Playing(_) | Self::Rank(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberOrName;

        impl de::Visitor<'_> for NumberOrName {
            type Value = Card;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a card: a whole number, or a name such as \"10D\"")
            }

            fn visit_u64<E>(self, number: u64) -> Result<Card, E> {
                Ok(Card::Number(number))
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Card, E> {
                name.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_any(NumberOrName)
    }
}

#[cfg(feature = "schema")]
impl JsonSchema for Card {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Card".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A number, a playing card such as \"10D\", or a bare rank such as \"10\". Other strings of digits are numbers.",
            "anyOf": [
                { "type": "integer", "minimum": 0, "maximum": u64::MAX },
                { "type": "string", "pattern": "^([2-9AJQK]|10)[SHDC]?$" },
                { "type": "string", "pattern": "^[0-9]+$" },
            ],
        })
    }
}
