//! `past`, `reach`, `history`, `find` and `extend`.

use sedaps::job::{Budget, Runner};
use sedaps::report::past::{DecodeRequest, EncodeRequest, ExtendRequest, FindRequest, PastRequest, ReachRequest};
use sedaps::report::{Question, Status};

use crate::output::{CertificateFile, Output};
use crate::work::{Evidence, Work};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List a position's legal predecessors, and say which of them fair deals reach
    #[command(after_help = "Examples:\n  sedaps past --example turn-85\n  sedaps past \"5 4 1 | 6 2 3 |\" --turn 2")]
    Past {
        #[command(flatten)]
        request: PastRequest,
        #[command(flatten)]
        work: Work,
    },
    /// Find, count, list or draw the fair deals that reach a position
    #[command(after_help = "Examples:\n  sedaps reach --example turn-85 --count\n  \
        sedaps reach --seed 7 --after 40 --any-turn\n  sedaps reach --example turn-32 --list | head")]
    Reach(Reach),
    /// Write a game's turns as bits, or rewind a position by them
    #[command(subcommand, after_help = "Example:\n  sedaps history encode --seed 7 --turns 85 --compact")]
    History(History),
    /// Search seeded games for a present with many pasts
    #[command(after_help = "Examples:\n  sedaps find --pasts 4 --seed 7\n  sedaps find --pasts 4 --all-fair")]
    Find {
        #[command(flatten)]
        request: FindRequest,
        #[command(flatten)]
        work: Work,
    },
    /// Search back from a game's end for a fair deal that takes longer to get there
    #[command(after_help = "Example:\n  sedaps extend --example finish-144 --certificate longer.json")]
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
            Self::Past { request, work } => output.answer(&work.ask(&request)?),
            Self::Extend { request, evidence } => evidence.ask(&request, output),
            Self::Reach(reach) => reach.run(output),
            Self::History(history) => history.run(output),
            Self::Find { request, work } => output.answer(&work.ask(&request)?),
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
            let budget = self.evidence.long.work.budget.unwrap_or(ReachRequest::DEFAULT_BUDGET);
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
            Self::Encode { request, certificate } => {
                let answer = request.answer(&runner)?;
                certificate.write(&answer)?;
                output.answer(&answer)
            }
            Self::Decode(request) => output.answer(&request.answer(&runner)?),
        }
    }
}
