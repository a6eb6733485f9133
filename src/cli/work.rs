//! The flags of work that takes time: threads, budget, progress, checkpoints and shards.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::time::Duration;

use crate::args::whole;
use crate::job::{Budget, Runner, Shard};
use crate::report::proof::Provable;
use crate::report::{self, Answer, LongQuestion, Question, Status};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};
use serde::Serialize;

use super::exit;
use super::files::OutputFile;
use super::output::{self, CertificateFile, Output};

/// Quick answers finish before a bar would flicker past.
const QUIET_START: Duration = Duration::from_millis(400);
const BAR_STEPS: u64 = 1_000_000;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Work")]
pub struct Work {
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    threads: Option<usize>,
    /// Give up and answer "undecided" after this many nodes; a node is one turn played or one position searched
    #[arg(long, value_name = "NODES", value_parser = whole::<u64>)]
    pub budget: Option<u64>,
}

impl Work {
    /// A runner for these flags. Its progress bar is cleared when the runner is dropped.
    pub fn runner(&self, default_budget: u64) -> Runner {
        let limit = self.budget.unwrap_or(default_budget);
        let budget = Budget::new(limit);
        let runner = Runner::new(if std::io::stderr().is_terminal() { with_bar(budget, limit) } else { budget });
        match self.threads.filter(|&threads| threads > 0) {
            Some(threads) => runner.with_threads(threads),
            None => runner,
        }
    }

    /// Refuses more threads than one for `work`, which cannot be shared out.
    pub fn on_one_thread(&self, work: &str) -> anyhow::Result<&Self> {
        anyhow::ensure!(
            self.threads.is_none_or(|threads| threads <= 1),
            "--threads cannot help {work}, which runs on one thread"
        );
        Ok(self)
    }

    /// Answers a question.
    pub fn ask<Q: Question>(&self, question: &Q) -> anyhow::Result<Q::Answer> {
        Ok(question.answer(&self.runner(Q::DEFAULT_BUDGET))?)
    }

    /// Prints `answer`, and then works out and writes its certificate if one was asked for.
    pub fn present(&self, answer: &impl Provable, file: &CertificateFile, output: Output) -> anyhow::Result<Status> {
        exit::after(answer.status(), [output.lines([answer]), self.certify(answer, file)])
    }

    fn certify(&self, answer: &impl Provable, file: &CertificateFile) -> anyhow::Result<()> {
        let Some(draft) = answer.draft().filter(|_| file.is_wanted()) else { return file.write(answer) };
        match draft.finish(&self.runner(u64::MAX)) {
            Err(report::Error::Undecided(reason)) if answer.certificate().is_some() => {
                output::note(format_args!("The certificate holds only the games that were found: {reason}."));
                file.write(answer)
            }
            finished => file.save(&finished.context("no certificate was written")?),
        }
    }
}

/// Adds the default of `Q` to the help of `--budget`.
pub fn show_default_budget<Q: Question>(budget: clap::Arg) -> clap::Arg {
    let help = format!("{} [default: {:e}]", budget.get_help().unwrap_or_default(), Q::DEFAULT_BUDGET);
    budget.help(help)
}

/// The progress bar, while there is one.
static BAR: OnceLock<WeakProgressBar> = OnceLock::new();

/// Clears the progress bar while `print` runs.
pub fn without_bar<T>(print: impl FnOnce() -> T) -> T {
    match BAR.get().and_then(WeakProgressBar::upgrade) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn with_bar(budget: Budget, limit: u64) -> Budget {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg} nodes  {elapsed}, about {eta} left");
    let bar = ProgressBar::new(BAR_STEPS)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    BAR.get_or_init(|| bar.downgrade());
    budget.watched(move |progress| {
        if bar.elapsed() > QUIET_START {
            bar.set_message(report::grouped(progress.nodes));
            bar.set_position((progress.done.max(progress.nodes as f64 / limit as f64) * BAR_STEPS as f64) as u64);
        }
    })
}

#[derive(clap::Args)]
pub struct LongWork {
    #[command(flatten)]
    pub work: Work,
    /// Save progress in this file every few seconds, so that the same command can resume. No default budget then applies
    #[arg(long, value_name = "FILE", value_parser = OutputFile::parser(&["json"]))]
    checkpoint: Option<OutputFile>,
    /// Split the work into N pieces and do only piece I, counted from 1; `sedaps merge` combines them. No default budget then applies
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// The file in which --shard saves its piece
    #[arg(long, value_name = "FILE", requires = "shard", value_parser = OutputFile::parser(&["json"]))]
    out: Option<OutputFile>,
}

impl LongWork {
    /// Whether no budget or shard limits the work.
    pub fn is_whole_job(&self) -> bool {
        self.work.budget.is_none() && self.shard.is_none()
    }

    /// Whether the work goes into a checkpoint or a shard.
    pub fn is_stored(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }

    /// Works on a long question, and gives its answer to `present`. A shard has none, and is written instead.
    pub fn ask<Q: LongQuestion>(
        &self,
        question: &Q,
        output: Output,
        present: impl FnOnce(Q::Answer) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        self.ask_observed(question, output, |_, _| {}, present)
    }

    /// The same. After each slice of work, `observe` is given the budget, and may ask for the answer so far.
    pub fn ask_observed<Q: LongQuestion>(
        &self,
        question: &Q,
        output: Output,
        observe: impl Fn(&Budget, &dyn Fn() -> Option<Q::Answer>) + Sync,
        present: impl FnOnce(Q::Answer) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        let runner = self.work.runner(if self.is_stored() { u64::MAX } else { Q::DEFAULT_BUDGET });
        if let Some(checkpoint) = &self.checkpoint {
            anyhow::ensure!(!checkpoint.is_stdout(), "a checkpoint is read back, so it cannot go to standard output");
            exit::cancel_on_interrupt(runner.budget())?;
        }
        let path = self.checkpoint.as_ref().map(|file| &*file.path);
        let worked =
            report::work_observed(question, &runner, self.shard, path, |draft| observe(runner.budget(), draft))?;
        drop(runner);
        if let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| !worked.is_complete()) {
            output::note(format_args!("Saved in {checkpoint}. The same command resumes it."));
        }
        let (Some(shard), Some(out)) = (self.shard, &self.out) else { return present(worked.conclude()?) };
        out.save(|file| file.write_all(worked.to_text().as_bytes()))?;
        let written = ShardWritten { shard, out: out.to_string(), complete: worked.is_complete() };
        if out.is_stdout() && !output.json { Ok(written.status()) } else { output.answer(&written) }
    }
}

/// The flags of long work whose answer has a certificate.
#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.conflicts_with("certificate")))]
pub struct Evidence {
    #[command(flatten)]
    pub certificate: CertificateFile,
    #[command(flatten)]
    pub long: LongWork,
}

impl Evidence {
    /// Works on a long question, and presents its answer or writes its shard.
    pub fn ask(&self, question: &impl LongQuestion<Answer: Provable>, output: Output) -> anyhow::Result<Status> {
        self.long.ask(question, output, |answer| self.long.work.present(&answer, &self.certificate, output))
    }
}

#[derive(Serialize)]
struct ShardWritten {
    shard: Shard,
    out: String,
    complete: bool,
}

impl Answer for ShardWritten {
    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Undecided }
    }
}

impl std::fmt::Display for ShardWritten {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let state = if self.complete { "complete" } else { "unfinished" };
        writeln!(f, "Shard {} is {state}, and is in {}.", self.shard, self.out)
    }
}
