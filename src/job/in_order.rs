//! Work on all threads whose results must come out in the order that they went in.

use std::sync::{Condvar, Mutex, PoisonError};

use super::Runner;
use super::runner::lock;

impl Runner {
    /// Maps `items` on all threads and gives the results to `take` in order, until it fails or the
    /// work is cancelled. Each thread holds one item at a time, and has its own scratch.
    pub fn map_in_order<Item, Scratch: Default, Done, E: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        map: impl Fn(&mut Scratch, Item) -> Done + Sync,
        take: impl FnMut(Done) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let source = Mutex::new(items.enumerate().fuse());
        let (sink, turn_passed) = (Mutex::new((0, take, Ok(()))), Condvar::new());
        self.on_each_thread(&|| {
            let mut scratch = Scratch::default();
            while !self.budget().is_cancelled() {
                let Some((ticket, item)) = lock(&source).next() else { break };
                // A panic is raised again only after its turn has passed, so no thread waits for ever.
                let done = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| map(&mut scratch, item)));
                let waited = turn_passed.wait_while(lock(&sink), |(turn, ..)| *turn != ticket);
                let mut sink = waited.unwrap_or_else(PoisonError::into_inner);
                let (turn, take, result) = &mut *sink;
                *turn += 1;
                turn_passed.notify_all();
                let done = done.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if result.is_ok() {
                    *result = take(done);
                }
                if result.is_err() {
                    break;
                }
            }
        });
        sink.into_inner().unwrap_or_else(PoisonError::into_inner).2
    }
}
