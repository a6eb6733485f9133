//! Short lists of small numbers, written as letters: the winners of some turns, or a path down a search tree.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Numbers below 26, written as letters from `A`. In a word of winners, `A` is seat 0, and `=` is a tie.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Word(pub Vec<u8>);

impl Word {
    /// The number that is written `=`.
    pub const TIE: u8 = 26;

    pub(super) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&number| number.into())
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&number| if number == Self::TIE { '=' } else { char::from(b'A' + number) }.fmt(f))
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.to_string()
    }
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = |letter| match letter {
            'A'..='Z' => Ok(letter as u8 - b'A'),
            '=' => Ok(Self::TIE),
            _ => Err(format!("{letter:?} is not a player; write A for player 1, B for player 2, and so on")),
        };
        text.chars().map(number).collect::<Result<_, _>>().map(Self)
    }
}

/// The shortest word of which `word` is a repeat.
pub(super) fn shortest_repeat(word: &[u8]) -> &[u8] {
    let repeats = |&len: &usize| word.len().is_multiple_of(len) && word[len..] == word[..word.len() - len];
    &word[..(1..word.len()).find(repeats).unwrap_or(word.len())]
}
