//! Every request under one type, for the front ends that speak JSON: the page and Python.
//!
//! No request names a file, so one may come from anybody.
//!
//! ```
//! use sedaps::job::{Budget, Runner};
//! use sedaps::request::Request;
//!
//! let request = Request::from_json(r#"{"command": "play", "request": {"source": {"example": "finish-144"}}}"#)?;
//! let reply = request.answer(&Runner::new(Budget::new(request.default_budget())))?;
//! assert!(reply.json.get().starts_with(r#"{"outcome":"finish","turns":144,"#));
//! assert!(reply.text.contains("Player 2 wins"));
//! # Ok::<(), sedaps::report::Error>(())
//! ```

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::job::{Heading, MergeError, Runner, SavedError, Shard, json};
use crate::report::examples::Examples;
use crate::report::proof::Provable;
use crate::report::{
    Error, LongQuestion, Question, Reply, census, loops, merge_as, past, play, proof, record, survey, verify, work,
};
use crate::reproduce;

/// Declares [`Request`] from one list, so that a new command is one line.
macro_rules! requests {
    (
        quick { $($(#[$gate:meta])? $quick_name:literal => $quick:ident($quick_type:ty),)* }
        long { $($long_name:literal => $long:ident($long_type:ty),)* }
    ) => {
        /// Any request. In JSON it is `{"command": "play", "request": {…}}`.
        #[derive(Debug, Clone, Serialize, Deserialize)]
        #[serde(tag = "command", content = "request", try_from = "Unread")]
        #[allow(clippy::large_enum_variant, reason = "there is one at a time")]
        pub enum Request {
            $($(#[$gate])? #[doc = concat!("`", $quick_name, "`")] #[serde(rename = $quick_name)] $quick($quick_type),)*
            $(#[doc = concat!("`", $long_name, "`, a long job")] #[serde(rename = $long_name)] $long($long_type),)*
        }

        impl Request {
            /// Reads the JSON of one command's request. A fault in it is bad input.
            pub fn of_command(command: &str, request: &Value) -> Result<Self, Error> {
                match command {
                    $($(#[$gate])? $quick_name => json::from_value(request).map(Self::$quick),)*
                    $($long_name => json::from_value(request).map(Self::$long),)*
                    _ => Err(serde::de::Error::unknown_variant(command, &[$($quick_name,)* $($long_name,)*])),
                }
                .map_err(Error::refused)
            }

            /// The nodes allowed when the user names no budget, checkpoint or shard.
            pub fn default_budget(&self) -> u64 {
                match self {
                    $($(#[$gate])? Self::$quick(_) => <$quick_type as Question>::DEFAULT_BUDGET,)*
                    $(Self::$long(_) => <$long_type as Question>::DEFAULT_BUDGET,)*
                }
            }

            /// Works out the answer.
            pub fn answer(&self, runner: &Runner) -> Result<Reply, Error> {
                // Of the quick questions, only this one has exclusions to prove.
                if let Self::Past(question) = self {
                    return question.answer(runner).map(Reply::of_provable);
                }
                match self {
                    $($(#[$gate])? Self::$quick(question) => question.answer(runner).map(Reply::of),)*
                    $(Self::$long(question) => question.answer(runner).map(Reply::of_provable),)*
                }
            }

            /// Works on a long job, or on one shard of it. With `checkpoint`, resumes that file and keeps it current.
            pub fn work(&self, runner: &Runner, shard: Option<Shard>, checkpoint: Option<&Path>) -> Result<Done, Error> {
                match self {
                    $($(#[$gate])? Self::$quick(_) => Err(Error::refused(concat!("`", $quick_name, "` has no checkpoints or shards"))),)*
                    $(Self::$long(question) => Done::of(question, runner, shard, checkpoint),)*
                }
            }
        }

        /// The answer of a whole job, from the names and texts of all its shards.
        pub fn merge(shards: &[(String, String)]) -> Result<Reply, Error> {
            let (file, text) = shards.first().ok_or(MergeError::Nothing)?;
            let unreadable = |cause| MergeError::Unreadable { file: file.clone(), cause };
            let heading = Heading::of(text).map_err(unreadable)?;
            match heading.command.as_str() {
                $(<$long_type>::COMMAND => {
                    merge_as(&<$long_type>::stored_in(text).map_err(unreadable)?, shards).map(Reply::of_provable)
                })*
                other => Err(unreadable(SavedError::OtherJob(format!("there is no long command {other:?}"))).into()),
            }
        }
    };
}

requests! {
    quick {
        "examples" => Examples(ExamplesRequest),
        "play" => Play(play::PlayRequest),
        "record-encode" => RecordEncode(record::EncodeRequest),
        "record-decode" => RecordDecode(record::DecodeRequest),
        "prove" => Prove(proof::ProveRequest),
        #[cfg(feature = "print")]
        "print" => Print(crate::print::PrintRequest),
        "past" => Past(past::PastRequest),
        "find" => Find(past::FindRequest),
        "history-encode" => HistoryEncode(past::EncodeRequest),
        "history-decode" => HistoryDecode(past::DecodeRequest),
        "reproduce" => Reproduce(reproduce::ReproduceRequest),
        "loops-build" => LoopsBuild(loops::BuildRequest),
    }
    long {
        "survey" => Survey(survey::SurveyRequest),
        "reach" => Reach(past::ReachRequest),
        "extend" => Extend(past::ExtendRequest),
        "census" => Census(census::CensusRequest),
        "loops" => Loops(loops::LoopsRequest),
        "verify" => Verify(verify::VerifyRequest),
    }
}

impl Request {
    /// Reads a request. A fault in it is bad input.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        json::from_str::<Unread>(json).map_err(Error::refused)?.try_into()
    }
}

/// A request whose fields have not been read yet. Reading in two steps compiles one reader for each command, not two.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unread {
    command: String,
    request: Value,
}

impl TryFrom<Unread> for Request {
    type Error = Error;

    fn try_from(Unread { command, request }: Unread) -> Result<Self, Error> {
        Self::of_command(&command, &request)
    }
}

/// List the named positions.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExamplesRequest {}

impl Question for ExamplesRequest {
    type Answer = Examples;

    fn answer(&self, _: &Runner) -> Result<Examples, Error> {
        Ok(Examples::default())
    }
}

/// What [`Request::work`] gives.
#[derive(Debug, Clone)]
#[allow(clippy::large_enum_variant, reason = "there is one to a job")]
pub enum Done {
    /// The answer of the whole job, which is "undecided" if the budget ran out.
    Whole(Reply),
    /// One shard.
    Shard {
        /// The shard file's text, for [`merge`].
        text: String,
        /// Whether the shard is finished.
        complete: bool,
    },
}

impl Done {
    fn of<Q: LongQuestion<Answer: Provable>>(
        question: &Q,
        runner: &Runner,
        shard: Option<Shard>,
        checkpoint: Option<&Path>,
    ) -> Result<Self, Error> {
        let worked = work(question, runner, shard, checkpoint)?;
        Ok(match shard {
            Some(_) => Self::Shard { text: worked.to_text(), complete: worked.is_complete() },
            None => Self::Whole(Reply::of_provable(worked.conclude()?)),
        })
    }
}
