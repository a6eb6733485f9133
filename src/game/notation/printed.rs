//! A quick reader for the lines that programs print, which is how large batches come: hands between
//! bars or a deck, with one space or one comma between each two words, or either in compact JSON.
//!
//! It knows only the printed names, and leaves anything else, and every message, to `read`.

use std::sync::LazyLock;

use super::{Layout, Reading};
use crate::game::{Ace, Card, MAX_CARDS, MAX_PLAYERS, PlayingCard, Rank, Rule, Table};

/// With this multiplier, no two words share a slot.
const SCATTER: u64 = 0x5D5F_576C_DEB8_FC4D;
const SLOT_BITS: u32 = 12;
/// 255 cards of three characters, five bars, and their gaps.
const LONGEST_LINE: usize = 4 * MAX_CARDS + 2 * MAX_PLAYERS;

// The kinds of word, as bits.
const PLAYING: u8 = 1;
/// The bare ranks A, J, Q and K.
const LETTER: u8 = 2;
/// The numbers 2 to 10, which are ranks if they stand among letters.
const PIP: u8 = 4;
/// Any other number.
const NUMBER: u8 = 8;
const BAR: u8 = 16;
/// A name as JSON has it.
const QUOTED: u8 = 32;
/// A name that JSON would have in quotes.
const UNQUOTED: u8 = 64;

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
    let letters =
        [1, 11, 12, 13].into_iter().filter_map(Rank::new).map(|rank| (rank.to_string(), LETTER, rank.number()));
    let names = playing.chain(letters);
    let kind = |number| if (2..=10).contains(&number) { PIP } else { NUMBER };
    let numbers = (0..MAX_CARDS as Card).map(|number| (number.to_string(), kind(number), number));
    let quoted = names.clone().chain(numbers.clone().filter(|&(_, kind, _)| kind == PIP));
    let quoted = quoted.map(|(name, kind, card)| (format!("\"{name}\""), kind | QUOTED, card));
    let unquoted = names.map(|(name, kind, card)| (name, kind | UNQUOTED, card));
    let mut words = Box::new([Word::default(); _]);
    for (text, kind, card) in unquoted.chain(quoted).chain(numbers).chain([("|".to_owned(), BAR, 0)]) {
        let text =
            text_of(&std::array::from_fn(|place| text.as_bytes().get(place).map_or(0, |&byte| byte)), text.len());
        words[slot(text)] = Word { text, kind, card };
    }
    words
});

/// The quick reader, for one set of flags.
pub(crate) struct Printed {
    /// The rule of every line that it takes.
    pub(crate) rule: Rule,
    players: Option<usize>,
    /// The players of a deck.
    dealt_to: usize,
    takes_hands: bool,
    face_down: bool,
}

impl Printed {
    /// `None` if the flags change the cards, which is work for `read`.
    pub(crate) fn new(reading: &Reading) -> Option<Self> {
        let Reading { players, layout: None | Some(Layout::Deck), swap: None, face_down, marker: None, .. } = *reading
        else {
            return None;
        };
        let rule = reading.rule_over(Rule::default()).ok()?;
        Some(Self { rule, players, dealt_to: reading.players(), takes_hands: reading.layout.is_none(), face_down })
    }

    /// Lays the hands that `read` would give end to end in `cards`, as bytes below 255 in the order of
    /// their ranks, and returns their sizes. It does not look for a repeated card.
    pub(crate) fn read(&self, line: &str, cards: &mut [Card; 256]) -> Option<[u8; MAX_PLAYERS]> {
        let json = inside_brackets(line).filter(|list| !list.contains('|'));
        let json_hands = json.and_then(inside_brackets);
        let (mut sizes, bars, kinds) = match (json_hands, json) {
            (Some(hands), _) => scan(&hands.replace("],[", ",|,"), b',', cards).filter(|&(_, bars, _)| bars > 0)?,
            (None, Some(deck)) => scan(deck, b',', cards)?,
            (None, None) => scan(line, line.bytes().find(|byte| matches!(byte, b' ' | b','))?, cards)?,
        };
        let (count, has_wars) = (sizes.iter().map(|&size| usize::from(size)).sum(), self.rule.war.is_some());
        let kind = kinds & !(BAR | QUOTED | UNQUOTED);
        let is_understood = match kind {
            // A whole deck may have a marker to set aside.
            PLAYING => bars > 0 || count != 52 || self.dealt_to != 3,
            // A few numbers could be ranks run together.
            _ if kind & !(PIP | NUMBER) == 0 => !has_wars || count > MAX_PLAYERS,
            _ => kind & !PIP == LETTER && has_wars,
        };
        let is_spelled_right = kinds & if json.is_some() { UNQUOTED } else { QUOTED } == 0;
        let is_seated_right = bars == 0 || self.takes_hands && self.players.is_none_or(|players| players == bars + 1);
        if !(is_understood && is_spelled_right && is_seated_right) {
            return None;
        }
        if bars == 0 {
            let (table, deck) = (Table::new(self.dealt_to, count).ok()?, *cards);
            table.deal_into(&deck, cards);
            sizes = table.dealt_sizes();
        }
        let cards = &mut cards[..count];
        if self.face_down {
            let mut rest = &mut *cards;
            sizes.iter().for_each(|&size| rest.split_off_mut(..size.into()).unwrap_or_default().reverse());
        }
        let mut change = |to: fn(Card) -> Card| cards.iter_mut().for_each(|card| *card = to(*card));
        match (self.rule.ace, kind) {
            (Ace::High, PLAYING) => change(|address| if address < 4 { address + 52 } else { address }),
            (Ace::High, _) if kind & LETTER != 0 => change(|rank| if rank == 1 { 14 } else { rank }),
            _ => {}
        }
        if has_wars && kind == PLAYING {
            change(|address| address / 4);
        }
        if self.rule.low_wins {
            change(|card| MAX_CARDS as Card - 1 - card);
        }
        Some(sizes)
    }
}

fn inside_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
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
        assert_eq!(WORDS.iter().filter(|word| word.kind != 0).count(), 2 * (52 + 4) + 9 + MAX_CARDS + 1);
        assert_eq!(scan("10D AS | | KC", b' ', &mut [0; _]), Some(([2, 0, 1, 0, 0, 0], 2, PLAYING | UNQUOTED | BAR)));
    }
}
