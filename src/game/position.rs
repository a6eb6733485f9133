//! A position: the hands, the rule that they are played by, and what is known of their past.

use std::fmt;
use std::mem::discriminant;

use serde::Serialize;

use super::{
    Game, Hands, Luck, MAX_PLAYERS, Name, OtherRule, Pickup, PlayingCard, Rank, Rule, SizeError, Spelling, State, Table,
};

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
    #[error(transparent)]
    Rule(#[from] super::RuleError),
    #[error(
        "{name} appears twice: {first} and {second}; cards may repeat only in a game with wars, which --rule classic or --war gives"
    )]
    Repeated { name: Name, first: Place, second: Place },
    #[error("{} are mixed with {}: {first} ({first_place}) and {other} ({other_place})", kind(*first.max(other)), kind(*first.min(other)))]
    Mixed { first: Name, first_place: Place, other: Name, other_place: Place },
    #[error(
        "{name} has no suit ({place}); suits may be left out only in a game with wars, which --rule classic or --war gives"
    )]
    NoSuit { name: Name, place: Place },
    #[error("side piles need the reshuffle pickup, and one size for each hand that is no larger than the hand")]
    Piles,
}

fn kind(name: Name) -> &'static str {
    match name {
        Name::Playing(_) => "playing cards",
        Name::Rank(_) => "bare ranks",
        Name::Number(_) => "numbers",
    }
}

/// Checks that `names` are a deck under `rule`, and numbers its cards. `place` says where each name stands.
/// Among bare ranks, the numbers 2 to 10 become ranks too.
pub(super) fn spell(
    names: &mut [Name],
    rule: Rule,
    place: impl Fn(usize) -> Place,
) -> Result<(Spelling, Vec<super::Card>), CardsError> {
    if let Some(bare) = names.iter().position(|name| matches!(name, Name::Rank(_))) {
        if rule.war.is_none() {
            return Err(CardsError::NoSuit { name: names[bare], place: place(bare) });
        }
        for name in names.iter_mut() {
            if let Name::Number(number @ 2..=10) = *name {
                *name = Rank::new(number as u8).map_or(*name, Name::Rank);
            }
        }
    }
    if let Some(other) = names.iter().position(|name| discriminant(name) != discriminant(&names[0])) {
        let (first_place, other_place) = (place(0), place(other));
        return Err(CardsError::Mixed { first: names[0], first_place, other: names[other], other_place });
    }
    let (spelling, cards) = Spelling::number(names, rule);
    if let Some(twice) = spelling.deck().array_windows().position(|[a, b]| rule.war.is_none() && a == b) {
        let [first, second] =
            [twice, twice + 1].map(|card| cards.iter().take_while(|&&c| usize::from(c) != card).count());
        return Err(CardsError::Repeated { name: names[first], first: place(first), second: place(second) });
    }
    Ok((spelling, cards))
}

/// A fair deal that is known to reach a position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// The deal.
    pub deal: State,
    /// The turn at which it gets there.
    pub turn: u64,
}

/// Valid hands, with the rule that they are played by. In JSON it is `{"hands": …, "rule": …}`, which
/// [`read`](super::notation::read) reads back whole.
///
/// ```
/// use sedaps::game::Name::Number;
/// use sedaps::{Position, Rule};
///
/// let hands = [vec![Number(5), Number(3)], vec![Number(5), Number(2)]];
/// assert!(Position::new(&hands, Rule::default()).is_err());
/// let position = Position::new(&hands, Rule::CLASSIC)?;
/// assert_eq!(position.sizes(), [2, 2]);
/// // The engines that know only the default rule cannot be given it.
/// assert!(position.state().is_err());
/// # Ok::<(), sedaps::game::CardsError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    cards: State,
    spelling: Spelling,
    rule: Rule,
    /// How many of the last cards of each hand are its side pile.
    piles: [u8; MAX_PLAYERS],
    luck: Luck,
    /// The deal and turn that it came from, if it was made by playing one.
    pub origin: Option<Origin>,
}

