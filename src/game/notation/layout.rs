//! Decides what the lines of a position are: hands between bars, labelled hands, a grid or a deck.

use super::lines::{Item, Line, Sheet, Token};
use super::{Layout, NotationError, Written};
use crate::game::{MAX_CARDS, MAX_PLAYERS, Name, Place, Table};

pub(super) fn arrange(sheet: &Sheet, layout: Option<Layout>, players: usize) -> Result<Written, NotationError> {
    let lines = &sheet.lines[..];
    let is_label = |item: Item| matches!(item, Item::Label(_));
    let first = lines.first().ok_or(NotationError::Empty)?;
    let hands = if first.tokens.len() > 1 && !first.has(|item| !is_label(item)) {
        labelled_columns(first, &lines[1..])?
    } else if lines.iter().any(|line| line.has(is_label)) {
        labelled_rows(lines)?
    } else if lines.iter().any(|line| line.has(|item| item == Item::Bar)) {
        barred(lines)?
    } else {
        match layout.map_or_else(|| evident_layout(sheet, players), Ok)? {
            Layout::Hands => rows(lines)?,
            Layout::Columns => columns(lines)?,
            Layout::Deck => return deck(lines).map(Written::Deck),
        }
    };
    match hands.iter().map(Vec::len).sum() {
        0 => Err(NotationError::Empty),
        1..=MAX_CARDS => Ok(Written::Hands(hands)),
        _ => Err(NotationError::TooManyCards),
    }
}

/// Puts the card of `token` at the back of `cards`, which is `hand` or else the deck.
#[inline(always)]
fn push(cards: &mut Vec<Name>, hand: Option<usize>, token: &Token) -> Result<(), NotationError> {
    let Item::Card(name) = token.item else { return Err(not_a_card(token.item, Place { hand, index: cards.len() })) };
    cards.push(name);
    Ok(())
}

#[cold]
fn not_a_card(item: Item, place: Place) -> NotationError {
    match item {
        Item::Word(word) => NotationError::NotACard { word: word.to_owned(), place: place.to_string() },
        _ => NotationError::Misplaced { place: place.to_string() },
    }
}

fn hand(tokens: &[Token], seat: usize) -> Result<Vec<Name>, NotationError> {
    if seat >= MAX_PLAYERS {
        return Err(NotationError::TooManyHands);
    }
    let mut cards = Vec::with_capacity(tokens.len());
    tokens.iter().try_for_each(|token| push(&mut cards, Some(seat), token))?;
    Ok(cards)
}

fn evident_layout(sheet: &Sheet, players: usize) -> Result<Layout, NotationError> {
    let lines = &sheet.lines;
    let (rows, columns) = (lines.len(), lines.iter().map(|line| line.tokens.len()).max().unwrap_or(0));
    if let Some(line) =
        lines[1..].iter().find(|line| line.after_blank_line || columns == 1 && line.after_empty_rows > 0)
    {
        return Err(NotationError::BlankLine { line: line.number });
    }
    if let [Line { tokens, .. }] = &lines[..]
        && (2..tokens.len()).contains(&tokens.chunk_by(|left, right| left.cell == right.cell).count())
    {
        return Err(NotationError::FullCells);
    }
    if rows == 1 || columns == 1 {
        return Ok(Layout::Deck);
    }
    // A stray word is the likelier fault, and its message is the more useful one.
    if lines.iter().any(|line| line.has(|item| matches!(item, Item::Word(_)))) {
        return Ok(if rows > MAX_PLAYERS { Layout::Deck } else { Layout::Hands });
    }
    if rows > columns {
        return Err(NotationError::TallGrid { rows, columns });
    }
    if sheet.has_unclear_header {
        return Err(NotationError::Header);
    }
    let sizes = lines.iter().map(|line| line.tokens.len());
    let cards = sizes.clone().sum();
    let is_whole_deck = matches!(cards, 51 | 52) && matches!(lines[0].tokens[0].item, Item::Card(Name::Playing(_)));
    let is_fair =
        Table::new(players, cards).is_ok_and(|table| sizes.eq((0..players).map(|seat| table.dealt_size(seat))));
    if is_whole_deck && !is_fair {
        return Err(NotationError::WholeDeck { players });
    }
    Ok(Layout::Hands)
}

