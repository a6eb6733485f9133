//! How cards are written. Engines see strengths; answers spell them as the position did.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Card, State};

const NAMES: [&str; 52] = [
    "AS", "AH", "AD", "AC", "2S", "2H", "2D", "2C", "3S", "3H", "3D", "3C", "4S", "4H", "4D", "4C", "5S", "5H", "5D",
    "5C", "6S", "6H", "6D", "6C", "7S", "7H", "7D", "7C", "8S", "8H", "8D", "8C", "9S", "9H", "9D", "9C", "10S", "10H",
    "10D", "10C", "JS", "JH", "JD", "JC", "QS", "QH", "QD", "QC", "KS", "KH", "KD", "KC",
];

/// One of the 52 playing cards. They sort by strength: the ace is low, and ♠ < ♥ < ♦ < ♣.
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

/// A card as a user writes it. In JSON it is a number, or a string such as `"10D"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Name {
    /// A playing card.
    Playing(PlayingCard),
    /// A number.
    Number(u64),
}

impl Name {
    /// Whether it is a number rather than a playing card.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Playing(card) => card.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Hands of named cards. They print on one line, in the notation that the parser reads.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Hands(pub Vec<Vec<Name>>);

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (seat, hand) in self.0.iter().enumerate() {
            if seat > 0 {
                write!(f, "{gap}|")?;
                gap = " ";
            }
            for name in hand {
                f.write_str(gap)?;
                name.fmt(f)?;
                gap = " ";
            }
        }
        Ok(())
    }
}

/// The name of each strength in a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spelling {
    weakest_first: Vec<Name>,
    low_wins: bool,
}

impl Spelling {
    /// Orders `names`, which are distinct, by strength.
    pub fn new(names: impl IntoIterator<Item = Name>, low_wins: bool) -> Self {
        let mut weakest_first: Vec<Name> = names.into_iter().collect();
        weakest_first.sort_unstable();
        if low_wins {
            weakest_first.reverse();
        }
        Self { weakest_first, low_wins }
    }

    /// The spelling of `hands` and their strengths, found with no sort or search. `None` unless they
    /// are distinct playing cards, or distinct numbers below 256.
    pub(super) fn rank_small(hands: &[Vec<Name>], low_wins: bool) -> Option<(Self, Vec<Vec<Card>>)> {
        let are_numbers = hands.iter().find_map(|hand| hand.first())?.is_number();
        let (mut present, mut bytes) = ([false; 256], Vec::with_capacity(hands.len()));
        let (mut highest, mut are_small) = (0, true);
        for hand in hands {
            let mut values = vec![0; hand.len()];
            for (&name, byte) in hand.iter().zip(&mut values) {
                let value = match name {
                    Name::Playing(card) => card.0.into(),
                    Name::Number(number) => number,
                };
                are_small &= (value < 256) & (name.is_number() == are_numbers);
                are_small &= !std::mem::replace(&mut present[usize::from(value as u8)], true);
                highest = highest.max(value as u8);
                *byte = value as u8;
            }
            bytes.push(values);
        }
        if !are_small {
            return None;
        }
        let (mut strengths, mut weakest_first) = ([0; 256], Vec::with_capacity(usize::from(highest) + 1));
        for step in 0..usize::from(highest) + 1 {
            let value = if low_wins { highest - step as u8 } else { step as u8 };
            if present[usize::from(value)] {
                strengths[usize::from(value)] = weakest_first.len() as Card;
                weakest_first.push(if are_numbers {
                    Name::Number(value.into())
                } else {
                    Name::Playing(PlayingCard(value))
                });
            }
        }
        for hand in &mut bytes {
            hand.iter_mut().for_each(|card| *card = strengths[usize::from(*card)]);
        }
        Some((Self { weakest_first, low_wins }, bytes))
    }

    /// The usual deck of this size: 51 is the playing deck without 2♣, 52 is all of it, and any
    /// other is the numbers from 1.
    pub fn standard(cards: usize) -> Self {
        match cards {
            51 => Self::new(PlayingCard::all_but(PlayingCard::TWO_OF_CLUBS).map(Name::Playing), false),
            52 => Self::new(PlayingCard::all().map(Name::Playing), false),
            _ => Self::new((1..=cards as u64).map(Name::Number), false),
        }
    }

    /// Each card named by its strength.
    pub fn strengths(cards: usize) -> Self {
        Self::new((0..cards as u64).map(Name::Number), false)
    }

    /// Whether the lowest name is the strongest card.
    pub fn low_wins(&self) -> bool {
        self.low_wins
    }

    /// Every name, weakest first.
    pub fn deck(&self) -> &[Name] {
        &self.weakest_first
    }

    /// The name of one card.
    pub fn name(&self, card: Card) -> Name {
        self.weakest_first[usize::from(card)]
    }

    /// The names of several cards.
    pub fn names(&self, cards: &[Card]) -> Vec<Name> {
        cards.iter().map(|&card| self.name(card)).collect()
    }

    /// A state with its cards named.
    pub fn hands(&self, state: &State) -> Hands {
        Hands(state.hands().iter().map(|hand| self.names(hand)).collect())
    }

    /// The strength of `name`, if the game has that card.
    pub fn strength(&self, name: Name) -> Option<Card> {
        let place =
            self.weakest_first.binary_search_by(|other| if self.low_wins { name.cmp(other) } else { other.cmp(&name) });
        place.ok().map(|place| place as Card)
    }

    /// The strengths of those `names` that the game has.
    pub fn strengths_of(&self, names: &[Name]) -> Vec<Card> {
        let mut strengths = Vec::with_capacity(names.len());
        strengths.extend(names.iter().filter_map(|&name| self.strength(name)));
        strengths
    }
}
