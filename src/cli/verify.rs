//! `verify`.

use std::path::Path;

use anyhow::Context;
use sedaps::args;
use sedaps::job::{Budget, Runner};
use sedaps::report::verify::{FileVerdict, Verdict, Verdicts, VerifyRequest};
use sedaps::report::{Question, Status};

use crate::files::InputFile;
use crate::output::Output;

/// Check certificates by plain replay
///
/// The checker shares no code with the searches. The exit code is 2 if any file is not a certificate, or else 1 if any
/// is false, or else 3 if any is undecided, or else 0.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sedaps play --example loop-520 --certificate loop.json\n  \
    sedaps verify loop.json")]
pub struct Verify {
    /// Our certificates or published ones; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<InputFile>,
    /// Answer "undecided" for a file that takes more turns than this
    #[arg(long, value_name = "TURNS", value_parser = args::whole::<u64>)]
    #[arg(default_value_t = VerifyRequest::DEFAULT_BUDGET)]
    budget: u64,
}

impl Verify {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { files, budget } = self;
        let verdicts = files.iter().map(|path| {
            let file = path.display().to_string();
            let verdict = verify(path, budget).with_context(|| format!("cannot verify {file}"))?;
            Ok(FileVerdict { file, verdict })
        });
        output.answer(&Verdicts::from(verdicts.collect::<anyhow::Result<Vec<_>>>()?))
    }
}

fn verify(path: &Path, budget: u64) -> anyhow::Result<Verdict> {
    Ok(VerifyRequest { certificate: args::read(path)?, ..Default::default() }
        .answer(&Runner::new(Budget::new(budget)))?)
}