fn deck(lines: &[Line]) -> Result<Vec<Name>, NotationError> {
    let mut cards = Vec::new();
    lines.iter().flat_map(|line| &line.tokens).try_for_each(|token| push(&mut cards, None, token))?;
    if cards.len() > MAX_CARDS { Err(NotationError::TooManyCards) } else { Ok(cards) }
}

fn barred(lines: &[Line]) -> Result<Vec<Vec<Name>>, NotationError> {
    if let Some(line) = lines.get(1) {
        return Err(NotationError::BarsOverLines { line: line.number });
    }
    lines[0]
        .tokens
        .split(|token| token.item == Item::Bar)
        .enumerate()
        .map(|(seat, tokens)| hand(tokens, seat))
        .collect()
}

fn rows(lines: &[Line]) -> Result<Vec<Vec<Name>>, NotationError> {
    let mut hands = Vec::new();
    for line in lines {
        if !hands.is_empty() {
            if line.after_blank_line {
                return Err(NotationError::BlankLine { line: line.number });
            }
            hands.resize(hands.len() + line.after_empty_rows.min(MAX_PLAYERS), Vec::new());
        }
        hands.push(hand(&line.tokens, hands.len())?);
    }
    Ok(hands)
}

/// Each token of `line` with its column: its cell, or in a file without cells its place.
fn by_column<'a>(line: &'a Line, has_cells: bool) -> impl Iterator<Item = (usize, &'a Token<'a>)> {
    line.tokens.iter().enumerate().map(move |(place, token)| (if has_cells { token.cell } else { place }, token))
}

/// Reads `lines` downwards into the hands that `seats` gives for their columns.
fn fill_columns(lines: &[Line], has_cells: bool, seats: &[(usize, usize)]) -> Result<Vec<Vec<Name>>, NotationError> {
    let mut hands = vec![Vec::new(); seats.len()];
    for line in lines {
        if !has_cells && line.tokens.len() < seats.len() {
            return Err(NotationError::ShortRow { line: line.number });
        }
        for (column, token) in by_column(line, has_cells) {
            let &(_, seat) = seats
                .iter()
                .find(|(other, _)| *other == column)
                .ok_or(NotationError::Unlabelled { line: line.number })?;
            push(&mut hands[seat], Some(seat), token)?;
        }
    }
    Ok(hands)
}

fn columns(lines: &[Line]) -> Result<Vec<Vec<Name>>, NotationError> {
    let has_cells = lines.iter().any(|line| line.has_cells);
    let used = || lines.iter().flat_map(|line| by_column(line, has_cells)).map(|(column, _)| column);
    let (first, last) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
    if last - first >= MAX_PLAYERS {
        return Err(NotationError::TooManyHands);
    }
    fill_columns(lines, has_cells, &(first..=last).zip(0..).collect::<Vec<_>>())
}

fn seats_of<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> Result<Vec<usize>, NotationError> {
    let mut seats = Vec::new();
    for token in tokens {
        match token.item {
            Item::Label(seat) if seats.contains(&seat) => return Err(NotationError::RepeatedLabel { seat }),
            Item::Label(seat) => seats.push(seat),
            _ => {}
        }
    }
    match (0..seats.len()).find(|seat| !seats.contains(seat)) {
        Some(seat) => Err(NotationError::MissingLabel { seat }),
        None => Ok(seats),
    }
}

fn labelled_columns(header: &Line, lines: &[Line]) -> Result<Vec<Vec<Name>>, NotationError> {
    let seats = seats_of(header.tokens.iter())?;
    let has_cells = header.tokens.is_sorted_by(|left, right| left.cell < right.cell);
    let columns = by_column(header, has_cells).map(|(column, _)| column);
    fill_columns(lines, has_cells, &columns.zip(seats).collect::<Vec<_>>())
}

fn labelled_rows(lines: &[Line]) -> Result<Vec<Vec<Name>>, NotationError> {
    let mut hands = vec![Vec::new(); seats_of(lines.iter().flat_map(|line| &line.tokens))?.len()];
    let (mut seat, mut after_bar) = (None, false);
    for line in lines {
        for token in &line.tokens {
            match (token.item, seat) {
                (Item::Label(named), _) => (seat, after_bar) = (Some(named), false),
                (Item::Bar, _) => after_bar = true,
                (_, None) => return Err(NotationError::Unlabelled { line: line.number }),
                _ if after_bar => return Err(NotationError::BarInLabelledHand { line: line.number }),
                (_, Some(seat)) => push(&mut hands[seat], Some(seat), token)?,
            }
        }
    }
    Ok(hands)
}
