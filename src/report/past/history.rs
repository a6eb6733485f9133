//! The `history` questions: a game's turns as bits, and back.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check::{self, Certificate, Claim};
use crate::game::{Hands, Position};
use crate::job::Runner;
use crate::past::{Code, History, rewind};
use crate::report::{Answer, Error, Question, Setting, Source, counted, grouped};

fn code(compact: bool) -> Code {
    if compact { Code::Compact } else { Code::Fixed }
}

/// Play some turns, and write the bits that rewind them.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::past::EncodeRequest;
/// use sedaps::report::{Question, Source};
///
/// let request = EncodeRequest { source: Source::text("4 2 | 1 5 | 6 3"), turns: 3, compact: false };
/// let history = request.answer(&Runner::new(Budget::unlimited()))?;
/// assert_eq!(format!("{} by {}", history.end, history.bits), "| 3 2 | 4 1 6 5 by 001001");
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct EncodeRequest {
    /// How many turns to play, unless the game finishes first
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<u64>))]
    pub turns: u64,
    /// Use the compact code: each turn takes only the bits that it needs, in place of a fixed number
    #[cfg_attr(feature = "cli", arg(long))]
    pub compact: bool,
    /// The start.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub source: Source,
}

/// The answer of `history encode`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct EncodeAnswer {
    /// The first hands.
    pub start: Hands,
    /// The last hands.
    pub end: Hands,
    /// The last position, together with its rule.
    pub position: Position,
    /// The turns played.
    pub turns: u64,
    /// The history, first turn first.
    pub bits: String,
    /// The code that it is in.
    pub code: check::Code,
    /// Its length in the fixed code.
    pub fixed_bits: usize,
    /// Its length in the compact code.
    pub compact_bits: usize,
    /// The sizes of the start, and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

impl Question for EncodeRequest {
    type Answer = EncodeAnswer;

    fn answer(&self, _: &Runner) -> Result<EncodeAnswer, Error> {
        let position = self.source.resolve()?;
        let history = History::of(position.state()?, self.turns).map_err(Error::refused)?;
        Ok(EncodeAnswer {
            start: position.hands(),
            end: position.spelling().hands(&history.end),
            position: position.with_cards(history.end.clone()),
            turns: history.turns,
            bits: history.bits(code(self.compact)).to_owned(),
            code: if self.compact { check::Code::Compact } else { check::Code::Fixed },
            fixed_bits: history.bits(Code::Fixed).len(),
            compact_bits: history.bits(Code::Compact).len(),
            setting: Setting::of(&position),
        })
    }
}

impl Answer for EncodeAnswer {
    fn certificate(&self) -> Option<Certificate> {
        let history =
            check::History { turns: self.turns, end: (&self.end).into(), code: self.code, bits: self.bits.clone() };
        Some(Certificate::new(self.setting.rule.try_into().ok()?, (&self.start).into(), Claim::History(history)))
    }
}

impl fmt::Display for EncodeAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}After {}: {}", self.setting, counted(self.turns, "turn"), self.end)?;
        let code = if self.code == check::Code::Compact { "compact" } else { "fixed" };
        let bits = if self.bits.is_empty() { "none are needed" } else { &self.bits };
        writeln!(f, "The bits that rewind the game, in the {code} code: {bits}")?;
        writeln!(f, "For each turn, they say which of the possible earlier positions the game came from.")?;
        writeln!(
            f,
            "The fixed code, with the same number of bits for every turn, takes {}. The compact code takes {}.",
            counted(self.fixed_bits, "bit"),
            grouped(self.compact_bits)
        )
    }
}

/// Rewind a position by the bits of its history.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::past::DecodeRequest;
/// use sedaps::report::{Question, Source};
///
/// let source = Source::text("| 3 2 | 4 1 6 5");
/// let request = DecodeRequest { source, turns: 3, bits: "001001".into(), compact: false };
/// assert_eq!(request.answer(&Runner::new(Budget::unlimited()))?.state.to_string(), "4 2 | 1 5 | 6 3");
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct DecodeRequest {
    /// How many turns to undo
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<u64>))]
    pub turns: u64,
    /// The history, first turn first: 0s and 1s, a file of them, or - for standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "B", value_parser = crate::args::text_or_file))]
    pub bits: String,
    /// The bits were written with --compact
    #[cfg_attr(feature = "cli", arg(long))]
    pub compact: bool,
    /// The end.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub source: Source,
}

/// The answer of `history decode`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct DecodeAnswer {
    /// The hands at the start of the history.
    pub state: Hands,
    /// The same, together with its rule.
    pub position: Position,
    /// The turns undone.
    pub turns: u64,
    /// The sizes of the end, and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

impl Question for DecodeRequest {
    type Answer = DecodeAnswer;

    fn answer(&self, _: &Runner) -> Result<DecodeAnswer, Error> {
        let position = self.source.resolve()?;
        let bits: String = self.bits.split_whitespace().collect();
        let state = rewind(position.state()?, self.turns, &bits, code(self.compact)).map_err(Error::refused)?;
        let earlier = position.with_cards(state);
        Ok(DecodeAnswer {
            state: earlier.hands(),
            position: earlier,
            turns: self.turns,
            setting: Setting::of(&position),
        })
    }
}

impl Answer for DecodeAnswer {}

impl fmt::Display for DecodeAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{} earlier: {}", self.setting, counted(self.turns, "turn"), self.state)
    }
}
