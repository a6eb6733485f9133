//! The present that a certificate of J. L. Huckstead's *51 SEDAPS* is about.
//!
//! Each file gives a fair deal and the number of turns from it to the present. Playing those turns
//! gives a position that knows its turn. Whether the rest of the file is true is for `verify` to say.

use serde::Deserialize;

use super::json::Object;
use super::{NotationError, Reading, Stated, Written, from_hands};
use crate::game::{Name, Origin, PlayingCard, Position, Rule};

/// Far past any published present, and soon played.
const MAX_TURN: u64 = 1_000_000;

/// Hands of addresses: each card's place among the 52, from 0.
type Addresses = Vec<Vec<u8>>;

/// One certificate of a file of version 0.4, which has `t` and `branches`, or of 0.4.1, which has a `deal`.
#[derive(Deserialize)]
struct Certificate {
    #[serde(alias = "t", rename = "presentTurn")]
    turn: u64,
    deal: Option<Addresses>,
    #[serde(default)]
    branches: Vec<Branch>,
}

#[derive(Deserialize)]
struct Branch {
    deal: Addresses,
}

/// The deal and the turn of the first present in `object`, if it is one of these files.
pub(super) fn present(object: &Object) -> Result<Option<(Written, Stated)>, NotationError> {
    let (deal, turn) = if object.text("statesSha256").is_some() {
        let states: Vec<Addresses> = object.get("states")?.unwrap_or_default();
        (states.first().cloned(), states.len().saturating_sub(1) as u64)
    } else if let Some(certificates) = object.get::<Vec<Certificate>>("certificates")? {
        let Certificate { turn, deal, branches } = certificates.into_iter().next().ok_or(NotationError::Empty)?;
        (deal.or(branches.into_iter().next().map(|branch| branch.deal)), turn)
    } else {
        return Ok(None);
    };
    if turn > MAX_TURN {
        return Err(NotationError::Json(format!("the present is past the limit of {MAX_TURN} turns")));
    }
    let name = |address: u8| {
        let card = PlayingCard::new(address / 4 + 1, address % 4);
        card.map(Name::Playing).ok_or_else(|| NotationError::Json(format!("{address} is not an address from 0 to 51")))
    };
    let hands = deal.ok_or(NotationError::Empty)?.into_iter().map(|hand| hand.into_iter().map(name).collect());
    let written = Written::hands(hands.collect::<Result<_, _>>()?)?;
    Ok(Some((written, Stated { turn: Some(turn), ..Stated::default() })))
}

/// The position `turn` turns after `deal` under the default rule, as `reading` then changes it.
pub(super) fn played(deal: &[Vec<Name>], turn: u64, reading: &Reading) -> Result<Position, NotationError> {
    let start = Position::new(deal, Rule::default())?;
    let mut state = start.cards().clone();
    if (0..turn).any(|_| state.step().is_none()) {
        return Err(NotationError::Json(format!("its deal finishes before turn {turn}")));
    }
    let mut position = from_hands(start.spelling().hands(&state).0, Rule::default(), reading)?;
    let is_same_game = position.cards() == &state && position.rule() == start.rule() && start.is_fair_deal();
    position.origin = is_same_game.then(|| Origin { deal: start.cards().clone(), turn });
    Ok(position)
}
