//! Where all the cards are: the count that play and forgiveness never change.

use std::fmt;

use serde::Serialize;

use crate::game::Position;
use crate::report::grouped;

/// The cards in hands, in escrow and outside the contest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Account {
    /// The cards in all hands.
    pub hands: usize,
    /// The cards that forgiveness has taken.
    pub escrow: usize,
    /// 1 if the game has a marker, and otherwise 0.
    pub marker: usize,
    /// Their sum.
    pub total: usize,
    /// The sum of the squares of the hands' sizes.
    pub square_sum: usize,
    /// The sizes a and b, if exactly two hands are live: 2(a² + b²) = (a + b)² + (a − b)².
    pub two_hands: Option<[usize; 2]>,
}

impl Account {
    /// The account of `position`. The cards of its deck that are in no hand are in escrow.
    pub fn of(position: &Position) -> Self {
        let sizes: Vec<usize> = position.sizes().into_iter().filter(|&size| size > 0).collect();
        let (hands, deck) = (sizes.iter().sum(), position.spelling().deck().len());
        let marker = usize::from(position.marker().is_some());
        Self {
            hands,
            escrow: deck - hands,
            marker,
            total: deck + marker,
            square_sum: square_sum(sizes.iter().copied()),
            two_hands: sizes.try_into().ok(),
        }
    }
}

pub(super) fn square_sum(sizes: impl Iterator<Item = usize>) -> usize {
    sizes.map(|size| size.pow(2)).sum()
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hands, escrow, marker, total, square_sum, .. } = self;
        write!(f, "Cards: {hands} in hands + {escrow} given up")?;
        if *marker > 0 {
            write!(f, " + {marker} left out")?;
        }
        write!(f, " = {total}. The squares of the hands' sizes add up to {}", grouped(square_sum))?;
        if let Some([a, b]) = self.two_hands {
            write!(f, ", and 2({a}² + {b}²) = {hands}² + {}²", a.abs_diff(b))?;
        }
        writeln!(f, ".")
    }
}
