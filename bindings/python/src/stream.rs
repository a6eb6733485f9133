//! Long lists as iterators. A thread works out the items a little ahead of Python, and stops when Python lets go.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read, Write};
use std::mem;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use sedaps::job::{Budget, Runner};
use sedaps::report::past::ReachRequest;
use sedaps::report::play::{Labels, PlayRequest, Row};
use sedaps::report::{Error, Question};

use crate::error::{self, Result, parse};
use crate::objects::{Item, Objects};
use crate::work::{self, Work};

/// The blocks of items that may wait for Python. More wake the worker less often, and take more memory.
const BLOCKS_AHEAD: usize = 2;
/// Larger blocks mean fewer waits, and smaller ones stay in the cache.
const LARGEST_BLOCK: usize = 256;

/// What the worker sends to Python's thread.
enum Message {
    Block(Arc<Vec<Item>>),
    WantsInput,
}

/// An iterator over the rows of a trace, the deals of a list, or the answers of a batch.
#[pyclass(module = "sedaps._native")]
pub struct Stream {
    messages: Mutex<Receiver<Message>>,
    block: Arc<Vec<Item>>,
    /// How many of its items Python has had.
    taken: usize,
    worker: Option<JoinHandle<Result<()>>>,
    budget: Budget,
    objects: Objects,
    /// Python's iterator over the blocks of a batch's input, and where they go.
    input: Option<(Py<PyIterator>, Sender<Vec<u8>>)>,
}

/// The input of a batch from Python. Only Python's own thread runs the iterator, so each block must be asked for.
struct Source {
    block: Cursor<Vec<u8>>,
    blocks: Receiver<Vec<u8>>,
    python: Sink,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            let more = self.python.send(Message::WantsInput).ok().and_then(|()| self.blocks.recv().ok());
            let Some(block) = more else { return Ok(0) };
            self.block = Cursor::new(block);
        }
        self.block.read(buffer)
    }
}

#[derive(Clone)]
struct Sink(SyncSender<Message>);

impl Sink {
    fn send(&self, message: Message) -> io::Result<()> {
        self.0.send(message).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Each block has twice the items of the last, up to a limit, so that the first of a slow search come at once.
    fn send_all(&self, items: impl Iterator<Item = std::result::Result<Item, Error>>) -> Result<()> {
        let (mut block, mut sent) = (Vec::new(), VecDeque::new());
        let mut send = |block: &mut Vec<Item>| {
            let block = Arc::new(mem::replace(block, Vec::with_capacity(block.len())));
            // This thread outlasts Python's use of a block, and so frees it. Two threads would queue for the allocator.
            sent.push_front(Arc::clone(&block));
            sent.truncate(BLOCKS_AHEAD + 3);
            self.send(Message::Block(block))
        };
        for (count, item) in (1_u64..).zip(items) {
            // The items before a failure are still answers.
            let item = item.or_else(|error| send(&mut block).map_err(Error::refused).and(Err(error)))?;
            block.push(item);
            if count.is_power_of_two() || block.len() == LARGEST_BLOCK {
                send(&mut block)?;
            }
        }
        Ok(send(&mut block)?)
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
    fn start(
        py: Python<'_>,
        runner: Runner,
        work: impl FnOnce(&Runner, Sink) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (sender, messages) = mpsc::sync_channel(BLOCKS_AHEAD);
        let (budget, objects) = (runner.budget().clone(), Objects::new(py)?);
        let worker = Some(thread::Builder::new().spawn(move || work(&runner, Sink(sender)))?);
        Ok(Self {
            messages: Mutex::new(messages),
            block: Arc::default(),
            taken: 0,
            worker,
            budget,
            objects,
            input: None,
        })
    }

    /// Passes on one block of a batch's input. Dropping the sender ends the input.
    fn feed(&mut self, py: Python<'_>) -> PyResult<()> {
        if let Some((iterator, sender)) = self.input.take()
            && let Some(block) = iterator.bind(py).clone().next()
            && sender.send(block?.extract::<&[u8]>()?.to_vec()).is_ok()
        {
            self.input = Some((iterator, sender));
        }
        Ok(())
    }
}

#[pymethods]
impl Stream {
    /// The rows of a game, with the labels that a text gives their turns.
    #[staticmethod]
    fn trace(py: Python<'_>, request: &str, work: Work, labels: Option<&str>) -> Result<Self> {
        let labels = labels.map(Labels::read).transpose().map_err(error::refused)?;
        let labelled = move |row: Row| Row {
            label: labels.as_ref().and_then(|labels| labels.get(row.turn)).map(str::to_owned),
            ..row
        };
        let request: PlayRequest = parse(request)?;
        let runner = work.runner(Budget::new(work.limit(PlayRequest::DEFAULT_BUDGET)));
        Self::start(py, runner, move |runner, sink| {
            let game = request.answer(runner)?;
            sink.send_all(game.trace()?.map(|row| Ok(Item::Turn(labelled(row), game.position.rule()))))
        })
    }

    /// The fair deals that reach a position.
    #[staticmethod]
    fn deals(py: Python<'_>, request: &str, work: Work) -> Result<Self> {
        let request: ReachRequest = parse(request)?;
        let runner = work.runner(Budget::new(work.limit(ReachRequest::DEFAULT_BUDGET)));
        Self::start(py, runner, move |runner, sink| {
            sink.send_all(request.list(runner.budget())?.map(|deal| deal.map(Item::Deal)))
        })
    }

    /// The answer to each line of some blocks of bytes, or of a file.
    #[staticmethod]
    fn batch(py: Python<'_>, request: &str, work: Work, lines: Lines) -> Result<Self> {
        let request: PlayRequest = parse(request)?;
        request.source.reading()?;
        let (sender, blocks) = mpsc::channel();
        let (file, iterator) = match lines {
            Lines::File(path) => (Some(sedaps::args::open(&path).map_err(error::in_file(&path))?), None),
            Lines::Blocks(iterator) => (None, Some(iterator)),
        };
        let turn_limit = work.limit(PlayRequest::DEFAULT_BUDGET);
        let mut stream = Self::start(py, work.runner(Budget::unlimited()), move |runner, sink| {
            let input: Box<dyn Read + Send> = match file {
                Some(file) => Box::new(file),
                None => Box::new(Source { block: Cursor::default(), blocks, python: sink.clone() }),
            };
            let block = |answers: Vec<_>| Message::Block(Arc::new(answers.into_iter().map(Item::Line).collect()));
            Ok(request.answer_batch(runner, turn_limit, input, block, |block| sink.send(block))?)
        })?;
        stream.input = iterator.map(|iterator| (iterator, sender));
        Ok(stream)
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        loop {
            // Objects are made one at a time, so that few are alive at once and Python's collector has little to do.
            if let Some(item) = self.block.get(self.taken) {
                self.taken += 1;
                return Ok(Some(self.objects.of(py, item)?));
            }
            // A loop written in C, such as that of `list`, does not look for Ctrl-C itself.
            let messages = self.messages.get_mut().unwrap_or_else(PoisonError::into_inner);
            let message = py.check_signals().and_then(|()| work::receive(py, messages, || Ok(())));
            match message.inspect_err(|_| self.budget.cancel())? {
                Some(Message::Block(block)) => (self.block, self.taken) = (block, 0),
                Some(Message::WantsInput) => self.feed(py)?,
                None => {
                    let Some(worker) = self.worker.take() else { return Ok(None) };
                    return worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| None);
                }
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
