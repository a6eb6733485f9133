//! What the cards of one game are called, and how they rank.
//!
//! Engines number the cards from 0, weakest first. That number is a card's identity. Its *rank* is what
//! a turn compares: the same number by default, but with wars 7♥ and 7♦ are two cards of one rank.

use super::{Ace, Card, Hands, Name, PlayingCard, Rule, State};

/// The name and the rank of each card in a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spelling {
    names: Vec<Name>,
    /// From 0 for the weakest, with no gaps.
    ranks: Vec<u8>,
}

/// A number that is greater for a stronger card, and equal for cards that tie.
#[inline]
fn strength(name: Name, rule: Rule) -> u64 {
    let face = |rank: u8| u64::from(if rank == 1 && rule.ace == Ace::High { 14 } else { rank });
    let value = match name {
        Name::Playing(card) if rule.war.is_none() => 4 * face(card.rank().number()) + u64::from(card.suit()),
        Name::Playing(card) => face(card.rank().number()),
        Name::Rank(rank) => face(rank.number()),
        Name::Number(number) => number,
    };
    if rule.low_wins { !value } else { value }
}

impl Spelling {
    /// Numbers `names`, which are of one kind and at most 255. Also returns the card that each has become.
    pub(super) fn number(names: &[Name], rule: Rule) -> (Self, Vec<Card>) {
        let strengths: Vec<u64> = names.iter().map(|&name| strength(name, rule)).collect();
        let mut spelling = Self { names: Vec::with_capacity(names.len()), ranks: Vec::with_capacity(names.len()) };
        let (mut cards, mut rank, mut last) = (vec![0; names.len()], 0, None);
        for place in weakest_first(&strengths).into_iter().map(usize::from) {
            rank += u8::from(last.replace(strengths[place]).is_some_and(|last| last != strengths[place]));
            cards[place] = spelling.names.len() as Card;
            spelling.names.push(names[place]);
            spelling.ranks.push(rank);
        }
        (spelling, cards)
    }

    /// The usual deck of this size under the default rule: 51 is the playing deck without 2♣, 52 is all
    /// of it, and any other is the numbers from 1.
    pub fn standard(cards: usize) -> Self {
        Self::number(super::Deck::standard(cards).names(), Rule::default()).0
    }

    /// Each card named by its own number.
    pub fn strengths(cards: usize) -> Self {
        Self { names: (0..cards as u64).map(Name::Number).collect(), ranks: (0..=u8::MAX).take(cards).collect() }
    }

    /// Every name, weakest first.
    pub fn deck(&self) -> &[Name] {
        &self.names
    }

    /// The rank of each card, from 0 for the weakest.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    /// Whether the cards are numbers, not playing cards or bare ranks.
    pub fn has_numbers(&self) -> bool {
        self.names.first().is_some_and(Name::is_number)
    }

    /// The name of one card.
    pub fn name(&self, card: Card) -> Name {
        self.names[usize::from(card)]
    }

    /// The names of several cards.
    pub fn names(&self, cards: &[Card]) -> Vec<Name> {
        cards.iter().map(|&card| self.name(card)).collect()
    }

    /// A state with its cards named.
    pub fn hands(&self, state: &State) -> Hands {
        Hands(state.hands().iter().map(|hand| self.names(hand)).collect())
    }

    /// The first card of this name, if the game has one.
    pub fn card(&self, name: Name) -> Option<Card> {
        self.names.iter().position(|&other| other == name).map(|place| place as Card)
    }

    /// The card that stays outside the contest: the missing one of 51 different playing cards.
    pub fn marker(&self) -> Option<PlayingCard> {
        let mut missing = PlayingCard::all().filter(|&card| self.card(Name::Playing(card)).is_none());
        (self.names.len() == 51).then(|| missing.next().filter(|_| missing.next().is_none())).flatten()
    }

    /// The strongest cards that show the same value: the four aces of the classic game, or the four
    /// kings of the default one.
    pub fn top_cards(&self) -> &[Name] {
        let strongest = self.names.last().map(|name| name.without_suit());
        &self.names[self.names.partition_point(|name| Some(name.without_suit()) != strongest)..]
    }
}

/// The places of `strengths` in a stable ascending order.
fn weakest_first(strengths: &[u64]) -> Vec<u8> {
    let mut places: Vec<u8> = (0..=u8::MAX).take(strengths.len()).collect();
    let least = strengths.iter().copied().min().unwrap_or(0);
    let span = strengths.iter().map(|strength| strength - least).max().unwrap_or(0);
    if span > 255 {
        places.sort_by_key(|&place| strengths[usize::from(place)]);
        return places;
    }
    // A usual deck spans few values, and counting them is several times quicker than sorting.
    let mut starts = [0_u8; 256];
    strengths.iter().for_each(|strength| starts[(strength - least) as usize] += 1);
    starts[..=span as usize].iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
    for (place, strength) in strengths.iter().enumerate() {
        let start = &mut starts[(strength - least) as usize];
        places[usize::from(*start)] = place as u8;
        *start += 1;
    }
    places
}
