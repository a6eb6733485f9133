//! Long questions with checkpoints and shards.

use std::io::{ErrorKind, read_to_string};
use std::path::Path;

use super::{Error, LongQuestion};
use crate::job::{self, Budget, Destination, Heading, Run, Runner, Saved, SavedError, Shard};

/// A long question after some work on it.
pub struct Worked<'q, Q: LongQuestion> {
    question: &'q Q,
    job: Q::Job,
    saved: Saved<Q::Job>,
    /// Only its cancelling counts. It holds no watcher, so a progress bar does not outlive the runner.
    budget: Budget,
}

impl<Q: LongQuestion> Worked<'_, Q> {
    /// Whether the job, or the shard of it that was asked for, is done.
    pub fn is_complete(&self) -> bool {
        self.saved.run.is_complete()
    }

    /// The text of a checkpoint or shard file.
    pub fn to_text(&self) -> String {
        self.saved.to_text(&heading(self.question))
    }

    /// The answer of the whole job. A shard has none.
    pub fn conclude(self) -> Result<Q::Answer, Error> {
        match self.saved.cover {
            Some(cover) => Err(Error::refused(format!("shard {} is not the whole job", cover.shard))),
            None => self.question.conclude_within(&self.job, self.saved.run, &self.budget),
        }
    }
}

fn heading<Q: LongQuestion>(question: &Q) -> Heading {
    Heading {
        command: Q::COMMAND.to_owned(),
        request: serde_json::to_value(question).expect("a request is plain data"),
    }
}

/// Reads saved work, if it is of `question`. Fields added since it was saved take their defaults.
fn open<Q: LongQuestion>(question: &Q, job: &Q::Job, text: &str) -> Result<Saved<Q::Job>, SavedError> {
    let [found, wanted] = [Q::stored_in(text)?, question.clone()].map(|request| heading(&request.normal_form()));
    match difference("request", &found.request, &wanted.request) {
        Some(difference) => Err(SavedError::OtherJob(difference)),
        None => Saved::from_text(job, text),
    }
}

fn difference(key: &str, found: &serde_json::Value, wanted: &serde_json::Value) -> Option<String> {
    let in_words = |found: String, wanted: String| match found.len().max(wanted.len()) {
        ..=1000 => format!("its {key} is {found}, not {wanted}"),
        _ => format!("its {key} is another"),
    };
    let inner = || wanted.as_object()?.iter().find_map(|(key, value)| difference(key, &found[key], value));
    (found != wanted).then(|| inner().unwrap_or_else(|| in_words(found.to_string(), wanted.to_string())))
}

/// Works on `question`, or on one shard of it. With `checkpoint`, resumes that file and keeps it current.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::census::CensusRequest;
/// use sedaps::report::{Question, merge_as, work};
///
/// let (request, runner) = (CensusRequest::default(), Runner::new(Budget::unlimited()));
/// let mut shards = Vec::new();
/// for name in ["1/2", "2/2"] {
///     shards.push((name.to_owned(), work(&request, &runner, Some(name.parse()?), None)?.to_text()));
/// }
/// assert_eq!(merge_as(&request, &shards)?, request.answer(&runner)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn work<'q, Q: LongQuestion>(
    question: &'q Q,
    runner: &Runner,
    shard: Option<Shard>,
    checkpoint: Option<&Path>,
) -> Result<Worked<'q, Q>, Error> {
    work_observed(question, runner, shard, checkpoint, |_| {})
}

/// The same. After each slice of a whole job, `observe` may ask for the answer so far.
pub fn work_observed<'q, Q: LongQuestion>(
    question: &'q Q,
    runner: &Runner,
    shard: Option<Shard>,
    checkpoint: Option<&Path>,
    observe: impl Fn(&dyn Fn() -> Option<Q::Answer>) + Sync,
) -> Result<Worked<'q, Q>, Error> {
    // What is stored must be of the whole job, so no budget may cut its setting up short.
    let is_stored = shard.is_some() || checkpoint.is_some();
    let job = if is_stored { question.job()? } else { question.job_within(runner.budget())? };
    let observe = |snapshot: &dyn Fn() -> Run<Q::Job>| {
        observe(&|| shard.is_none().then(|| question.conclude(&job, snapshot()).ok()).flatten());
    };
    let resumed = checkpoint.map(|path| resumable(question, &job, shard, path)).transpose()?.flatten();
    let start = resumed.unwrap_or_else(|| match shard.map(|shard| shard.start(&job)) {
        Some((cover, run)) => Saved { cover: Some(cover), run },
        None => Saved { cover: None, run: Run::start(&job) },
    });
    let saved = match checkpoint {
        Some(path) => runner.resume_saving(&job, start, &heading(question), path, observe)?,
        None => Saved { cover: start.cover, run: runner.resume(&job, start.run, observe) },
    };
    Ok(Worked { question, job, saved, budget: runner.budget().uncharged() })
}

fn resumable<Q: LongQuestion>(
    question: &Q,
    job: &Q::Job,
    shard: Option<Shard>,
    path: &Path,
) -> Result<Option<Saved<Q::Job>>, Error> {
    let refuse = |cause: &dyn std::fmt::Display| Error::refused(format!("the checkpoint {} {cause}", path.display()));
    if path == "-" || matches!(Destination::of(path), Ok(Destination::Stream(_))) {
        return Err(refuse(&"must be a regular file, since it is read back"));
    }
    let text = match crate::args::open(path).and_then(read_to_string) {
        Ok(text) if !text.is_empty() => text,
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(refuse(&format!("cannot be read: {error}"))),
        _ => return Ok(None),
    };
    let saved = open(question, job, &text).map_err(|cause| refuse(&cause))?;
    match saved.cover.as_ref().map(|cover| cover.shard) {
        found if found == shard => Ok(Some(saved)),
        Some(found) => Err(refuse(&format!("is of shard {found}"))),
        None => Err(refuse(&"is of the whole job, not of a shard")),
    }
}

/// The answer from the named texts of all the shards of `question`.
pub fn merge_as<Q: LongQuestion>(question: &Q, shards: &[(String, String)]) -> Result<Q::Answer, Error> {
    let job = question.job()?;
    let run = job::merge(&job, shards.iter().map(|(name, text)| (name.clone(), open(question, &job, text))))?;
    question.conclude(&job, run)
}
