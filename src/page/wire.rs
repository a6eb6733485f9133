//! One exchange with the page: a request in, some progress, and then one last message.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{LedgerRequest, PastsRequest, SwapRequest, TurnsRequest};
use crate::check::Certificate;
use crate::job::{Budget, Runner};
use crate::report::{Error, Question, Reply, Status};
use crate::request::Request;

/// What the page sends.
#[derive(Deserialize)]
struct Envelope {
    command: String,
    request: Value,
    /// It can only lower the request's default.
    budget: Option<u64>,
}

/// A line of JSON for the page.
#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Message<'a> {
    /// The work goes on. `done` counts the budget's end as the end.
    Progress { nodes: u64, done: f64 },
    /// The answer.
    Reply { answer: &'a RawValue, text: &'a str, status: Status, certificate: &'a Option<Certificate> },
    /// Why there is no answer.
    Error { error: String },
}

impl Message<'_> {
    /// The JSON, with its line end.
    fn line(&self) -> String {
        serde_json::to_string(self).expect("a message is plain data") + "\n"
    }
}

/// Answers the JSON `request` within its default budget or a lower `budget`, and gives the last line.
///
/// `progress` gets the lines before that. `runner` turns the budget into the threads that will spend it.
pub fn respond(
    request: &str,
    progress: impl Fn(String) + Send + Sync + 'static,
    runner: impl FnOnce(Budget) -> Runner,
) -> String {
    let reply = serde_json::from_str(request).map_err(Error::refused).and_then(|envelope: Envelope| {
        let Envelope { command, request, budget } = envelope;
        let runner = |default_budget: u64| {
            let limit = default_budget.min(budget.unwrap_or(u64::MAX));
            runner(Budget::new(limit).watched(move |now| {
                let done = now.done.max(now.nodes as f64 / limit as f64).min(1.0);
                progress(Message::Progress { nodes: now.nodes, done }.line());
            }))
        };
        match command.as_str() {
            "ledger" => ask::<LedgerRequest>(request, runner),
            "turns" => ask::<TurnsRequest>(request, runner),
            "swap" => ask::<SwapRequest>(request, runner),
            "pasts" => ask::<PastsRequest>(request, runner),
            _ => {
                let request = json!({"command": command, "request": request});
                let request: Request = serde_json::from_value(request).map_err(Error::refused)?;
                request.answer(&runner(request.default_budget()))
            }
        }
    });
    match &reply {
        Ok(reply) => Message::Reply {
            answer: &reply.json,
            text: &reply.text,
            status: reply.status,
            certificate: &reply.certificate,
        },
        Err(error) => Message::Error { error: error.to_string() },
    }
    .line()
}

/// Answers one of the questions that only the page asks. `runner` gets its default budget.
fn ask<Q: Question>(request: Value, runner: impl FnOnce(u64) -> Runner) -> Result<Reply, Error> {
    let question: Q = serde_json::from_value(request).map_err(Error::refused)?;
    question.answer(&runner(Q::DEFAULT_BUDGET)).map(Reply::of)
}
