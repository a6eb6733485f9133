//! Splits one cell into cards, bars, brackets and labels.

use super::grid::Token;
use super::labels::Label;
use super::{NotationError, Reading, name};
use crate::game::Name;

/// What programs write where a value is missing.
const MISSING: [&str; 8] = ["nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity"];
/// Functions that leave their argument as it is, as in `array([1, 3])` and `np.int64(7)`.
const WRAPPERS: [&str; 6] = ["array", "deque", "list", "tuple", "np", "numpy"];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Item {
    Card(Name),
    Bar,
    /// The bracket that opens a list.
    Open,
    /// The bracket after one of the [`WRAPPERS`].
    Call,
    Close,
    Label(Box<Label>),
    /// A spreadsheet's error, or a missing value. A card once stood there.
    Lost(Box<str>),
    /// Anything else. It is reported once its hand is known.
    Word(Box<str>),
}

impl Item {
    pub(super) fn card(&self) -> Option<Name> {
        if let Self::Card(name) = self { Some(*name) } else { None }
    }

    pub(super) fn label(&self) -> Option<&Label> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }

    pub(super) fn is_bracket(&self) -> bool {
        matches!(self, Self::Open | Self::Call | Self::Close)
    }
}

/// What settles the words that have two meanings.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dialect {
    /// `A` and `K` are cards, and not words.
    pub(super) bare_ranks: bool,
    /// `H2` is the third hand, and not the two of hearts.
    pub(super) hands_from_h0: bool,
}

impl Dialect {
    pub(super) fn of(text: &str, reading: &Reading) -> Self {
        Self { bare_ranks: reading.has_wars(), hands_from_h0: text.contains("H0") || text.contains("h0") }
    }
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// Whether `c` only parts two words of a cell.
pub(super) fn is_gap(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn is_colon(c: char) -> bool {
    matches!(c, ':' | '=')
}

fn mark(c: char) -> Option<Item> {
    match c {
        '|' => Some(Item::Bar),
        '[' | '(' | '{' => Some(Item::Open),
        ']' | ')' | '}' => Some(Item::Close),
        _ => None,
    }
}

/// Adds the items of `text`, which is cell number `cell`, to the `tokens` of its line.
pub(super) fn scan(text: &str, cell: usize, dialect: Dialect, tokens: &mut Vec<Token>) -> Result<(), NotationError> {
    refuse_comma_in_number(text)?;
    let mut rest = text;
    loop {
        rest = take_plain_cards(rest, cell, tokens);
        let Some(first) = rest.chars().next() else { return Ok(()) };
        if is_gap(first) {
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let opens_hand = tokens.last().is_none_or(|token| matches!(token.item, Item::Bar | Item::Close));
        let mut push = |item| tokens.push(Token { item, cell });
        rest = match mark(first) {
            Some(item) => {
                push(item);
                &rest[1..]
            }
            None => take_word(rest, opens_hand, dialect, push),
        };
    }
}

/// Takes the opening cards that are short, plain and end at one space or with the cell, as nearly all in a batch do.
#[inline]
fn take_plain_cards<'a>(text: &'a str, cell: usize, tokens: &mut Vec<Token>) -> &'a str {
    let mut rest = text.as_bytes();
    loop {
        let (name, after) = match *rest {
            [a, b' ', ref after @ ..] => (name::plain(&[a]), after),
            [a, b, b' ', ref after @ ..] => (name::plain(&[a, b]), after),
            [a, b, c, b' ', ref after @ ..] => (name::plain(&[a, b, c]), after),
            _ => (name::plain(rest).filter(|_| rest.len() <= 3), &[][..]),
        };
        // Before a colon, the word is somebody's name.
        let Some(name) = name.filter(|_| !matches!(after, [b':' | b'=', ..])) else { break };
        tokens.push(Token { item: Item::Card(name), cell });
        rest = after;
    }
    &text[text.len() - rest.len()..]
}

/// Pushes what the start of `text` says, and returns the rest.
fn take_word(text: &str, opens_hand: bool, dialect: Dialect, mut push: impl FnMut(Item)) -> &str {
    let (word, rest) = text.split_at(text.find(|c| is_gap(c) || mark(c).is_some()).unwrap_or(text.len()));
    let is_wrapper = || WRAPPERS.contains(&word.split('.').next().unwrap_or(word));
    if opens_with_error(word) || MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing)) {
        push(Item::Lost(word.into()));
    } else if let Some((label, rest)) = label(text, opens_hand, dialect) {
        push(Item::Label(Box::new(label)));
        return rest;
    } else if let Some(rest) = rest.strip_prefix('(').filter(|_| is_wrapper()) {
        push(Item::Call);
        return rest;
    } else if let Some(name) = name::parse(word).filter(|name| dialect.bare_ranks || !matches!(name, Name::Rank(_))) {
        push(Item::Card(name));
    } else if let Some(names) = name::run_together(word) {
        names.into_iter().map(Item::Card).for_each(push);
    } else {
        push(Item::Word(word.into()));
    }
    rest
}

