//! Confirming a period that is too long to play, by an argument on rings. `docs/why/certificates.md` proves it.
//!
//! Suppose that some turns bring the hands back to their sizes. They have moved the cards by a
//! permutation of the places, whose cycles we call *rings*. If the same players would win the same
//! turns however far the cards have gone round their rings, those turns repeat for ever.

use num_bigint::BigUint;
use num_integer::Integer;

use super::table::Table;
use super::{Allowance, Failure, Pickup, Rule};

/// The longest sequence of winners that is tried. A longer one leaves the period to be played.
const MAX_WORD: u64 = 1 << 10;
/// About what it costs to list the rings, in turns.
const STEPS_PER_TRIAL: u64 = 1000;

/// A sequence of winners that repeats for ever.
pub(super) struct Endless {
    /// Its length, which is the least possible.
    pub word: u64,
    /// The least number of turns after which the state comes back.
    pub period: BigUint,
}

/// Whether a turn's winner alone says how its cards move, and every card is different.
pub(super) fn applies_to(rule: &Rule) -> bool {
    rule.war.is_none() && rule.pickup != Pickup::Sorted
}

/// The shortest word of winners that repeats for ever from `start`, if it has at most [`MAX_WORD`] letters.
pub(super) fn endless(start: &Table, rule: &Rule, allowance: &mut Allowance) -> Result<Option<Endless>, Failure> {
    let (mut table, mut wins) = (start.clone(), Vec::new());
    for word in 1..=MAX_WORD {
        allowance.spend(1)?;
        let fronts: Vec<_> = table.live().map(|seat| table.hands[seat].card(0)).collect();
        let Some(&highest) = fronts.iter().max().filter(|_| table.play(rule).is_some()) else { break };
        wins.extend(fronts.into_iter().filter(|&card| card != highest).map(|card| (highest, card)));
        if table.hands.iter().zip(&start.hands).all(|(now, then)| now.len() == then.len()) {
            allowance.spend(STEPS_PER_TRIAL + wins.len() as u64)?;
            let rings = Rings::between(start, &table);
            if wins.iter().all(|&(high, low)| rings.always_beats(high, low)) {
                let lengths = rings.0.iter().map(|ring| BigUint::from(ring.len()));
                let laps = lengths.fold(BigUint::from(1u8), |laps, length| laps.lcm(&length));
                return Ok(Some(Endless { word, period: laps * word }));
            }
        }
    }
    Ok(None)
}

/// For each card, the cards that stand in its place after 0, 1, 2, … repeats of the word, until it is back.
struct Rings(Vec<Vec<u8>>);

impl Rings {
    fn between(before: &Table, after: &Table) -> Self {
        let mut successor = [None; 1 << u8::BITS];
        for (before, after) in before.hands.iter().zip(&after.hands) {
            before.cards().zip(after.cards()).for_each(|(old, new)| successor[usize::from(old)] = Some(new));
        }
        let ring = |first: u8| {
            let next = |&card: &u8| successor[usize::from(card)].filter(|&next| next != first);
            std::iter::successors(Some(first), next).collect()
        };
        Self((0..=u8::MAX).map(ring).collect())
    }

    /// Whether the card in the place of `high` beats the one in the place of `low` after any number
    /// of repeats. Entries i and j of their rings meet exactly when i ≡ j modulo the greatest common
    /// divisor of the lengths.
    fn always_beats(&self, high: u8, low: u8) -> bool {
        let (highs, lows) = (&self.0[usize::from(high)], &self.0[usize::from(low)]);
        let step = highs.len().gcd(&lows.len());
        (0..step).all(|first| highs[first..].iter().step_by(step).min() > lows[first..].iter().step_by(step).max())
    }
}
