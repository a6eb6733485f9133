//! Which part of each line of a batch is its position.
//!
//! A batch is answered in chunks on several threads, so this is settled once, from its opening lines.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::grid::{self, Row};
use super::labels::{self, Label};
use super::margins::{counts_up, has_suits, is_header, is_index_name, is_title, number};
use super::words::{self, Dialect, Item};
use super::{Layout, NotationError, Reading, Skip, is_blank};
use crate::game::{MAX_PLAYERS, Name};

/// Headers of a column that holds a whole position, the likeliest first.
const POSITION_NAMES: [&str; 7] = ["cards", "position", "hands", "deal", "deck", "start", "state"];
/// Headers of the answers that may stand beside the cards.
const ANSWER_NAMES: [&str; 6] = ["outcome", "turns", "winner", "entry", "period", "wars"];

/// How the lines of a batch hold their positions. By default each whole line is one.
///
/// ```
/// use sedaps::game::notation::{Columns, Reading};
///
/// let lines = ["game,P1,P2", "7,5 2,6 4 3"];
/// let (columns, header_lines) = Columns::settle(&lines, &Reading::default())?.unwrap();
/// assert_eq!((header_lines, &*columns.entry(lines[1])?.text), (1, "5 2 | 6 4 3"));
/// # Ok::<(), sedaps::game::notation::NotationError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Columns {
    cards: Cards,
    /// The name and the cell of each column that gives a part of the rule.
    rule: Vec<(String, usize)>,
    /// The cell that gives each game its luck.
    pickup_seed: Option<usize>,
}

/// One game of a batch.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Its position, as text for [`read`](super::read).
    pub text: Cow<'a, str>,
    /// Its own luck, if the table has a column for that.
    pub pickup_seed: Option<u64>,
}

impl<'a> From<&'a str> for Entry<'a> {
    fn from(text: &'a str) -> Self {
        Self { text: text.into(), pickup_seed: None }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
enum Cards {
    #[default]
    WholeLine,
    /// The line without its first column.
    AfterIndex,
    /// Each cell from this one on is a hand.
    HandsFrom(usize),
    /// The cells of each hand, or else of the one deck or position, under a header of `width` cells.
    Named { groups: Vec<Vec<usize>>, width: usize },
}

/// A column under a header: its cell, and its name.
type Column<'a> = (usize, &'a str);

impl Columns {
    /// Enough lines to tell a column that numbers them from cards.
    pub const SAMPLE_LINES: usize = 32;

    /// Reads the first `lines` of a batch. Gives its columns, and how many of those lines come before its first
    /// position; or `None` if no position has come yet.
    pub fn settle(lines: &[&str], reading: &Reading) -> Result<Option<(Self, usize)>, NotationError> {
        // JSON has no header, and a line that does not split is reported in its turn.
        let row = |(place, text): (usize, &&str)| {
            let text = Some(grid::without_comment(text).0).filter(|text| !text.trim_start().starts_with(['[', '{']))?;
            Row::new(text, place + 1, Dialect::of(text, reading)).ok()
        };
        let mut filled = lines.iter().enumerate().filter(|(_, text)| !is_blank(text)).peekable();
        let is_heading = |row: &Row| is_header(row) || is_title(row) && !row.has(is_part_of_position);
        let mut top = None;
        while let Some(heading) = filled.peek().and_then(|&line| row(line)).filter(is_heading)
            && reading.skip != Some(Skip::None)
        {
            (top, _) = (Some(heading), filled.next());
        }
        let mut header = top.clone().filter(is_header);
        if header.is_none() && reading.skip.is_some_and(Skip::has_header) && top.is_none_or(|top| top.has_cells()) {
            header = filled.next().and_then(row);
        }
        let Some(&(mut start, _)) = filled.peek() else { return Ok(None) };
        let mut rows: Vec<Row> = filled.take(Self::SAMPLE_LINES).map_while(row).collect();
        if let Some(first) = rows.first().filter(|_| header.is_none() && reading.skip.is_none())
            && first.has_cells()
            && first.filled_cells().all(|cell| cell.len() == 1)
            && counts_up(first.items().map(number))
        {
            // pandas leaves the corner above its index empty.
            let has_corner = first.tokens[0].cell == 1;
            match rows.get(1) {
                Some(next) if has_corner && !next.cells[0].is_empty() || has_suits([next]) => start = next.line - 1,
                None if has_corner => return Ok(None),
                _ => return Err(NotationError::HeaderOrCards { line: first.line }),
            }
            header = Some(rows.remove(0));
        }
        let columns = match (header, rows.first()) {
            (Some(header), Some(first)) if first.has_cells() && first.cells.len() <= header.cells.len() + 1 => {
                Self::named(&header, &rows, reading)?
            }
            (_, Some(first)) => Self::unnamed(first, has_index(&rows, reading.skip)?, reading),
            (_, None) => Self::default(),
        };
        Ok(Some((columns, start)))
    }

