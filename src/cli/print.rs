//! `print`.

use std::path::PathBuf;

use sedaps::print::PrintRequest;
use sedaps::report::Status;

use crate::output::{self, Output};

/// Write a PDF for the table: cards, a guide, or a record with its worksheet
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps print cards --out cards.pdf\n  \
    sedaps print guide --paper letter --out guide.pdf\n  sedaps print record 3.141592653589 --out pi.pdf")]
pub struct Print {
    #[command(flatten)]
    request: PrintRequest,
    /// Where the PDF goes; - is standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Print {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { request, out } = self;
        let pdf = request.pdf()?;
        output::save(&out, |file| file.write_all(&pdf))?;
        if out != *"-" {
            output.lines([Written { file: out.display().to_string(), bytes: pdf.len() }])?;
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
