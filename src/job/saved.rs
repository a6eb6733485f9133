//! Work written down: the one format of checkpoints and shards. `docs/long-jobs.md` describes it.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::{Cover, Flaw, Job, Run, json};

const FORMAT: &str = "sedaps-work";
/// Version 2 writes large numbers as strings, and some requests have other defaults.
const VERSION: u32 = 2;

/// Why a file is not the saved work that was wanted. The message follows the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SavedError {
    #[error("is damaged, or is not a checkpoint or shard: {0}")]
    Damaged(String),
    #[error("has format version {0}, and this release reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("is from another job: {0}")]
    OtherJob(String),
    #[error("is damaged: {0}")]
    Flawed(#[from] Flaw),
}

impl From<serde_json::Error> for SavedError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string().chars().take(200).collect())
    }
}

/// Which job some saved work belongs to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    /// The command, such as `survey`.
    pub command: String,
    /// Its request.
    pub request: Value,
}

/// A run, with the shard that it covers if it is not of the whole job.
pub struct Saved<J: Job> {
    /// The shard.
    pub cover: Option<Cover<J::Part>>,
    /// How far it has got.
    pub run: Run<J>,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    sha256: &'a str,
    #[serde(borrow)]
    work: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
struct Body<H, C, P, T> {
    job: H,
    cover: C,
    pending: P,
    tally: T,
}

/// White space is left out, so that reindenting a file or changing its line ends does no harm.
pub(super) fn digest(json: &str) -> String {
    let mut hasher = Sha256::new();
    json.split_ascii_whitespace().for_each(|piece| hasher.update(piece));
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The contents of a file, and its version.
fn open<T: DeserializeOwned>(text: &str) -> Result<(T, u32), SavedError> {
    let envelope: Envelope = serde_json::from_str(text)?;
    if envelope.format != FORMAT {
        return Err(SavedError::Damaged(format!("its format is not {FORMAT:?}")));
    }
    if !(1..=VERSION).contains(&envelope.version) {
        return Err(SavedError::Version(envelope.version));
    }
    if digest(envelope.work.get()) != envelope.sha256 {
        return Err(SavedError::Damaged("its checksum does not match".to_owned()));
    }
    Ok((serde_json::from_str(envelope.work.get())?, envelope.version))
}

impl Heading {
    /// The heading of a saved file.
    pub fn of(text: &str) -> Result<Self, SavedError> {
        Ok(Self::with_version(text)?.0)
    }

    /// The same, with the version of the file's format.
    pub fn with_version(text: &str) -> Result<(Self, u32), SavedError> {
        #[derive(Deserialize)]
        struct Start {
            job: Heading,
        }
        open(text).map(|(Start { job }, version)| (job, version))
    }
}

impl<J: Job> Saved<J> {
    /// The text of the file. Two finished runs of one shard give the same text.
    pub fn to_text(&self, heading: &Heading) -> String {
        let body = Body { job: heading, cover: &self.cover, pending: &self.run.pending, tally: &self.run.tally };
        let work = json::to_raw(&body);
        let envelope = Envelope { format: FORMAT, version: VERSION, sha256: &digest(work.get()), work: &work };
        serde_json::to_string(&envelope).expect("an envelope is plain data") + "\n"
    }

    /// Reads a file whose [`Heading`] names `job`, and checks its parts and its tally.
    pub fn from_text(job: &J, text: &str) -> Result<Self, SavedError> {
        let Body::<IgnoredAny, _, _, _> { cover, pending, tally, .. } = json::from_value(&open(text)?.0)?;
        let mut saved = Self { cover, run: Run { tally, pending } };
        saved.run.sort_and_check(job, saved.cover.as_ref().map(|cover| &cover.parts[..]))?;
        Ok(saved)
    }
}
