//! The names of the parts of a census, as checkpoint and shard files hold them.

use serde::{Deserialize, Serialize};

use super::forward::Opening;
use super::lap::Lap;

/// A subtree of a census: its deck size, its root, and the branches from there.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Part {
    pub(super) cards: usize,
    pub(super) root: Root,
    pub(super) path: Word,
}

impl Part {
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
    Games(Opening),
    /// The positions after an opening that are on a loop. Paths are the same.
    OnLoop(Opening),
    /// Each position with these sizes, played out. A path is its first cards, hand after hand.
    Each(Vec<usize>),
    /// Each position with these sizes, audited. Paths are the same.
    Audit(Vec<usize>),
}

/// Small numbers, written as letters from `A`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Word(pub Vec<u8>);

impl Word {
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&number| number.into())
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.0.iter().map(|number| char::from(b'A' + number)).collect()
    }
}

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        let numbers = letters.bytes().map(|letter| letter.is_ascii_uppercase().then(|| letter - b'A'));
        numbers.collect::<Option<_>>().map(Self).ok_or("a word is capital letters")
    }
}
