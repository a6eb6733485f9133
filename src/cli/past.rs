//! `past`, `reach`, `history`, `find` and `extend`.

use crate::job::{Budget, Runner};
use crate::report::past::{DecodeRequest, EncodeRequest, ExtendRequest, FindRequest, PastRequest, ReachRequest};
use crate::report::{Question, Status};

use super::output::{CertificateFile, Output};
use super::work::{Evidence, Work, show_default_budget};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List a position's legal predecessors, and say which of them fair deals reach
    ///
    /// A predecessor, or past, is a position that leads to this one in one turn. A fair deal is any order of the
    /// deck, dealt round robin. Each past is reached, with a deal that shows it, or excluded, with the reason, or
    /// undecided.
    #[command(after_help = "Examples:\n  sedaps past --example turn-85\n  sedaps past \"5 4 1 | 6 2 3 |\" --turn 2")]
    #[command(mut_arg("budget", show_default_budget::<PastRequest>))]
    Past {
        #[command(flatten)]
        request: PastRequest,
        #[command(flatten)]
        certificate: CertificateFile,
        #[command(flatten)]
        work: Work,
    },
    /// Find, count, list or draw the fair deals that reach a position
    ///
    /// A fair deal is any order of the deck, dealt round robin. With no flag, the answer is one such deal, or why
    /// there is none.
    #[command(after_help = "Examples:\n  sedaps reach --example turn-85 --count\n  \
        sedaps reach --seed 7 --after 40 --any-turn\n  sedaps reach --example turn-32 --list | head")]
    #[command(mut_arg("budget", show_default_budget::<ReachRequest>))]
    Reach(Reach),
    /// Write a game's turns as bits, or rewind a position by them
    ///
    /// A position can have several predecessors. The bits say, for each turn, which one the game came from.
    #[command(subcommand, after_help = "Example:\n  sedaps history encode --seed 7 --turns 85 --compact")]
    History(History),
    /// Search seeded games for a present with many pasts
    ///
    /// A present is a position in a game, and its pasts are the positions that lead to it in one turn. The deals of
    /// the seed are played in order, and the search stops at the first such present. It never proves that there is
    /// none.
    #[command(after_help = "Examples:\n  sedaps find --pasts 4 --seed 7\n  sedaps find --pasts 4 --all-fair")]
    #[command(mut_arg("budget", show_default_budget::<FindRequest>))]
    Find {
        #[command(flatten)]
        request: FindRequest,
        #[command(flatten)]
        work: Work,
    },
    /// Search back from a game's end for a fair deal that takes longer to get there
    ///
    /// The end is the finish, or the entry to the loop. The search is not complete, so a longer game may exist.
    #[command(after_help = "Example:\n  sedaps extend --example finish-144 --certificate longer.json")]
    #[command(mut_arg("budget", show_default_budget::<ExtendRequest>))]
    Extend {
        #[command(flatten)]
        request: ExtendRequest,
        #[command(flatten)]
        evidence: Evidence,
    },
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        match self {
            Self::Past { request, certificate, work } => work.present(&work.ask(&request)?, &certificate, output),
            Self::Extend { request, evidence } => evidence.ask(&request, output),
            Self::Reach(reach) => reach.run(output),
            Self::History(history) => history.run(output),
            Self::Find { request, work } => {
                let work = if request.all_fair { &work } else { work.on_one_thread("`find` without --all-fair")? };
                output.answer(&work.ask(&request)?)
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Reach {
    /// Print every deal, one a line, as it is found
    #[arg(long, conflicts_with_all = ["count", "sample", "certificate", "checkpoint", "shard"])]
    list: bool,
    #[command(flatten)]
    request: ReachRequest,
    #[command(flatten)]
    evidence: Evidence,
}

impl Reach {
    fn run(self, output: Output) -> anyhow::Result<Status> {
        if self.list {
            let budget =
                self.evidence.long.work.on_one_thread("--list")?.budget.unwrap_or(ReachRequest::DEFAULT_BUDGET);
            let deals = self.request.list(&Budget::new(budget))?;
            let mut end = Ok(Status::Answered);
            output.lines(deals.map_while(|deal| deal.map_err(|cut| end = Err(cut)).ok()))?;
            return Ok(end?);
        }
        self.evidence.ask(&self.request, output)
    }
}

#[derive(clap::Subcommand)]
pub enum History {
    /// Play some turns, and print the end and the bits that rewind it
    #[command(after_help = "Example:\n  sedaps history encode \"4 2 | 1 5 | 6 3\" --turns 3")]
    Encode {
        #[command(flatten)]
        request: EncodeRequest,
        #[command(flatten)]
        certificate: CertificateFile,
    },
    /// Rewind a position by the bits of its history
    #[command(after_help = "Example:\n  sedaps history decode \"| 3 2 | 4 1 6 5\" --turns 3 --bits 001001")]
    Decode(DecodeRequest),
}

impl History {
    fn run(self, output: Output) -> anyhow::Result<Status> {
        let runner = Runner::new(Budget::unlimited());
        match self {
            Self::Encode { request, certificate } => certificate.present(&request.answer(&runner)?, output),
            Self::Decode(request) => output.answer(&request.answer(&runner)?),
        }
    }
}
