//! The hands of a game, with every card reduced to a number.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A card, by its place in order of strength: 0 is the weakest of the cards in play.
pub type Card = u8;

/// The most players at a table.
pub const MAX_PLAYERS: usize = 6;
/// The most cards in a game.
pub const MAX_CARDS: usize = 255;

/// Why some hands are not a game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SizeError {
    #[error("a game has 2 to {MAX_PLAYERS} players, not {0}")]
    Players(usize),
    #[error("a game has 1 to {MAX_CARDS} cards, not {0}")]
    Cards(usize),
    #[error("strength {0} is repeated or too high")]
    Strength(Card),
}

/// A number of players and a number of cards, both within the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table {
    players: usize,
    cards: usize,
}

impl Table {
    /// Checks the limits.
    pub fn new(players: usize, cards: usize) -> Result<Self, SizeError> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(SizeError::Players(players));
        }
        if !(1..=MAX_CARDS).contains(&cards) {
            return Err(SizeError::Cards(cards));
        }
        Ok(Self { players, cards })
    }

    /// The number of seats.
    pub fn players(self) -> usize {
        self.players
    }

    /// The number of cards.
    pub fn cards(self) -> usize {
        self.cards
    }

    /// How many cards a fair deal gives to `seat`.
    pub fn dealt_size(self, seat: usize) -> usize {
        (self.cards + self.players - 1 - seat) / self.players
    }

    /// The same for every seat that any table has.
    pub(crate) fn dealt_sizes(self) -> [u8; MAX_PLAYERS] {
        std::array::from_fn(|seat| if seat < self.players { self.dealt_size(seat) as u8 } else { 0 })
    }

    /// Deals the start of `deck` round robin, and lays the hands end to end.
    pub(super) fn deal_into(self, deck: &[Card; 256], hands: &mut [Card; 256]) {
        let dealt = (0..self.players).flat_map(|seat| deck[..self.cards].iter().skip(seat).step_by(self.players));
        dealt.enumerate().for_each(|(place, &card)| hands[place] = card);
    }
}

/// Hands of distinct cards, front card first. Seats count from 0.
///
/// A state has no rule of its own, and whatever takes one plays it by the default rule. A
/// [`Position`](super::Position) has a rule, and gives its state only if that is so.
///
/// States sort hand by hand, a proper prefix first, which is the order of predecessors.
///
/// ```
/// use sedaps::game::State;
///
/// let mut state = State::new(vec![vec![4, 0], vec![2, 3], vec![1]])?;
/// assert_eq!(state.step().unwrap().winner, 0);
/// assert_eq!(state.to_string(), "0 4 2 1 | 3 |");
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<Card>>")]
pub struct State(pub(super) Vec<Vec<Card>>);

impl State {
    /// Checks that the hands hold each of the strengths 0 to n − 1 once.
    pub fn new(hands: Vec<Vec<Card>>) -> Result<Self, SizeError> {
        let table = Table::new(hands.len(), hands.iter().map(Vec::len).sum())?;
        let mut unseen = [false; MAX_CARDS + 1];
        unseen[..table.cards].fill(true);
        for &card in hands.iter().flatten() {
            if !std::mem::take(&mut unseen[usize::from(card)]) {
                return Err(SizeError::Strength(card));
            }
        }
        Ok(Self(hands))
    }

    /// Deals `deck` round robin, first card at the front of seat 0.
    pub fn deal(deck: &[Card], players: usize) -> Result<Self, SizeError> {
        Table::new(players, deck.len())?;
        Self::new(round_robin(deck, players))
    }

    /// Hands that are valid by construction. After forgiveness their strengths have gaps.
    pub(crate) fn from_play(hands: Vec<Vec<Card>>) -> Self {
        Self(hands)
    }

    /// The hands by seat, empty ones included.
    pub fn hands(&self) -> &[Vec<Card>] {
        &self.0
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.0.len()
    }

    /// The number of cards in all hands.
    pub fn cards(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// The numbers of players and cards.
    pub fn table(&self) -> Table {
        Table { players: self.players(), cards: self.cards() }
    }

    /// The size of each hand.
    pub fn sizes(&self) -> Vec<usize> {
        self.0.iter().map(Vec::len).collect()
    }

    /// The seats that hold cards.
    pub fn live(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.players()).filter(|&seat| !self.0[seat].is_empty())
    }

    /// The seat that holds every card, if the game has finished.
    pub fn survivor(&self) -> Option<usize> {
        let mut live = self.live();
        live.next().filter(|_| live.next().is_none())
    }

    /// Whether the hands have the sizes of a round-robin deal.
    pub fn is_fair_deal(&self) -> bool {
        let table = self.table();
        self.0.iter().enumerate().all(|(seat, hand)| hand.len() == table.dealt_size(seat))
    }
}

/// Card `i` goes to seat `i mod players`.
pub(super) fn round_robin<T: Copy>(deck: &[T], players: usize) -> Vec<Vec<T>> {
    (0..players).map(|seat| deck.iter().skip(seat).step_by(players).copied().collect()).collect()
}

impl TryFrom<Vec<Vec<Card>>> for State {
    type Error = SizeError;

    fn try_from(hands: Vec<Vec<Card>>) -> Result<Self, SizeError> {
        Self::new(hands)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::Spelling::strengths(MAX_CARDS).hands(self).fmt(f)
    }
}
