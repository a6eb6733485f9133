//! How the program ends: the one place that turns results into an exit code, and what Ctrl-C does.

use std::sync::{Once, OnceLock};

use crate::job::{Budget, exit_without_drafts};
use crate::report::{self, Status};

use super::output::note;

const FAILED: u8 = 2;
const INTERRUPTED: i32 = 130;

/// The exit code of a command. It tells the user of any failure.
pub fn code(result: anyhow::Result<Status>) -> u8 {
    let status = match &result {
        Ok(status) => *status as u8,
        Err(failure) if is_undecided(failure) => Status::Undecided as u8,
        Err(_) => FAILED,
    };
    result.as_ref().err().inspect(|failure| tell(failure));
    status
}

/// `status`, if the answer and every file were written. The caller tries them all, so that one failure loses no other.
pub fn after(status: Status, writes: impl IntoIterator<Item = anyhow::Result<()>>) -> anyhow::Result<Status> {
    let mut failures: Vec<_> = writes.into_iter().filter_map(Result::err).collect();
    failures.sort_by_key(|failure| !is_undecided(failure));
    let worst = failures.pop();
    failures.iter().for_each(tell);
    worst.map_or(Ok(status), Err)
}

fn is_undecided(failure: &anyhow::Error) -> bool {
    matches!(failure.downcast_ref(), Some(report::Error::Undecided(_)))
}

fn tell(failure: &anyhow::Error) {
    note(format_args!("{}{failure:#}", if is_undecided(failure) { "" } else { "error: " }));
}

/// The work that the first Ctrl-C stops, so that it can be saved.
static SAVED_WORK: OnceLock<Budget> = OnceLock::new();

/// From now on, the first Ctrl-C cancels `budget`, and a second one ends the program.
pub fn cancel_on_interrupt(budget: &Budget) -> Result<(), ctrlc::Error> {
    SAVED_WORK.get_or_init(|| budget.uncharged());
    ctrlc::set_handler(interrupt)
}

/// From now on, Ctrl-C removes half-written files. Until then it kills the program, which also stops a shell's loop.
pub fn tidy_on_interrupt() {
    static ONCE: Once = Once::new();
    // This declines, rightly, if Ctrl-C is handled already or is ignored, as it is in a script's background job.
    ONCE.call_once(|| drop(ctrlc::try_set_handler(interrupt)));
}

fn interrupt() {
    match SAVED_WORK.get().filter(|budget| !budget.is_cancelled()) {
        Some(budget) => budget.cancel(),
        None => exit_without_drafts(INTERRUPTED),
    }
}
