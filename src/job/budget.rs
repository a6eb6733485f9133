//! The one handle for budget, cancelling and progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How far a piece of work has got.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Progress {
    /// The nodes spent so far.
    pub nodes: u64,
    /// An estimate of the fraction done, from 0 to 1.
    pub done: f64,
}

/// A limit on nodes, shared by all the threads of one question. Clones share one account.
///
/// What a node is depends on the engine: a turn of play, or a state of a search.
#[derive(Clone)]
pub struct Budget {
    limit: u64,
    spent: Arc<AtomicU64>,
    cancelled: Arc<AtomicBool>,
    watcher: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Budget {
    /// A budget of `limit` nodes.
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: Arc::default(), cancelled: Arc::default(), watcher: None }
    }

    /// A budget that only cancelling ends.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Calls `watcher` after each slice of work.
    #[must_use]
    pub fn watched(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// The same account, with no progress reported.
    #[must_use]
    pub fn unwatched(&self) -> Self {
        Self { watcher: None, ..self.clone() }
    }

    /// A budget for work that is already paid for: it has no limit, but is cancelled with this one.
    #[must_use]
    pub fn uncharged(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), ..Self::unlimited() }
    }

    /// Stops the work after its current slices. Its answer will be "undecided".
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The nodes spent so far.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// The nodes that may still be spent.
    pub fn left(&self) -> u64 {
        if self.is_cancelled() { 0 } else { self.limit.saturating_sub(self.spent()) }
    }

    /// Records `nodes` as spent.
    pub fn charge(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// Tells the watcher that about the fraction `done` is done.
    pub fn report(&self, done: f64) {
        if let Some(watcher) = &self.watcher {
            watcher(Progress { nodes: self.spent(), done: done.clamp(0.0, 1.0) });
        }
    }
}

/// One thread's allowance for one slice of work: a plain counter, cheap enough for a hot loop.
#[derive(Debug, Clone)]
pub struct Meter {
    allowed: u64,
    spent: u64,
}

impl Meter {
    /// An allowance of `allowed` nodes.
    pub fn new(allowed: u64) -> Self {
        Self { allowed, spent: 0 }
    }

    /// Counts `nodes`, even past the allowance.
    #[inline]
    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Whether it is time to hand back the rest of the work.
    #[inline]
    pub fn is_out(&self) -> bool {
        self.spent >= self.allowed
    }

    /// The nodes still allowed.
    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    /// The nodes counted.
    pub fn spent(&self) -> u64 {
        self.spent
    }
}
