//! Runs a job's parts on threads, lowest part first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Budget, Job, Meter, Run};

/// A thread count past this is a typing mistake, and would exhaust the system.
const MAX_THREADS: usize = 1024;

type Observer<'a, J> = dyn Fn(&dyn Fn() -> Run<J>) + Sync + 'a;

/// A budget and a number of threads.
#[derive(Clone)]
pub struct Runner {
    threads: usize,
    budget: Budget,
}

impl Runner {
    /// Runs on all cores.
    pub fn new(budget: Budget) -> Self {
        // Counting the cores reads several system files.
        static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        Self { threads: *CORES, budget }
    }

    /// Runs on `threads` threads. One thread means the caller's, and none is started.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The budget that all work here is charged to.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Runs `job` until it is complete or the budget ends.
    pub fn run<J: Job>(&self, job: &J) -> Run<J> {
        self.resume(job, Run::start(job), |_| {})
    }

    /// Carries on from `run`. After each slice `observe` may ask for a snapshot to save.
    pub fn resume<J: Job>(&self, job: &J, run: Run<J>, observe: impl Fn(&dyn Fn() -> Run<J>) + Sync) -> Run<J> {
        self.work_through(job, run, &observe)
    }

    /// It takes no closure's type, so that it is compiled once for each job.
    fn work_through<J: Job>(&self, job: &J, run: Run<J>, observe: &Observer<J>) -> Run<J> {
        let board = Mutex::new(Board::new(job, run));
        let changed = Condvar::new();
        let work = || {
            let _wake = WakeOnExit { changed: &changed, board: &board };
            let mut scratch = J::Scratch::default();
            let mut held = lock(&board);
            while !held.abandoned && self.budget.left() > 0 {
                let Some(part) = held.take() else {
                    if held.running.is_empty() {
                        break;
                    }
                    held = changed.wait(held).unwrap_or_else(PoisonError::into_inner);
                    continue;
                };
                // A short slice splits the part soon, which gives idle threads something to do.
                let starving = held.waiting() + held.running.len() < self.threads;
                let slice = if starving { J::SLICE.div_ceil(16) } else { J::SLICE };
                // Slices grow with the work done, so that a small budget is not all spent on one strand.
                let slice = slice.min(self.budget.spent().max(J::SLICE / 256));
                drop(held);
                let mut meter = Meter::new(slice.min(self.budget.left()).max(1));
                let done = job.work(&part, &mut scratch, &mut meter);
                self.budget.charge(meter.spent());
                held = lock(&board);
                held.settle(&part, done, meter.spent());
                self.budget.report(1.0 - held.share_left);
                observe(&|| held.snapshot());
                changed.notify_all();
            }
        };
        self.on_each_thread(&work);
        lock(&board).snapshot()
    }

    pub(super) fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        if self.threads == 1 {
            return work();
        }
        thread::scope(|scope| {
            // If the system has no more threads to give, those that started do all the work.
            for _ in 1..self.threads {
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the other threads from waiting for ever on one that has stopped or panicked.
struct WakeOnExit<'a, 'job, J: Job> {
    changed: &'a Condvar,
    board: &'a Mutex<Board<'job, J>>,
}

impl<J: Job> Drop for WakeOnExit<'_, '_, J> {
    fn drop(&mut self) {
        lock(self.board).abandoned |= thread::panicking();
        self.changed.notify_all();
    }
}

struct Strand<P> {
    name: usize,
    nodes: u64,
    waiting: BinaryHeap<Reverse<P>>,
}

/// The tally so far, and every part that it does not cover yet.
struct Board<'job, J: Job> {
    job: &'job J,
    tally: J::Tally,
    /// Sorted by name.
    strands: Vec<Strand<J::Part>>,
    running: Vec<J::Part>,
    share_left: f64,
    abandoned: bool,
}

impl<'job, J: Job> Board<'job, J> {
    fn new(job: &'job J, run: Run<J>) -> Self {
        let mut board =
            Self { job, tally: run.tally, strands: Vec::new(), running: Vec::new(), share_left: 0.0, abandoned: false };
        board.post(run.pending);
        board
    }

    fn strand(&mut self, part: &J::Part) -> &mut Strand<J::Part> {
        let name = self.job.strand(part);
        let place = self.strands.binary_search_by_key(&name, |strand| strand.name).unwrap_or_else(|place| {
            self.strands.insert(place, Strand { name, nodes: 0, waiting: BinaryHeap::new() });
            place
        });
        &mut self.strands[place]
    }

    fn post(&mut self, parts: Vec<J::Part>) {
        for part in parts {
            self.share_left += self.job.share(&part);
            self.strand(&part).waiting.push(Reverse(part));
        }
    }

    fn waiting(&self) -> usize {
        self.strands.iter().map(|strand| strand.waiting.len()).sum()
    }

    fn take(&mut self) -> Option<J::Part> {
        loop {
            let open = self.strands.iter_mut().filter(|strand| !strand.waiting.is_empty());
            let Reverse(part) = open.min_by_key(|strand| strand.nodes)?.waiting.pop()?;
            if !self.job.is_moot(&part, &self.tally) {
                self.running.push(part.clone());
                return Some(part);
            }
            self.share_left -= self.job.share(&part);
        }
    }

    fn settle(&mut self, part: &J::Part, done: Run<J>, nodes: u64) {
        self.running.retain(|other| other != part);
        self.share_left -= self.job.share(part);
        self.strand(part).nodes += nodes;
        self.job.add(&mut self.tally, done.tally);
        self.post(done.pending);
    }

    fn snapshot(&self) -> Run<J> {
        let parts = self.strands.iter().flat_map(|strand| &strand.waiting).map(|part| &part.0).chain(&self.running);
        let mut pending: Vec<_> = parts.filter(|part| !self.job.is_moot(part, &self.tally)).cloned().collect();
        pending.sort_unstable();
        Run { tally: self.tally.clone(), pending }
    }
}
