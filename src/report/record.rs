//! The `record` questions: a number as a deck, and a deck as a number.
//!
//! ```
//! use sedaps::job::{Budget, Runner};
//! use sedaps::report::record::{DecodeRequest, EncodeRequest};
//! use sedaps::report::{Question, spaced};
//!
//! let runner = Runner::new(Budget::unlimited());
//! let deck = EncodeRequest { value: "3.14".into(), ..Default::default() }.answer(&runner)?.cards;
//! assert_eq!(DecodeRequest { cards: spaced(deck), ..Default::default() }.answer(&runner)?.value, "3.14");
//! # Ok::<(), sedaps::report::Error>(())
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Answer, Count, Error, Question, counted, spaced};
use crate::game::{Name, PlayingCard, Rule, notation};
use crate::job::Runner;
use crate::record::{self, DEFAULT_SCALE, Record};

/// What encoding and decoding share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RecordOptions {
    /// The number of decimal places. The deck does not hold it, so decode with the scale that encoded
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACES", default_value_t = DEFAULT_SCALE))]
    #[cfg_attr(feature = "cli", arg(value_parser = crate::args::whole::<u32>))]
    pub scale: u32,
    /// Show what each card adds to the number
    #[cfg_attr(feature = "cli", arg(long))]
    pub explain: bool,
}

impl Default for RecordOptions {
    fn default() -> Self {
        Self { scale: DEFAULT_SCALE, explain: false }
    }
}

/// Find the deck that records a number.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct EncodeRequest {
    /// An exact decimal, such as 14.134725141735
    #[cfg_attr(feature = "cli", arg(allow_negative_numbers = true))]
    pub value: String,
    /// The scale, and whether to explain.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub options: RecordOptions,
}

/// Find the number that a deck records.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct DecodeRequest {
    /// The 51 cards, with or without 2C after them: as text, a file, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_parser = crate::args::text_or_file))]
    pub cards: String,
    /// The scale, and whether to explain.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub options: RecordOptions,
}

impl Question for EncodeRequest {
    type Answer = RecordAnswer;

    fn answer(&self, _: &Runner) -> Result<RecordAnswer, Error> {
        Ok(RecordAnswer::new(&record::encode(&self.value, self.options.scale)?, self.options.explain))
    }
}

impl Question for DecodeRequest {
    type Answer = RecordAnswer;

    fn answer(&self, _: &Runner) -> Result<RecordAnswer, Error> {
        let playing = |name: &Name| match *name {
            Name::Playing(card) => Ok(card),
            other => Err(Error::refused(format!("a record is playing cards such as 10D, not numbers such as {other}"))),
        };
        let cards = notation::read_deck(&self.cards, Rule::default())?
            .names()
            .iter()
            .map(playing)
            .collect::<Result<Vec<_>, _>>()?;
        Ok(RecordAnswer::new(&record::decode(&cards, self.options.scale)?, self.options.explain))
    }
}

/// A number and its deck.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RecordAnswer {
    /// The exact decimal, without trailing zeros.
    pub value: String,
    /// The number of decimal places.
    pub scale: u32,
    /// The value times 10^scale: the place of the deck among all orders, from 0.
    pub rank: Count,
    /// The length of `binary`.
    pub bits: usize,
    /// The rank in base 2.
    pub binary: String,
    /// The bits that a deck can hold.
    pub capacity_bits: f64,
    /// All 52 cards, the marker last.
    pub cards: Vec<PlayingCard>,
    /// The working at each position, if it was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub working: Vec<Working>,
}

/// What one card adds to the rank.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Working {
    /// The card's place, from 1.
    pub position: usize,
    /// The card.
    pub card: PlayingCard,
    /// How many later cards are weaker.
    pub digit: usize,
    /// How many later cards there are. The digit's weight is the factorial of this.
    pub remaining: usize,
    /// The digit times its weight.
    pub term: Count,
    /// The sum of the terms so far.
    pub total: Count,
}

impl RecordAnswer {
    fn new(record: &Record, explain: bool) -> Self {
        let working = record.working().zip(1..).map(|(step, position)| Working {
            position,
            card: step.card,
            digit: step.digit,
            remaining: step.remaining,
            term: Count(step.weight * step.digit),
            total: Count(step.total),
        });
        let binary = record.binary();
        Self {
            value: record.value(),
            scale: record.scale(),
            rank: Count(record.rank().clone()),
            bits: binary.len(),
            binary,
            capacity_bits: record::capacity_bits(),
            cards: record.cards().to_vec(),
            working: if explain { working.collect() } else { Vec::new() },
        }
    }
}

impl Answer for RecordAnswer {}

impl fmt::Display for RecordAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, scale, rank, bits, binary, capacity_bits, cards, working } = self;
        writeln!(f, "Value   {value}, at a scale of {}", counted(scale, "decimal place"))?;
        writeln!(f, "Rank    {rank}, the place of this deck among all orders of the cards")?;
        writeln!(f, "Binary  {binary}")?;
        writeln!(f, "Size    {}, of the {capacity_bits:.2} that a deck can hold", counted(bits, "bit"))?;
        writeln!(f, "Deck    left to right and then down; the last card never moves:")?;
        for row in cards.chunks(13) {
            writeln!(f, "{}", spaced(row.iter().map(|card| format!("{:>3}", card.to_string()))))?;
        }
        if working.is_empty() {
            return Ok(());
        }
        let width = rank.to_string().len().max("Term".len());
        writeln!(f, "\nA card's digit is the number of weaker cards after it, not counting the last card.")?;
        writeln!(f, "Place  Card  Digit × weight  {:>width$}", "Term")?;
        for Working { position, card, digit, remaining, term, .. } in working {
            let (card, weight) = (card.to_string(), format!("{remaining}!"));
            writeln!(f, "{position:>5}  {card:>4}  {digit:>5} × {weight:<6}  {term:>width$}")?;
        }
        writeln!(f, "{:>27}  {rank:>width$}", "Rank")
    }
}
