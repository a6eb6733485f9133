//! The page's ledger, as text in an answer.

use serde::{Deserialize, Serialize};

use crate::job::Runner;
use crate::report::play::PlayRequest;
use crate::report::{Data, Error, Question, grouped};

/// More rows would take hundreds of megabytes on their way to the browser.
const MAX_LEDGER_ROWS: usize = 100_000;

/// A game's ledger, as CSV.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LedgerRequest(pub PlayRequest);

impl Question for LedgerRequest {
    type Answer = Data<String>;

    const DEFAULT_BUDGET: u64 = PlayRequest::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<Data<String>, Error> {
        let game = self.0.answer(runner)?;
        let trace = game.trace()?;
        if trace.clone().nth(MAX_LEDGER_ROWS).is_some() {
            let most = grouped(MAX_LEDGER_ROWS);
            return Err(Error::refused(format!(
                "this ledger has over {most} rows, so only the command line writes it"
            )));
        }
        let mut csv = Vec::new();
        trace.write_ledger(&mut csv).map_err(Error::refused)?;
        Ok(Data(String::from_utf8(csv).map_err(Error::refused)?))
    }
}
