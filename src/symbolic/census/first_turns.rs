//! The opening of a game: its first turns, which use only dealt cards.

use num_integer::multinomial;
use serde::{Deserialize, Serialize};

/// The live hands after some first turns that use only dealt cards.
///
/// Those turns may come in any order and leave the same positions, so only the wins are counted.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FirstTurns {
    /// The cards that each hand was dealt.
    pub dealt: Vec<usize>,
    /// The turns that each hand has won.
    pub wins: Vec<usize>,
}

impl FirstTurns {
    /// The same opening, with each of the hands first.
    pub fn rotations(&self) -> impl Iterator<Item = Self> {
        let rotated = |counts: &[usize], first| [&counts[first..], &counts[..first]].concat();
        (0..self.dealt.len())
            .map(move |first| Self { dealt: rotated(&self.dealt, first), wins: rotated(&self.wins, first) })
    }

    /// The orders in which its turns can come.
    pub fn histories(&self) -> u64 {
        multinomial(&self.wins.iter().map(|&wins| wins as u64).collect::<Vec<_>>())
    }
}
