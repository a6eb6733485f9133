//! Decides what the rows of a position are. [`arrange`] lists the forms, in the order that they are tried.

use super::grid::{Row, Token};
use super::labels::{self, Label};
use super::margins::Body;
use super::words::Item;
use super::{Layout, NotationError, Written};
use crate::game::{MAX_CARDS, MAX_PLAYERS, Name, Place, Table};

pub(super) fn arrange(body: &Body, layout: Option<Layout>, players: usize) -> Result<Written, NotationError> {
    let rows = &body.rows[..];
    let first = rows.first().ok_or(NotationError::Empty)?;
    let any = |wanted: fn(&Item) -> bool| rows.iter().any(|row| row.has(wanted));
    let labels: Vec<&Label> = rows.iter().flat_map(Row::items).filter_map(Item::label).collect();
    // One name for all the cards, as in `deck = [3, 1, 2]`, labels no hand.
    let has_caption = matches!(labels[..], [label] if !label.is_seat() && first.has(|item| item.label().is_some()));
    let (hands, shown) = if first.tokens.len() > 1 && first.items().all(|item| item.label().is_some()) {
        (labelled_columns(first, &rows[1..])?, Layout::Columns)
    } else if !labels.is_empty() && !has_caption {
        (labelled_rows(rows, &labels)?, Layout::Hands)
    } else if has_caption {
        return arrange(&without_caption(rows)?, layout, players);
    } else if any(|item| *item == Item::Bar) {
        (barred(rows)?, Layout::Hands)
    } else if any(Item::is_bracket) {
        return from_lists(lists(rows)?, layout);
    } else {
        match layout.map_or_else(|| evident_layout(body, players), Ok)? {
            Layout::Hands => (hand_a_row(rows)?, Layout::Hands),
            Layout::Columns => (hand_a_column(rows)?, Layout::Columns),
            Layout::Deck => return Written::deck(cards(rows.iter().flat_map(|row| &row.tokens), None)?),
        }
    };
    already_laid_out(hands, shown, layout)
}

/// Hands that the text has `shown` as rows or as columns. A `layout` that says otherwise is refused, not ignored.
pub(super) fn already_laid_out(
    hands: Vec<Vec<Name>>,
    shown: Layout,
    layout: Option<Layout>,
) -> Result<Written, NotationError> {
    match layout {
        Some(Layout::Deck) => Err(NotationError::NotADeck),
        Some(layout) if layout != shown => Err(NotationError::AlreadyLaidOut),
        _ => Written::hands(hands),
    }
}

/// Lists are the rows of a grid, and one list alone is a deck.
pub(super) fn from_lists(lists: Lists, layout: Option<Layout>) -> Result<Written, NotationError> {
    let Lists { rows, is_nested } = lists;
    match layout {
        None if rows.len() == 1 && !is_nested => Written::deck(rows.concat()),
        None | Some(Layout::Hands) => Written::hands(rows),
        Some(Layout::Deck) => Written::deck(rows.concat()),
        Some(Layout::Columns) => {
            let width = rows.first().map_or(0, Vec::len);
            if rows.iter().any(|row| row.len() != width) {
                return Err(NotationError::RaggedLists);
            }
            Written::hands((0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect())
        }
    }
}

/// The innermost lists of a text.
pub(super) struct Lists {
    pub(super) rows: Vec<Vec<Name>>,
    /// Whether another list holds them.
    pub(super) is_nested: bool,
}

/// Puts the card of `token` at the back of `cards`, which is `hand` or else the deck.
#[inline(always)]
fn push(cards: &mut Vec<Name>, hand: Option<usize>, token: &Token) -> Result<(), NotationError> {
    let Item::Card(name) = token.item else { return Err(not_a_card(&token.item, Place { hand, index: cards.len() })) };
    cards.push(name);
    Ok(())
}

#[cold]
fn not_a_card(item: &Item, place: Place) -> NotationError {
    match item {
        Item::Word(word) => NotationError::NotACard { word: word.to_string(), place: place.to_string() },
        Item::Lost(word) => NotationError::LostCard { word: word.to_string(), place: place.to_string() },
        _ => NotationError::Misplaced { place: place.to_string() },
    }
}

fn cards<'a>(tokens: impl IntoIterator<Item = &'a Token>, hand: Option<usize>) -> Result<Vec<Name>, NotationError> {
    if hand.is_some_and(|seat| seat >= MAX_PLAYERS) {
        return Err(NotationError::TooManyHands);
    }
    let mut tokens = tokens.into_iter();
    let mut cards = Vec::with_capacity(tokens.size_hint().0);
    tokens.try_for_each(|token| push(&mut cards, hand, token))?;
    Ok(cards)
}

