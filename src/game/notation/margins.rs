//! Takes off what stands around the cards: a title, notes, a header row and an index column.
//!
//! Words go freely, because they cannot be cards. Numbers go only when the text shows that they are
//! not cards, or `--skip` says so. Numbers that could be either are refused.

use super::grid::{Row, Token};
use super::labels::Label;
use super::words::{Item, is_gap};
use super::{Layout, NotationError, Reading, Skip};
use crate::game::{MAX_PLAYERS, Name};

/// Headers of a column that numbers the rows. pandas leaves that header empty, or calls it `Unnamed: 0`.
const INDEX_NAMES: [&str; 11] =
    ["", "unnamed:", "index", "id", "no", "row", "line", "position", "seed", "game", "deal"];
/// Headers of a column that says whose hand each row is.
const OWNER_NAMES: [&str; 4] = ["player", "hand", "seat", "name"];

/// The rows that hold the cards.
pub(super) struct Body {
    pub(super) rows: Vec<Row>,
    /// Whether a header names the columns in words that could be players' names.
    pub(super) has_unclear_header: bool,
}

pub(super) fn trim(mut rows: Vec<Row>, reading: &Reading) -> Result<Body, NotationError> {
    let rule = |row: &Row| {
        let label = row.items().filter_map(Item::label).find(|label| label.is_rule())?;
        Some((row.line, label.stem.clone()))
    };
    if let Some((line, word)) = rows.iter().find_map(rule) {
        return Err(NotationError::RuleInText { line, word });
    }
    if rows.len() <= 1 && reading.skip.is_none() {
        return Ok(Body { rows, has_unclear_header: false });
    }
    drop_notes(&mut rows);
    let title = take_titles(&mut rows)?;
    let header = take_header(&mut rows, title, reading)?;
    let has_index = drop_index(&mut rows, header.as_ref(), reading.skip)?;
    let has_unclear_header = header.is_some_and(|header| could_name_players(&header, &rows, has_index));
    Ok(Body { rows, has_unclear_header })
}

/// Drops the text after a blank line that follows a whole playing deck. It may name cards, but none is left to deal.
fn drop_notes(rows: &mut Vec<Row>) {
    let is_suited = |item: &Item| matches!(item, Item::Card(Name::Playing(_)));
    let Some(last) = rows.iter().rposition(|row| !row.is_empty() && row.items().all(is_suited)) else { return };
    let (deck, notes) = rows.split_at(last + 1);
    let is_whole = deck.iter().flat_map(Row::items).filter(|item| is_suited(item)).count() == 52;
    if is_whole && notes.first().is_some_and(|row| row.after_blank_line && row.has(is_prose)) {
        rows.truncate(last + 1);
    }
}

/// Whether an item is a word of some language rather than a mistyped card.
fn is_prose(item: &Item) -> bool {
    let word = match item {
        Item::Word(word) => &**word,
        Item::Label(label) if !label.is_seat() => &label.stem,
        _ => return false,
    };
    let could_be_cards = word.chars().all(|c| c.is_ascii_digit() || "ATJQKSHDC".contains(c.to_ascii_uppercase()));
    let is_rank = ["ace", "jack", "queen", "king", "joker"].iter().any(|rank| word.eq_ignore_ascii_case(rank));
    word.chars().filter(|c| c.is_alphabetic()).count() >= 3 && !could_be_cards && !is_rank
}

/// Whether a row reads as words, and holds no playing card, lost card or seat.
pub(super) fn is_title(row: &Row) -> bool {
    let belongs_to_game = |item: &Item| match item {
        Item::Card(Name::Playing(_)) | Item::Lost(_) => true,
        Item::Label(label) => label.is_seat() && !row.has(|item| matches!(item, Item::Word(_))),
        _ => false,
    };
    let opens_with_word = match row.items().next() {
        Some(Item::Label(label)) => !label.is_seat(),
        Some(Item::Card(name)) => !name.is_number(),
        first => matches!(first, Some(Item::Word(_))),
    };
    opens_with_word && row.has(is_prose) && !row.has(belongs_to_game)
}

