//! The table kit as vector PDFs: cards, a guide, and a record with its worksheet.
//!
//! Each function returns the bytes of a file, and touches no clock, font or disk.

mod canvas;
mod cards;
mod court;
mod face;
mod font;
mod guide;
mod record;
mod sheet;
mod suit;
mod text;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

pub use cards::cards;
pub use guide::guide;
pub use record::record;

use crate::job::Runner;
use crate::record::{DEFAULT_SCALE, encode};
use crate::report::examples::PUBLISHED_RECORD;
use crate::report::{Data, Error, Question};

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
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct PrintRequest {
    /// What to print
    pub document: Document,
    /// The record's number [default: 14.134725141735]
    #[cfg_attr(feature = "cli", arg(allow_negative_numbers = true))]
    pub value: Option<String>,
    /// The record's decimal places [default: 12]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACES", value_parser = crate::args::whole::<u32>))]
    pub scale: Option<u32>,
    /// The size of the pages
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true, default_value_t))]
    pub paper: Paper,
}

impl PrintRequest {
    /// The bytes of the PDF.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let Self { document, ref value, scale, paper } = *self;
        match document {
            Document::Record => {
                let value = value.as_deref().unwrap_or(PUBLISHED_RECORD);
                Ok(record(&encode(value, scale.unwrap_or(DEFAULT_SCALE))?, paper))
            }
            _ if value.is_some() || scale.is_some() => {
                Err(Error::refused("a value and --scale go with `print record`"))
            }
            Document::Cards => Ok(cards(paper)),
            Document::Guide => Ok(guide(paper)),
        }
    }
}

/// The parts of the kit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Document {
    /// The 52 cards at poker size, and the marker
    #[default]
    Cards,
    /// The rules at a table, worked examples and a ledger sheet
    Guide,
    /// A number laid out as cards, with a worksheet and its answers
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
