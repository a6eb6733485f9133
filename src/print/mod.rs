//! The table kit as vector PDFs: cards, a guide, a deal to copy, a lesson, and a record with its worksheet.
//!
//! Each function returns the bytes of a file, and touches no clock, font or disk.

mod canvas;
mod cards;
mod court;
mod deal;
mod face;
mod font;
mod guide;
mod hands;
mod pdf;
mod record;
mod sheet;
mod suit;
mod svg;
mod text;
mod worksheet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

pub use cards::cards;
pub use deal::deal;
pub use guide::{guide, guide_for};
pub use record::record;
pub(crate) use svg::picture;
pub use worksheet::{MAX_GROUPS, worksheet};

use crate::job::Runner;
use crate::record::{DEFAULT_SCALE, encode};
use crate::report::examples::PUBLISHED_RECORD;
use crate::report::{Data, Error, Question, Source};

/// Two decks serve this many groups.
pub const DEFAULT_GROUPS: usize = 8;

/// Make one PDF of the kit.
///
/// ```
/// use sedaps::print::{Document, PrintRequest};
///
/// let request = PrintRequest { document: Document::Record, value: Some("3.14".into()), ..Default::default() };
/// assert!(request.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PrintRequest {
    /// What to print.
    pub document: Document,
    /// The record's number. The default is 14.134725141735.
    pub value: Option<String>,
    /// The record's decimal places. The default is 12.
    pub scale: Option<u32>,
    /// The position of a deal, or the game of a guide. A guide needs no more than a rule and a number of players.
    pub source: Source,
    /// How many groups the worksheet is for. The default is 8.
    pub groups: Option<usize>,
    /// The seed of the worksheet's deals. The default is 0.
    pub seed: Option<u64>,
    /// The size of the pages.
    pub paper: Paper,
}

impl PrintRequest {
    /// The bytes of the PDF.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let Self { document, ref value, scale, ref source, groups, seed, paper } = *self;
        if document != Document::Record && (value.is_some() || scale.is_some()) {
            return Err(Error::refused("a value and --scale go with `print record`"));
        }
        if document != Document::Worksheet && (groups.is_some() || seed.is_some()) {
            return Err(Error::refused("--groups and --seed go with `print worksheet`"));
        }
        if !matches!(document, Document::Deal | Document::Guide) && *source != Source::default() {
            return Err(Error::refused("a position or a rule goes with `print deal` or `print guide`"));
        }
        Ok(match document {
            Document::Cards => cards(paper),
            Document::Deal => deal(&source.resolve()?, paper),
            Document::Guide if source.position.is_some() || source.example.is_some() => {
                guide_for(&source.resolve()?, paper)
            }
            Document::Guide => guide_for(&source.dealing.unshuffled()?, paper),
            Document::Record => {
                record(&encode(value.as_deref().unwrap_or(PUBLISHED_RECORD), scale.unwrap_or(DEFAULT_SCALE))?, paper)
            }
            Document::Worksheet => worksheet(groups.unwrap_or(DEFAULT_GROUPS), seed.unwrap_or(0), paper)?,
        })
    }
}

/// The parts of the kit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Document {
    /// The 52 cards at poker size, and the marker.
    #[default]
    Cards,
    /// The rules at a table, worked examples and a ledger sheet.
    Guide,
    /// A position to copy with real cards.
    Deal,
    /// A 40-minute lesson with small decks, and its answers.
    Worksheet,
    /// A number laid out as cards, with a worksheet and its answers.
    Record,
}

/// A size of paper.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    /// 210 × 297 mm
    #[default]
    A4,
    /// 8.5 × 11 in
    Letter,
}

impl Paper {
    /// The short side and the long side, in points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// The answer is the PDF in base 64.
impl Question for PrintRequest {
    type Answer = Data<String>;

    fn answer(&self, _: &Runner) -> Result<Data<String>, Error> {
        Ok(Data(BASE64_STANDARD.encode(self.pdf()?)))
    }
}
