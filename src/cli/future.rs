//! `play`, `survey` and `deal`.

use std::path::Path;

use crate::args;
use crate::job::{Budget, Runner};
use crate::report::play::{Labels, PlayAnswer, PlayRequest, Row};
use crate::report::survey::{SurveyRequest, write_deals};
use crate::report::{Answer, Dealing, Question, Status, counted};
use anyhow::{Context, anyhow, bail};

use super::exit;
use super::files::{InputFile, OutputFile};
use super::output::{CertificateFile, Output, Pipe, PlotFile};
use super::work::{LongWork, Work, show_default_budget};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play one game, and say who wins or that it repeats for ever
    #[command(after_help = "Examples:\n  sedaps play --rule classic --seed 7\n  \
        sedaps play \"7C 5D 6S | 10D AC | 4S\" --trace\n  \
        sedaps play --example loop-520\n  sedaps play --seed 7 --forgive --plot game.svg")]
    #[command(mut_arg("budget", show_default_budget::<PlayRequest>))]
    #[command(mut_arg("plot", |plot| plot.help("Write a chart of the hands' sizes, as SVG or PNG")))]
    Play(Play),
    /// Play many random deals, and give the odds: who wins, and how long a game lasts
    #[command(
        after_help = "Examples:\n  sedaps survey --deals 1e5\n  sedaps survey --deals 1e5 --rule classic --plot lengths.png\n  \
        sedaps survey --deals 1e5 --players 4 --forgive --rows games.csv"
    )]
    #[command(mut_arg("plot", |plot| plot.help("Write a histogram of the games' lengths, as SVG or PNG").conflicts_with("shard")))]
    Survey(Survey),
    /// Print random deals, one on each line; the same seed always gives the same deals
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
    /// Play many positions, one on each line of this file (- is standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "example", "trace", "ledger", "plot", "certificate", "account"])]
    batch: Option<InputFile>,
    #[command(flatten)]
    request: PlayRequest,
    /// Print every turn, up to the end or to --at; with --json, one object on each line
    #[arg(long, help_heading = "Output")]
    trace: bool,
    /// With --trace, show your own label beside each turn, from a list of numbers or a table with the columns turn and label
    #[arg(long, value_name = "FILE", help_heading = "Output", requires = "trace", conflicts_with = "batch")]
    labels: Option<InputFile>,
    /// Write every turn as a row of a CSV table
    #[arg(long, value_name = "FILE", help_heading = "Output", value_parser = OutputFile::parser(&["csv"]))]
    ledger: Option<OutputFile>,
    #[command(flatten)]
    plot: PlotFile,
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
        let read = |path: &InputFile| anyhow::Ok(Labels::read(&args::read(path)?)?);
        let labels = self.labels.as_ref().map(read).transpose().context("cannot read the file of --labels")?;
        let answer = self.work.on_one_thread("`play` without --batch")?.ask(&self.request)?;
        let ledger = |file: &OutputFile| {
            let trace = answer.trace().with_context(|| format!("cannot write {file}"))?;
            file.save(|out| trace.write_ledger(out))
        };
        // The files come first, since a trace may wait long for its reader.
        let writes = [
            self.certificate.write(&answer).map_err(|error| {
                let is_chance = answer.setting.rule.pickup.is_chance();
                if is_chance {
                    anyhow!("{error}, because `verify` cannot replay a game in which the cards won are shuffled")
                } else {
                    error
                }
            }),
            self.ledger.iter().try_for_each(ledger),
            self.plot.write(|| Ok(answer.trace()?.figure())),
            if self.trace {
                print_trace(&answer, labels, self.request.account, output)
            } else {
                output.lines([&answer])
            },
        ];
        exit::after(answer.status(), writes)
    }

    fn run_batch(&self, path: &Path, output: Output) -> anyhow::Result<Status> {
        self.request.source.reading()?;
        let input = args::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (runner, turn_limit) =
            (self.work.runner(u64::MAX), self.work.budget.unwrap_or(PlayRequest::DEFAULT_BUDGET));
        // The exit code speaks for every line of a file, whoever reads the answers. A stream may have no end.
        let has_end = if path == "-" { Path::new("/dev/stdin") } else { path }.is_file();
        let on_closed = |_| {
            if !has_end {
                runner.budget().cancel();
            }
            Ok(())
        };
        let mut out = Pipe { out: std::io::stdout(), on_closed };
        let summary = self.request.play_batch(&runner, turn_limit, input, (output.json, &mut out))?;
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

fn print_trace(answer: &PlayAnswer, labels: Option<Labels>, account: bool, output: Output) -> anyhow::Result<()> {
    let label = |turn| labels.as_ref()?.get(turn).map(str::to_owned);
    let trace = answer.trace()?.map(|row| Row { label: label(row.turn), ..row });
    if output.json {
        return output.lines(trace);
    }
    output.stream(|out| write!(out, "{}", answer.setting))?;
    output.lines(trace)?;
    output.stream(|out| writeln!(out, "{}", answer.fate))?;
    output.lines(account.then_some(&answer.account))
}

#[derive(clap::Args)]
pub struct Survey {
    #[command(flatten)]
    request: SurveyRequest,
    /// Write a CSV table with a row for each deal: its cards, and how it ends
    #[arg(long, value_name = "FILE", help_heading = "Output", conflicts_with_all = ["shard", "budget", "checkpoint"])]
    #[arg(value_parser = OutputFile::parser(&["csv"]))]
    rows: Option<OutputFile>,
    #[command(flatten)]
    plot: PlotFile,
    #[command(flatten)]
    work: LongWork,
}

impl Survey {
    fn run(self, output: Output) -> anyhow::Result<Status> {
        self.work.ask(&self.request, output, |answer| {
            let rows =
                |file: &OutputFile| file.save(|out| self.request.write_rows(&self.work.work.runner(u64::MAX), out));
            // The answer comes first, since the rows take as long again.
            let writes =
                [output.lines([&answer]), self.plot.write(|| Ok(answer.figure())), self.rows.iter().try_for_each(rows)];
            exit::after(answer.status(), writes)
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
        output.stream(|out| write_deals(&dealer, deals, output.json, &Runner::new(Budget::unlimited()), out))?;
        Ok(Status::Answered)
    }
}
