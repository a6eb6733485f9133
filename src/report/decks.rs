//! One deck size, or a range of them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::args::whole;

/// Deck sizes, written `12` or `9..20` with both ends included. In JSON one size is a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Decks {
    least: usize,
    most: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a number of cards, or a range such as \"9..20\"")]
enum Written {
    One(usize),
    Text(String),
}

impl Decks {
    /// The sizes, least first. There is at least one.
    pub fn range(self) -> RangeInclusive<usize> {
        self.least..=self.most
    }
}

impl From<usize> for Decks {
    fn from(cards: usize) -> Self {
        Self { least: cards, most: cards }
    }
}

impl FromStr for Decks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let size = |text: &str| whole(text).map_err(|_| "write a number of cards, or a range such as 9..20");
        let (least, most) = (size(least)?, size(most.strip_prefix('=').unwrap_or(most))?);
        if least <= most { Ok(Self { least, most }) } else { Err("write the smaller deck first".to_owned()) }
    }
}

impl fmt::Display for Decks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most { self.least.fmt(f) } else { write!(f, "{}..{}", self.least, self.most) }
    }
}

impl From<Decks> for Written {
    fn from(decks: Decks) -> Self {
        if decks.least == decks.most { Self::One(decks.least) } else { Self::Text(decks.to_string()) }
    }
}

impl TryFrom<Written> for Decks {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::One(cards) => Ok(cards.into()),
            Written::Text(text) => text.parse(),
        }
    }
}