    fn unnamed(first: &Row, has_index: bool, reading: &Reading) -> Self {
        let start = usize::from(has_index);
        let cells = || first.filled_cells().filter(|cell| cell[0].cell >= start);
        // One full cell among single cards is more likely a lost comma.
        let has_hand_a_cell = cells().count() > 1
            && 2 * cells().filter(|cell| cell.len() > 1).count() >= cells().count()
            && !first.has(|item| *item == Item::Bar || item.label().is_some());
        let cards = match (has_hand_a_cell && reading.layout.is_none(), has_index) {
            (true, _) => Cards::HandsFrom(start),
            (false, true) => Cards::AfterIndex,
            (false, false) => Cards::WholeLine,
        };
        Self { cards, ..Self::default() }
    }

    fn named(header: &Row, rows: &[Row], reading: &Reading) -> Result<Self, NotationError> {
        let mut names = header.fields();
        let could_have_index = has_index(rows, reading.skip) != Ok(false);
        // R gives the index no header at all.
        if could_have_index && rows[0].cells.len() > names.len() {
            names.insert(0, "");
        }
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        let width = names.len();
        let (rule, mut columns): (Vec<Column>, Vec<Column>) =
            names.into_iter().enumerate().partition(|(_, name)| Label::named(name).is_rule());
        let keyed = |(cell, name): Column| (name.to_lowercase().replace([' ', '-'], "_"), cell);
        let mut rule: Vec<(String, usize)> = rule.into_iter().map(keyed).collect();
        let pickup_seed = rule.extract_if(.., |(key, _)| key == "pickup_seed").next().map(|(_, cell)| cell);
        let done = |groups| Ok(Self { cards: Cards::Named { groups, width }, rule, pickup_seed });

        let is_full = |&(cell, _): &Column| {
            rows.iter().any(|row| row.tokens.iter().filter(|token| token.cell == cell).nth(1).is_some())
        };
        let named = |wanted| columns.iter().find(|column| column.1.eq_ignore_ascii_case(wanted) && is_full(column));
        if let Some(&(cell, _)) = POSITION_NAMES.into_iter().find_map(named) {
            return done(vec![vec![cell]]);
        }
        columns.retain(|&(cell, name)| {
            let is_skipped = cell == 0 && reading.skip.is_some_and(Skip::has_index);
            !is_skipped && !is_index_name(name) && !ANSWER_NAMES.contains(&name.to_lowercase().as_str())
        });
        let cells = |columns: &[Column]| columns.iter().map(|&(cell, _)| cell).collect::<Vec<_>>();
        match &series(columns)[..] {
            [columns] => {
                let labels: Vec<Label> = columns.iter().map(|(_, name)| Label::named(name)).collect();
                let are_hands = labels.len() <= MAX_PLAYERS && labels.iter().all(Label::is_seat)
                    || labels.len() > 1 && columns.iter().any(is_full);
                if could_have_index && columns[0].0 == 0 && labels[0].number.is_none() {
                    Err(NotationError::IndexOrCards)
                } else if reading.layout.map_or(are_hands, |layout| layout == Layout::Columns) {
                    done(seated(&labels, columns.iter().map(|&(cell, _)| vec![cell]))?)
                } else {
                    done(vec![cells(columns)])
                }
            }
            // Hands stand side by side, as in `p1_1,p1_2,p2_1,p2_2`.
            several => {
                let labels: Vec<Label> =
                    several.iter().map(|columns| Label::named(&Label::named(columns[0].1).stem)).collect();
                if labels.is_empty() || !labels.iter().all(Label::is_seat) {
                    return Err(NotationError::NoCardColumns { line: header.line });
                }
                done(seated(&labels, several.iter().map(|columns| cells(columns)))?)
            }
        }
    }

    /// How to read what [`entry`](Self::entry) gives: `given`, less the flags that have done their work.
    pub fn reading(&self, given: &Reading) -> Reading {
        let has_bars = matches!(&self.cards, Cards::Named { groups, .. } if groups.len() > 1);
        Reading { skip: None, layout: given.layout.filter(|_| !has_bars), ..*given }
    }

