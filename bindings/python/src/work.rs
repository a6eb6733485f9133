//! Work on other threads, while Python's own waits without the GIL and looks out for Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sedaps::job::{Budget, Runner};

use crate::error::Result;

/// Shorter answers Ctrl-C sooner, and takes the GIL from other threads more often.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// The threads, the budget, and a function of the nodes spent and the fraction done that returns whether to stop.
#[derive(Default, FromPyObject)]
pub struct Work(Option<usize>, Option<u64>, Option<Py<PyAny>>);

impl Work {
    pub fn limit(&self, default: u64) -> u64 {
        self.1.unwrap_or(default)
    }

    pub fn runner(&self, budget: Budget) -> Runner {
        let runner = Runner::new(budget);
        match self.0.filter(|&threads| threads > 0) {
            Some(threads) => runner.with_threads(threads),
            None => runner,
        }
    }

    /// Runs `task`. An exception from a signal or from the watcher cancels it, and is raised once it has stopped.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        default_budget: u64,
        task: impl FnOnce(&Runner) -> Result<T> + Send,
    ) -> Result<T> {
        let (task, wait) = self.prepare(py, default_budget, task);
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, task)?;
            let waited = wait();
            let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
            waited?;
            result
        })
    }

    /// The same for a task that writes nothing, so the exception need not wait for a step that cannot be cancelled.
    pub fn compute<T: Send + 'static>(
        &self,
        py: Python<'_>,
        default_budget: u64,
        task: impl FnOnce(&Runner) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (task, wait) = self.prepare(py, default_budget, task);
        let worker = thread::Builder::new().spawn(task)?;
        wait()?;
        py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// What the worker calls, and what Python's thread calls to wait for it.
    fn prepare<'a, T, Task: FnOnce(&Runner) -> T>(
        &'a self,
        py: Python<'a>,
        default_budget: u64,
        task: Task,
    ) -> (impl FnOnce() -> T + use<T, Task>, impl FnOnce() -> PyResult<()> + use<'a, T, Task>) {
        let done = Arc::new(Mutex::new(0.0));
        let note = Arc::clone(&done);
        let budget = Budget::new(self.limit(default_budget))
            .watched(move |progress| *note.lock().unwrap_or_else(PoisonError::into_inner) = progress.done);
        let (runner, (running, mut ended)) = (self.runner(budget.clone()), mpsc::channel::<()>());
        let work = move || {
            let _running = running;
            task(&runner)
        };
        let wait = move || {
            let watch = || {
                let Some(watcher) = &self.2 else { return Ok(()) };
                let done = *done.lock().unwrap_or_else(PoisonError::into_inner);
                if watcher.call1(py, (budget.spent(), done))?.is_truthy(py)? {
                    budget.cancel();
                }
                Ok(())
            };
            receive(py, &mut ended, watch).inspect_err(|_| budget.cancel())?;
            watch()
        };
        (work, wait)
    }
}

/// The next item, or `None` once the sender has gone. Calls `idle` now and then while it waits.
pub fn receive<T: Send>(
    py: Python<'_>,
    items: &mut Receiver<T>,
    idle: impl Fn() -> PyResult<()>,
) -> PyResult<Option<T>> {
    loop {
        let items = &mut *items;
        match py.detach(move || items.recv_timeout(LOOK_EVERY)) {
            Ok(item) => return Ok(Some(item)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals().and_then(|()| idle())?,
        }
    }
}
