//! `census`.

use crate::report::Status;
use crate::report::census::CensusRequest;

use super::output::{self, Output};
use super::work::Evidence;

/// A census that will take this many seconds on one core says what it will cost before it starts.
const LONG_RUN: f64 = 5.0;

/// Count exactly how many deals of a small deck finish, and how many never end
///
/// It counts every fair deal, which is any order of the deck, dealt one card at a time round the table. A game that
/// never ends comes back to an earlier position, and is said to loop. The time grows steeply with the deck, so try
/// --estimate first.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps census --cards 12 --by-period\n  \
    sedaps census --players 2 --cards 1..17 --bfile\n  sedaps census --rule bataille --cards 8,12 --by-winner --csv\n  \
    sedaps census --cards 6 --audit\n  sedaps census --cards 15 --estimate")]
pub struct Census {
    #[command(flatten)]
    request: CensusRequest,
    /// Say how long the count would take, and stop
    #[arg(long, help_heading = "Work", conflicts_with_all = ["budget", "certificate", "checkpoint", "shard"])]
    estimate: bool,
    #[command(flatten)]
    evidence: Evidence,
}

impl Census {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { request, estimate: only_estimate, evidence } = self;
        if only_estimate {
            evidence.long.work.on_one_thread("--estimate")?;
            return output.answer(&request.estimate()?);
        }
        // An estimate can take seconds, which a budget does not allow for and every shard would repeat.
        if evidence.long.is_whole_job()
            && let estimate = request.estimate()?
            && estimate.seconds >= LONG_RUN
        {
            output::note(estimate.to_string().trim_end());
        }
        evidence.ask_table(&request, output)
    }
}
