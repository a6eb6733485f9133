//! Long lists as iterators. A thread writes JSON lines a little ahead of Python, and stops when Python lets go.

use std::io::{self, Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use sedaps::job::{Budget, Runner};
use sedaps::report::past::ReachRequest;
use sedaps::report::play::Labels;
use sedaps::report::play::{PlayRequest, Row};
use sedaps::report::{Error, Question};
use serde::Serialize;

use crate::error::{self, Result, parse};
use crate::values::Values;
use crate::work::{self, Work};

/// The blocks of lines that may wait for Python. More wake the writer less often, and take more memory.
const BLOCKS_AHEAD: usize = 4;
/// Larger blocks mean fewer calls, and more objects at once for Python's collector to walk.
const ENOUGH_BYTES: usize = 1 << 15;

/// An iterator over lists of the lines that are ready, each as a dictionary.
#[pyclass(module = "sedaps._native")]
pub struct Stream {
    blocks: Mutex<Receiver<Vec<u8>>>,
    writer: Option<JoinHandle<Result<()>>>,
    budget: Budget,
    values: Values,
    /// Python's iterator over the blocks of a batch's input, and where they go.
    input: Option<(Py<PyIterator>, Sender<Vec<u8>>)>,
}

/// The input of a batch from Python. Only Python's own thread runs the iterator, so each block must be asked for.
struct Source {
    block: Cursor<Vec<u8>>,
    blocks: Receiver<Vec<u8>>,
    /// An empty block among the answers asks for more.
    answers: SyncSender<Vec<u8>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            let more = self.answers.send(Vec::new()).ok().and_then(|()| self.blocks.recv().ok());
            let Some(block) = more else { return Ok(0) };
            self.block = Cursor::new(block);
        }
        self.block.read(buffer)
    }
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
    /// Each block has twice the lines of the last, up to a limit, so that the first of a slow search come at once.
    fn lines(&mut self, items: impl Iterator<Item = std::result::Result<impl Serialize, Error>>) -> Result<()> {
        let mut block = Vec::new();
        for (count, item) in (1_u64..).zip(items) {
            // The lines before a failure are still answers.
            let item = item.or_else(|error| self.write_all(&block).map_err(Error::refused).and(Err(error)))?;
            serde_json::to_writer(&mut block, &item).map_err(io::Error::from)?;
            block.push(b'\n');
            if count.is_power_of_two() || block.len() >= ENOUGH_BYTES {
                self.write_all(&block)?;
                block.clear();
            }
        }
        Ok(self.write_all(&block)?)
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
    File(PathBuf),
    Blocks(Py<PyIterator>),
}

impl Stream {
    fn start(runner: Runner, write: impl FnOnce(&Runner, &mut Sink) -> Result<()> + Send + 'static) -> Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let budget = runner.budget().clone();
        let writer = thread::Builder::new().spawn(move || write(&runner, &mut Sink(sender)))?;
        Ok(Self { blocks: Mutex::new(blocks), writer: Some(writer), budget, values: Values::default(), input: None })
    }
}

#[pymethods]
impl Stream {
    /// The rows of a game, with the labels that a text gives their turns.
    #[staticmethod]
    fn trace(request: &str, work: Work, labels: Option<&str>) -> Result<Self> {
        let labels = labels.map(Labels::read).transpose().map_err(error::refused)?;
        let labelled = move |row: Row| Row {
            label: labels.as_ref().and_then(|labels| labels.get(row.turn)).map(str::to_owned),
            ..row
        };
        let request: PlayRequest = parse(request)?;
        let runner = work.runner(Budget::new(work.limit(PlayRequest::DEFAULT_BUDGET)));
        Self::start(runner, move |runner, sink| sink.lines(request.answer(runner)?.trace()?.map(labelled).map(Ok)))
    }

    /// The fair deals that reach a position.
    #[staticmethod]
    fn deals(request: &str, work: Work) -> Result<Self> {
        let request: ReachRequest = parse(request)?;
        let runner = work.runner(Budget::new(work.limit(ReachRequest::DEFAULT_BUDGET)));
        Self::start(runner, move |runner, sink| sink.lines(request.list(runner.budget())?))
    }

    /// The answer to each line of some blocks of bytes, or of a file.
    #[staticmethod]
    fn batch(request: &str, work: Work, lines: Lines) -> Result<Self> {
        let request: PlayRequest = parse(request)?;
        request.source.reading()?;
        let (sender, blocks) = mpsc::channel();
        let (file, iterator) = match lines {
            Lines::File(path) => (Some(sedaps::args::open(&path).map_err(error::in_file(&path))?), None),
            Lines::Blocks(iterator) => (None, Some(iterator)),
        };
        let turn_limit = work.limit(PlayRequest::DEFAULT_BUDGET);
        let mut stream = Self::start(work.runner(Budget::unlimited()), move |runner, sink| {
            let input: Box<dyn Read + Send> = match file {
                Some(file) => Box::new(file),
                None => Box::new(Source { block: Cursor::default(), blocks, answers: sink.0.clone() }),
            };
            Ok(request.play_batch(runner, turn_limit, input, (true, sink)).map(drop)?)
        })?;
        stream.input = iterator.map(|iterator| (iterator, sender));
        Ok(stream)
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Result<Option<Vec<Py<PyAny>>>> {
        let blocks = self.blocks.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(mut text) = work::receive(py, blocks, || Ok(())).inspect_err(|_| self.budget.cancel())? else {
            let Some(writer) = self.writer.take() else { return Ok(None) };
            return writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| None);
        };
        // Each wait costs far more than a line does, so take what else is ready.
        let mut wants_input = text.is_empty();
        while !wants_input
            && text.len() < ENOUGH_BYTES
            && let Ok(more) = blocks.try_recv()
        {
            wants_input = more.is_empty();
            text.extend(more);
        }
        // Dropping the sender ends the input.
        if let Some((iterator, sender)) = self.input.take_if(|_| wants_input)
            && let Some(block) = iterator.bind(py).clone().next()
            && sender.send(block?.extract::<&[u8]>().map_err(PyErr::from)?.to_vec()).is_ok()
        {
            self.input = Some((iterator, sender));
        }
        let text = String::from_utf8(text).map_err(io::Error::other)?;
        Ok(Some(self.values.of_lines(py, &text).map_err(io::Error::from)?))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
