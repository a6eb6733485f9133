//! An ordered deck, and the marker that is set aside from it.

use serde::{Deserialize, Serialize};

use super::position::spell;
use super::state::round_robin;
use super::{CardsError, Name, Place, PlayingCard, Position, Spelling};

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
    Swap { place: usize, cards: usize },
    #[error("--marker needs a deck of all 52 playing cards, or the 51 that are left without a marker")]
    Marker,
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
        if names.len() != 51 || holds(leaves) == holds(enters) {
            return Err(DeckError::Marker);
        }
        names.into_iter().filter(|name| **name == leaves).for_each(|name| *name = enters);
        Ok(())
    }
}

/// Distinct cards of one kind, in the order that they will be dealt or shuffled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Deck(Vec<Name>);

impl Deck {
    /// Checks that the cards are distinct and of one kind.
    pub fn new(names: Vec<Name>) -> Result<Self, CardsError> {
        if Spelling::rank_small(std::slice::from_ref(&names), false).is_none() {
            spell(names.iter().enumerate().map(|(index, &name)| (Place { hand: None, index }, name)), false)?;
        }
        Ok(Self(names))
    }

    /// The cards of [`Spelling::standard`], in ascending order.
    pub fn standard(cards: usize) -> Self {
        Self(Spelling::standard(cards).deck().to_vec())
    }

    /// The cards in order.
    pub fn names(&self) -> &[Name] {
        &self.0
    }

    /// Exchanges two cards, counted from 1.
    pub fn swap(&mut self, places: [usize; 2]) -> Result<(), DeckError> {
        let cards = self.0.len();
        if let Some(&place) = places.iter().find(|place| !(1..=cards).contains(place)) {
            return Err(DeckError::Swap { place, cards });
        }
        self.0.swap(places[0] - 1, places[1] - 1);
        Ok(())
    }

    /// Takes the marker out. With none named, three players set 2♣ aside from a whole deck.
    pub fn set_aside(&mut self, marker: Option<Marker>, players: usize) -> Result<(), DeckError> {
        let is_whole = self.0.len() == 52 && self.0.contains(&TWO);
        let marker = marker.unwrap_or(if is_whole && players == 3 { Marker::TwoOfClubs } else { Marker::None });
        if is_whole && marker != Marker::None {
            self.0.retain(|&name| name != TWO);
        }
        marker.exchange(&mut self.0)
    }

    /// Deals round robin. Face down, the last card that a hand gets is its front.
    pub fn deal(&self, players: usize, face_down: bool, low_wins: bool) -> Result<Position, CardsError> {
        super::Table::new(players, self.0.len())?;
        let mut hands = round_robin(&self.0, players);
        if face_down {
            hands.iter_mut().for_each(|hand| hand.reverse());
        }
        Position::new(&hands, low_wins)
    }
}
