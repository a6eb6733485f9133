//! One exchange with the page: a request in, some progress, and then one last message.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{FacesRequest, LedgerRequest, PastsRequest, SwapRequest, TurnsRequest};
use crate::check::Certificate;
use crate::game::SizeError;
use crate::job::{self, Budget, Runner};
use crate::record::RecordError;
use crate::report::play::LabelsRequest;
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
    /// The answer. It is `out_of_time` if it is undecided because the work was stopped.
    Reply {
        answer: &'a RawValue,
        text: &'a str,
        status: Status,
        certificate: &'a Option<Certificate>,
        out_of_time: bool,
    },
    /// Why there is no answer, and the field of the request that is at fault.
    Error { error: String, field: Option<String>, out_of_time: bool },
}

impl Message<'_> {
    /// The JSON, with its line end.
    fn line(&self) -> String {
        job::json::to_string(self) + "\n"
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
    let mut spent = None;
    let reply = serde_json::from_str(request).map_err(Error::refused).and_then(|envelope: Envelope| {
        let Envelope { command, request, budget } = envelope;
        let runner = |default_budget: u64| {
            let limit = default_budget.min(budget.unwrap_or(u64::MAX));
            let budget = Budget::new(limit).watched(move |now| {
                let done = now.done.max(now.nodes as f64 / limit as f64).min(1.0);
                progress(Message::Progress { nodes: now.nodes, done }.line());
            });
            runner(spent.insert(budget).clone())
        };
        match command.as_str() {
            "faces" => ask::<FacesRequest>(request, runner),
            "labels" => ask::<LabelsRequest>(request, runner),
            "ledger" => ask::<LedgerRequest>(request, runner),
            "turns" => ask::<TurnsRequest>(request, runner),
            "swap" => ask::<SwapRequest>(request, runner),
            "pasts" => ask::<PastsRequest>(request, runner),
            _ => {
                let request = Request::of_command(&command, &request)?;
                request.answer(&runner(request.default_budget()))
            }
        }
    });
    let was_stopped = spent.is_some_and(|budget| budget.is_cancelled());
    match &reply {
        Ok(reply) => Message::Reply {
            answer: &reply.json,
            text: &reply.text,
            status: reply.status,
            certificate: &reply.certificate,
            out_of_time: was_stopped && reply.status == Status::Undecided,
        },
        Err(error) => Message::Error {
            error: error.to_string(),
            field: field_at_fault(error),
            out_of_time: was_stopped && matches!(error, Error::Undecided(_)),
        },
    }
    .line()
}

/// `None` stands for the cards or the number that was typed, even if the advice is to change another field.
fn field_at_fault(error: &Error) -> Option<String> {
    let field = match error {
        Error::Size(SizeError::Players(_)) => "players",
        Error::Size(SizeError::Cards(_)) => "cards",
        Error::Record(RecordError::Scale(_)) => "scale",
        Error::OtherRule(_) => "rule",
        Error::Notation(_) | Error::Cards(_) | Error::Record(_) => return None,
        _ => return error.fields().into_iter().next(),
    };
    Some(field.to_owned())
}

/// Answers one of the questions that only the page asks. `runner` gets its default budget.
fn ask<Q: Question>(request: Value, runner: impl FnOnce(u64) -> Runner) -> Result<Reply, Error> {
    let question: Q = job::json::from_value(&request).map_err(Error::refused)?;
    question.answer(&runner(Q::DEFAULT_BUDGET)).map(Reply::of)
}
