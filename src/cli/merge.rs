//! `merge`.

use crate::report::{Answer, Status};
use crate::request;
use anyhow::Context;

use super::files::InputFile;
use super::output::{self, CertificateFile, Output};
use super::work::Work;

/// Add up the shards of a long job, and print its answer
///
/// Shards come from --shard of survey, reach, extend, census, loops or verify. One that is missing, repeated, damaged
/// or from another job is refused by name.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sedaps survey --deals 1e5 --shard 1/2 --out a.json\n  \
    sedaps survey --deals 1e5 --shard 2/2 --out b.json\n  sedaps merge a.json b.json")]
pub struct Merge {
    /// Every shard of one job, in any order
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<InputFile>,
    #[command(flatten)]
    certificate: CertificateFile,
}

impl Merge {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let read = |path: &InputFile| {
            let text = crate::args::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            Ok((path.display().to_string(), text))
        };
        let answer = request::merge(&self.shards.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?)?;
        if answer.status() == Status::Undecided {
            output::note("The shards are all here, but they do not settle the question: this is not a complete total.");
        }
        Work::default().present(&answer, &self.certificate, output)
    }
}