/// Whether each cell of a row names a column. Names that could be cards, such as the `c2` of `c1,c2,c3` or the `a` of
/// `a,b,c`, must be part of a series. A row of numbers alone is no evident header.
pub(super) fn is_header(row: &Row) -> bool {
    let (names, cells): (Vec<&str>, Vec<&[Token]>) =
        row.filled_cells().map(|cell| (row.cells[cell[0].cell].trim_matches(is_gap), cell)).unzip();
    let labels: Vec<Label> = names.iter().map(|name| Label::named(name)).collect();
    let is_alphabet =
        names.iter().zip(b'a'..=b'z').all(|(name, letter)| name.as_bytes().eq_ignore_ascii_case(&[letter]));
    let is_name = |place: usize| match cells[place] {
        [Token { item: Item::Word(_), .. }, rest @ ..] => {
            let cards: Vec<Name> = rest.iter().filter_map(|token| token.item.card()).collect();
            matches!(cards[..], [] | [Name::Number(_) | Name::Rank(_)])
        }
        [Token { item: Item::Label(_), .. }] => true,
        _ => is_index_name(names[place]),
    };
    let is_in_series = |place: usize| {
        let stem = &labels[place].stem;
        let series = labels.iter().filter(|label| label.stem == *stem);
        let mut numbers: Vec<Option<u64>> = series.map(|label| Some(label.number? as u64)).collect();
        if !stem.is_empty() {
            numbers.sort_unstable();
        }
        let has_words = || row.has(is_prose) || names.iter().any(|name| is_index_name(name));
        cells[place].len() == 1 && counts_up(numbers) && (!stem.is_empty() || has_words())
    };
    let is_wide = names.len() > 1 || row.tokens.first().is_some_and(|token| token.cell == 1) && row.has(is_prose);
    is_wide
        && !row.has(|item| matches!(item, Item::Bar | Item::Lost(_)))
        && (is_alphabet || (0..names.len()).all(|place| is_name(place) || is_in_series(place)))
}

/// Whether there are two or more `numbers`, and they go 0, 1, 2, … or 1, 2, 3, ….
pub(super) fn counts_up(numbers: impl IntoIterator<Item = Option<u64>>) -> bool {
    let numbers: Vec<Option<u64>> = numbers.into_iter().collect();
    numbers.len() > 1 && (0..=1).any(|first| numbers.iter().zip(first..).all(|(&number, due)| number == Some(due)))
}

pub(super) fn number(item: &Item) -> Option<u64> {
    if let Item::Card(Name::Number(number)) = item { Some(*number) } else { None }
}

pub(super) fn is_index_name(name: &str) -> bool {
    let label = Label::named(name);
    INDEX_NAMES.contains(&label.stem.as_str()) && (label.number.is_none() || label.stem == "unnamed:")
}

pub(super) fn has_suits<'a>(rows: impl IntoIterator<Item = &'a Row>) -> bool {
    rows.into_iter().flat_map(Row::cards).any(|name| matches!(name, Name::Playing(_)))
}

/// Takes the opening rows of words, where that cannot lose a card or a hand. Returns the last, which may be a header.
fn take_titles(rows: &mut Vec<Row>) -> Result<Option<Row>, NotationError> {
    let is_named = |row: &Row| row.has(|item| item.label().is_some_and(|label| !label.is_seat()));
    let is_wordy = |row: &Row| row.has(|item| matches!(item, Item::Word(_)));
    let first_cells_are_names = rows.iter().filter(|row| owner(row).is_some()).count() > 1;
    // `Ann:` above `Ben: 1 2` is an empty hand, but `My deal:` above `1 2` is a title.
    let is_hand = |place: usize, row: &Row| {
        let has_fellow = rows[place + 1..].iter().any(|other| is_named(other) && !is_wordy(other));
        let is_listed = row.has(Item::is_bracket) || rows[place + 1..].first().is_some_and(opens_list);
        is_named(row) && (has_fellow || is_listed && !is_wordy(row)) || first_cells_are_names && owner(row).is_some()
    };
    let is_margin = |&(place, row): &(usize, &Row)| {
        !names_seats(row) && (row.is_empty() || is_header(row) || is_title(row) && !is_hand(place, row))
    };
    let margin = rows.iter().enumerate().take_while(is_margin).count();
    let Some(last) = rows[..margin].iter().rposition(|row| !row.is_empty()).filter(|_| margin < rows.len()) else {
        return Ok(None);
    };
    let (titles, body) = rows.split_at(margin);
    let has_structure = body.iter().any(|row| row.has(|item| *item == Item::Bar || item.label().is_some()));
    let could_be_hand = |title: &&Row| {
        let has_cards = title.cards().next().is_some() && !is_header(title);
        has_cards && !has_suits(body) && (!has_structure || is_named(title) && !is_wordy(title))
    };
    if let Some(title) = titles.iter().find(could_be_hand) {
        return Err(NotationError::TitleOrHand { line: title.line });
    }
    // An empty row right under a header of columns is a hand. Under a title it is only a gap.
    let heads_columns = is_header(&titles[last]) && titles[last].filled_cells().count() >= widest(body);
    Ok(rows.drain(..if heads_columns { last + 1 } else { margin }).nth(last))
}

