//! Why some text is not a position.

use crate::game::{CardsError, DeckError, MAX_CARDS, MAX_PLAYERS};

const WHICH: &str = "say which with --as hands, --as columns or --as deck";

/// The cause and the place of a fault in a position. Lines count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NotationError {
    #[error("there are no cards")]
    Empty,
    #[error("there are more than {MAX_CARDS} cards")]
    TooManyCards,
    #[error("there are more than {MAX_PLAYERS} hands")]
    TooManyHands,
    #[error("{} is not a card ({place}){}", quoted(word), advice(word))]
    NotACard { word: String, place: String },
    #[error("a bar or a label stands where a card should ({place})")]
    Misplaced { place: String },
    #[error("line {line} could be a title or a hand, because of {}; start a title with #", quoted(word))]
    TitleOrHand { line: usize, word: String },
    #[error("{} on line {line} could be one number or several; write it without commas", quoted(word))]
    GroupedDigits { line: usize, word: String },
    #[error("--players is {players}, but the hands number {hands}")]
    Players { players: usize, hands: usize },
    #[error("the labels name player {} (H{seat}) twice", seat + 1)]
    RepeatedLabel { seat: usize },
    #[error("the labels skip player {} (H{seat}); give an empty hand its label too", seat + 1)]
    MissingLabel { seat: usize },
    #[error("line {line} has a label for no seat: players count from 1 to {MAX_PLAYERS}, and H from 0")]
    NoSuchSeat { line: usize },
    #[error("line {line} has cards that are under no label")]
    Unlabelled { line: usize },
    #[error("line {line} has a bar inside a labelled hand")]
    BarInLabelledHand { line: usize },
    #[error("hands split by bars go on one line, but line {line} has more; for one position a line, use --batch")]
    BarsOverLines { line: usize },
    #[error("the blank line before line {line} could be an empty hand; remove it, or use bars or labels")]
    BlankLine { line: usize },
    #[error("line {line} is short, and spaces do not show which column is empty; use commas or tabs")]
    ShortRow { line: usize },
    #[error("{rows} rows of up to {columns} cards could be hands, columns or a deck; {WHICH}")]
    TallGrid { rows: usize, columns: usize },
    #[error("these rows are a whole deck, but not the fair hands of {players} players; {WHICH}")]
    WholeDeck { players: usize },
    #[error(
        "cells with several cards could be hands or one deck; split hands with bars, or use --as columns or --as deck"
    )]
    FullCells,
    #[error("the header does not say whether rows or columns are hands; {WHICH}")]
    Header,
    #[error("these are separate hands, not a deck")]
    NotADeck,
    #[error(
        "a JSON object is read as its `start`, and this has none; pass on the key that you mean, as `jq -c .state` does"
    )]
    NoStart,
    #[error("this answer has two positions, `start` and `{other}`; pass on one, as `jq -c .{other}` does")]
    TwoPositions { other: &'static str },
    #[error("bad JSON position: {0}")]
    Json(String),
    #[error(transparent)]
    Cards(#[from] CardsError),
    #[error(transparent)]
    Deck(#[from] DeckError),
}

/// Enough of a word to find it, with control characters escaped.
pub(super) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < word.len() { "…" } else { "" })
}

/// Look-alike letters are invisible in a message unless it gives their code point.
pub(super) fn advice(word: &str) -> String {
    match word.chars().find(|&c| !c.is_ascii_graphic() && super::name::suit_symbol(c).is_none()) {
        Some(char::REPLACEMENT_CHARACTER | '\0') => "; save the file as UTF-8".to_owned(),
        Some(strange) => format!("; it holds the character U+{:04X}", u32::from(strange)),
        None if word.bytes().all(|byte| byte.is_ascii_digit()) => format!("; numbers go up to {}", u64::MAX),
        None => "; write cards like 10D, Td or 10♦, or as whole numbers".to_owned(),
    }
}
