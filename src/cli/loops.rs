//! `loops`.

use sedaps::report::Status;
use sedaps::report::loops::{BuildRequest, LoopsRequest};

use crate::output::Output;
use crate::work::{Evidence, present};

/// Find a loop that keeps every hand live, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps loops --cards 36 --fair --certificate loop.json\n  \
    sedaps loops --cards 9..22\n  sedaps loops --cards 12 --all\n  sedaps loops --cards 51 --players 2 --periods\n  \
    sedaps loops --packets 2,2,12")]
#[command(mut_arg("packets", |packets| packets.conflicts_with_all(["LoopsRequest", "checkpoint", "shard"])))]
pub struct Loops {
    #[command(flatten)]
    search: LoopsRequest,
    #[command(flatten)]
    build: BuildRequest,
    #[command(flatten)]
    evidence: Evidence,
}

impl Loops {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { search, build, evidence } = self;
        if build.packets.is_empty() {
            evidence.ask(&search, output)
        } else {
            present(&evidence.long.work.ask(&build)?, &evidence.certificate, output)
        }
    }
}
