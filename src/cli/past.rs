//! `past`, `reach`, `history`, `find` and `extend`.

use crate::job::{Budget, Runner};
use crate::report::past::{DecodeRequest, EncodeRequest, ExtendRequest, FindRequest, PastRequest, ReachRequest};
use crate::report::{Question, Status};

use super::output::{CertificateFile, Output};
use super::work::{Evidence, Work, show_default_budget};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the positions that could have come one turn earlier
    ///
    /// These are the pasts of the position. For each one, the answer gives a fair deal that reaches it, or the reason
    /// why there is none, or says that the search ran out of budget. A fair deal is any order of the position's cards,
    /// dealt one at a time round the table.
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
    /// Find or count the deals that lead to a position
    ///
    /// The deals are fair ones: any order of the position's cards, dealt one at a time round the table. With no flag,
    /// the answer is one deal whose game comes to the position, or the reason why there is none.
    #[command(after_help = "Examples:\n  sedaps reach --example turn-85 --count\n  \
        sedaps reach --seed 7 --after 40 --any-turn\n  sedaps reach --example turn-32 --list | head")]
    #[command(mut_arg("budget", show_default_budget::<ReachRequest>))]
    Reach(Reach),
    /// Write a game's turns as bits, or rewind a position by them
    ///
    /// Several positions can lead to the same one in one turn, so a game cannot be played backwards from its cards
    /// alone. The bits say, for each turn, which of those positions the game came from.
    #[command(subcommand, after_help = "Example:\n  sedaps history encode --seed 7 --turns 85 --compact")]
    History(History),
    /// Search random games for a position that could have come about in several ways
    ///
    /// The pasts of a position are the positions that lead to it in one turn. The deals of the seed are played in
    /// order, until one comes to a position with the wanted number of pasts. Only for a deck of up to nine cards can
    /// the search show that there is none.
    #[command(after_help = "Examples:\n  sedaps find --pasts 4 --seed 7\n  sedaps find --pasts 4 --all-fair")]
    #[command(mut_arg("budget", show_default_budget::<FindRequest>))]
    Find {
        #[command(flatten)]
        request: FindRequest,
        #[command(flatten)]
        work: Work,
    },
    /// Look for a longer game that ends as a given one does
    ///
    /// The search goes backwards from the game's last position, or from the position at which it enters its loop, to
    /// find a deal that takes more turns to get there. It does not try every way back, so a longer game may exist.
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
    /// Play some turns, and print the last position and the bits that rewind it
    #[command(after_help = "Example:\n  sedaps history encode \"4 2 | 1 5 | 6 3\" --turns 3")]
    Encode {
        #[command(flatten)]
        request: EncodeRequest,
        #[command(flatten)]
        certificate: CertificateFile,
    },
    /// Rewind a position by the bits that `history encode` printed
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
