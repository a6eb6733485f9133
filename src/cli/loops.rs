//! `loops`.

use crate::report::Status;
use crate::report::loops::{BuildRequest, LoopsRequest};

use super::output::Output;
use super::work::{Evidence, show_default_budget};

/// Find a loop that keeps every hand live, or prove that there is none
///
/// A hand is live while it has cards. A loop is named by its word, which is the winners that repeat, with A for
/// player 1; the loops with one word and one set of hand sizes are a family. Two searches run side by side: one tries
/// ever longer words, and the other is complete, and so can prove that there is no loop. Under a house rule
/// it takes two players, a word has = for each tie, and only a census of a small deck can prove that there is no loop.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps loops --cards 36 --fair --certificate loop.json\n  \
    sedaps loops --cards 9..22\n  sedaps loops --cards 12 --all\n  sedaps loops --cards 51 --players 2 --periods\n  \
    sedaps loops --rule bataille --fair\n  sedaps loops --packets 2,2,12")]
#[command(mut_arg("packets", |packets| packets.conflicts_with_all(["budget", "checkpoint", "shard"])))]
#[command(mut_arg("budget", show_default_budget::<LoopsRequest>))]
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
            evidence.ask_table(&search, output)
        } else {
            evidence.certificate.present(&evidence.long.work.on_one_thread("--packets")?.ask(&build)?, output)
        }
    }
}
