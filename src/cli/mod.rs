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

/// Exact answers about the card game War: the children's game, Bataille, and a game for three without ties
///
/// In War, each player turns up their front card, and the highest card takes the others. Nobody
/// chooses anything. Sedaps plays the children's game, in which a tie starts a war (--rule classic),
/// the French game of Bataille (--rule bataille), and many house rules, for 2 to 6 players.
///
/// With no --rule it plays a game for three in which suits break ties, so there are no wars. In that
/// game only the holder of the deck's highest card can win, and most deals repeat for ever.
#[derive(Parser)]
#[command(
    version,
    bin_name = "sedaps",
    after_help = "Examples:\n  sedaps play --rule classic --seed 7\n  sedaps survey --rule classic --deals 1e5\n  \
        sedaps play \"7C 5D 6S | 10D AC | 4S\" --trace\n\n\
        Exit codes:\n  0  The question is answered\n  1  A certificate or a claim is false\n  \
        2  The input is bad, or a file was not written\n  3  Undecided: the work stopped before there was an answer"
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
    /// Recompute the figures that others have published about War, and compare them
    #[command(after_help = "Examples:\n  sedaps reproduce\n  sedaps reproduce --only turn-85")]
    Reproduce {
        #[command(flatten)]
        request: ReproduceRequest,
        #[command(flatten)]
        work: work::Work,
    },
    Merge(merge::Merge),
    /// List the built-in positions that --example can name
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
    let work = || exit::code(run(arguments));
    if !cfg!(windows) {
        return work();
    }
    // Windows gives the main thread a stack of 1 MiB, where Linux and macOS give 8.
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(work).expect("a thread can start");
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
