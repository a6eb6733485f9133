//! A number as the order of a deck.
//!
//! The 51 cards other than 2♣ have 51! orders. Sorted like words in a dictionary, order number R,
//! the *rank*, records the decimal R / 10^scale. The marker 2♣ closes the deck. All arithmetic is
//! on whole numbers, so a value is recorded exactly or refused.
//!
//! [`encode`] has an example of both directions.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::game::PlayingCard;

/// The number of decimal places, unless another is agreed.
pub const DEFAULT_SCALE: u32 = 12;
/// The most decimal places. A rank has at most 67 digits, so further places could only hold zeros.
pub const MAX_SCALE: u32 = 100;
/// The longest text of a value, in bytes. It leaves room for padding zeros and bounds the work.
pub const MAX_LENGTH: usize = 1000;

const MARKER: PlayingCard = PlayingCard::TWO_OF_CLUBS;
const ACTIVE_CARDS: usize = 51;

/// Why a value or a deck is not a record.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RecordError {
    #[error("the scale is at most {MAX_SCALE} decimal places, not {0}")]
    Scale(u32),
    #[error("a value is at most {MAX_LENGTH} characters long")]
    TooLong,
    #[error("the value has no digits; write a decimal such as 14.134725")]
    NoDigits,
    #[error("a record cannot hold a negative value")]
    Negative,
    #[error(
        "character {place} of the value, {found:?} (U+{:04X}), is not a digit; write a decimal such as 14.134725",
        u32::from(*found)
    )]
    Character { place: usize, found: char },
    #[error("the value has {places} decimal places and the scale is {scale}; nothing is rounded, so raise --scale")]
    TooPrecise { places: usize, scale: u32 },
    #[error("the value is too large: at scale {scale} a deck holds at most {largest}")]
    TooLarge { scale: u32, largest: String },
    #[error("card {place}, {card}, is already card {first}")]
    Repeated { card: PlayingCard, first: usize, place: usize },
    #[error("the marker {MARKER} must be the last card of a record, and it is card {0}")]
    MarkerPlace(usize),
    #[error("a record has all {ACTIVE_CARDS} cards other than {MARKER}, and this deck lacks {0}")]
    Missing(String),
}

/// A value and the deck that records it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    cards: Vec<PlayingCard>,
    rank: BigUint,
    scale: u32,
}

/// What one card adds to the rank.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    /// The card.
    pub card: PlayingCard,
    /// How many cards after it in the deck are weaker.
    pub digit: usize,
    /// How many cards come after it, the marker aside.
    pub remaining: usize,
    /// The factorial of `remaining`.
    pub weight: BigUint,
    /// The sum of `digit × weight` up to and including this card.
    pub total: BigUint,
}

/// The deck that records `value`, a decimal of at most `scale` places.
///
/// ```
/// use sedaps::record::{DEFAULT_SCALE, decode, encode};
///
/// let record = encode("14.134725141735", DEFAULT_SCALE)?;
/// assert_eq!(record.cards()[35].to_string(), "QD");
/// assert_eq!(decode(record.cards(), DEFAULT_SCALE)?.value(), "14.134725141735");
/// # Ok::<(), sedaps::record::RecordError>(())
/// ```
pub fn encode(value: &str, scale: u32) -> Result<Record, RecordError> {
    check_scale(scale)?;
    let rank = scaled(value, scale)?;
    if rank >= orders() {
        return Err(RecordError::TooLarge { scale, largest: decimal(&(orders() - 1u8), scale) });
    }
    let mut unused: Vec<PlayingCard> = PlayingCard::all_but(MARKER).collect();
    let mut cards = Vec::new();
    let mut rest = rank.clone();
    while !unused.is_empty() {
        let digit;
        (digit, rest) = rest.div_rem(&factorial(unused.len() - 1));
        cards.push(unused.remove(digit.to_usize().expect("a digit is less than the number of unused cards")));
    }
    cards.push(MARKER);
    Ok(Record { cards, rank, scale })
}

