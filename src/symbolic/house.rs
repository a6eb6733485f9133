//! The games that a search ranges over: a rule with no luck in it, and a deck with equally many cards of each rank.

use crate::future::{Outcome, plain};
use crate::game::{Card, Deck, DeckError, Game, Luck, Position, Rule, State};

/// A fixed rule, and the number of suits. Card `c` of a deck has rank `c / suits`.
///
/// ```
/// use sedaps::{Rule, symbolic::House};
///
/// assert_eq!(House::new(Rule::BATAILLE, None)?.suits(), 4);
/// assert!(House::new(Rule::CLASSIC, None).is_err());
/// # Ok::<(), sedaps::symbolic::HouseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct House {
    rule: Rule,
    suits: usize,
}

/// Why a search cannot range over the games of a rule.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum HouseError {
    #[error(
        "this question needs a fixed pickup, but this rule shuffles the cards won, so the deal does not decide the game. \
         Give a fixed order, such as --pickup winner, or use `survey`"
    )]
    Chance,
    #[error("--suits is at least 1")]
    NoSuits,
    #[error(transparent)]
    Deck(#[from] DeckError),
}

/// The default rule, with its distinct cards.
impl Default for House {
    fn default() -> Self {
        Self { rule: Rule::default(), suits: 1 }
    }
}

impl House {
    /// A rule with wars has four suits, unless `suits` says otherwise.
    pub fn new(rule: Rule, suits: Option<usize>) -> Result<Self, HouseError> {
        match (rule.war, suits) {
            _ if rule.pickup.is_chance() => Err(HouseError::Chance),
            (_, Some(0)) => Err(HouseError::NoSuits),
            (None, Some(2..)) => Err(DeckError::SuitsWithoutWar.into()),
            (None, _) => Ok(Self { rule, suits: 1 }),
            (Some(_), suits) => Ok(Self { rule, suits: suits.unwrap_or(4) }),
        }
    }

    /// The rule.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// How many cards each rank has.
    pub fn suits(self) -> usize {
        self.suits
    }

    /// Refuses a number of cards that does not make whole ranks.
    pub fn check_deck(self, cards: usize) -> Result<(), DeckError> {
        if cards.is_multiple_of(self.suits) { Ok(()) } else { Err(DeckError::Suits { cards, suits: self.suits }) }
    }

    /// The cards that go face down in a war, or `None` if no two cards can tie.
    pub(super) fn cards_down(self) -> Option<usize> {
        self.rule.war.filter(|_| self.suits > 1).map(usize::from)
    }

    /// Whether the cards move as they do under the default rule.
    pub fn plays_as_default(self, players: usize) -> bool {
        self.suits == 1 && Rule { war: None, ..self.rule }.plays_as_default(players)
    }

    /// Whether moving every player one seat round the table leaves the game as it was.
    pub(super) fn has_like_seats(self) -> bool {
        let first = |winner| self.rule.pickup.seats(winner, 2).next();
        first(0) != first(1)
    }

    /// `cards` with the names that the usual deck of this size gives them.
    ///
    /// # Panics
    /// If the cards do not make whole ranks.
    pub fn position(self, cards: State) -> Position {
        let deck = Deck::for_rule(cards.cards(), Some(self.suits), self.rule).expect("the cards make whole ranks");
        deck.deal(cards.players(), self.rule).expect("a state has a table").with_cards(cards)
    }

    /// The state with these ranks. The cards of one rank are numbered in the order that they appear.
    pub(super) fn state(self, ranks: &[impl AsRef<[u8]>]) -> State {
        let mut seen = [0; 256];
        let mut card = |&rank: &u8| {
            seen[usize::from(rank)] += 1;
            (usize::from(rank) * self.suits + seen[usize::from(rank)] - 1) as Card
        };
        State::from_play(ranks.iter().map(|hand| hand.as_ref().iter().map(&mut card).collect()).collect())
    }

    /// The game from `state`, in which each card has become its rank.
    pub(super) fn game(self, state: &State) -> Game {
        let rank = |&card: &Card| card / self.suits as u8;
        let ranks: Vec<Vec<u8>> = state.hands().iter().map(|hand| hand.iter().map(rank).collect()).collect();
        Game::of_ranks(ranks.iter().map(Vec::as_slice), self.rule, Luck::default())
    }

    /// How the game from `state` ends, by the plain engine and within `turn_limit` turns.
    pub(super) fn outcome(self, state: &State, turn_limit: u64) -> Outcome {
        plain::play(self.game(state), turn_limit, &|| false).outcome
    }
}