/// The layout of a plain grid, if only one is likely.
fn evident_layout(body: &Body, players: usize) -> Result<Layout, NotationError> {
    let rows = &body.rows;
    let (height, width) = (rows.len(), rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0));
    // A stray word is the likeliest fault, and its message is the most useful one.
    if rows.iter().any(|row| row.has(|item| item.card().is_none())) {
        return Ok(if width == 1 || !(2..=MAX_PLAYERS).contains(&height) { Layout::Deck } else { Layout::Hands });
    }
    if let Some(row) = rows[1..].iter().find(|row| row.after_blank_line || width == 1 && row.is_empty()) {
        return Err(NotationError::BlankLine { line: row.line });
    }
    if height == 1 && (2..width).contains(&rows[0].filled_cells().count()) {
        return Err(NotationError::FullCells);
    }
    if height == 1 || width == 1 {
        return Ok(Layout::Deck);
    }
    if rows.iter().filter(|row| !row.is_empty()).count() > width {
        return Err(NotationError::TallGrid { rows: height, columns: width });
    }
    if body.has_unclear_header {
        return Err(NotationError::Header);
    }
    let sizes = rows.iter().map(|row| row.tokens.len());
    let count = sizes.clone().sum();
    let is_whole_deck = matches!(count, 51 | 52) && rows.iter().flat_map(Row::cards).any(|name| !name.is_number());
    let is_fair =
        Table::new(players, count).is_ok_and(|table| sizes.eq((0..players).map(|seat| table.dealt_size(seat))));
    if is_whole_deck && !is_fair {
        return Err(NotationError::WholeDeck { players });
    }
    Ok(Layout::Hands)
}

/// The rows without their one label. With cards beside it and more below, it may have been a count or a seed.
fn without_caption(rows: &[Row]) -> Result<Body, NotationError> {
    let mut rows = rows.to_vec();
    let is_open = rows.len() > 1 && !rows[0].has(Item::is_bracket) && rows[0].tokens.len() > 1;
    if is_open || rows[0].tokens[0].item.label().is_none() {
        return Err(NotationError::TitleOrHand { line: rows[0].line });
    }
    rows[0].tokens.remove(0);
    rows.drain(..usize::from(rows[0].is_empty()));
    Ok(Body { rows, has_unclear_header: false })
}

fn barred(rows: &[Row]) -> Result<Vec<Vec<Name>>, NotationError> {
    if let Some(row) = rows.get(1) {
        return Err(NotationError::BarsOverLines { line: row.line });
    }
    let hands = rows[0].tokens.split(|token| token.item == Item::Bar).enumerate();
    hands.map(|(seat, tokens)| cards(unwrapped(tokens), Some(seat))).collect()
}

/// A hand without the brackets around it, if it has them.
fn unwrapped(mut tokens: &[Token]) -> &[Token] {
    while let [Token { item: Item::Open | Item::Call, .. }, inner @ .., Token { item: Item::Close, .. }] = tokens {
        tokens = inner;
    }
    tokens
}

fn lists(rows: &[Row]) -> Result<Lists, NotationError> {
    // For each bracket that is open, whether it began a list.
    let (mut open, mut lists, mut list) = (Vec::new(), Lists { rows: Vec::new(), is_nested: false }, None);
    let (mut depth, mut outer_lists, mut hand_depth) = (0, 0, None);
    for (row, token) in rows.iter().flat_map(|row| row.tokens.iter().map(move |token| (row, token))) {
        let unmatched = || NotationError::Brackets { line: row.line };
        match token.item {
            Item::Call => open.push(false),
            Item::Open if list.as_ref().is_some_and(|cards: &Vec<Name>| !cards.is_empty()) => return Err(unmatched()),
            Item::Open => {
                open.push(true);
                (outer_lists, depth, list) = (outer_lists + usize::from(depth == 0), depth + 1, Some(Vec::new()));
            }
            Item::Close if !open.pop().ok_or_else(unmatched)? => {}
            Item::Close => {
                if let Some(cards) = list.take() {
                    if *hand_depth.get_or_insert(depth) != depth || depth > 2 || depth == 2 && outer_lists > 1 {
                        return Err(unmatched());
                    }
                    lists.is_nested = depth == 2;
                    lists.rows.push(cards);
                }
                depth -= 1;
            }
            _ => match &mut list {
                Some(cards) => push(cards, Some(lists.rows.len()), token)?,
                None => return Err(unmatched()),
            },
        }
    }
    match rows.last() {
        Some(row) if !open.is_empty() => Err(NotationError::Brackets { line: row.line }),
        _ => Ok(lists),
    }
}

fn hand_a_row(rows: &[Row]) -> Result<Vec<Vec<Name>>, NotationError> {
    if let Some(row) = rows[1..].iter().find(|row| row.after_blank_line) {
        return Err(NotationError::BlankLine { line: row.line });
    }
    rows.iter().enumerate().map(|(seat, row)| cards(&row.tokens, Some(seat))).collect()
}

