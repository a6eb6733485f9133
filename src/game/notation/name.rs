//! One card, in any of its spellings.

use crate::game::{Name, PlayingCard};

/// The card that `word` names.
pub(super) fn parse(word: &str) -> Option<Name> {
    // A spreadsheet column with an empty cell often saves its whole numbers as 7.0.
    let whole = || word.strip_suffix(".0").or(word.strip_suffix(".00")).and_then(|digits| number(digits.as_bytes()));
    plain(word.as_bytes()).or_else(whole).or_else(|| pictured(word))
}

/// The card that ASCII letters and digits name.
#[inline(always)]
pub(super) fn plain(word: &[u8]) -> Option<Name> {
    let (&last, rank) = word.split_last()?;
    suit_letter(last).map_or_else(|| number(word), |suit| playing(rank, suit))
}

#[inline(always)]
fn number(digits: &[u8]) -> Option<Name> {
    let append = |number: u64, &digit: &u8| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty()).map(Name::Number)
}

fn pictured(word: &str) -> Option<Name> {
    let is_selector = |c| matches!(c, '\u{FE0E}' | '\u{FE0F}');
    let word = word.trim_end_matches(is_selector);
    let (first, last) = (word.chars().next()?, word.chars().next_back()?);
    if let Some(suit) = suit_symbol(last) {
        playing(word.strip_suffix(last)?.as_bytes(), suit)
    } else if let Some(suit) = suit_symbol(first) {
        playing(word.strip_prefix(first)?.trim_start_matches(is_selector).as_bytes(), suit)
    } else {
        glyph(first).filter(|_| word.len() == first.len_utf8())
    }
}

/// A character of Unicode's playing-card block, which has a knight between jack and queen.
pub(super) fn glyph(c: char) -> Option<Name> {
    let offset = u8::try_from(u32::from(c).checked_sub(0x1F0A0)?).ok()?;
    let rank = match offset % 16 {
        12 => return None,
        column @ 13.. => column - 1,
        column => column,
    };
    PlayingCard::new(rank, offset / 16).map(Name::Playing)
}

#[inline]
fn playing(rank: &[u8], suit: u8) -> Option<Name> {
    // Tables rather than matches: the ranks of a shuffled deck defeat branch prediction.
    const RANKS: [u8; 256] = places(b"A23456789TJQK");
    let rank = match *rank {
        [symbol] => RANKS[usize::from(symbol)],
        [b'1', b'0'] => 10,
        _ => return None,
    };
    PlayingCard::new(rank, suit).map(Name::Playing)
}

#[inline]
fn suit_letter(letter: u8) -> Option<u8> {
    const SUITS: [u8; 256] = places(b"SHDC");
    SUITS[usize::from(letter)].checked_sub(1)
}

pub(super) fn suit_symbol(symbol: char) -> Option<u8> {
    match symbol {
        '♠' | '♤' => Some(0),
        '♥' | '♡' | '❤' => Some(1),
        '♦' | '♢' => Some(2),
        '♣' | '♧' => Some(3),
        _ => None,
    }
}

/// For each byte, its place in `symbols` counted from 1 in either letter case, or else 0.
const fn places(symbols: &[u8]) -> [u8; 256] {
    let mut table = [0; 256];
    let mut index = 0;
    while index < symbols.len() {
        table[symbols[index] as usize] = index as u8 + 1;
        table[symbols[index].to_ascii_lowercase() as usize] = index as u8 + 1;
        index += 1;
    }
    table
}