    /// The game of `line`.
    pub fn entry<'a>(&self, line: &'a str) -> Result<Entry<'a>, NotationError> {
        if self.cards == Cards::WholeLine {
            return Ok(Entry::from(line));
        }
        let line = grid::without_comment(line).0;
        let cells = grid::cells(line);
        if grid::has_open_quote(line, &cells) {
            return Err(NotationError::OpenQuote);
        }
        let cell = |place| cells.get(place).unwrap_or_default().trim_matches(words::is_space);
        let text = match &self.cards {
            Cards::AfterIndex if cells.len() == 1 => cell(0).trim_start_matches(|c| !words::is_space(c)).to_owned(),
            Cards::AfterIndex => join([(1..cells.len()).map(cell)], false)?,
            Cards::HandsFrom(start) if cells.len() > start + 1 && !line.contains('|') => {
                join((*start..cells.len()).map(|place| [cell(place)]), true)?
            }
            Cards::Named { width, .. } if (*width..cells.len()).any(|place| !cell(place).is_empty()) => {
                return Err(NotationError::PastHeader);
            }
            Cards::Named { groups, .. } => {
                let has_gap = |group: &Vec<usize>| !group.is_sorted_by_key(|&place| cell(place).is_empty());
                if groups.iter().any(has_gap) {
                    return Err(NotationError::Gap);
                }
                join(groups.iter().map(|group| group.iter().copied().map(cell)), groups.len() > 1)?
            }
            Cards::HandsFrom(0) | Cards::WholeLine => line.to_owned(),
            Cards::HandsFrom(_) => return Err(NotationError::NoHandCells),
        };
        // Past 2^53, a spreadsheet's float is no longer the seed that was written.
        let seed = self.pickup_seed.map(cell).filter(|seed| !seed.is_empty());
        let not_a_seed = |seed: &str| NotationError::NotASeed { word: seed.to_owned() };
        let pickup_seed = seed.map(|seed| seed.parse().map_err(|_| not_a_seed(seed))).transpose()?;
        // A position in JSON is the one notation that carries a rule.
        let value = |text: &str| serde_json::from_str(&text.to_lowercase()).unwrap_or_else(|_| text.into());
        let said = self.rule.iter().filter(|(_, place)| !cell(*place).is_empty());
        let mut object: Map<String, Value> = said.map(|(key, place)| (key.clone(), value(cell(*place)))).collect();
        if object.is_empty() {
            return Ok(Entry { text: text.into(), pickup_seed });
        }
        object.insert("cards".into(), text.into());
        Ok(Entry { text: Value::from(object).to_string().into(), pickup_seed })
    }
}

/// Groups of cells as one line, with bars between the groups.
fn join<'a>(
    groups: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>,
    are_hands: bool,
) -> Result<String, NotationError> {
    let mut text = String::with_capacity(256);
    for (seat, group) in groups.into_iter().enumerate() {
        text += if seat > 0 { " | " } else { "" };
        for (place, cell) in group.into_iter().filter(|cell| !cell.is_empty()).enumerate() {
            words::refuse_comma_in_number(cell)?;
            if are_hands && cell.contains('|') {
                return Err(NotationError::NoHandCells);
            }
            if place > 0 {
                text.push(if are_hands { ' ' } else { ',' });
            }
            text += cell;
        }
    }
    Ok(text)
}

fn is_part_of_position(item: &Item) -> bool {
    matches!(item, Item::Card(_) | Item::Bar) || item.label().is_some_and(Label::is_rule)
}

/// The columns that hold cards. Numbered columns of one name belong together, as `c1,c2,c3` do, and beside such a
/// series any other column is only a note. A series of seats outranks the others.
fn series(columns: Vec<Column>) -> Vec<Vec<Column>> {
    let mut series: Vec<(Label, Vec<Column>)> = Vec::new();
    for &column in &columns {
        let label = Label::named(column.1);
        match series.iter_mut().find(|(first, _)| first.stem == label.stem) {
            Some((_, members)) => members.push(column),
            None => series.push((label, vec![column])),
        }
    }
    series.retain(|(first, members)| first.number.is_some() && members.len() > 1);
    if series.iter().any(|(first, _)| first.is_seat()) {
        series.retain(|(first, _)| first.is_seat());
    }
    if series.is_empty() && !columns.is_empty() {
        return vec![columns];
    }
    // A spreadsheet may have sorted the names as c1, c10, c2.
    series.iter_mut().for_each(|(_, members)| members.sort_by_key(|(_, name)| Label::named(name).number));
    series.into_iter().map(|(_, members)| members).collect()
}

/// The cells of each hand, in the order of the seats that their `labels` name.
fn seated(labels: &[Label], hands: impl Iterator<Item = Vec<usize>>) -> Result<Vec<Vec<usize>>, NotationError> {
    let mut hands: Vec<_> = labels::seats(&labels.iter().collect::<Vec<_>>())?.into_iter().zip(hands).collect();
    hands.sort_unstable();
    Ok(hands.into_iter().map(|(_, cells)| cells).collect())
}

/// Whether the first column of `rows` only numbers them.
fn has_index(rows: &[Row], skip: Option<Skip>) -> Result<bool, NotationError> {
    if let Some(skip) = skip {
        return Ok(skip.has_index());
    }
    let is_table = rows[0].has_cells() || rows.len() > 2 && !rows[0].has(|item| *item == Item::Bar);
    if !is_table || !counts_up(rows.iter().map(|row| row.items().next().and_then(number))) {
        return Ok(false);
    }
    let deck = |row: &Row| {
        let mut cards: Vec<Name> = row.cards().collect();
        cards.sort_unstable();
        cards
    };
    // If every line has the same cards, its first is one of them.
    match (has_suits(rows), rows.iter().all(|row| deck(row) == deck(&rows[0]))) {
        (true, _) => Ok(true),
        (false, true) => Ok(false),
        (false, false) => Err(NotationError::IndexOrCards),
    }
}
