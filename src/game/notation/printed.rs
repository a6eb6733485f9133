//! A quick reader for the lines that programs print, which is how large batches come: hands between
//! bars or a deck, with one space or one comma between each two words, or hands in compact JSON.
//!
//! It knows only the printed names, and leaves anything else, and every message, to `read`.

use std::sync::LazyLock;

use super::Reading;
use crate::game::{Card, MAX_CARDS, MAX_PLAYERS, PlayingCard, RuleFlags, Table};

/// With this multiplier, no two words share a slot.
const SCATTER: u64 = 0x12F7_A807_5627_5A3D;
const SLOT_BITS: u32 = 11;
/// 255 cards of three characters, five bars, and their gaps.
const LONGEST_LINE: usize = 4 * MAX_CARDS + 2 * MAX_PLAYERS;

const PLAYING: u8 = 1;
const QUOTED: u8 = 2;
const NUMBER: u8 = 4;
const BAR: u8 = 8;

#[derive(Clone, Copy, Default)]
struct Word {
    text: u64,
    kind: u8,
    card: Card,
}

/// The first `length` bytes as one number. A bit above them keeps a zero byte from passing for none.
fn text_of(bytes: &[u8; 8], length: usize) -> u64 {
    (u64::from_le_bytes(*bytes) % (1 << (8 * length))) | 1 << (8 * length)
}

fn slot(text: u64) -> usize {
    (text.wrapping_mul(SCATTER) >> (u64::BITS - SLOT_BITS)) as usize
}

static WORDS: LazyLock<Box<[Word; 1 << SLOT_BITS]>> = LazyLock::new(|| {
    let playing = PlayingCard::all().map(|card| (card.to_string(), PLAYING, card.address()));
    let quoted = playing.clone().map(|(name, _, card)| (format!("\"{name}\""), QUOTED, card));
    let numbers = (0..MAX_CARDS as Card).map(|number| (number.to_string(), NUMBER, number));
    let mut words = Box::new([Word::default(); _]);
    for (text, kind, card) in playing.chain(quoted).chain(numbers).chain([("|".to_owned(), BAR, 0)]) {
        let text =
            text_of(&std::array::from_fn(|place| text.as_bytes().get(place).map_or(0, |&byte| byte)), text.len());
        words[slot(text)] = Word { text, kind, card };
    }
    words
});

/// Lays the hands that `read` would give end to end in `cards`, as bytes below 255 in the order of
/// their strengths, and returns their sizes. It does not look for a repeated card.
pub(crate) fn read_printed(line: &str, reading: &Reading, cards: &mut [Card; 256]) -> Option<[u8; MAX_PLAYERS]> {
    let Reading { players, rule: RuleFlags { low_wins, .. }, .. } = *reading;
    if *reading != (Reading { players, rule: RuleFlags { low_wins, ..RuleFlags::default() }, ..Reading::default() }) {
        return None;
    }
    let json = line.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")).filter(|rest| !rest.contains('|'));
    let (mut sizes, bars, kinds) = match json {
        Some(hands) => scan(&hands.replace("],[", ",|,"), b',', cards)?,
        None => scan(line, line.bytes().find(|byte| matches!(byte, b' ' | b','))?, cards)?,
    };
    let count = sizes.iter().map(|&size| usize::from(size)).sum();
    let is_understood = match json {
        Some(_) => [BAR | QUOTED, BAR | NUMBER].contains(&kinds),
        // A whole deck may have a marker to set aside.
        None => [PLAYING, NUMBER].contains(&(kinds & !BAR)) && (kinds, count) != (PLAYING, 52),
    };
    if !is_understood || bars > 0 && players.is_some_and(|players| players != bars + 1) {
        return None;
    }
    if bars == 0 {
        let (table, deck) = (Table::new(reading.players(), count).ok()?, *cards);
        table.deal_into(&deck, cards);
        sizes = table.dealt_sizes();
    }
    if low_wins {
        cards[..count].iter_mut().for_each(|card| *card = MAX_CARDS as Card - 1 - *card);
    }
    Some(sizes)
}

/// Returns the sizes of the hands, the number of bars, and the kinds of word that were met.
fn scan(line: &str, gap: u8, cards: &mut [Card; 256]) -> Option<([u8; MAX_PLAYERS], usize, u8)> {
    let mut padded = [gap; LONGEST_LINE + 8];
    padded[..LONGEST_LINE].get_mut(..line.len())?.copy_from_slice(line.as_bytes());
    // The ends of the words come first and with no branch, as their lengths defeat prediction.
    let (mut ends, mut count) = ([0_u16; 512], 0);
    for (place, &byte) in (0..).zip(&padded[..=line.len()]) {
        ends[count % ends.len()] = place;
        count += usize::from(byte == gap);
    }
    let (words, mut sizes) = (&*WORDS, [0; MAX_PLAYERS]);
    let (mut start, mut filled, mut hand_start, mut bars, mut kinds) = (0, 0, 0, 0, 0);
    for end in ends.get(..count)?.iter().map(|&end| usize::from(end)) {
        let text = text_of(padded[start..].first_chunk()?, Some(end - start).filter(|&length| length < 8)?);
        let word = Some(words[slot(text)]).filter(|word| word.text == text)?;
        (start, kinds) = (end + 1, kinds | word.kind);
        if word.kind == BAR {
            *sizes.get_mut(bars)? = (filled - hand_start) as u8;
            (hand_start, bars) = (filled, bars + 1);
        } else {
            *cards[..MAX_CARDS].get_mut(filled)? = word.card;
            filled += 1;
        }
    }
    *sizes.get_mut(bars)? = (filled - hand_start) as u8;
    Some((sizes, bars, kinds))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A lost word would only make batches slow, which no other test sees.
    #[test]
    fn every_word_has_a_slot_of_its_own() {
        assert_eq!(WORDS.iter().filter(|word| word.kind != 0).count(), 2 * 52 + MAX_CARDS + 1);
        assert_eq!(scan("10D AS | | KC", b' ', &mut [0; _]), Some(([2, 0, 1, 0, 0, 0], 2, PLAYING | BAR)));
    }
}
