//! Knowing a loop without playing it.
//!
//! When the sizes of the k live hands all differ modulo k, a loop can only be one on which the
//! hand whose size is a multiple of k wins every turn. A lap of k such turns moves the cards by a
//! fixed permutation, whose cycles are the *rings*. `docs/future.md` has the argument.

use num_integer::Integer;

use crate::game::{Card, return_order};

/// The rings of some hand sizes. A *place* is a card's index when the hands are laid end to end.
#[derive(Debug, Clone)]
pub struct Rings {
    /// The length of a lap.
    turns: usize,
    /// After a lap, each place of a ring holds the card that was at the next one.
    rings: Vec<Vec<u8>>,
    contests: Vec<(Vec<u8>, Vec<u8>)>,
}

impl Rings {
    /// The rings of live hands of these sizes, or `None` if the winners cannot rotate for ever.
    pub fn new(sizes: &[usize]) -> Option<Self> {
        let hands = sizes.len();
        let winner = |turn| sizes.iter().position(|size| size % hands == turn).map(|seat| seat as u8);
        Self::of_word(sizes, &(0..hands).map(winner).collect::<Option<Vec<_>>>()?)
    }

    /// The rings of any lap of winners, or `None` if a hand empties or the sizes do not come back.
    pub(crate) fn of_word(sizes: &[usize], word: &[u8]) -> Option<Self> {
        let (hands, turns) = (sizes.len(), word.len());
        let mut places = 0..=u8::MAX;
        let mut tapes: Vec<Vec<u8>> = sizes.iter().map(|&size| places.by_ref().take(size).collect()).collect();
        let mut duels = Vec::new();
        for (turn, winner) in word.iter().map(|&seat| usize::from(seat)).enumerate() {
            let packet: Vec<u8> =
                return_order(winner, hands).map(|hand| tapes[hand].get(turn).copied()).collect::<Option<_>>()?;
            duels.extend(packet[1..].iter().map(|&loser| (packet[0], loser)));
            tapes[winner].extend(packet);
        }
        if tapes.iter().zip(sizes).any(|(tape, size)| tape.len() != turns + size) {
            return None;
        }
        let source: Vec<u8> = tapes.iter().flat_map(|tape| &tape[turns..]).copied().collect();

        let mut rings: Vec<Vec<u8>> = Vec::new();
        let mut ring_and_index = vec![None; source.len()];
        for first in 0..source.len() {
            let (mut ring, mut place) = (Vec::new(), first);
            while ring_and_index[place].is_none() {
                ring_and_index[place] = Some((rings.len(), ring.len()));
                ring.push(place as u8);
                place = usize::from(source[place]);
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }

        // Two rings turn together, so the cards that meet are those in step modulo their lengths' gcd.
        let mut contests: Vec<(Vec<u8>, Vec<u8>)> = Vec::new();
        for (winner, loser) in duels {
            let (high, low) = (ring_and_index[usize::from(winner)]?, ring_and_index[usize::from(loser)]?);
            let step = rings[high.0].len().gcd(&rings[low.0].len());
            for lap in 0..step {
                let class = |(ring, index): (usize, usize)| rings[ring].iter().skip((index + lap) % step).step_by(step);
                let winners: Vec<u8> = class(high).copied().collect();
                match contests.iter_mut().find(|(others, _)| *others == winners) {
                    Some((_, losers)) => losers.extend(class(low)),
                    None => contests.push((winners, class(low).copied().collect())),
                }
            }
        }
        Some(Self { turns, rings, contests })
    }

    /// The period of every loop with these sizes.
    pub fn period(&self) -> u64 {
        // No permutation of 255 cards has an order near 2^64 / 6.
        self.turns as u64 * self.rings.iter().fold(1, |laps: u64, ring| laps.lcm(&(ring.len() as u64)))
    }

    /// Pairs of sets of places. The rotation lasts for ever exactly when, in every pair, each card
    /// of the first set beats each card of the second.
    pub fn contests(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.contests.iter().map(|(winners, losers)| (&winners[..], &losers[..]))
    }

    /// Whether these hands, laid end to end, are on a loop.
    pub fn hold(&self, cards: &[Card]) -> bool {
        let card = |&place: &u8| cards[usize::from(place)];
        self.contests().all(|(winners, losers)| winners.iter().map(card).min() > losers.iter().map(card).max())
    }

    /// The hands, laid end to end, after `laps` times k turns on their loop.
    pub fn after_laps(&self, cards: &[Card], laps: u64) -> Vec<Card> {
        let mut moved = cards.to_vec();
        for ring in &self.rings {
            let sources = ring.iter().cycle().skip((laps % ring.len() as u64) as usize);
            for (&place, &source) in ring.iter().zip(sources) {
                moved[usize::from(place)] = cards[usize::from(source)];
            }
        }
        moved
    }
}
