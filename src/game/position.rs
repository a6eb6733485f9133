//! A state together with how its cards are written and what is known of its past.

use std::fmt;

use super::{Card, Hands, Name, PlayingCard, SizeError, Spelling, State, Table};

/// Where a card is. Both numbers count from 0, and print from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// The card's hand, or `None` in a deck.
    pub hand: Option<usize>,
    /// How many cards come before it there.
    pub index: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hand {
            Some(hand) => write!(f, "hand {}, card {}", hand + 1, self.index + 1),
            None => write!(f, "card {} of the deck", self.index + 1),
        }
    }
}

/// Why some named cards are not a game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CardsError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("{name} appears twice: {first} and {second}")]
    Repeated { name: Name, first: Place, second: Place },
    #[error("numbers are mixed with playing cards: {first} ({first_place}) and {other} ({other_place})")]
    Mixed { first: Name, first_place: Place, other: Name, other_place: Place },
}

/// Checks that the cards are of one kind and distinct, and orders them by strength.
pub(super) fn spell(
    cards: impl Iterator<Item = (Place, Name)> + Clone,
    low_wins: bool,
) -> Result<Spelling, CardsError> {
    let spelling = Spelling::new(cards.clone().map(|(_, name)| name), low_wins);
    let names = spelling.deck();
    if names.first().map(Name::is_number) != names.last().map(Name::is_number) {
        let mut cards = cards.clone();
        if let Some((first_place, first)) = cards.next()
            && let Some((other_place, other)) = cards.find(|(_, name)| name.is_number() != first.is_number())
        {
            return Err(CardsError::Mixed { first, first_place, other, other_place });
        }
    }
    if let Some(&[name, _]) = names.array_windows().find(|[a, b]| a == b) {
        let mut places = cards.filter(|&(_, other)| other == name).map(|(place, _)| place);
        if let (Some(first), Some(second)) = (places.next(), places.next()) {
            return Err(CardsError::Repeated { name, first, second });
        }
    }
    Ok(spelling)
}

/// A fair deal that is known to reach a position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// The deal.
    pub deal: State,
    /// The turn at which it gets there.
    pub turn: u64,
}

/// A valid state, and the names of its cards.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    /// The hands, as strengths.
    pub state: State,
    /// The name of each strength.
    pub spelling: Spelling,
    /// The deal and turn that it came from, if it was made by playing one.
    pub origin: Option<Origin>,
}

impl Position {
    /// Checks the limits, and that the cards are distinct and of one kind.
    pub fn new(hands: &[Vec<Name>], low_wins: bool) -> Result<Self, CardsError> {
        Table::new(hands.len(), hands.iter().map(Vec::len).sum())?;
        if let Some((spelling, strengths)) = Spelling::rank_small(hands, low_wins) {
            return Ok(Self { state: State::from_play(strengths), spelling, origin: None });
        }
        let cards = hands.iter().enumerate().flat_map(|(hand, names)| {
            names.iter().enumerate().map(move |(index, &name)| (Place { hand: Some(hand), index }, name))
        });
        let spelling = spell(cards, low_wins)?;
        let strengths: Vec<Vec<Card>> = hands.iter().map(|names| spelling.strengths_of(names)).collect();
        Ok(Self { state: State::from_play(strengths), spelling, origin: None })
    }

    /// The hands, with their cards named.
    pub fn hands(&self) -> Hands {
        self.spelling.hands(&self.state)
    }

    /// The card that stays outside the contest: the missing one of 51 playing cards.
    pub fn marker(&self) -> Option<PlayingCard> {
        let deck = self.spelling.deck();
        if deck.len() != 51 || deck[0].is_number() {
            return None;
        }
        PlayingCard::all().find(|&card| self.spelling.strength(Name::Playing(card)).is_none())
    }
}
