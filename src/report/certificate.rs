//! The engine's cards in the checker's own types.

use crate::check;
use crate::game::{Hands, Name};

impl From<Name> for check::Card {
    fn from(name: Name) -> Self {
        match name {
            Name::Playing(card) => Self::Playing(card.address()),
            Name::Number(number) => Self::Number(number),
        }
    }
}

impl From<&Hands> for check::Hands {
    fn from(hands: &Hands) -> Self {
        hands.0.iter().map(|hand| hand.iter().map(|&name| name.into()).collect()).collect()
    }
}
