//! The engine's cards and rules in the checker's own types.

use crate::check;
use crate::game::{Ace, Hands, Name, Pickup, Rule, Short};

impl From<Name> for check::Card {
    fn from(name: Name) -> Self {
        match name {
            Name::Playing(card) => Self::Playing(card.address()),
            Name::Rank(rank) => Self::Rank(rank.number()),
            Name::Number(number) => Self::Number(number),
        }
    }
}

impl From<&Hands> for check::Hands {
    fn from(hands: &Hands) -> Self {
        hands.0.iter().map(|hand| hand.iter().map(|&name| name.into()).collect()).collect()
    }
}

/// A chance pickup is handed back: the checker has no luck to replay.
impl TryFrom<Rule> for check::Rule {
    type Error = Pickup;

    fn try_from(Rule { war, short, pickup, ace, low_wins }: Rule) -> Result<Self, Pickup> {
        let pickup = serde_json::from_value(serde_json::json!(pickup)).map_err(|_| pickup)?;
        let short = match short {
            Short::Lose => check::Short::Lose,
            Short::Last => check::Short::Last,
            Short::Draw => check::Short::Draw,
        };
        let ace = if ace == Ace::High { check::Ace::High } else { check::Ace::Low };
        Ok(Self { war, short, pickup, ace, low_wins })
    }
}
