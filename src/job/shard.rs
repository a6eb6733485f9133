//! Dividing a job among machines, and checking that their shards cover it exactly once.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::saved::{Saved, SavedError, digest};
use super::{Flaw, Job, Run};

/// The most shards of one job.
pub const MAX_SHARDS: u32 = 100_000;

/// More parts even out the shards, but every shard spends the time to name them all.
const PARTS_PER_SHARD: usize = 1024;
const MOST_PARTS: usize = 1 << 20;
/// Some jobs never widen, and must not be run whole while they are being divided.
const MOST_SPLITS: usize = 200;

/// Shard `index` of `of`, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u32,
    of: u32,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
        match numbers {
            Some((index, of)) if (1..=of).contains(&index) && of <= MAX_SHARDS => Ok(Self { index, of }),
            _ => Err(format!("write a shard as I/N, with I from 1 to N and N at most {MAX_SHARDS}")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// The parts that one shard answers for.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Cover<Part> {
    /// Which shard it is.
    pub shard: Shard,
    /// The digest of the parts of all the shards, in order.
    pub plan: String,
    /// Its own parts.
    pub parts: Vec<Part>,
}

impl Shard {
    /// This shard's parts of `job`, and the run that starts on them.
    ///
    /// Every shard divides the job in the same way. What that dividing finishes goes to shard 1.
    pub fn start<J: Job>(self, job: &J) -> (Cover<J::Part>, Run<J>) {
        let (mut parts, mut whole) = match job.parts_by_shard(self.of) {
            Some(shares) => {
                (shares[self.index as usize - 1].clone(), Run { tally: J::Tally::default(), pending: shares.concat() })
            }
            None => self.split(job),
        };
        parts.sort_unstable();
        whole.pending.sort_unstable();
        let tally = if self.index == 1 { whole.tally } else { J::Tally::default() };
        (Cover { shard: self, plan: plan_digest(&whole.pending), parts: parts.clone() }, Run { tally, pending: parts })
    }

    /// Splits `job` into many parts. Gives this shard's, and the whole job as it then stands.
    fn split<J: Job>(self, job: &J) -> (Vec<J::Part>, Run<J>) {
        let (mut run, mut scratch) = (Run::start(job), J::Scratch::default());
        let wanted = (PARTS_PER_SHARD * self.of as usize).min(MOST_PARTS);
        for _ in 0..MOST_SPLITS {
            if run.pending.len() >= wanted {
                break;
            }
            for part in std::mem::take(&mut run.pending) {
                if !job.is_moot(&part, &run.tally) {
                    let split = job.split(&part, &mut scratch);
                    job.add(&mut run.tally, split.tally);
                    run.pending.extend(split.pending);
                }
            }
        }
        run.pending.sort_unstable();
        let own = run.pending.iter().zip(0..).filter(|&(_, place)| self.owns(place));
        (own.map(|(part, _)| part.clone()).collect(), run)
    }

    /// Steps of the golden ratio spread neighbours evenly, and fall in with no period of a search tree.
    fn owns(self, place: u32) -> bool {
        (u64::from(place.wrapping_mul(0x9E37_79B9)) * u64::from(self.of)) >> 32 == u64::from(self.index - 1)
    }
}

/// Numbers are written plainly here, as in version 1, so that old and new shards have the same plan.
fn plan_digest(parts: &[impl Serialize]) -> String {
    digest(&serde_json::to_string(parts).expect("parts are plain data"))
}

/// Why some shards are not one whole job.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MergeError {
    #[error("there are no shards to merge")]
    Nothing,
    #[error("{file} {cause}")]
    Unreadable { file: String, cause: SavedError },
    #[error("{file} is a checkpoint of a whole job, not a shard")]
    NotAShard { file: String },
    #[error(
        "{file} and {first} divide the job in different ways: make every shard with the same N and the same release"
    )]
    OtherPlan { file: String, first: String },
    #[error("shard {shard} is repeated: {first} and {file}")]
    Repeated { shard: Shard, first: String, file: String },
    #[error("missing from the {of} shards: {list}")]
    Missing { of: u32, list: String },
    #[error("the shards' parts do not cover the job exactly once")]
    Uncovered,
    #[error("the sum of the shards is damaged: {0}")]
    Flawed(#[from] Flaw),
}

/// Adds up named shards, which must be all the shards of `job`, once each. The result has pending
/// parts if some shard was not finished.
pub fn merge<J: Job>(
    job: &J,
    shards: impl IntoIterator<Item = (String, Result<Saved<J>, SavedError>)>,
) -> Result<Run<J>, MergeError> {
    let mut total = Run::<J> { tally: J::Tally::default(), pending: Vec::new() };
    let (mut files, mut parts, mut plan) = (Vec::new(), Vec::new(), None);
    for (file, saved) in shards {
        let saved = saved.map_err(|cause| MergeError::Unreadable { file: file.clone(), cause })?;
        let Some(cover) = saved.cover else { return Err(MergeError::NotAShard { file }) };
        let (first, digest, of) = plan.get_or_insert_with(|| (file.clone(), cover.plan.clone(), cover.shard.of));
        if cover.plan != *digest || cover.shard.of != *of {
            return Err(MergeError::OtherPlan { file, first: first.clone() });
        }
        files.resize(*of as usize, None);
        if let Some(first) = files[cover.shard.index as usize - 1].replace(file.clone()) {
            return Err(MergeError::Repeated { shard: cover.shard, first, file });
        }
        parts.extend(cover.parts);
        job.add(&mut total.tally, saved.run.tally);
        total.pending.extend(saved.run.pending);
    }
    let (_, digest, of) = plan.ok_or(MergeError::Nothing)?;
    let missing: Vec<String> =
        (1..).zip(&files).filter(|(_, file)| file.is_none()).map(|(index, _)| format!("{index}/{of}")).collect();
    if !missing.is_empty() {
        return Err(MergeError::Missing { of, list: missing.join(", ") });
    }
    parts.sort_unstable();
    if plan_digest(&parts) != digest {
        return Err(MergeError::Uncovered);
    }
    total.sort_and_check(job, None)?;
    total.pending.retain(|part| !job.is_moot(part, &total.tally));
    Ok(total)
}