/// Whether a row is a header of seats, such as `P1,P2`.
fn names_seats(row: &Row) -> bool {
    let seats = row.items().filter_map(Item::label).filter(|label| label.is_seat()).count();
    seats > 1 && (is_header(row) || seats == row.tokens.len())
}

fn opens_list(row: &Row) -> bool {
    row.items().next() == Some(&Item::Open)
}

/// The name in the first cell of a row such as `Ann,7C,5D`.
fn owner(row: &Row) -> Option<&str> {
    let (first, cards) = row.tokens.split_at(row.filled_cells().next()?.len());
    let is_name = first.iter().all(|token| matches!(token.item, Item::Word(_))) && is_prose(&first[0].item);
    let are_cards = !cards.is_empty() && cards.iter().all(|token| token.item.card().is_some());
    (is_name && are_cards).then(|| row.cells[first[0].cell].trim())
}

fn widest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0)
}

fn is_plain_grid(rows: &[Row]) -> bool {
    rows.iter().flat_map(Row::items).all(|item| item.card().is_some())
}

/// Whether the rows hold each of the numbers 0 to N, or 1 to N, once. Then all of them are cards.
fn is_whole_deck(rows: &[Row]) -> bool {
    let mut numbers: Vec<Option<u64>> = rows.iter().flat_map(Row::items).map(number).collect();
    numbers.sort_unstable();
    counts_up(numbers)
}

/// Takes a first row of numbers that are not cards. Returns the header: that row, or else the `title`.
fn take_header(rows: &mut Vec<Row>, title: Option<Row>, reading: &Reading) -> Result<Option<Row>, NotationError> {
    let Some((first, below)) = rows.split_first() else { return Ok(title) };
    let is_titled_header = title.iter().flat_map(|title| &title.tokens).any(|token| token.cell + 1 >= widest(rows));
    // Under a line of words, which may itself be the header that is meant, only a count or a series is another.
    let is_edge = title.is_none() || first.tokens.len() <= 1 || counts_up(first.items().map(number));
    match reading.skip {
        Some(skip) if skip.has_header() && is_edge && !is_titled_header && !names_seats(first) => {
            return Ok(Some(rows.remove(0)));
        }
        Some(_) => return Ok(title),
        None => {}
    }
    let has_empty_first_column = |rows: &[Row]| rows.iter().flat_map(|row| &row.tokens).all(|token| token.cell > 0);
    if first.is_empty() {
        let is_hand = is_titled_header || reading.layout == Some(Layout::Hands) || reading.players == Some(rows.len());
        // Rows or columns that are empty above and beside a table are only its place on the sheet.
        let is_margin = has_empty_first_column(rows)
            || !is_plain_grid(rows)
            || widest(rows) == 1
            || rows.len() > MAX_PLAYERS
            || matches!(reading.layout, Some(Layout::Columns | Layout::Deck));
        if is_margin || !first.has_cells() {
            rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
            return take_header(rows, title, reading);
        }
        return if is_hand { Ok(title) } else { Err(NotationError::EmptyRowOrHand { line: first.line }) };
    }
    let numbers: Option<Vec<u64>> = first.items().map(number).collect();
    let Some(numbers) = numbers.filter(|_| !below.is_empty() && !is_titled_header) else { return Ok(title) };
    let has_corner = first.tokens[0].cell == 1 && !has_empty_first_column(below);
    let numbers_columns = counts_up(numbers.iter().copied().map(Some)) || numbers == [0] && has_corner;
    let is_count = matches!(numbers[..], [count] if counts_what_follows(count, below));
    let tops_one_column = numbers == [0] && widest(below) == 1;
    if numbers_columns && has_corner || (numbers_columns || is_count || tops_one_column) && has_suits(below) {
        return Ok(Some(rows.remove(0)));
    }
    let is_sorted = || {
        let cards = || rows.iter().flat_map(Row::cards);
        widest(rows) == 1 && (cards().is_sorted() || cards().is_sorted_by(|a, b| a >= b))
    };
    let could_be_header = numbers_columns && numbers.len() + 1 >= widest(below) && !is_whole_deck(rows);
    if is_plain_grid(rows) && (could_be_header || (is_count || tops_one_column) && !is_sorted()) {
        return Err(NotationError::HeaderOrCards { line: first.line });
    }
    Ok(title)
}

/// Whether `count` is the number of cards, of rows, or of cards in a row.
fn counts_what_follows(count: u64, rows: &[Row]) -> bool {
    let (cards, width) = (rows.iter().flat_map(Row::cards).count(), widest(rows));
    // Programming contests also put each hand's size at its front.
    let sizes = [cards, rows.len(), width, cards.saturating_sub(rows.len())];
    sizes[..if width > 1 { 4 } else { 1 }].iter().any(|&size| size as u64 == count)
}

