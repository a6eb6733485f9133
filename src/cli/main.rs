//! The `sedaps` command: arguments in, text out.

mod census;
mod future;
mod loops;
mod manual;
mod merge;
mod output;
mod past;
mod print;
mod record;
mod serve;
mod verify;
mod work;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use sedaps::future::Backend;
use sedaps::report::examples::Examples;
use sedaps::report::{self, Status};
use sedaps::reproduce::ReproduceRequest;

use crate::output::Output;

const BAD_INPUT: u8 = 2;

/// Exact answers about the card game War.
///
/// The highest front card wins a turn. The winner puts its own card under first, then the others
/// clockwise. Nobody chooses anything, so a deal either finishes or repeats for ever.
#[derive(Parser)]
#[command(
    version,
    bin_name = "sedaps",
    after_help = "Examples:\n  sedaps play --example loop-520\n  sedaps survey --deals 1e6\n\n\
        Exit codes: 0 answered, 1 a certificate or claim is false, 2 bad input, 3 undecided."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a process has one command")]
enum Command {
    #[command(flatten)]
    Future(future::Command),
    #[command(subcommand)]
    Record(record::Record),
    #[command(flatten)]
    Past(past::Command),
    Census(census::Census),
    Loops(loops::Loops),
    Verify(verify::Verify),
    Print(print::Print),
    Serve(serve::Serve),
    /// Recompute every published figure, and print it beside the claim
    #[command(after_help = "Examples:\n  sedaps reproduce\n  sedaps reproduce --only turn-85")]
    Reproduce {
        #[command(flatten)]
        request: ReproduceRequest,
        #[command(flatten)]
        work: work::Work,
    },
    Merge(merge::Merge),
    /// List the positions that --example names
    #[command(after_help = "Example:\n  sedaps examples\n  sedaps play --example spivey-52")]
    Examples,
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(sedaps completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  mkdir -p ~/.local/share/man/man1\n  \
        sedaps man > ~/.local/share/man/man1/sedaps.1")]
    Man,
}

fn run() -> anyhow::Result<Status> {
    let matches = Cli::command().get_matches();
    let Cli { command, output } = Cli::from_arg_matches(&matches)?;
    let output = output.clear_of_files(&matches);
    Backend::from_environment().map_err(anyhow::Error::msg)?;
    match command {
        Command::Future(command) => command.run(output),
        Command::Record(command) => command.run(output),
        Command::Past(command) => command.run(output),
        Command::Census(command) => command.run(output),
        Command::Loops(command) => command.run(output),
        Command::Verify(command) => command.run(output),
        Command::Print(command) => command.run(output),
        Command::Serve(command) => command.run(output),
        Command::Reproduce { request, work } => output.answer(&work.ask(&request)?),
        Command::Merge(command) => command.run(output),
        Command::Examples => output.answer(&Examples::default()),
        Command::Completions { shell } => {
            output::stream(|out| manual::write_completions(Cli::command(), shell, out))?;
            Ok(Status::Answered)
        }
        Command::Man => {
            output::stream(|out| manual::write_man_page(Cli::command(), out))?;
            Ok(Status::Answered)
        }
    }
}

fn main() -> ExitCode {
    let error = match run() {
        Ok(status) => return ExitCode::from(status as u8),
        Err(error) => error,
    };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if let Some(undecided @ report::Error::Undecided(_)) = error.downcast_ref() {
        output::note(undecided);
        return ExitCode::from(Status::Undecided as u8);
    }
    output::note(format_args!("error: {error:#}"));
    ExitCode::from(BAD_INPUT)
}
