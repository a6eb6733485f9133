//! Splits text into lines of cards, bars and labels, and passes over comments and titles.

use super::{NotationError, name};
use crate::game::{MAX_CARDS, MAX_PLAYERS, Name};

/// More tokens than any position has, so that a huge file is refused without being stored.
const MAX_TOKENS: usize = 4 * MAX_CARDS;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Item<'a> {
    Card(Name),
    Bar,
    /// The seat that a label names.
    Label(usize),
    /// Anything else. It is reported once its hand is known.
    Word(&'a str),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) item: Item<'a>,
    /// How many cells come before it on its line.
    pub(super) cell: usize,
}

/// A line that has tokens.
#[derive(Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) tokens: Vec<Token<'a>>,
    /// Whether commas, semicolons or tabs split it.
    pub(super) has_cells: bool,
    pub(super) after_blank_line: bool,
    /// How many rows of empty cells come just before it.
    pub(super) after_empty_rows: usize,
}

/// The lines of a position, without its title.
#[derive(Debug)]
pub(super) struct Sheet<'a> {
    pub(super) lines: Vec<Line<'a>>,
    /// Whether a header names the columns in words that could be players' names.
    pub(super) has_unclear_header: bool,
}

impl Line<'_> {
    pub(super) fn has(&self, wanted: impl Fn(Item) -> bool) -> bool {
        self.tokens.iter().any(|token| wanted(token.item))
    }

    /// The first word, if it is prose rather than a mistyped card.
    fn opening_prose(&self) -> Option<&str> {
        let Item::Word(word) = self.tokens.first()?.item else { return None };
        let could_be_cards = word.chars().all(|c| c.is_ascii_digit() || "ATJQKSHDC".contains(c.to_ascii_uppercase()));
        let is_rank = ["ace", "jack", "queen", "king", "joker"].iter().any(|rank| word.eq_ignore_ascii_case(rank));
        (word.chars().filter(|c| c.is_alphabetic()).count() >= 3 && !could_be_cards && !is_rank).then_some(word)
    }
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

pub(super) fn is_cell_end(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// The line up to its comment, and whether it has one. A spreadsheet's `#N/A` stands for a lost
/// card, so it must not silence the rest of its row.
pub(super) fn without_comment(line: &str) -> (&str, bool) {
    let Some((before, after)) = line.split_once('#') else { return (line, false) };
    let (code, rest) =
        after.split_at(after.bytes().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0')).count());
    let is_error = code == "N/A" || code.len() >= 2 && rest.starts_with(['!', '?']);
    if is_error { (line, false) } else { (before, true) }
}

pub(super) fn scan(text: &str) -> Result<Sheet<'_>, NotationError> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut after_blank_line, mut after_empty_rows, mut tokens, mut has_cells) = (false, 0, 0, false);
    for (index, text) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
        let (text, comment) = without_comment(text);
        let line = Line { after_blank_line, after_empty_rows, ..scan_line(text, index + 1, MAX_TOKENS - tokens)? };
        tokens += line.tokens.len();
        if !line.tokens.is_empty() {
            has_cells |= line.has_cells;
            lines.push(line);
            (after_blank_line, after_empty_rows) = (false, 0);
        } else if !comment {
            // A stray tab is an empty row only among rows that have cells.
            let is_row = line.has_cells && (!text.trim().is_empty() || has_cells);
            after_empty_rows += usize::from(is_row);
            after_blank_line |= !is_row;
        }
    }
    drop_titles(lines)
}

fn scan_line(text: &str, number: usize, room: usize) -> Result<Line<'_>, NotationError> {
    let mut tokens = Vec::with_capacity(room.min(text.len() / 2 + 1));
    let (mut rest, mut cell) = (text, 0);
    loop {
        rest = &rest[scan_short_cards(rest.as_bytes(), &mut tokens, &mut cell, room)..];
        let Some(first) = rest.chars().next() else { break };
        let mut after = &rest[first.len_utf8()..];
        if is_cell_end(first) {
            cell += 1;
        } else if first == '"' {
            if let Some(word) = grouped_digits(after) {
                return Err(NotationError::GroupedDigits { line: number, word: word.to_owned() });
            }
        } else if !is_gap(first) {
            let item;
            (item, after) = if first == '|' { (Item::Bar, after) } else { scan_word(rest) };
            if matches!(item, Item::Label(seat) if seat >= MAX_PLAYERS) {
                return Err(NotationError::NoSuchSeat { line: number });
            }
            if tokens.len() == room {
                return Err(NotationError::TooManyCards);
            }
            tokens.push(Token { item, cell });
        }
        rest = after;
    }
    Ok(Line { number, tokens, has_cells: cell > 0, after_blank_line: false, after_empty_rows: 0 })
}

