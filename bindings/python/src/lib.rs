//! The native half of the `sedaps` Python package.
//!
//! Requests go in and answers come out as the JSON of [`Request`], which Python gives its types.
//! Only arrays and streams have functions of their own.

mod arrays;
mod error;
mod objects;
mod stream;
mod work;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;
use std::path::PathBuf;

use pyo3::prelude::*;
use sedaps::future::Backend;
use sedaps::game::Name;
use sedaps::job::{Shard, replace_file};
use sedaps::report::Reply;
use sedaps::report::play::PlayRequest;
use sedaps::report::{Dealing, Figure, Question, Source, census};
use sedaps::request::{self, Done, Request};
use serde_json::json;

use crate::error::{Result, parse};
use crate::work::Work;

/// An answer as a JSON pair: what `--json` prints, and its other forms. `prove` is the request for its proof.
fn envelope(Reply { json, text, status, certificate, chart, draft }: Reply) -> String {
    let prove = draft.map(|draft| json!({"command": "prove", "request": {"draft": draft}}).to_string());
    let chart = chart.map(|figure| json!(figure).to_string());
    let rest = json!({"text": text, "status": status, "certificate": certificate, "chart": chart, "prove": prove});
    let rest = sedaps::job::json::to_string(&rest);
    format!("[{json},{rest}]")
}

/// Answers a request, and gives the answer's envelope.
#[pyfunction]
fn ask(py: Python<'_>, request: &str, work: Work, checkpoint: Option<PathBuf>) -> Result<String> {
    let request: Request = parse(request)?;
    let Some(checkpoint) = checkpoint else {
        return work.compute(py, request.default_budget(), move |runner| Ok(envelope(request.answer(runner)?)));
    };
    work.run(py, u64::MAX, |runner| match request.work(runner, None, Some(&checkpoint))? {
        Done::Whole(reply) => Ok(envelope(reply)),
        Done::Shard { .. } => unreachable!("no shard was asked for"),
    })
}

/// Works on one shard. Gives its text, whether it is complete, and the nodes spent.
#[pyfunction]
fn shard(
    py: Python<'_>,
    request: &str,
    name: &str,
    work: Work,
    checkpoint: Option<PathBuf>,
) -> Result<(String, bool, u64)> {
    let (request, shard): (Request, Shard) = (parse(request)?, name.parse().map_err(error::refused)?);
    work.run(py, u64::MAX, |runner| match request.work(runner, Some(shard), checkpoint.as_deref())? {
        Done::Shard { text, complete } => Ok((text, complete, runner.budget().spent())),
        Done::Whole(_) => unreachable!("a shard was asked for"),
    })
}

/// The envelope of a whole job's answer, from the names and texts of its shards.
#[pyfunction]
fn merge(py: Python<'_>, shards: Vec<(String, String)>) -> Result<String> {
    py.detach(|| Ok(envelope(request::merge(&shards)?)))
}

/// The envelope of a census's cost.
#[pyfunction]
fn estimate(py: Python<'_>, request: &str) -> Result<String> {
    py.detach(|| Ok(envelope(Reply::of(parse::<census::CensusRequest>(request)?.estimate()?))))
}

/// The position that a source names, the rank of each of its cards, and the deal and turn that it came from, as JSON.
#[pyfunction]
fn resolve(py: Python<'_>, source: &str) -> Result<String> {
    let source: Source = parse(source)?;
    // Only playing on can take long enough to be worth a thread.
    let position = match source.after {
        Some(_) => Work::default().compute(py, u64::MAX, move |_| Ok(source.resolve()?))?,
        None => py.detach(|| source.resolve())?,
    };
    let (spelling, hands) = (position.spelling(), position.hands());
    let rank = |&name| spelling.card(name).map(|card| spelling.ranks()[usize::from(card)]);
    let ranks: Vec<_> = hands.0.iter().flatten().map(rank).collect();
    // Under a chance pickup, the deal alone would not play the same game again.
    let origin = position.origin.as_ref().filter(|_| !position.rule().pickup.is_chance());
    let (deal, turn) = origin.map(|from| (spelling.hands(&from.deal), from.turn)).unzip();
    Ok(json!({"position": position, "ranks": ranks, "deal": deal, "turn": turn}).to_string())
}

