//! Long lists as iterators. A thread writes JSON lines a little ahead of Python, and stops when Python lets go.

use std::io::{self, Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use pyo3::prelude::*;
use sedaps::job::{Budget, Runner};
use sedaps::report::past::ReachRequest;
use sedaps::report::play::PlayRequest;
use sedaps::report::{Error, Question};
use serde::Serialize;

use crate::error::{self, Result, parse};
use crate::work::{self, Work};

/// The single lines that may wait for Python. More wake the writer less often, and take more memory.
const LINES_AHEAD: usize = 1024;
/// The same for the blocks of a batch, which have hundreds of lines each.
const BLOCKS_AHEAD: usize = 4;
/// Larger blocks mean fewer calls, and more objects at once for Python's collector to walk.
const ENOUGH_BYTES: usize = 1 << 16;

/// An iterator over blocks of whole JSON lines.
#[pyclass(module = "sedaps._native")]
pub struct Stream {
    blocks: Mutex<Receiver<Vec<u8>>>,
    writer: Option<JoinHandle<Result<()>>>,
    budget: Budget,
}

/// Sends each write as one block.
struct Sink(SyncSender<Vec<u8>>);

impl Write for Sink {
    fn write(&mut self, block: &[u8]) -> io::Result<usize> {
        self.0.send(block.to_vec()).map(|()| block.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink {
    fn lines(&mut self, mut items: impl Iterator<Item = std::result::Result<impl Serialize, Error>>) -> Result<()> {
        items.try_for_each(|item| {
            let line = serde_json::to_string(&item?).map_err(io::Error::from)? + "\n";
            Ok(self.write_all(line.as_bytes())?)
        })
    }
}

/// A writer that fails once the work is cancelled.
pub struct UntilCancelled<'a, W>(pub W, pub &'a Budget);

impl<W: Write> Write for UntilCancelled<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() { Err(io::Error::other("cancelled")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Positions, one to a line.
#[derive(FromPyObject)]
enum Lines {
    Text(Vec<u8>),
    File(PathBuf),
}

impl Stream {
    fn start(
        runner: Runner,
        ahead: usize,
        write: impl FnOnce(&Runner, &mut Sink) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(ahead);
        let budget = runner.budget().clone();
        let writer = thread::Builder::new().spawn(move || write(&runner, &mut Sink(sender)))?;
        Ok(Self { blocks: Mutex::new(blocks), writer: Some(writer), budget })
    }
}

#[pymethods]
impl Stream {
    /// The rows of a game.
    #[staticmethod]
    fn trace(request: &str, work: Work) -> Result<Self> {
        let request: PlayRequest = parse(request)?;
        let runner = work.runner(Budget::new(work.limit(PlayRequest::DEFAULT_BUDGET)));
        Self::start(runner, LINES_AHEAD, move |runner, sink| sink.lines(request.answer(runner)?.trace()?.map(Ok)))
    }

    /// The fair deals that reach a position.
    #[staticmethod]
    fn deals(request: &str, work: Work) -> Result<Self> {
        let request: ReachRequest = parse(request)?;
        let runner = work.runner(Budget::new(work.limit(ReachRequest::DEFAULT_BUDGET)));
        Self::start(runner, LINES_AHEAD, move |runner, sink| sink.lines(request.list(runner.budget())?))
    }

    /// The answer to each line of some bytes or of a file.
    #[staticmethod]
    fn batch(request: &str, work: Work, lines: Lines) -> Result<Self> {
        let request: PlayRequest = parse(request)?;
        request.source.reading()?;
        let input: Box<dyn Read + Send> = match lines {
            Lines::Text(bytes) => Box::new(Cursor::new(bytes)),
            Lines::File(path) => Box::new(sedaps::args::open(&path).map_err(error::in_file(&path))?),
        };
        let turn_limit = work.limit(PlayRequest::DEFAULT_BUDGET);
        Self::start(work.runner(Budget::unlimited()), BLOCKS_AHEAD, move |runner, sink| {
            Ok(request.play_batch(runner, turn_limit, input, (true, sink)).map(drop)?)
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Result<Option<Vec<u8>>> {
        let blocks = self.blocks.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut block = work::receive(py, blocks, || Ok(())).inspect_err(|_| self.budget.cancel())?;
        if let Some(block) = &mut block {
            // Each wait costs far more than a line does, so take what else is ready.
            while block.len() < ENOUGH_BYTES
                && let Ok(more) = blocks.try_recv()
            {
                block.extend(more);
            }
        }
        if let Some(writer) = self.writer.take_if(|_| block.is_none()) {
            writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(block)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
