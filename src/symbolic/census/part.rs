//! The names of the parts of a census, as checkpoint and shard files hold them.

use serde::{Deserialize, Serialize};

use super::first_turns::FirstTurns;
use super::lap::Lap;
use crate::symbolic::Word;

/// A subtree of a census: its deck size, its root, and the branches from there.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CensusPart {
    pub(super) cards: usize,
    pub(super) root: Root,
    pub(super) path: Word,
}

impl CensusPart {
    pub(super) fn whole(cards: usize, root: Root) -> Self {
        Self { cards, root, path: Word::default() }
    }
}

/// One tree of a census.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Root {
    /// Two hands, back from the finish. A path is the steps, last one first.
    Finish,
    /// Two hands, back from a family of loops. Paths are the same.
    Loop(Lap),
    /// The search for the two-hand loops whose smaller hand falls to this many packets. Paths are the same.
    LoopsFrom(usize),
    /// Forward from an opening. A path is the winners, among the live hands, of the turns that the
    /// earlier ones leave open.
    Games(FirstTurns),
    /// The positions after an opening that are on a loop. Paths are the same.
    OnLoop(FirstTurns),
    /// Each position with these sizes, played out. A path is its first cards, hand after hand.
    Each(Vec<usize>),
    /// Each position with these sizes, audited. Paths are the same.
    Audit(Vec<usize>),
    /// Two hands of these sizes with wars, from the end of the first lap. A path is the cards of that lap, the
    /// winner's before the loser's in each layer, and then the rest of the longer hand.
    FirstLap([usize; 2]),
}
