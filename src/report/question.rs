//! The shape that all requests and answers share.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Error;
use crate::check::Certificate;
use crate::job::{Budget, Heading, Job, Run, Runner, SavedError, json};

/// What kind of answer it is. The command line's exit code says the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Answered, whatever the answer.
    Answered = 0,
    /// A certificate or a claim is false.
    False = 1,
    /// The budget ran out.
    Undecided = 3,
}

/// An answer. It displays as whole lines, each with its line end.
pub trait Answer: Serialize + Display {
    /// Whether it is complete and true.
    fn status(&self) -> Status {
        Status::Answered
    }

    /// Evidence that the checker can replay, if this answer has any.
    fn certificate(&self) -> Option<Certificate> {
        None
    }

    /// A chart, if this answer has one that costs next to nothing.
    #[cfg(feature = "plot")]
    fn chart(&self) -> Option<super::Figure> {
        None
    }
}

/// A request.
pub trait Question: Serialize + DeserializeOwned {
    /// What it gives.
    type Answer: Answer;

    /// The nodes allowed when the user names no budget.
    const DEFAULT_BUDGET: u64 = u64::MAX;

    /// Works out the answer.
    fn answer(&self, runner: &Runner) -> Result<Self::Answer, Error>;
}

/// A request that is one [`Job`], and so can be checkpointed, sharded and merged.
///
/// It is stored in those files, so a new field needs a default.
pub trait LongQuestion: Clone + Sync + Serialize + DeserializeOwned {
    /// The work.
    type Job: Job;
    /// What it gives.
    type Answer: Answer;

    /// The command's name in stored files.
    const COMMAND: &str;
    /// The nodes allowed when the user names no budget, checkpoint or shard.
    const DEFAULT_BUDGET: u64 = u64::MAX;

    /// Checks the request and sets up its work.
    fn job(&self) -> Result<Self::Job, Error>;

    /// The same, for a question whose setting up takes long enough that `budget` should pay for it.
    fn job_within(&self, _budget: &Budget) -> Result<Self::Job, Error> {
        self.job()
    }

    /// The one form of all the requests that mean this job, such as those that leave a default out and those that
    /// write it down. Stored work is of the same job if these forms are equal. They are only compared.
    #[must_use]
    fn normal_form(self) -> Self {
        self
    }

    /// Rewrites a request from a file of version 1 so that it means today what it meant then.
    fn upgrade_version_1(_request: &mut Value) {}

    /// The request in the text of a checkpoint or shard.
    fn stored_in(text: &str) -> Result<Self, SavedError> {
        let (Heading { command, mut request }, version) = Heading::with_version(text)?;
        if command != Self::COMMAND {
            return Err(SavedError::OtherJob(format!("it is of `{command}`, not `{}`", Self::COMMAND)));
        }
        if version == 1 {
            Self::upgrade_version_1(&mut request);
        }
        Ok(json::from_value(&request)?)
    }

    /// The answer from a run, which is "undecided" if the run's pending parts could change it.
    fn conclude(&self, job: &Self::Job, run: Run<Self::Job>) -> Result<Self::Answer, Error>;

    /// The same, for a question whose conclusion takes long enough that cancelling `budget` should stop it.
    fn conclude_within(&self, job: &Self::Job, run: Run<Self::Job>, _budget: &Budget) -> Result<Self::Answer, Error> {
        self.conclude(job, run)
    }
}

impl<Q: LongQuestion> Question for Q {
    type Answer = Q::Answer;

    const DEFAULT_BUDGET: u64 = Q::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<Q::Answer, Error> {
        let job = self.job_within(runner.budget())?;
        self.conclude_within(&job, runner.run(&job), runner.budget())
    }
}
