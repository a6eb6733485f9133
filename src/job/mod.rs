//! What long work has in common.
//!
//! A [`Job`] is parts whose tallies add up. An engine works on a part until its [`Meter`] runs
//! out, and then hands back what is left as smaller parts. So no slice of work is long, however
//! uneven the search tree is, and the engine needs no clock, thread or file.
//!
//! ```
//! use sedaps::job::{Budget, Job, Meter, Run, Runner};
//!
//! /// Adds up the numbers below a bound.
//! struct Sum(u64);
//!
//! impl Job for Sum {
//!     type Part = (u64, u64);
//!     type Tally = u64;
//!     type Scratch = ();
//!
//!     const SLICE: u64 = 100;
//!
//!     fn parts(&self) -> Vec<(u64, u64)> {
//!         vec![(0, self.0)]
//!     }
//!
//!     fn work(&self, &(from, to): &(u64, u64), _: &mut (), meter: &mut Meter) -> Run<Self> {
//!         let stop = to.min(from + meter.left());
//!         meter.spend(stop - from);
//!         Run { tally: (from..stop).sum(), pending: Vec::from_iter((stop < to).then_some((stop, to))) }
//!     }
//!
//!     fn add(&self, total: &mut u64, other: u64) {
//!         *total += other;
//!     }
//!
//!     fn share(&self, &(from, to): &(u64, u64)) -> f64 {
//!         (to - from) as f64 / self.0 as f64
//!     }
//! }
//!
//! let start = Runner::new(Budget::new(10)).run(&Sum(1000));
//! assert!(!start.is_complete());
//! assert_eq!(Runner::new(Budget::unlimited()).resume(&Sum(1000), start, |_| {}).tally, 499_500);
//! ```

mod budget;
mod checkpoint;
pub(crate) mod decimal;
mod destination;
mod flaw;
mod in_order;
pub mod json;
mod runner;
mod saved;
mod shard;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use budget::{Budget, Meter, Progress};
pub use checkpoint::CheckpointError;
#[cfg(feature = "cli")]
pub(crate) use destination::Fill;
pub use destination::{Destination, exit_without_drafts, replace_file};
pub use flaw::Flaw;
pub use runner::Runner;
pub use saved::{Heading, Saved, SavedError};
pub use shard::{Cover, MAX_SHARDS, MergeError, Shard, merge};

/// Work that splits into parts.
///
/// Once no part is pending, the tally must not depend on how the parts were split or ordered.
pub trait Job: Sync {
    /// A piece of the work, by its mathematical name. Lower parts run first.
    type Part: Ord + Clone + Send + Serialize + DeserializeOwned;
    /// What some parts add up to. The default is the tally of no parts.
    type Tally: Default + Clone + Send + Serialize + DeserializeOwned;
    /// Buffers and caches that one thread keeps from part to part.
    type Scratch: Default;

    /// The nodes in one slice of work: enough for some tens of milliseconds.
    const SLICE: u64;

    /// Parts that cover the job exactly once.
    fn parts(&self) -> Vec<Self::Part>;

    /// Works on `part` until it is done or `meter` runs out, and returns the tally of what was
    /// done with the parts that cover the rest.
    ///
    /// Even a meter of one node must make progress: the part is then finished or split.
    fn work(&self, part: &Self::Part, scratch: &mut Self::Scratch, meter: &mut Meter) -> Run<Self>;

    /// Divides `part` for sharding. Parts that are large should come back as several.
    fn split(&self, part: &Self::Part, scratch: &mut Self::Scratch) -> Run<Self> {
        self.work(part, scratch, &mut Meter::new(1))
    }

    /// The parts of each of `shards` shards, for a job that can divide itself better than by splitting.
    fn parts_by_shard(&self, _shards: u32) -> Option<Vec<Vec<Self::Part>>> {
        None
    }

    /// Adds `other` into `total`. Of two witnesses, the lower is kept.
    fn add(&self, total: &mut Self::Tally, other: Self::Tally);

    /// An estimate of the fraction of the whole job that `part` is, for progress alone.
    fn share(&self, part: &Self::Part) -> f64;

    /// Refuses a run from a file, if it could make the job panic, hang or answer wrongly.
    ///
    /// A checksum shows only that a file is as it was written, by whoever wrote it. No other method sees a stored
    /// run before this one has passed it. Its pending parts are sorted and distinct. `shard` is the parts that the
    /// run started from, unchecked, or `None` if the run is of the whole job. A merge checks each shard and then
    /// their sum, so [`add`](Self::add) must not overflow on tallies that pass one by one.
    fn check(&self, _run: &Run<Self>, _shard: Option<&[Self::Part]>) -> Result<(), Flaw> {
        Ok(())
    }

    /// Whether `part` can no longer change the answer, as when a lower part has found a witness.
    fn is_moot(&self, _part: &Self::Part, _total: &Self::Tally) -> bool {
        false
    }

    /// Which of several rival searches `part` belongs to. They get equal numbers of nodes.
    fn strand(&self, _part: &Self::Part) -> usize {
        0
    }
}

/// How far some work has got.
pub struct Run<J: Job + ?Sized> {
    /// The tally of what is done.
    pub tally: J::Tally,
    /// The parts that are not.
    pub pending: Vec<J::Part>,
}

impl<J: Job> Run<J> {
    /// The start of `job`: nothing done, and everything pending.
    pub fn start(job: &J) -> Self {
        Self { tally: J::Tally::default(), pending: job.parts() }
    }

    /// Makes a stored run fit to use. See [`Job::check`].
    fn sort_and_check(&mut self, job: &J, shard: Option<&[J::Part]>) -> Result<(), Flaw> {
        self.pending.sort_unstable();
        Flaw::OVERLAP.unless(self.pending.is_sorted_by(|a, b| a < b))?;
        job.check(self, shard)
    }

    /// Whether the tally is the whole answer.
    pub fn is_complete(&self) -> bool {
        self.pending.is_empty()
    }
}
