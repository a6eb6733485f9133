//! Knowing a loop without playing it.
//!
//! When the sizes of the k live hands all differ modulo k, a loop can only be one on which the
//! hand whose size is a multiple of k wins every turn. A lap of k such turns moves the cards by a
//! fixed permutation, whose cycles are the *rings*. `docs/why/engine.md` has the argument.

use std::iter::{Copied, StepBy};
use std::ops::Range;
use std::slice;
use std::sync::OnceLock;

use num_integer::Integer;

use crate::game::{Card, Pickup};

/// The rings of some hand sizes. A *place* is a card's index when the hands are laid end to end.
#[derive(Debug, Clone)]
pub struct Rings {
    /// The length of a lap.
    turns: usize,
    /// Ring by ring. After a lap, each place of a ring holds the card that was at the next one.
    places: Vec<u8>,
    /// Where each ring is in `places`.
    rings: Vec<Range<usize>>,
    /// Each winner and loser that meet in a lap, as indices in `places`.
    duels: Vec<[usize; 2]>,
    /// Grouping costs many times what one test does, so it waits until it is asked for.
    contests: OnceLock<Vec<(Vec<u8>, Vec<u8>)>>,
}

/// Evenly spaced places of one ring.
type Class<'a> = Copied<StepBy<slice::Iter<'a, u8>>>;

impl Rings {
    /// The rings of live hands of these sizes, or `None` if the winners cannot rotate for ever.
    pub fn new(sizes: &[usize]) -> Option<Self> {
        Self::of_word(sizes, &Self::rotation(sizes)?)
    }

    /// One lap of winners if heads always win, or `None` if two hands play theirs on one turn.
    pub(crate) fn rotation(sizes: &[usize]) -> Option<Vec<u8>> {
        let winner = |turn| sizes.iter().position(|size| size % sizes.len() == turn).map(|seat| seat as u8);
        (0..sizes.len()).map(winner).collect()
    }

    /// The rings of any lap of winners, or `None` if a hand empties or the sizes do not come back.
    pub(crate) fn of_word(sizes: &[usize], word: &[u8]) -> Option<Self> {
        let (hands, turns, mut cards) = (sizes.len(), word.len(), 0);
        let mut tapes = Vec::with_capacity(hands);
        for &size in sizes {
            let mut tape = Vec::with_capacity(size + turns);
            tape.extend((cards..cards + size).map(|place| place as u8));
            tapes.push(tape);
            cards += size;
        }
        let mut duels = Vec::with_capacity(turns * hands);
        for (turn, winner) in word.iter().map(|&seat| usize::from(seat)).enumerate() {
            for hand in Pickup::Winner.seats(winner, hands) {
                let place = *tapes[hand].get(turn)?;
                duels.extend((hand != winner).then_some([tapes[winner][turn], place]));
                tapes[winner].push(place);
            }
        }
        if cards > 256 || tapes.iter().zip(sizes).any(|(tape, size)| tape.len() != turns + size) {
            return None;
        }
        let mut source = Vec::with_capacity(cards);
        tapes.iter().for_each(|tape| source.extend_from_slice(&tape[turns..]));

        let (mut places, mut rings, mut indices) = (Vec::with_capacity(cards), Vec::new(), [None; 256]);
        for first in 0..cards {
            let (start, mut place) = (places.len(), first);
            while indices[place].is_none() {
                indices[place] = Some(places.len() as u8);
                places.push(place as u8);
                place = usize::from(source[place]);
            }
            rings.extend((start < places.len()).then_some(start..places.len()));
        }
        let index = |place: u8| indices[usize::from(place)].map_or(0, usize::from);
        let duels = duels.into_iter().map(|duel| duel.map(index)).collect();
        Some(Self { turns, places, rings, duels, contests: OnceLock::new() })
    }

    /// The period of every loop with these sizes.
    pub fn period(&self) -> u64 {
        // No permutation of 255 cards has an order near 2^64 / 6.
        self.turns as u64 * self.rings.iter().fold(1, |laps: u64, ring| laps.lcm(&(ring.len() as u64)))
    }

    /// The winners and losers that ever meet. Two rings turn together, so their cards meet when
    /// they are in step modulo the gcd of the rings' lengths.
    fn meetings(&self) -> impl Iterator<Item = [Class<'_>; 2]> {
        self.duels.iter().flat_map(|duel| {
            let sides = duel.map(|index| {
                let ring = &self.rings[self.rings.partition_point(|ring| ring.end <= index)];
                (&self.places[ring.clone()], index - ring.start)
            });
            let step = sides[0].0.len().gcd(&sides[1].0.len());
            (0..step)
                .map(move |lap| sides.map(|(ring, index)| ring[(index + lap) % step..].iter().step_by(step).copied()))
        })
    }

    /// Pairs of sets of places. The rotation lasts for ever exactly when, in every pair, each card
    /// of the first set beats each card of the second.
    pub fn contests(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let group = || {
            let mut contests: Vec<(Vec<u8>, Vec<u8>)> = Vec::new();
            for [winners, losers] in self.meetings() {
                match contests.iter_mut().find(|(others, _)| others.iter().copied().eq(winners.clone())) {
                    Some((_, others)) => others.extend(losers),
                    None => contests.push((winners.collect(), losers.collect())),
                }
            }
            contests
        };
        self.contests.get_or_init(group).iter().map(|(winners, losers)| (&winners[..], &losers[..]))
    }

    /// Whether these hands, laid end to end, are on a loop.
    pub fn hold(&self, cards: &[Card]) -> bool {
        let card = |place: u8| cards[usize::from(place)];
        self.meetings()
            .all(|[winners, losers]| winners.map(card).fold(Card::MAX, Card::min) > losers.map(card).fold(0, Card::max))
    }

    /// The hands, laid end to end, after `laps` times k turns on their loop.
    pub fn after_laps(&self, cards: &[Card], laps: u64) -> Vec<Card> {
        let mut moved = cards.to_vec();
        for ring in self.rings.iter().map(|ring| &self.places[ring.clone()]) {
            let sources = ring.iter().cycle().skip((laps % ring.len() as u64) as usize);
            for (&place, &source) in ring.iter().zip(sources) {
                moved[usize::from(place)] = cards[usize::from(source)];
            }
        }
        moved
    }
}
