//! `print`.

use sedaps::print::PrintRequest;
use sedaps::report::Status;

use crate::files::OutputFile;
use crate::output::Output;

/// Write a PDF for the table: cards, a guide, or a record with its worksheet
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps print cards --out cards.pdf\n  \
    sedaps print guide --paper letter --out guide.pdf\n  sedaps print record 3.141592653589 --out pi.pdf")]
pub struct Print {
    #[command(flatten)]
    request: PrintRequest,
    /// Where the PDF goes; - is standard output
    #[arg(long, value_name = "FILE", value_parser = OutputFile::parser(&["pdf"]))]
    out: OutputFile,
}

impl Print {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { request, out } = self;
        let pdf = request.pdf()?;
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