/// The label at the start of `text`, and what follows it: a seat such as `Player 2`, or any name before a colon.
fn label(text: &str, opens_hand: bool, dialect: Dialect) -> Option<(Label, &str)> {
    const LONGEST_NAME: usize = 60;
    let ends_name = |c| is_colon(c) || matches!(c, '|' | '[' | ']' | '{' | '}');
    let end = text.char_indices().take(LONGEST_NAME).find(|&(_, c)| ends_name(c));
    if let Some((end, _)) = end.filter(|&(_, c)| is_colon(c))
        && is_name(&text[..end], opens_hand)
    {
        return Some((Label::named(text[..end].trim_matches(is_gap)), &text[end + 1..]));
    }
    Label::seat(text, dialect.hands_from_h0)
}

/// Whether `text`, which a colon follows, can be taken as a name without losing a card.
fn is_name(text: &str, opens_hand: bool) -> bool {
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let is_card = |word: &str| name::parse(word).is_some() || name::run_together(word).is_some();
    match words[..] {
        [] => false,
        [word] => opens_hand || !is_card(word),
        // A name may end in a number or a letter, as `Team 2` and `Player A` do.
        [ref opening @ .., last] => {
            let is_suited = matches!(name::parse(last), Some(Name::Playing(_)));
            opens_hand && !is_suited && !opening.iter().any(|word| is_card(word))
        }
    }
}

/// Whether `text` opens with a spreadsheet's error in any language: `#N/A`, `#REF!`, `#NAME?`, `#NV` or `Err:502`.
pub(super) fn opens_with_error(text: &str) -> bool {
    let Some(after) = text.strip_prefix('#') else { return text.starts_with("Err:") };
    let is_code = |c: char| c.is_uppercase() || matches!(c, '/' | '0' | '_' | '¡' | '¿');
    let (code, rest) = after.split_at(after.find(|c| !is_code(c)).unwrap_or(after.len()));
    let ends_cell = rest.is_empty() || rest.starts_with([',', ';', '\t', '"']);
    code.len() >= 2 && (rest.starts_with(['!', '?']) || code.contains('/') || code == "NV" && ends_cell)
}

/// A cell such as 1,234, or 7,0 with a decimal comma, is one number to some people and two to others.
pub(super) fn refuse_comma_in_number(cell: &str) -> Result<(), NotationError> {
    let cell = cell.trim_ascii();
    let is_one_number = |(first, groups): (&str, &str)| {
        groups == "0" || (1..=3).contains(&first.len()) && groups.split(',').all(|group| group.len() == 3)
    };
    let commas = cell.bytes().try_fold(0, |commas, byte| match byte {
        b'0'..=b'9' => Some(commas),
        b',' => Some(commas + 1),
        _ => None,
    });
    if commas > Some(0) && cell.split_once(',').is_some_and(is_one_number) {
        return Err(NotationError::GroupedDigits { word: cell.to_owned() });
    }
    Ok(())
}
