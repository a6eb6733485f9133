//! Two games that differ by two cards, and the turn at which they part.

use num_integer::lcm;
use serde::{Deserialize, Serialize};

use crate::future::{Course, Outcome};
use crate::game::{Card, Name, Position, State};
use crate::job::{Budget, Runner};
use crate::report::{Data, Error, Question, Source};

/// A suggested pair changes the game within this many turns, which a reader can watch.
const SOON: u64 = 200;

/// Exchange two cards of a position.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SwapRequest {
    /// The position.
    pub source: Source,
    /// The two cards, as answers spell them. By default, the two nearest in strength that change the game soon.
    pub cards: Option<[String; 2]>,
}

/// The first turn after which the hands of two games have different sizes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Parting {
    /// That turn.
    Turn(u64),
    /// Every turn goes the same way in both.
    Never,
    /// The budget ran out first.
    Undecided,
}

/// The answer of [`SwapRequest`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Swap {
    /// The two cards.
    pub cards: [Name; 2],
    /// The cards that could be chosen, weakest first. A card that shares its name is not among them.
    pub deck: Vec<Name>,
    /// The position with the two cards exchanged. It has the same rule and the same luck.
    pub swapped: Position,
    /// Where the games part.
    pub parting: Parting,
}

impl Question for SwapRequest {
    type Answer = Data<Swap>;

    const DEFAULT_BUDGET: u64 = 60_000_000;

    fn answer(&self, runner: &Runner) -> Result<Data<Swap>, Error> {
        let position = self.source.resolve()?;
        let (spelling, names) = (position.spelling(), position.spelling().deck());
        let is_unique = |&card: &Card| names.iter().filter(|&&name| name == spelling.name(card)).count() == 1;
        let mut deck: Vec<Card> = position.cards().hands().concat().into_iter().filter(is_unique).collect();
        deck.sort_unstable();
        if deck.len() < 2 {
            return Err(Error::refused(
                "a swap needs two cards with names of their own, and this deck has no such pair",
            ));
        }
        let find = |text: &String| {
            let card = deck.iter().find(|&&card| spelling.name(card).to_string().eq_ignore_ascii_case(text));
            card.copied().ok_or_else(|| Error::refused(format!("{text:?} is not one card of this game")))
        };
        let pair = match &self.cards {
            Some([one, other]) => [find(one)?, find(other)?],
            None => suggest(&position, &deck),
        };
        if pair[0] == pair[1] {
            return Err(Error::refused("choose two different cards"));
        }
        let swapped = exchanged(&position, pair);
        let parting = parting(&position, &swapped, runner.budget());
        Ok(Data(Swap { cards: pair.map(|card| spelling.name(card)), deck: spelling.names(&deck), swapped, parting }))
    }
}

fn exchanged(position: &Position, pair @ [one, other]: [Card; 2]) -> Position {
    let exchange = |&card: &Card| if pair.contains(&card) { one ^ other ^ card } else { card };
    let hands = position.cards().hands().iter().map(|hand| hand.iter().map(exchange).collect()).collect();
    let swapped = position.with_cards(State::from_play(hands));
    // Only the reshuffle pickup has side piles to keep.
    swapped.clone().with_piles(position.piles()).unwrap_or(swapped)
}

fn suggest(position: &Position, deck: &[Card]) -> [Card; 2] {
    let mut pairs = (1..deck.len()).flat_map(|gap| deck.windows(gap + 1).rev().map(move |run| [run[gap], run[0]]));
    let changes = |&pair: &[Card; 2]| first_difference(position, &exchanged(position, pair), SOON).is_some();
    pairs.find(changes).unwrap_or([deck[deck.len() - 1], deck[0]])
}

fn first_difference(one: &Position, other: &Position, most: u64) -> Option<u64> {
    let (mut one, mut other) = (one.game(), other.game());
    while one.turns() < most && (one.step() | other.step()) {
        if !one.sizes().eq(other.sizes()) || one.is_over() != other.is_over() {
            return Some(one.turns());
        }
    }
    None
}

/// Two games that agree until one ends, or until both have come round together, agree for ever.
fn parting(one: &Position, other: &Position, budget: &Budget) -> Parting {
    let most = budget.left() / 2;
    let enough = match [one, other].map(|start| Course::of(start.clone(), budget).outcome) {
        [Outcome::Loop(a), Outcome::Loop(b)] => {
            u128::from(a.entry.max(b.entry)) + lcm(u128::from(a.period), u128::from(b.period))
        }
        [Outcome::Finish { turns, .. } | Outcome::Draw { turns }, _]
        | [_, Outcome::Finish { turns, .. } | Outcome::Draw { turns }] => turns.into(),
        _ => u128::MAX,
    };
    match first_difference(one, other, enough.min(most.into()) as u64) {
        Some(turn) => Parting::Turn(turn),
        None if enough <= most.into() => Parting::Never,
        None => Parting::Undecided,
    }
}