/// Takes the cards at the start of `text` that are short, plain and followed by one space or comma,
/// as nearly all in a batch are. Returns how many bytes they fill.
#[inline]
fn scan_short_cards(text: &[u8], tokens: &mut Vec<Token>, cell: &mut usize, room: usize) -> usize {
    let mut rest = text;
    while tokens.len() < room {
        let (name, end, after) = match *rest {
            [a, b, end @ (b' ' | b','), ref after @ ..] => (name::plain(&[a, b]), end, after),
            [a, end @ (b' ' | b','), ref after @ ..] => (name::plain(&[a]), end, after),
            [a, b, c, end @ (b' ' | b','), ref after @ ..] => (name::plain(&[a, b, c]), end, after),
            _ => break,
        };
        let Some(name) = name else { break };
        tokens.push(Token { item: Item::Card(name), cell: *cell });
        (rest, *cell) = (after, *cell + usize::from(end == b','));
    }
    text.len() - rest.len()
}

fn is_gap(c: char) -> bool {
    is_space(c) || matches!(c, '\'' | '“' | '”' | '‘' | '’')
}

/// Returns the item at the start of `text`, and what follows it.
fn scan_word(text: &str) -> (Item<'_>, &str) {
    let ends_word = |c| is_gap(c) || is_cell_end(c) || matches!(c, '|' | '"');
    let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
    if let Some(name) = name::parse(word) {
        return (Item::Card(name), rest);
    }
    let mut chars = text.chars();
    if let Some(name) = chars.next().and_then(name::glyph) {
        return (Item::Card(name), chars.as_str());
    }
    label(text).unwrap_or((Item::Word(word), rest))
}

fn label(text: &str) -> Option<(Item<'_>, &str)> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let kinds = [("player", 1), ("hand", 1), ("p", 1), ("h", 0)];
    let (_, first) = kinds.into_iter().find(|(kind, _)| word.eq_ignore_ascii_case(kind))?;
    let is_inner_space = |c| is_space(c) && !is_cell_end(c);
    let rest = if word.len() > 1 { rest.trim_start_matches(|c| is_inner_space(c) || c == '_') } else { rest };
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let seat = digits.parse::<usize>().ok()?.wrapping_sub(first);
    if rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    Some((Item::Label(seat), rest.trim_start_matches(is_inner_space).strip_prefix(':').unwrap_or(rest)))
}

/// The quoted cell at the start of `text`, if it looks like 1,234.
fn grouped_digits(text: &str) -> Option<&str> {
    let (cell, rest) = text.split_at(text.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b',').count());
    let (first, groups) = cell.split_once(',')?;
    let is_grouped = (1..=3).contains(&first.len()) && groups.split(',').all(|group| group.len() == 3);
    (is_grouped && rest.starts_with('"')).then_some(cell)
}

/// Drops the opening lines of prose, where that cannot lose a card.
fn drop_titles(mut lines: Vec<Line<'_>>) -> Result<Sheet<'_>, NotationError> {
    let is_playing = |item: Item| matches!(item, Item::Card(Name::Playing(_)));
    let is_number = |item: Item| matches!(item, Item::Card(Name::Number(_)));
    let is_structure = |item: Item| matches!(item, Item::Bar | Item::Label(_));
    let is_title = |line: &&Line| line.opening_prose().is_some() && !line.has(|i| is_playing(i) || is_structure(i));
    let (titles, body) = lines.split_at(lines.iter().take_while(is_title).count());
    if titles.is_empty() || body.is_empty() {
        return Ok(Sheet { lines, has_unclear_header: false });
    }
    if !body.iter().any(|line| line.has(|item| is_playing(item) || is_structure(item)))
        && let Some(title) = titles.iter().find(|title| title.has(is_number))
    {
        let word = title.opening_prose().unwrap_or_default().to_owned();
        return Err(NotationError::TitleOrHand { line: title.number, word });
    }
    let has_unclear_header = titles.last().is_some_and(|header| {
        let names_cards = header.opening_prose().is_some_and(|word| word.to_lowercase().starts_with("card"));
        let widest = body.iter().map(|line| line.tokens.len()).max().unwrap_or(0);
        let has_columns = header.tokens.iter().any(|token| token.cell + 1 >= widest) || header.tokens.len() == widest;
        has_columns && (!names_cards || header.tokens[0].cell > 0)
    });
    lines.drain(..titles.len());
    Ok(Sheet { lines, has_unclear_header })
}