impl Position {
    /// Checks the limits, that the cards are of one kind, and that they are distinct unless `rule` has wars.
    pub fn new(hands: &[Vec<Name>], rule: Rule) -> Result<Self, CardsError> {
        Table::new(hands.len(), hands.iter().map(Vec::len).sum())?;
        let places = (0..).zip(hands).flat_map(|(hand, names)| (0..names.len()).map(move |index| (hand, index)));
        let place = |flat| {
            let (hand, index) = places.clone().nth(flat).expect("each name has a place");
            Place { hand: Some(hand), index }
        };
        let (spelling, cards) = spell(&mut hands.concat(), rule, place)?;
        let mut rest = &cards[..];
        let cards = hands.iter().map(|hand| rest.split_off(..hand.len()).unwrap_or_default().to_vec()).collect();
        let (cards, piles, luck) = (State::from_play(cards), [0; _], Luck::default());
        Ok(Self { cards, spelling, rule, piles, luck, origin: None })
    }

    /// The same position, with the luck of this seed. Only a chance pickup uses it.
    #[must_use]
    pub fn with_pickup_seed(self, seed: u64) -> Self {
        Self { luck: if self.rule.pickup.is_chance() { Luck::from_seed(seed) } else { Luck::default() }, ..self }
    }

    /// The same position, in which the last `piles[seat]` cards of each hand are its side pile.
    pub fn with_piles(mut self, piles: &[u8]) -> Result<Self, CardsError> {
        let fit = piles.iter().zip(self.sizes()).all(|(&pile, size)| usize::from(pile) <= size);
        if self.rule.pickup != Pickup::Reshuffle || piles.len() != self.players() || !fit {
            return Err(CardsError::Piles);
        }
        self.piles[..piles.len()].copy_from_slice(piles);
        Ok(self)
    }

    /// The same deck and rule, with the cards of [`spelling`](Self::spelling) arranged as `cards`.
    #[must_use]
    pub fn with_cards(&self, cards: State) -> Self {
        Self { cards, spelling: self.spelling.clone(), piles: [0; _], origin: None, ..*self }
    }

    /// The hands, for the engines that play the default rule. Any other rule is refused.
    pub fn state(&self) -> Result<&State, OtherRule> {
        self.rule.require_default(self.players()).map(|()| &self.cards)
    }

    /// Which card is where, whatever the rule. The caller answers for playing it by the right one.
    pub(crate) fn cards(&self) -> &State {
        &self.cards
    }

    /// The game that starts here, for the plain engine.
    pub fn game(&self) -> Game {
        let hands = self.cards.hands().iter().map(Vec::as_slice);
        Game::of_ranks(hands, self.rule, self.luck).with(Some(self.spelling.ranks()), &self.piles)
    }

    /// Where `game`, which started here, stands now.
    #[must_use]
    pub fn at(&self, game: &Game) -> Self {
        Self { piles: game.piles(), ..self.with_cards(game.state()).with_pickup_seed(game.luck().seed()) }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The luck of a chance pickup from here on.
    pub fn luck(&self) -> Luck {
        self.luck
    }

    /// The seed that gives that luck, if the pickup has any luck in it.
    pub fn pickup_seed(&self) -> Option<u64> {
        self.rule.pickup.is_chance().then(|| self.luck.seed())
    }

    /// The size of each player's side pile, which only the reshuffle pickup has.
    pub fn piles(&self) -> &[u8] {
        &self.piles[..self.players()]
    }

    /// The name and the rank of each card.
    pub fn spelling(&self) -> &Spelling {
        &self.spelling
    }

    /// The hands, with their cards named. A side pile is the end of its hand.
    pub fn hands(&self) -> Hands {
        self.spelling.hands(&self.cards)
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.cards.players()
    }

    /// The size of each hand.
    pub fn sizes(&self) -> Vec<usize> {
        self.cards.sizes()
    }

    /// Whether the hands have the sizes of a round-robin deal, and no side piles.
    pub fn is_fair_deal(&self) -> bool {
        self.cards.is_fair_deal() && self.piles == [0; _]
    }

    /// The card that stays outside the contest: the missing one of 51 playing cards.
    pub fn marker(&self) -> Option<PlayingCard> {
        self.spelling.marker()
    }
}

impl Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            hands: Hands,
            rule: Rule,
            #[serde(skip_serializing_if = "Option::is_none")]
            pickup_seed: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            piles: Option<&'a [u8]>,
        }
        let piles = (self.rule.pickup == Pickup::Reshuffle).then(|| self.piles());
        Fields { hands: self.hands(), rule: self.rule, pickup_seed: self.pickup_seed(), piles }.serialize(serializer)
    }
}