/// Takes off a first column that is not cards, and returns whether there was one. A column of owners becomes labels.
fn drop_index(rows: &mut [Row], header: Option<&Row>, skip: Option<Skip>) -> Result<bool, NotationError> {
    let has_seats_on_top = rows.first().is_some_and(names_seats);
    let (top, rows) = rows.split_at_mut(usize::from(has_seats_on_top));
    // A title that a spreadsheet has padded with empty cells heads no column.
    let header =
        top.first().or(header).filter(|row| row.has_cells() && row.fields()[1..].iter().any(|name| !name.is_empty()));
    let corner = header.map(|row| row.fields()[0].to_lowercase());
    let names_owners = corner.as_ref().is_some_and(|corner| OWNER_NAMES.contains(&corner.as_str()));
    if names_owners || rows.len() > 1 && rows.iter().all(|row| owner(row).is_some()) {
        rows.iter_mut().filter(|row| row.has_cells() && !row.is_empty()).for_each(label_by_first_cell);
        return Ok(false);
    }
    // In a line with only spaces, the first column is the first word.
    let first = |row: &Row| row.tokens.first().filter(|token| token.cell == 0).and_then(|token| number(&token.item));
    let numbers_rows = counts_up(rows.iter().map(first));
    // An index that has been sorted or filtered no longer counts, so the header must leave no doubt.
    let heads_cards = header.is_some_and(|header| {
        let names_columns =
            has_seats_on_top || header.filled_cells().count() > 2 || is_numbered(header) || names_cards(header);
        names_columns && header.tokens.iter().any(|token| token.cell + 1 >= rows_width(rows))
    });
    let has_index = match skip {
        Some(skip) => skip.has_index(),
        None if rows.iter().any(|row| first(row).is_none()) || widest(rows) < 2 => false,
        None if corner.as_deref().is_some_and(is_index_name) && (numbers_rows || heads_cards) => true,
        // The column has no seat: it has another name, or as in a printed table none at all.
        None if has_seats_on_top => numbers_rows && widest(rows) > top[0].items().filter_map(Item::label).count(),
        None => {
            let gives_sizes = rows.len() > 1 && rows.iter().all(|row| first(row) == Some(row.tokens.len() as u64 - 1));
            let is_doubtful = (numbers_rows || gives_sizes) && is_plain_grid(rows);
            if is_doubtful && !has_suits(&*rows) && !is_whole_deck(rows) {
                return Err(NotationError::IndexOrCards);
            }
            is_doubtful && has_suits(&*rows)
        }
    };
    if has_index {
        let has_own_header = corner.is_some() && top.first().is_some_and(|top| top.cells.len() >= rows_width(rows));
        top.iter_mut().filter(|_| has_own_header).chain(rows).for_each(drop_first_column);
    }
    Ok(has_index)
}

fn is_numbered(header: &Row) -> bool {
    header.items().all(|item| number(item).is_some())
}

fn names_cards(header: &Row) -> bool {
    header.fields().iter().any(|name| name.to_lowercase().starts_with("card"))
}

fn rows_width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

fn drop_first_column(row: &mut Row) {
    if row.has_cells() {
        row.tokens.retain(|token| token.cell > 0);
        row.tokens.iter_mut().for_each(|token| token.cell -= 1);
    } else {
        row.tokens.drain(..row.tokens.len().min(1));
    }
}

fn label_by_first_cell(row: &mut Row) {
    let (cell, length) = (row.tokens[0].cell, row.filled_cells().next().map_or(0, <[Token]>::len));
    let item = Item::Label(Box::new(Label::named(row.cells[cell].trim())));
    row.tokens.splice(..length, [Token { item, cell }]);
}

/// Whether a header could be players' names, one above each column, so that the rows might not be the hands.
fn could_name_players(header: &Row, rows: &[Row], has_index: bool) -> bool {
    let names: Vec<&str> = header.fields().into_iter().filter(|name| !name.is_empty()).collect();
    let is_lower = |word: &&str| word.starts_with(char::is_lowercase);
    let is_sentence = !header.has_cells() && !names.iter().take(1).any(is_lower) && names.iter().any(is_lower);
    let columns = rows.iter().map(|row| if row.has_cells() { row.filled_cells().count() } else { row.tokens.len() });
    let columns = columns.max().unwrap_or(0);
    let is_wide = names.len() >= columns || has_index && header.has_cells();
    is_wide && columns <= MAX_PLAYERS && !is_sentence && !names_cards(header) && !is_numbered(header)
}
