//! `loops`.

use crate::report::Status;
use crate::report::loops::{BuildRequest, LoopsRequest};

use super::output::Output;
use super::work::{Evidence, show_default_budget};

/// Find a game that goes on for ever, or prove that there is none
///
/// A game that never ends comes back to an earlier position, and then repeats. That is a loop. This command looks for
/// a loop on which no player runs out of cards. The winners on a loop repeat a pattern, called its word: ABC means that
/// players 1, 2 and 3 take turns to win, and = stands for a tie.
///
/// One search tries ever longer words. A second, the complete search, can prove that a small deck has no loop. Under
/// any rule but the default there must be two players, and the complete search is a count of all the games.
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
