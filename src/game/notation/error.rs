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
    #[error("{} stands where a card was lost ({place}); put the card back", quoted(word))]
    LostCard { word: String, place: String },
    #[error("a bar, a bracket or a label stands where a card should ({place})")]
    Misplaced { place: String },
    #[error("line {line} could be a title or a hand; start a title with #, or put a name and a colon before each hand")]
    TitleOrHand { line: usize },
    #[error("line {line} could be cards, or a header or a count; say which with --skip none or --skip header")]
    HeaderOrCards { line: usize },
    #[error("line {line} could be cards, or a header or a count; delete it, or write the whole deck on one line")]
    HeaderInDeck { line: usize },
    #[error("the first column could be cards, or an index or a count; say which with --skip none or --skip index")]
    IndexOrCards,
    #[error("the first column could be cards, or an index or a count; delete it, or write the whole deck on one line")]
    IndexInDeck,
    #[error("line {line} could be an empty hand or only a margin; say which with --skip none or --skip header")]
    EmptyRowOrHand { line: usize },
    #[error(
        "line {line} states `{word}`, but text cannot carry a rule; start the line with #, and give the rule as flags"
    )]
    RuleInText { line: usize, word: String },
    #[error(
        "{word} could be one card or several ranks run together; put spaces between ranks, or write the hands as JSON"
    )]
    RanksRunTogether { word: u64 },
    #[error("the brackets on line {line} do not make one list of cards, or one list for each hand")]
    Brackets { line: usize },
    #[error("lists of different lengths do not show which column is empty; give one list for each hand")]
    RaggedLists,
    #[error("the bars or labels already show the hands, and --as says otherwise; drop the flag")]
    AlreadyLaidOut,
    #[error(
        "the header on line {line} does not show which columns are the cards; call them `cards`, or P1, P2 and so on"
    )]
    NoCardColumns { line: usize },
    #[error("an empty cell stands among the cards; put its card back, or close the gap")]
    Gap,
    #[error("{} is not a pickup seed; write all its digits, which a spreadsheet may have rounded", quoted(word))]
    NotASeed { word: String },
    #[error("the line has more cells than the header")]
    PastHeader,
    #[error("this batch has a hand in each cell, and this line does not")]
    NoHandCells,
    #[error("a quotation mark is not closed; a cell cannot run over several lines")]
    OpenQuote,
    #[error("the labels name {} twice", quoted(name))]
    RepeatedName { name: String },
    #[error("some labels are numbered seats and others are names; use one kind, or start a title with #")]
    MixedLabels,
    #[error("{} could be one number or several; write it without commas", quoted(word))]
    GroupedDigits { word: String },
    #[error("--players is {players}, but the hands number {hands}")]
    Players { players: usize, hands: usize },
    #[error("the labels name player {} (H{seat}) twice", seat + 1)]
    RepeatedLabel { seat: usize },
    #[error("the labels skip player {} (H{seat}); give an empty hand its label too", seat + 1)]
    MissingLabel { seat: usize },
    #[error("a label names no seat: players count from 1 to {MAX_PLAYERS}, and H from 0")]
    NoSuchSeat,
    #[error("line {line} has cards that are under no label")]
    Unlabelled { line: usize },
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
        "a JSON object needs a key that holds its cards, such as `position`, `hands` or `start`, and this has none"
    )]
    NoPosition,
    #[error(
        "this file has two positions, `{one}` and `{other}`; pass on one with its rule, as in `jq -c '{{hands: .{other}, rule, low_wins}}'`"
    )]
    TwoPositions { one: &'static str, other: &'static str },
    #[error("the text has a pickup_seed, so its game has a chance pickup; give the same rule flags that wrote it")]
    SeedWithoutRule,
    #[error("the deck's file states another rule than this command plays; give that rule as flags")]
    RuleInDeck,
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
        None if word == "\"" => "; a quoted cell must start right after its comma, and end on its line".to_owned(),
        None if word.len() > 1 && word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            "; write a number without leading zeros, and put spaces between cards".to_owned()
        }
        None if super::name::parse(word).is_some() => {
            "; suits may be left out only in a game with wars, which --rule classic or --war gives".to_owned()
        }
        None if word.bytes().any(|byte| byte.is_ascii_alphabetic())
            && word.bytes().all(|byte| b"0123456789ATJQK".contains(&byte.to_ascii_uppercase())) =>
        {
            "; put spaces between ranks that have no suits".to_owned()
        }
        None if word.bytes().all(|byte| byte.is_ascii_digit()) => format!("; numbers go up to {}", u64::MAX),
        None => "; write cards like 10D, Td or 10♦, or as whole numbers".to_owned(),
    }
}
