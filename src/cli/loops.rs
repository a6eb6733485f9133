//! The `loops` command.

use sedaps::report::loops::{BuildRequest, LoopsRequest};
use sedaps::report::{Answer, Status};

use crate::output::{CertificateFile, Output};
use crate::work::LongWork;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a loop that keeps every hand live, or prove that there is none
    #[command(after_help = "Examples:\n  sedaps loops --cards 36 --fair --certificate loop.json\n  \
        sedaps loops --cards 9..22\n  sedaps loops --cards 12 --all\n  sedaps loops --cards 51 --players 2 --periods\n  \
        sedaps loops --packets 2,2,12")]
    Loops(Loops),
}

#[derive(clap::Args)]
#[command(mut_arg("packets", |packets| packets.conflicts_with_all(["LoopsRequest", "checkpoint", "shard"])))]
pub struct Loops {
    #[command(flatten)]
    search: LoopsRequest,
    #[command(flatten)]
    build: BuildRequest,
    #[command(flatten)]
    certificate: CertificateFile,
    #[command(flatten)]
    work: LongWork,
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self::Loops(loops) = self;
        if loops.build.packets.is_empty() {
            loops.work.ask(&loops.search, output, |answer| loops.present(&answer, output))
        } else {
            loops.present(&loops.work.work.ask(&loops.build)?, output)
        }
    }
}

impl Loops {
    fn present(&self, answer: &impl Answer, output: Output) -> anyhow::Result<Status> {
        let status = output.answer(answer)?;
        self.certificate.write(answer)?;
        Ok(status)
    }
}
