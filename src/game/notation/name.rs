//! One card, in any of its spellings.

use crate::game::{Name, PlayingCard, Rank};

/// A float holds every whole number up to this one exactly.
pub(super) const LARGEST_EXACT: u64 = 1 << 53;

/// A table rather than a match: the ranks of a shuffled deck defeat branch prediction.
static RANKS: [u8; 256] = places(b"A23456789TJQK");

/// The card that `word` names.
pub(super) fn parse(word: &str) -> Option<Name> {
    let suited = || take_suited(word).filter(|(_, rest)| rest.is_empty()).map(|(name, _)| name);
    plain(word.as_bytes()).or_else(|| bare_rank(word)).or_else(|| decimal(word)).or_else(suited)
}

/// The playing cards of a word such as `7c5d`, `♠A♥K` or `🂡🂾`.
pub(super) fn run_together(word: &str) -> Option<Vec<Name>> {
    // Suit first and with no digit, an ordinary word could pass: "Cast" is not CA ST.
    let is_wordlike = word.bytes().all(|byte| byte.is_ascii_alphabetic()) && word != word.to_ascii_uppercase();
    if is_wordlike && word.bytes().next().and_then(suit_letter).is_some() {
        return None;
    }
    let (mut names, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        let (name, after) = take_suited(rest)?;
        names.push(name);
        rest = after;
    }
    Some(names)
}

/// The card that ASCII digits name, or a rank and then a suit's letter.
#[inline(always)]
pub(super) fn plain(word: &[u8]) -> Option<Name> {
    let (&last, rank) = word.split_last()?;
    suit_letter(last).map_or_else(|| number(word).map(Name::Number), |suit| playing(rank, suit))
}

/// A leading zero is refused: such digits are more often a code, or cards run together, than a number.
#[inline(always)]
fn number(digits: &[u8]) -> Option<u64> {
    let append = |number: u64, &digit: &u8| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
    digits.iter().try_fold(0, append).filter(|_| !matches!(digits, [] | [b'0', _, ..]))
}

/// `A`, `T`, `J`, `Q` or `K`. The other ranks are read as numbers, until the whole deck shows what they are.
fn bare_rank(word: &str) -> Option<Name> {
    let &[letter] = word.as_bytes() else { return None };
    Rank::new(RANKS[usize::from(letter)]).map(Name::Rank)
}

/// A whole number that a program wrote as a float: `7.0`, or NumPy's `1.200000000000000000e+01`.
fn decimal(word: &str) -> Option<Name> {
    let (digits, exponent) = word.split_once(['e', 'E']).map_or((word, None), |(left, right)| (left, Some(right)));
    let (units, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // The digits must reach the point: a spreadsheet's 1.23457E+11 has been rounded.
    let (moved, zeros) = fraction.split_at_checked(exponent.map_or(Some(0), |exponent| exponent.parse().ok())?)?;
    let number = number(format!("{units}{moved}").as_bytes())?;
    let is_exact = match exponent {
        Some(_) => number <= LARGEST_EXACT,
        // In much of the world, 1.000 is a thousand.
        None => zeros.len() != 3,
    };
    (is_exact && zeros.bytes().all(|digit| digit == b'0')).then_some(Name::Number(number))
}

/// The playing card at the start of `text`, with its suit first or last, and what follows it.
fn take_suited(text: &str) -> Option<(Name, &str)> {
    fn take_rank(text: &str) -> Option<(&str, &str)> {
        text.split_at_checked(if text.starts_with("10") { 2 } else { 1 })
    }
    fn take_suit(text: &str) -> Option<(u8, &str)> {
        let symbol = text.chars().next()?;
        let suit = suit_symbol(symbol).or_else(|| suit_letter(u8::try_from(symbol).ok()?))?;
        Some((suit, without_selector(&text[symbol.len_utf8()..])))
    }
    // An emoji may be followed by a character that only chooses how it is drawn.
    fn without_selector(text: &str) -> &str {
        text.trim_start_matches(['\u{FE0E}', '\u{FE0F}'])
    }
    let first = text.chars().next()?;
    if let Some(name) = glyph(first) {
        Some((name, without_selector(&text[first.len_utf8()..])))
    } else if let Some((suit, rest)) = take_suit(text) {
        let (rank, rest) = take_rank(rest)?;
        Some((playing(rank.as_bytes(), suit)?, rest))
    } else {
        let (rank, rest) = take_rank(text)?;
        let (suit, rest) = take_suit(rest)?;
        Some((playing(rank.as_bytes(), suit)?, rest))
    }
}

/// A character of Unicode's playing-card block, which has a knight between jack and queen.
fn glyph(c: char) -> Option<Name> {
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
