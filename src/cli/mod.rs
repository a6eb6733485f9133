//! The `sedaps` command: arguments in, text out. It is in the library so that the Python package can run it too.

mod census;
mod exit;
mod files;
mod future;
mod loops;
mod manual;
mod merge;
mod output;
mod past;
mod print;
mod record;
mod serve;
mod table;
mod verify;
mod work;

use std::ffi::OsString;

use crate::future::Backend;
use crate::report::Status;
use crate::report::examples::Examples;
use crate::reproduce::ReproduceRequest;
use clap::{CommandFactory, FromArgMatches, Parser};

use self::files::Files;
use self::output::Output;

/// Exact answers about the card game War.
///
/// The highest front card wins a turn. The winner puts its own card under first, then the others
/// clockwise. Nobody chooses anything, so a deal either finishes or repeats for ever.
#[derive(Parser)]
#[command(
    version,
    bin_name = "sedaps",
    after_help = "Examples:\n  sedaps play --example loop-520\n  sedaps survey --deals 1e6\n\n\
        Exit codes: 0 answered, 1 a certificate or claim is false, 2 bad input or a file not written, 3 undecided."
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

fn run(arguments: Vec<OsString>) -> anyhow::Result<Status> {
    let matches = Cli::command().get_matches_from(arguments);
    let Cli { command, output } = Cli::from_arg_matches(&matches)?;
    let files = Files::of(&matches);
    files.check()?;
    let output = Output { is_aside: files.take_stdout(), ..output };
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
        Command::Completions { .. } | Command::Man if output.json => {
            anyhow::bail!("--json does not go with `completions` or `man`, which have formats of their own")
        }
        Command::Completions { shell } => {
            output.stream(|out| manual::write_completions(Cli::command(), shell, out)).map(|()| Status::Answered)
        }
        Command::Man => output.stream(|out| manual::write_man_page(Cli::command(), out)).map(|()| Status::Answered),
    }
}

/// Runs the command, whose own name is the first of `arguments`, and gives its exit code.
pub fn main(arguments: Vec<OsString>) -> u8 {
    exit::code(run(arguments))
}
