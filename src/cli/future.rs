//! `play`, `survey` and `deal`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use sedaps::args;
use sedaps::job::{Budget, Runner};
use sedaps::report::play::PlayRequest;
use sedaps::report::survey::{SurveyRequest, write_deals};
use sedaps::report::{Answer, Dealing, Question, Status, counted};

use crate::output::{self, CertificateFile, Output};
use crate::work::{LongWork, Work, show_default_budget};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a position to its finish or its first repeat
    #[command(after_help = "Examples:\n  sedaps play --example loop-520\n  \
        sedaps play \"7C 5D 6S | 10D AC | 4S\" --trace\n  sedaps play --seed 7 --forgive --plot game.svg")]
    #[command(mut_arg("budget", show_default_budget::<PlayRequest>))]
    Play(Play),
    /// Play many seeded deals, and count how they end
    #[command(after_help = "Examples:\n  sedaps survey --deals 1e6\n  \
        sedaps survey --deals 1e5 --players 4 --forgive --rows games.csv")]
    Survey(Survey),
    /// Print seeded deals, one a line
    #[command(after_help = "Example:\n  sedaps deal --deals 1000 --seed 7 | sedaps play --batch -")]
    Deal(Deal),
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        match self {
            Self::Play(play) => play.run(output),
            Self::Survey(survey) => survey.run(output),
            Self::Deal(deal) => deal.run(output),
        }
    }
}

#[derive(clap::Args)]
pub struct Play {
    /// Play each line of this file, or of standard input for -, and answer a line each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "example", "trace", "ledger", "plot", "certificate"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    request: PlayRequest,
    /// Print every turn, up to the end or --at; with --json, one state a line
    #[arg(long, help_heading = "Output")]
    trace: bool,
    /// Write every turn as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    ledger: Option<PathBuf>,
    /// Write a chart of the hands' sizes as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    certificate: CertificateFile,
    #[command(flatten)]
    work: Work,
}

impl Play {
    fn run(self, output: Output) -> anyhow::Result<Status> {
        if let Some(path) = &self.batch {
            return self.run_batch(path, output);
        }
        let answer = self.work.ask(&self.request)?;
        self.certificate.write(&answer)?;
        if let Some(path) = &self.ledger {
            let trace = answer.trace()?;
            output::save(path, |file| trace.write_ledger(file))?;
        }
        if let Some(path) = &self.plot {
            let plot = answer.trace()?.plot();
            output::save(path, |file| file.write_all(plot.as_bytes()))?;
        }
        if self.trace {
            let trace = answer.trace()?;
            if !output.json {
                output.stream(|out| write!(out, "{}", answer.setting))?;
            }
            output.lines(trace)?;
            if !output.json {
                output.stream(|out| writeln!(out, "{}", answer.fate))?;
            }
            return Ok(answer.status());
        }
        output.answer(&answer)
    }

    fn run_batch(&self, path: &Path, output: Output) -> anyhow::Result<Status> {
        self.request.source.reading()?;
        let input = args::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (runner, turn_limit) =
            (self.work.runner(u64::MAX), self.work.budget.unwrap_or(PlayRequest::DEFAULT_BUDGET));
        let summary = output::stream(|out| self.request.play_batch(&runner, turn_limit, input, (output.json, out)))?;
        if let Some(first) = summary.first_bad {
            bail!(
                "{}; the first is line {}: {}",
                counted(summary.bad, "bad line"),
                first.line,
                first.error.unwrap_or_default()
            );
        }
        Ok(if summary.undecided > 0 { Status::Undecided } else { Status::Answered })
    }
}

#[derive(clap::Args)]
pub struct Survey {
    #[command(flatten)]
    request: SurveyRequest,
    /// Write each deal's ending and cards as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output", conflicts_with_all = ["shard", "budget", "checkpoint"])]
    rows: Option<PathBuf>,
    /// Write a histogram of the lengths as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output", conflicts_with = "shard")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    work: LongWork,
}

impl Survey {
    fn run(self, output: Output) -> anyhow::Result<Status> {
        self.work.ask(&self.request, output, |answer| {
            // The answer comes first, so that a file that cannot be written does not lose it.
            let status = output.answer(&answer)?;
            if let Some(path) = &self.plot {
                output::save(path, |file| file.write_all(answer.plot().as_bytes()))?;
            }
            if let Some(path) = &self.rows {
                output::save(path, |file| self.request.write_rows(&self.work.work.runner(u64::MAX), file))?;
            }
            Ok(status)
        })
    }
}

#[derive(clap::Args)]
pub struct Deal {
    /// How many deals to print
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = args::whole::<u64>)]
    deals: u64,
    #[command(flatten)]
    dealing: Dealing,
}

impl Deal {
    fn run(self, output: Output) -> anyhow::Result<Status> {
        let (dealer, deals) = self.dealing.series(self.deals)?;
        output::stream(|out| write_deals(&dealer, deals, output.json, &Runner::new(Budget::unlimited()), out))?;
        Ok(Status::Answered)
    }
}
