//! An ordered deck, and the marker that is set aside from it.

use serde::{Deserialize, Serialize};

use super::position::spell;
use super::state::round_robin;
use super::{CardsError, Name, Place, PlayingCard, Position, Rule};

const TWO: Name = Name::Playing(PlayingCard::TWO_OF_CLUBS);
const ACE: Name = Name::Playing(PlayingCard::ACE_OF_CLUBS);

/// Which card of a playing deck stays outside the contest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Marker {
    /// Set 2♣ aside
    #[serde(rename = "2C", alias = "2c")]
    #[cfg_attr(feature = "cli", value(name = "2C", alias = "2♣"))]
    TwoOfClubs,
    /// Set A♣ aside, and put 2♣ in its place
    #[serde(rename = "AC", alias = "ac")]
    #[cfg_attr(feature = "cli", value(name = "AC", alias = "A♣"))]
    AceOfClubs,
    /// Deal every card
    #[serde(rename = "none")]
    None,
}

/// Why a deck cannot be changed as asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DeckError {
    #[error("--swap counts the cards of the deck from 1 to {cards}, so {place} is none of them")]
    Swap { place: u64, cards: usize },
    #[error("--marker needs a deck of all 52 playing cards, or the 51 that are left without a marker")]
    Marker,
    #[error("--swap names {name}, and this game has {copies} of that card; it needs exactly one")]
    SwapCard { name: Name, copies: usize },
    #[error("--suits says how many cards tie with each other, so it goes with --war")]
    SuitsWithoutWar,
    #[error("{cards} cards do not make whole ranks of {suits} suits; change --cards or --suits")]
    Suits { cards: usize, suits: usize },
}

/// Exchanges the cards with these two names, wherever they are among `names`.
pub fn swap_cards<'a>(names: impl IntoIterator<Item = &'a mut Name>, pair: [Name; 2]) -> Result<(), DeckError> {
    let mut found: Vec<&mut Name> = names.into_iter().filter(|name| pair.contains(name)).collect();
    for name in pair {
        let copies = found.iter().filter(|other| ***other == name).count();
        if copies != 1 {
            return Err(DeckError::SwapCard { name, copies });
        }
    }
    if let [one, other] = &mut found[..] {
        std::mem::swap(*one, *other);
    }
    Ok(())
}

impl Marker {
    /// Makes `self` the missing card of 51 that are already in play, moving no other card.
    pub fn exchange<'a>(self, names: impl IntoIterator<Item = &'a mut Name>) -> Result<(), DeckError> {
        let (leaves, enters) = match self {
            Self::TwoOfClubs => (TWO, ACE),
            Self::AceOfClubs => (ACE, TWO),
            Self::None => return Ok(()),
        };
        let names: Vec<&mut Name> = names.into_iter().collect();
        let holds = |card| names.iter().any(|name| **name == card);
        let different = PlayingCard::all().filter(|&card| holds(Name::Playing(card))).count();
        if names.len() != 51 || different != 51 || holds(leaves) == holds(enters) {
            return Err(DeckError::Marker);
        }
        names.into_iter().filter(|name| **name == leaves).for_each(|name| *name = enters);
        Ok(())
    }
}

/// Cards of one kind, in the order that they will be dealt or shuffled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Deck(Vec<Name>);

impl Deck {
    /// Checks the limit, that the cards are of one kind, and that they are distinct unless `rule` has wars.
    pub fn new(mut names: Vec<Name>, rule: Rule) -> Result<Self, CardsError> {
        super::Table::new(2, names.len())?;
        spell(&mut names, rule, |index| Place { hand: None, index })?;
        Ok(Self(names))
    }

    /// The usual deck of distinct cards, in ascending order: 51 is the playing deck without 2♣, 52 is all
    /// of it, and any other is the numbers from 1.
    pub fn standard(cards: usize) -> Self {
        Self(match cards {
            51 => PlayingCard::all_but(PlayingCard::TWO_OF_CLUBS).map(Name::Playing).collect(),
            52 => PlayingCard::all().map(Name::Playing).collect(),
            _ => (1..=cards as u64).map(Name::Number).collect(),
        })
    }

    /// The usual deck for `rule`. With wars it is the numbers from 1, each `suits` times, which is 4 by
    /// default; but 51 or 52 cards of four suits are the playing deck.
    pub fn for_rule(cards: usize, suits: Option<usize>, rule: Rule) -> Result<Self, DeckError> {
        match (rule.war, suits.unwrap_or(4)) {
            (None, _) if suits.is_some_and(|suits| suits != 1) => Err(DeckError::SuitsWithoutWar),
            (None, _) => Ok(Self::standard(cards)),
            (Some(_), 4) if matches!(cards, 51 | 52) => Ok(Self::standard(cards)),
            (Some(_), suits) if !cards.is_multiple_of(suits) => Err(DeckError::Suits { cards, suits }),
            (Some(_), suits) => Ok(Self((0..cards).map(|card| Name::Number((card / suits) as u64 + 1)).collect())),
        }
    }

    /// The cards in order.
    pub fn names(&self) -> &[Name] {
        &self.0
    }

    /// Exchanges two cards. Two numbers are their places, counted from 1, and anything else is their names.
    pub fn swap(&mut self, pair: [Name; 2]) -> Result<(), DeckError> {
        let [Name::Number(one), Name::Number(other)] = pair else { return swap_cards(&mut self.0, pair) };
        let cards = self.0.len();
        if let Some(place) = [one, other].into_iter().find(|place| !(1..=cards as u64).contains(place)) {
            return Err(DeckError::Swap { place, cards });
        }
        self.0.swap(one as usize - 1, other as usize - 1);
        Ok(())
    }

    /// Takes the marker out. With none named, three players set 2♣ aside from a whole deck.
    pub fn set_aside(&mut self, marker: Option<Marker>, players: usize) -> Result<(), DeckError> {
        let is_whole = self.0.len() == 52 && PlayingCard::all().all(|card| self.0.contains(&Name::Playing(card)));
        let marker = marker.unwrap_or(if is_whole && players == 3 { Marker::TwoOfClubs } else { Marker::None });
        if is_whole && marker != Marker::None {
            self.0.retain(|&name| name != TWO);
        }
        marker.exchange(&mut self.0)
    }

    /// Deals round robin, so that the first card that a hand gets is its front.
    pub fn deal(&self, players: usize, rule: Rule) -> Result<Position, CardsError> {
        Position::new(&self.hands(players)?, rule)
    }

    /// The hands of that deal.
    pub fn hands(&self, players: usize) -> Result<Vec<Vec<Name>>, CardsError> {
        super::Table::new(players, self.0.len())?;
        Ok(round_robin(&self.0, players))
    }
}
