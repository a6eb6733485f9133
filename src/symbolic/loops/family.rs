//! A family: all the loops that repeat one word of winners from one set of hand sizes.
//!
//! The word moves the cards round fixed rings and fixes who must beat whom. It is a loop exactly
//! when those relations have no cycle, and then every numbering that agrees with them plays it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::future::Rings;
use crate::game::{Card, Pickup, State, Table, clockwise};
use crate::symbolic::{ExtensionCounter, MAX_COUNTED, Order, Set, Wide, Word, shortest_repeat, split};

/// The loops that keep every hand live and repeat one word from one set of sizes.
///
/// Families sort by the length of the word, then the sizes, then the word.
///
/// ```
/// use sedaps::symbolic::loops::Family;
///
/// let family = Family::new(&[9, 12, 15], &[0, 0, 0, 1, 1, 1, 2, 2, 2]).unwrap();
/// assert_eq!(family.period(), 270);
/// assert_eq!(family.fair_form().unwrap().1.sizes(), [12, 12, 12]);
/// assert!(Family::new(&[12, 12, 12], &[0, 0, 0, 1, 1, 1, 2, 2, 2]).is_none());
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "(Vec<usize>, Word)", try_from = "(Vec<usize>, Word)")]
pub struct Family {
    length: usize,
    sizes: Vec<usize>,
    word: Word,
}

impl Family {
    /// The family of `word` from hands of these sizes, or `None` if no cards play it for ever.
    /// A word that repeats a shorter one is cut to that.
    pub fn new(sizes: &[usize], word: &[u8]) -> Option<Self> {
        let cards = sizes.iter().try_fold(0usize, |sum, &size| sum.checked_add(size))?;
        Table::new(sizes.len(), cards).ok()?;
        if word.is_empty() || word.iter().any(|&seat| usize::from(seat) >= sizes.len()) {
            return None;
        }
        let word = shortest_repeat(word).to_vec();
        let family = Self { length: word.len(), sizes: sizes.to_vec(), word: Word(word) };
        family.try_order::<Wide>().map(|_| family)
    }

    /// The family in which the seats win in the order `word`, once each, and hold these numbers of
    /// whole packets. `None` if `word` is no such order, a hand has no packet, or there are too many cards.
    pub fn rotating(packets: &[usize], word: &[u8]) -> Option<Self> {
        let size = |(seat, &count): (usize, &usize)| {
            let waits = word.iter().position(|&winner| usize::from(winner) == seat)?;
            count.checked_mul(packets.len())?.checked_add(waits)
        };
        let sizes = packets.iter().enumerate().map(size).collect::<Option<Vec<_>>>()?;
        Self::new(&sizes, word).filter(|_| word.len() == packets.len())
    }

    /// The family whose winners rotate from these sizes, if this is its [anchored](Self::anchored) form.
    /// Each hand holds a whole packet. Every head is a keeper, so all turns have the same wait.
    pub(super) fn rotating_anchor(sizes: &[usize]) -> Option<Self> {
        let family = Self { length: sizes.len(), sizes: sizes.to_vec(), word: Word(Rings::rotation(sizes)?) };
        let anchor = family.forms().filter(|form| form.word.0[0] == 0).min();
        anchor.filter(|anchor| *anchor == family)
    }

    /// The winners, which repeat for ever.
    pub fn word(&self) -> &Word {
        &self.word
    }

