//! `record encode` and `record decode`.

use crate::job::{Budget, Runner};
use crate::report::record::{DecodeRequest, EncodeRequest};
use crate::report::{Question, Status};

use super::output::Output;

/// Write an exact decimal as the order of a deck, or read one back
///
/// The card 2C always comes last. The orders of the other 51 cards are sorted like words in a dictionary, and numbered
/// from 0. A deck records its number in that list, with a decimal point put in: at --scale 2, order number 314 records
/// 3.14.
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  sedaps record encode 14.134725141735")]
pub enum Record {
    /// Find the deck that records a number
    #[command(after_help = "Examples:\n  sedaps record encode 14.134725141735 --explain\n  \
        sedaps record encode 1729 --scale 0")]
    Encode(EncodeRequest),
    /// Find the number that a deck records
    #[command(after_help = "Example:\n  sedaps record encode 1729 | tail -n 4 > deck.txt\n  \
        sedaps record decode deck.txt")]
    Decode(DecodeRequest),
}

impl Record {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let runner = Runner::new(Budget::unlimited());
        output.answer(&match self {
            Self::Encode(request) => request.answer(&runner)?,
            Self::Decode(request) => request.answer(&runner)?,
        })
    }
}
