//! `merge`.

use crate::report::{Answer, Status};
use crate::request;
use anyhow::Context;

use super::files::InputFile;
use super::output::{self, CertificateFile, Output};
use super::work::Work;

/// Combine the pieces of a job that was split with --shard, and print its answer
///
/// The commands survey, reach, extend, census, loops and verify can each do one piece of their work, called a shard,
/// and save it in a file. If a shard is missing, repeated, damaged or from another job, merge names it and stops.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sedaps survey --deals 1e5 --shard 1/2 --out a.json\n  \
    sedaps survey --deals 1e5 --shard 2/2 --out b.json\n  sedaps merge a.json b.json")]
pub struct Merge {
    /// The files of all the job's shards, in any order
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
