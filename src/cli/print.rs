//! `print`.

use crate::args::whole;
use crate::game::RuleFlags;
use crate::print::{DEFAULT_GROUPS, Document, Paper, PrintRequest};
use crate::report::{Dealing, Source, Status};
use anyhow::Context;

use super::files::OutputFile;
use super::output::Output;

/// Write a PDF to print: playing cards, the rules, a deal, a lesson, or a number as cards
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps print cards --out cards.pdf\n  \
    sedaps print guide --paper letter --out guide.pdf\n  sedaps print worksheet --out lesson.pdf")]
pub struct Print {
    #[command(subcommand)]
    part: Part,
    /// The size of the pages
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t, help_heading = "File")]
    paper: Paper,
    /// Where the PDF goes (required); - is standard output
    #[arg(long, global = true, value_name = "FILE", value_parser = OutputFile::parser(&["pdf"]), help_heading = "File")]
    out: Option<OutputFile>,
}

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one to a run")]
enum Part {
    /// The 52 playing cards at poker size, a marker to stand in for 2♣, and three cards of rules
    #[command(after_help = "Example:\n  sedaps print cards --out cards.pdf")]
    Cards,
    /// How to play with real cards, with worked examples and a sheet for recording the turns
    #[command(after_help = "Example:\n  sedaps print guide --rule classic --players 4 --out classic.pdf")]
    Guide {
        /// The number of players, 2 to 6 [default: 3, or 2 for --rule classic and bataille]
        #[arg(long, value_name = "P", value_parser = whole::<usize>)]
        players: Option<usize>,
        #[command(flatten)]
        rule: RuleFlags,
    },
    /// Any position, laid out to copy with real cards
    #[command(after_help = "Example:\n  sedaps print deal --example finish-144 --out deal.pdf")]
    Deal(Source),
    /// A 40-minute lesson with small decks: a different sheet for each group, and the answers
    #[command(after_help = "Example:\n  sedaps print worksheet --groups 12 --seed 7 --out class.pdf")]
    Worksheet {
        /// How many groups the class has
        #[arg(long, value_name = "N", default_value_t = DEFAULT_GROUPS, value_parser = whole::<usize>)]
        groups: usize,
        /// The seed for the sheets' deals; another seed gives other deals
        #[arg(long, value_name = "S", default_value_t = 0, value_parser = whole::<u64>)]
        seed: u64,
    },
    /// A number written as the order of a deck, with a worksheet and its answers
    #[command(after_help = "Example:\n  sedaps print record 3.141592653589 --out pi.pdf")]
    Record {
        /// The number [default: 14.134725141735]
        #[arg(allow_negative_numbers = true)]
        value: Option<String>,
        /// The number of decimal places [default: 12]
        #[arg(long, value_name = "PLACES", value_parser = whole::<u32>)]
        scale: Option<u32>,
    },
}

impl Part {
    fn request(self, paper: Paper) -> PrintRequest {
        let of = |document| PrintRequest { document, paper, ..Default::default() };
        match self {
            Self::Cards => of(Document::Cards),
            Self::Guide { players, rule } => PrintRequest {
                source: Source::dealt(Dealing { players, rule, ..Default::default() }),
                ..of(Document::Guide)
            },
            Self::Deal(source) => PrintRequest { source, ..of(Document::Deal) },
            Self::Worksheet { groups, seed } => {
                PrintRequest { groups: Some(groups), seed: Some(seed), ..of(Document::Worksheet) }
            }
            Self::Record { value, scale } => PrintRequest { value, scale, ..of(Document::Record) },
        }
    }
}

impl Print {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { part, paper, out } = self;
        // An option that may come before or after the subcommand cannot also be declared as required.
        let out = out.context("say where the PDF goes, with --out FILE")?;
        let pdf = part.request(paper).pdf()?;
        out.save(|file| file.write_all(&pdf))?;
        if output.json || !out.is_stdout() {
            output.lines([Written { file: out.to_string(), bytes: pdf.len() }])?;
        }
        Ok(Status::Answered)
    }
}

#[derive(serde::Serialize)]
struct Written {
    file: String,
    bytes: usize,
}

impl std::fmt::Display for Written {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "Wrote {}. Print it at 100%.", self.file)
    }
}
