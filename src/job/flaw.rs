//! What is wrong with stored work whose checksum is right.

/// A reason why no run of a job can have written a file. See [`Job::check`](super::Job::check).
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(pub &'static str);

impl Flaw {
    /// A pending part that the job does not have.
    pub const PART: Self = Self("it names a part that this job does not have");
    /// Two pending parts with some work in common.
    pub const OVERLAP: Self = Self("two of its parts overlap");
    /// Counts that no parts add up to.
    pub const COUNTS: Self = Self("its counts are impossible for this job");
    /// A deal or a loop that does not replay.
    pub const WITNESS: Self = Self("a game that it records does not play as it says");

    /// This flaw, unless `holds`.
    pub fn unless(self, holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(self) }
    }
}