/// The value that `cards` record. The closing marker may be left out.
pub fn decode(cards: &[PlayingCard], scale: u32) -> Result<Record, RecordError> {
    check_scale(scale)?;
    for (index, &card) in cards.iter().enumerate() {
        if let Some(first) = cards[..index].iter().position(|&earlier| earlier == card) {
            return Err(RecordError::Repeated { card, first: first + 1, place: index + 1 });
        }
    }
    let active = cards.strip_suffix(&[MARKER]).unwrap_or(cards);
    if let Some(index) = active.iter().position(|&card| card == MARKER) {
        return Err(RecordError::MarkerPlace(index + 1));
    }
    let missing: Vec<String> =
        PlayingCard::all_but(MARKER).filter(|card| !active.contains(card)).map(|card| card.to_string()).collect();
    if !missing.is_empty() {
        return Err(RecordError::Missing(missing.join(" ")));
    }
    let rank = steps(active).last().map(|step| step.total).unwrap_or_default();
    Ok(Record { cards: [active, &[MARKER]].concat(), rank, scale })
}

/// The number of records, 51!.
pub fn orders() -> BigUint {
    factorial(ACTIVE_CARDS)
}

/// How many bits a deck can hold: log₂ 51!, about 219.88.
pub fn capacity_bits() -> f64 {
    (1..=ACTIVE_CARDS).map(|factor| (factor as f64).log2()).sum()
}

impl Record {
    /// All 52 cards, the marker last.
    pub fn cards(&self) -> &[PlayingCard] {
        &self.cards
    }

    /// The place of this order among all 51!, from 0.
    pub fn rank(&self) -> &BigUint {
        &self.rank
    }

    /// The rank in base 2.
    pub fn binary(&self) -> String {
        format!("{:b}", self.rank)
    }

    /// The number of decimal places.
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// The exact value, without trailing zeros.
    pub fn value(&self) -> String {
        decimal(&self.rank, self.scale)
    }

    /// The working at each of the 51 positions. The last total is the rank.
    pub fn working(&self) -> impl Iterator<Item = Step> + '_ {
        steps(&self.cards[..ACTIVE_CARDS])
    }
}

fn steps(active: &[PlayingCard]) -> impl Iterator<Item = Step> + '_ {
    let mut total = BigUint::ZERO;
    active.iter().enumerate().map(move |(index, &card)| {
        let later = &active[index + 1..];
        let digit = later.iter().filter(|&&other| other < card).count();
        let weight = factorial(later.len());
        total += &weight * digit;
        Step { card, digit, remaining: later.len(), weight, total: total.clone() }
    })
}

fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

fn check_scale(scale: u32) -> Result<(), RecordError> {
    if scale > MAX_SCALE { Err(RecordError::Scale(scale)) } else { Ok(()) }
}

/// `value` × 10^`scale`, if that is a whole number.
fn scaled(value: &str, scale: u32) -> Result<BigUint, RecordError> {
    if value.len() > MAX_LENGTH {
        return Err(RecordError::TooLong);
    }
    let value = value.trim();
    if value.starts_with(['-', '−']) {
        return Err(RecordError::Negative);
    }
    let point = value.find('.');
    if let Some((index, found)) = value.char_indices().find(|&(index, c)| !c.is_ascii_digit() && Some(index) != point) {
        return Err(RecordError::Character { place: index + 1, found });
    }
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    if whole.is_empty() && fraction.is_empty() {
        return Err(RecordError::NoDigits);
    }
    let (fraction, places) = (fraction.trim_end_matches('0'), scale as usize);
    if fraction.len() > places {
        return Err(RecordError::TooPrecise { places: fraction.len(), scale });
    }
    Ok(format!("0{whole}{fraction:0<places$}").parse().expect("only digits are left"))
}

/// `rank` / 10^`scale`, written out.
fn decimal(rank: &BigUint, scale: u32) -> String {
    let places = scale as usize;
    let digits = format!("{rank:0width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    match fraction.trim_end_matches('0') {
        "" => whole.to_owned(),
        fraction => format!("{whole}.{fraction}"),
    }
}
