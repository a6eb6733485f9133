//! How cards are written: as playing cards, as bare ranks or as numbers.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

const NAMES: [&str; 52] = [
    "AS", "AH", "AD", "AC", "2S", "2H", "2D", "2C", "3S", "3H", "3D", "3C", "4S", "4H", "4D", "4C", "5S", "5H", "5D",
    "5C", "6S", "6H", "6D", "6C", "7S", "7H", "7D", "7C", "8S", "8H", "8D", "8C", "9S", "9H", "9D", "9C", "10S", "10H",
    "10D", "10C", "JS", "JH", "JD", "JC", "QS", "QH", "QD", "QC", "KS", "KH", "KD", "KC",
];

/// One of the 52 playing cards. They sort by their strength under the default rule: the ace is low, and ♠ < ♥ < ♦ < ♣.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayingCard(u8);

impl PlayingCard {
    /// The usual marker.
    pub const TWO_OF_CLUBS: Self = Self(7);
    /// The other marker.
    pub const ACE_OF_CLUBS: Self = Self(3);

    /// The card of `rank` (1 to 13) and `suit` (0 to 3 for ♠, ♥, ♦, ♣).
    pub fn new(rank: u8, suit: u8) -> Option<Self> {
        ((1..=13).contains(&rank) && suit < 4).then(|| Self(4 * (rank - 1) + suit))
    }

    /// All 52 cards, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..52).map(Self)
    }

    /// The 51 cards other than `marker`, weakest first.
    pub fn all_but(marker: Self) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |&card| card != marker)
    }

    /// The card's place among the 52, from 0.
    pub fn address(self) -> u8 {
        self.0
    }

    /// Its rank and suit, such as `10D`.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// The card without its suit.
    pub fn rank(self) -> Rank {
        Rank(self.0 / 4 + 1)
    }

    /// `A`, `2` to `10`, `J`, `Q` or `K`.
    pub fn rank_name(self) -> &'static str {
        &self.name()[..self.name().len() - 1]
    }

    /// 0 to 3 for ♠, ♥, ♦, ♣.
    pub fn suit(self) -> u8 {
        self.0 % 4
    }
}

impl fmt::Display for PlayingCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for PlayingCard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A playing card without its suit: `A`, `2` to `10`, `J`, `Q` or `K`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The rank from 1 for the ace to 13 for the king.
    pub fn new(number: u8) -> Option<Self> {
        PlayingCard::new(number, 0).map(PlayingCard::rank)
    }

    /// From 1 for the ace to 13 for the king.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PlayingCard(4 * (self.0 - 1)).rank_name())
    }
}

impl Serialize for Rank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A card as a user writes it. In JSON it is a number, or a string such as `"10D"` or `"K"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Name {
    /// A playing card.
    Playing(PlayingCard),
    /// A bare rank. Only a rule with wars has them, because nothing would break their ties.
    Rank(Rank),
    /// A number.
    Number(u64),
}

impl Name {
    /// Whether it is a number rather than a playing card.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The bare rank of a playing card, and any other name as it is.
    #[must_use]
    pub fn without_suit(self) -> Self {
        if let Self::Playing(card) = self { Self::Rank(card.rank()) } else { self }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Playing(card) => card.fmt(f),
            Self::Rank(rank) => rank.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Hands of named cards. They print on one line, in the notation that the parser reads.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Hands(pub Vec<Vec<Name>>);

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One write of the whole line is several times quicker than one for each name and each gap.
        let mut line = String::with_capacity(256);
        for (seat, hand) in self.0.iter().enumerate() {
            line.push_str(if seat > 0 { "| " } else { "" });
            for name in hand {
                match name {
                    Name::Playing(card) => line.push_str(card.name()),
                    other => write!(line, "{other}")?,
                }
                line.push(' ');
            }
        }
        f.write_str(line.trim_end())
    }
}