/// The rule of a series of deals, its hands' sizes, and the name of each rank from the weakest, as JSON.
#[pyfunction]
fn series(dealing: &str) -> Result<String> {
    let position = parse::<Dealing>(dealing)?.unshuffled()?;
    let mut names = position.spelling().deck().to_vec();
    if position.rule().war.is_some() {
        names = names.into_iter().map(Name::without_suit).collect();
        names.dedup();
    }
    Ok(json!({"rule": position.rule(), "sizes": position.sizes(), "names": names}).to_string())
}

/// A game's [`Figure`], as JSON.
#[pyfunction]
fn plot(py: Python<'_>, request: &str, work: Work) -> Result<String> {
    let request: PlayRequest = parse(request)?;
    work.compute(py, PlayRequest::DEFAULT_BUDGET, move |runner| {
        Ok(json!(request.answer(runner)?.trace()?.figure()).to_string())
    })
}

/// Draws a figure as SVG.
#[pyfunction]
fn svg(py: Python<'_>, figure: &str) -> Result<String> {
    py.detach(|| Ok(parse::<Figure>(figure)?.svg()))
}

/// Draws a figure as PNG.
#[pyfunction]
fn png(py: Python<'_>, figure: &str) -> Result<Vec<u8>> {
    py.detach(|| Ok(parse::<Figure>(figure)?.png()))
}

/// Writes a game's ledger, whole or not at all.
#[pyfunction]
fn write_ledger(py: Python<'_>, request: &str, work: Work, path: PathBuf) -> Result<()> {
    let request: PlayRequest = parse(request)?;
    work.run(py, PlayRequest::DEFAULT_BUDGET, |runner| {
        let game = request.answer(runner)?;
        let trace = game.trace()?;
        replace_file(&path, |file| trace.write_ledger(stream::UntilCancelled(file, runner.budget())))
            .map_err(error::in_file(&path))
    })
}

/// The text of a file, as the command line reads it.
#[pyfunction]
fn read(py: Python<'_>, path: PathBuf) -> Result<String> {
    py.detach(|| sedaps::args::read(&path).map_err(error::in_file(&path)))
}

/// Writes a file, whole or not at all.
#[pyfunction]
fn save(py: Python<'_>, path: PathBuf, content: &[u8]) -> Result<()> {
    py.detach(|| replace_file(&path, |file| file.write_all(content)).map_err(error::in_file(&path)))
}

/// Refuses a `SEDAPS_SIMD` that names nothing.
#[pyfunction]
fn check_environment() -> Result<()> {
    Backend::from_environment().map(drop).map_err(error::refused)
}

/// Runs the `sedaps` command, and gives its exit code. It takes over Ctrl-C and may end the process, so call it once.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    const PANICKED: u8 = 101;
    // In the binary, Rust's runtime gives that code and flushes.
    py.detach(|| {
        let code = panic::catch_unwind(|| sedaps::cli::main(arguments)).unwrap_or(PANICKED);
        let _ = io::stdout().flush();
        code
    })
}

#[pymodule]
mod _native {
    use super::*;

    #[pymodule_export]
    use super::arrays::{deal, play_rows};
    #[pymodule_export]
    use super::stream::Stream;
    #[pymodule_export]
    use super::{
        ask, check_environment, command, estimate, merge, plot, png, read, resolve, save, series, shard, svg,
        write_ledger,
    };

    #[pymodule_export]
    const MAX_SHARDS: u32 = sedaps::job::MAX_SHARDS;

    #[pymodule_init]
    fn start(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