    /// The hand sizes at the start of the word.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    fn players(&self) -> usize {
        self.sizes.len()
    }

    fn cards(&self) -> usize {
        self.sizes.iter().sum()
    }

    fn try_order<S: Set>(&self) -> Option<Order<S>> {
        let mut order = Order::new(self.cards());
        for (winners, losers) in Rings::of_word(&self.sizes, &self.word.0)?.contests() {
            let lows = losers.iter().fold(S::EMPTY, |lows, &loser| lows | order.down_set(loser.into()));
            for &winner in winners {
                if lows.has(winner.into()) {
                    return None;
                }
                order.add_down_set(winner.into(), lows);
            }
        }
        Some(order)
    }

    /// What the loop needs of its cards, which are numbered through the hands laid end to end.
    pub(super) fn order<S: Set>(&self) -> Order<S> {
        self.try_order().expect("a family is a loop")
    }

    /// The turns after which every card is back in its place.
    pub fn period(&self) -> u64 {
        Rings::of_word(&self.sizes, &self.word.0).expect("a family is a loop").period()
    }

    /// One state of the family.
    pub fn state(&self) -> State {
        split(&self.order::<Wide>().numbering(), &self.sizes)
    }

    /// The same loops from each turn of the word, with each seat as the first.
    fn forms(&self) -> impl Iterator<Item = Self> + '_ {
        let players = self.players();
        let mut sizes = self.sizes.clone();
        self.word.0.iter().enumerate().flat_map(move |(turn, &winner)| {
            let now = sizes.clone();
            sizes[usize::from(winner)] += players;
            sizes.iter_mut().for_each(|size| *size -= 1);
            (0..players).map(move |first| {
                let winners = self.word.0[turn..].iter().chain(&self.word.0[..turn]);
                let word = winners.map(|&seat| (seat + (players - first) as u8) % players as u8).collect();
                let sizes = clockwise(first, players).map(|seat| now[seat]).collect();
                Self { length: self.length, sizes, word: Word(word) }
            })
        })
    }

    /// The form that names the family. Seat 0 is about to play a card that never loses, and the
    /// hands' first such cards are, in sum, as near the front as they come. Of several it is the least.
    #[must_use]
    pub fn anchored(&self) -> Self {
        let mut state = self.state();
        let cards = state.hands().concat();
        let losers = self
            .order::<Wide>()
            .beaten()
            .elements()
            .fold(Wide::EMPTY, |losers, place| losers | Wide::of(cards[place].into()));
        let mut waits = Vec::new();
        for _ in 0..self.length {
            let first_keeper = |hand: &Vec<Card>| hand.iter().take_while(|&&card| losers.has(card.into())).count();
            let places: Vec<_> = state.hands().iter().map(first_keeper).collect();
            waits.extend(places.iter().map(|&place| (place > 0, places.iter().sum::<usize>())));
            state.step();
        }
        waits.into_iter().zip(self.forms()).min().expect("a word has a letter").1
    }

    /// A form whose [`state`](Self::state) a fair deal reaches, with that deal, if there is one.
    pub fn fair_form(&self) -> Option<(Self, State)> {
        let form = self.forms().find(|form| has_fair_shape(&form.sizes))?;
        let players = self.players();
        let mut hands = form.state().hands().to_vec();
        for winner in 0..players {
            for _ in 0..form.sizes[winner] / players {
                let packet = hands[winner].len() - players;
                let packet = hands[winner].split_off(packet);
                Pickup::Winner.seats(winner, players).zip(packet).for_each(|(seat, card)| hands[seat].insert(0, card));
            }
        }
        Some((form, State::from_play(hands)))
    }

    /// How many distinct loops there are in all forms of the family, unless the deck is too large to count.
    pub fn loops(&self, counter: &mut ExtensionCounter) -> Option<u128> {
        (self.cards() <= MAX_COUNTED).then(|| {
            let forms = self.forms().collect::<BTreeSet<_>>().len() as u128;
            forms * counter.count(&[self.order()])[0] / u128::from(self.period())
        })
    }
}

impl From<Family> for (Vec<usize>, Word) {
    fn from(family: Family) -> Self {
        (family.sizes, family.word)
    }
}

impl TryFrom<(Vec<usize>, Word)> for Family {
    type Error = String;

    fn try_from((sizes, word): (Vec<usize>, Word)) -> Result<Self, String> {
        Self::new(&sizes, &word.0).ok_or_else(|| format!("{word} from sizes {sizes:?} is not a loop"))
    }
}

/// Whether the sizes are those of a fair deal once its shortest hand has been played through: one
/// dealt card in each of the longer hands, and otherwise whole packets.
fn has_fair_shape(sizes: &[usize]) -> bool {
    let longer = sizes.iter().sum::<usize>() % sizes.len();
    sizes.iter().enumerate().all(|(seat, size)| size % sizes.len() == usize::from(seat < longer))
}

/// Whether hands of these sizes have the fair shape at some turn, with some seat as the first.
pub(super) fn keeps_fair_time(sizes: &[usize]) -> bool {
    let players = sizes.len();
    let seen = |first, turns| clockwise(first, players).map(|seat| sizes[seat] + players - turns).collect::<Vec<_>>();
    (0..players).any(|first| (0..players).any(|turns| has_fair_shape(&seen(first, turns))))
}
