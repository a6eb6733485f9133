//! Tables whose rows are printed as they are finished, so that an interrupted run keeps them.

use std::fmt;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::check::Certificate;
use crate::report::census::DeckTable;
use crate::report::proof::{Draft, Provable};
use crate::report::{Answer, LongQuestion, Status};
use serde::Serialize;

use super::exit;
use super::output::Output;
use super::work::{Evidence, without_bar};

/// The least time between two looks for finished rows.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// After each look, the work runs at least this many times as long as the look took.
const WORK_PER_LOOK: u32 = 100;

/// An answer whose text has been printed up to some point.
#[derive(Serialize)]
#[serde(transparent)]
struct Rest<A> {
    answer: A,
    #[serde(skip)]
    printed: usize,
}

impl<A: Answer> fmt::Display for Rest<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.answer.to_string().get(self.printed..).unwrap_or_default())
    }
}

impl<A: Answer> Answer for Rest<A> {
    fn status(&self) -> Status {
        self.answer.status()
    }

    fn certificate(&self) -> Option<Certificate> {
        self.answer.certificate()
    }
}

impl<A: Provable> Provable for Rest<A> {
    fn draft(&self) -> Option<Draft> {
        self.answer.draft()
    }
}

impl Evidence {
    /// Like [`ask`](Self::ask). Once a row is finished, the first Ctrl-C stops the work and answers with what it has.
    pub fn ask_table<Q: LongQuestion<Answer: DeckTable + Provable>>(
        &self,
        question: &Q,
        output: Output,
    ) -> anyhow::Result<Status> {
        let (next_look, printed) = (Mutex::new(Instant::now() + LOOK_EVERY), Mutex::new(0));
        let look = |budget: &crate::job::Budget, draft: &dyn Fn() -> Option<Q::Answer>| {
            let (Ok(mut next_look), Ok(mut printed)) = (next_look.lock(), printed.lock()) else { return };
            let start = Instant::now();
            if start < *next_look {
                return;
            }
            let settled = draft().map(|answer| answer.settled_text()).unwrap_or_default();
            if let Some(rows) = settled.get(*printed..).filter(|rows| !rows.is_empty()) {
                // This fails only if the handler is in place already. A failure to print comes again at the end.
                _ = exit::cancel_on_interrupt(budget);
                if output.json || without_bar(|| output.stream(|out| out.write_all(rows.as_bytes()))).is_ok() {
                    *printed = settled.len();
                }
            }
            *next_look = Instant::now() + LOOK_EVERY.max(WORK_PER_LOOK * start.elapsed());
        };
        self.long.ask_observed(question, output, look, |answer| {
            let printed = printed.lock().map_or(0, |printed| *printed);
            self.long.work.present(&Rest { answer, printed }, &self.certificate, output)
        })
    }
}