/// The tokens of each column of `row`: of each cell, or in a file without cells each word.
fn by_column(row: &Row, has_cells: bool) -> impl Iterator<Item = (usize, &[Token])> {
    let columns = row.tokens.chunk_by(move |left, right| has_cells && left.cell == right.cell).enumerate();
    columns.map(move |(place, tokens)| (if has_cells { tokens[0].cell } else { place }, tokens))
}

/// Reads `rows` downwards into the hands that `seats` gives for their columns.
fn fill_columns(rows: &[Row], has_cells: bool, seats: &[(usize, usize)]) -> Result<Vec<Vec<Name>>, NotationError> {
    let mut hands = vec![Vec::new(); seats.len()];
    for row in rows.iter().filter(|row| !row.is_empty()) {
        if !has_cells && row.tokens.len() < seats.len() {
            return Err(NotationError::ShortRow { line: row.line });
        }
        for (column, tokens) in by_column(row, has_cells) {
            let seat = seats.iter().find(|(other, _)| *other == column);
            let &(_, seat) = seat.ok_or(NotationError::Unlabelled { line: row.line })?;
            unwrapped(tokens).iter().try_for_each(|token| push(&mut hands[seat], Some(seat), token))?;
        }
    }
    Ok(hands)
}

fn hand_a_column(rows: &[Row]) -> Result<Vec<Vec<Name>>, NotationError> {
    let has_cells = rows.iter().any(Row::has_cells);
    let last = rows.iter().flat_map(|row| by_column(row, has_cells)).map(|(column, _)| column).max().unwrap_or(0);
    if last >= MAX_PLAYERS {
        return Err(NotationError::TooManyHands);
    }
    fill_columns(rows, has_cells, &(0..=last).zip(0..).collect::<Vec<_>>())
}

fn labelled_columns(header: &Row, rows: &[Row]) -> Result<Vec<Vec<Name>>, NotationError> {
    let seats = labels::seats(&header.items().filter_map(Item::label).collect::<Vec<_>>())?;
    let has_cells = header.tokens.is_sorted_by(|left, right| left.cell < right.cell);
    let columns = by_column(header, has_cells).map(|(column, _)| column);
    fill_columns(rows, has_cells, &columns.zip(seats).collect::<Vec<_>>())
}

fn labelled_rows(rows: &[Row], labels: &[&Label]) -> Result<Vec<Vec<Name>>, NotationError> {
    let seats = labels::seats(labels)?;
    let tokens: Vec<Token> = rows.iter().flat_map(|row| &row.tokens).cloned().collect();
    // A dictionary has brackets around all its labels.
    let mut parts = unwrapped(&tokens).split(|token| token.item.label().is_some());
    if parts.next().is_some_and(|before| before.iter().any(|token| token.item != Item::Bar)) {
        return Err(NotationError::Unlabelled { line: rows[0].line });
    }
    let mut hands = vec![Vec::new(); seats.len()];
    for (seat, part) in seats.into_iter().zip(parts) {
        let end = part.iter().rposition(|token| token.item != Item::Bar).map_or(0, |last| last + 1);
        hands[seat] = cards(unwrapped(&part[..end]), Some(seat))?;
    }
    Ok(hands)
}

impl Written {
    pub(super) fn hands(hands: Vec<Vec<Name>>) -> Result<Self, NotationError> {
        match hands.iter().map(Vec::len).sum() {
            0 => Err(NotationError::Empty),
            _ if hands.len() > MAX_PLAYERS => Err(NotationError::TooManyHands),
            1..=MAX_CARDS => Ok(Self::Hands(hands)),
            _ => Err(NotationError::TooManyCards),
        }
    }

    /// A number that could be a hand of ranks run together, if each hand is a single number, as in `2345 | 6789`.
    pub(super) fn as_ranks_run_together(&self) -> Option<u64> {
        let cards = match self {
            Self::Hands(hands) if hands.iter().all(|hand| hand.len() <= 1) => hands.concat(),
            Self::Deck(cards) if cards.len() <= MAX_PLAYERS => cards.clone(),
            _ => return None,
        };
        let is_ranks = |number: &u64| *number > 99 && !number.to_string().replace("10", "").contains('0');
        cards
            .into_iter()
            .filter_map(|name| if let Name::Number(number) = name { Some(number) } else { None })
            .find(is_ranks)
    }

    pub(super) fn deck(cards: Vec<Name>) -> Result<Self, NotationError> {
        match cards.len() {
            0 => Err(NotationError::Empty),
            1..=MAX_CARDS => Ok(Self::Deck(cards)),
            _ => Err(NotationError::TooManyCards),
        }
    }
}
