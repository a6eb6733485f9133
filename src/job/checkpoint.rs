//! Checkpoints on disk. A file is replaced whole or not at all, so a kill or a full disk leaves the last one.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::runner::lock;
use super::{Heading, Job, Run, Runner, Saved, replace_file};

/// Shorter loses less work to a kill, and writes more often.
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// A checkpoint could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the checkpoint {path}: {cause}; any earlier one there is whole, and the same command resumes it")]
pub struct CheckpointError {
    path: PathBuf,
    cause: io::Error,
}

impl Runner {
    /// Carries on from `saved`, and keeps `path` up to date: at once, every few seconds, and at the end.
    /// `observe` is called as [`resume`](Self::resume) calls it.
    pub fn resume_saving<J: Job>(
        &self,
        job: &J,
        saved: Saved<J>,
        heading: &Heading,
        path: &Path,
        observe: impl Fn(&dyn Fn() -> Run<J>) + Sync,
    ) -> Result<Saved<J>, CheckpointError> {
        let cover = Mutex::new(saved.cover);
        let save = |run: Run<J>| {
            let saved = Saved { cover: lock(&cover).clone(), run };
            match replace_file(path, |file| file.write_all(saved.to_text(heading).as_bytes())) {
                Ok(()) => Ok(saved),
                Err(cause) => Err(CheckpointError { path: path.to_owned(), cause }),
            }
        };
        let (last_save, failure) = (Mutex::new(Instant::now()), Mutex::new(None));
        let run = self.resume(job, save(saved.run)?.run, |snapshot| {
            observe(snapshot);
            let mut last_save = lock(&last_save);
            if last_save.elapsed() >= SAVE_EVERY {
                if let Err(error) = save(snapshot()) {
                    *lock(&failure) = Some(error);
                    self.budget().cancel();
                }
                *last_save = Instant::now();
            }
        });
        lock(&failure).take().map_or_else(|| save(run), Err)
    }
}
