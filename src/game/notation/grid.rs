//! Splits text into rows of cells. This is the only place that knows of commas, quotes and comments.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::StringRecord;

use super::NotationError;
use super::words::{self, Dialect, Item};
use crate::game::{MAX_CARDS, Name};

/// Room for any position with its title and notes, so that a huge file is refused without being stored.
const MAX_ITEMS: usize = 16 * MAX_CARDS;
/// The same in bytes, for one line.
const MAX_LINE: usize = 1 << 20;
/// A line is split by the first of these that it has, so `1,2;3,4` is two cells.
const DELIMITERS: [u8; 3] = *b"\t;,";

/// An item, and the cell that it stands in.
#[derive(Debug, Clone)]
pub(super) struct Token {
    pub(super) item: Item,
    pub(super) cell: usize,
}

/// A line that is neither blank nor only a comment. A row of empty cells has no tokens.
#[derive(Debug, Clone)]
pub(super) struct Row {
    /// The line's number, from 1.
    pub(super) line: usize,
    pub(super) cells: StringRecord,
    pub(super) tokens: Vec<Token>,
    pub(super) after_blank_line: bool,
}

impl Row {
    pub(super) fn new(text: &str, line: usize, dialect: Dialect) -> Result<Self, NotationError> {
        if text.len() > MAX_LINE {
            return Err(NotationError::TooManyCards);
        }
        let (cells, mut tokens) = (cells(text), Vec::with_capacity(MAX_CARDS.min(text.len() / 2 + 1)));
        for (cell, text) in cells.iter().enumerate() {
            words::scan(text, cell, dialect, &mut tokens)?;
            if tokens.len() > MAX_ITEMS {
                return Err(NotationError::TooManyCards);
            }
        }
        if has_open_quote(text, &cells) {
            tokens.push(Token { item: Item::Word("\"".into()), cell: cells.len() - 1 });
        }
        Ok(Self { line, cells, tokens, after_blank_line: false })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// Whether commas, semicolons or tabs split it.
    pub(super) fn has_cells(&self) -> bool {
        self.cells.len() > 1
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.tokens.iter().map(|token| &token.item)
    }

    pub(super) fn has(&self, wanted: impl Fn(&Item) -> bool) -> bool {
        self.items().any(wanted)
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = Name> + Clone {
        self.items().filter_map(Item::card)
    }

    /// The tokens of each cell that has any.
    pub(super) fn filled_cells(&self) -> impl Iterator<Item = &[Token]> + Clone {
        self.tokens.chunk_by(|left, right| left.cell == right.cell)
    }

    /// The text of each column: the cells, or the words of a line that has only spaces.
    pub(super) fn fields(&self) -> Vec<&str> {
        if self.has_cells() {
            self.cells.iter().map(|cell| cell.trim_matches(words::is_gap)).collect()
        } else {
            self.cells.iter().flat_map(|cell| cell.split(words::is_gap)).filter(|word| !word.is_empty()).collect()
        }
    }
}

/// The rows of `text`, without the empty ones at its end.
pub(super) fn rows(text: &str, dialect: Dialect) -> Result<Vec<Row>, NotationError> {
    let (mut rows, mut after_blank_line, mut items, mut empty_rows) = (Vec::<Row>::new(), false, 0, 0);
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let (text, has_comment) = without_comment(text);
        if is_filler(text) {
            // A stray tab is an empty row only among rows that have cells.
            let is_row = text.contains([',', ';']) || text.contains('\t') && rows.last().is_none_or(Row::has_cells);
            if has_comment || !is_row {
                after_blank_line |= !has_comment;
                continue;
            }
            // A spreadsheet may save a million empty rows, and a few say as much.
            empty_rows += 1;
            if empty_rows > MAX_CARDS {
                continue;
            }
        } else {
            empty_rows = 0;
        }
        let row = Row { after_blank_line: std::mem::take(&mut after_blank_line), ..Row::new(text, line, dialect)? };
        items += row.tokens.len().max(1);
        if items > MAX_ITEMS {
            return Err(NotationError::TooManyCards);
        }
        rows.push(row);
    }
    rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
    Ok(rows)
}

/// Whether `text` holds only spaces and empty cells.
pub(super) fn is_filler(text: &str) -> bool {
    text.chars().all(words::is_gap)
}

/// The line up to its comment, and whether it has one. A spreadsheet's `#N/A` stands for a lost
/// card, so it must not silence the rest of its row.
pub(super) fn without_comment(line: &str) -> (&str, bool) {
    match line.find('#') {
        Some(start) if !words::opens_with_error(&line[start..]) => (&line[..start], true),
        _ => (line, false),
    }
}

/// Whether a quoted cell runs past the end of its line, or was split because a space came before it.
pub(super) fn has_open_quote(line: &str, cells: &StringRecord) -> bool {
    let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
    line.contains('"') && (is_odd(line) || cells.iter().any(is_odd))
}

/// Splits one line. Each line stands alone, so that a bad one cannot spoil the rest of a batch.
pub(super) fn cells(line: &str) -> StringRecord {
    type Reader = csv::Reader<Cursor<Vec<u8>>>;
    thread_local! {
        // Building a reader takes far longer than reading a line with it.
        static READERS: RefCell<[Reader; DELIMITERS.len()]> = RefCell::new(DELIMITERS.map(|delimiter| {
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(Cursor::default())
        }));
    }
    // One at either end may be a stray, and counts only if the line has no other.
    let first_in = |text: &str| DELIMITERS.iter().position(|&byte| memchr::memchr(byte, text.as_bytes()).is_some());
    let kind = first_in(line.trim_matches(['\t', ';', ',', ' '])).or_else(|| first_in(line)).unwrap_or(0);
    READERS.with_borrow_mut(|readers| {
        let (reader, mut cells) = (&mut readers[kind], StringRecord::with_capacity(line.len(), line.len() / 2 + 1));
        line.as_bytes().clone_into(reader.get_mut().get_mut());
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut cells))
            .expect("text in memory, split at ASCII bytes, always reads");
        cells
    })
}
