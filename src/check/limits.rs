//! Bounds on the memory and the time that a stranger's file can cost.

use super::Failure;
use super::verdict::well_formed;

/// The largest certificate.
pub const MAX_BYTES: usize = 64 << 20;

/// The turns that a check may replay unless told otherwise. It trades the longest claim that is
/// decided against the wait: well under ten seconds, even at six players.
pub const DEFAULT_TURN_LIMIT: u64 = 250_000_000;

/// No format nests deeper than 7; the rest is room for the notes that published files carry.
const MAX_DEPTH: usize = 16;
/// These two trade the number of families in one file against memory: once parsed, a value takes
/// up to 32 bytes and a list about 130.
const MAX_VALUES: usize = 2_000_000;
const MAX_LISTS: usize = 250_000;
/// Only bits and words have reason to be longer. Other long strings grow when an error quotes them.
const MAX_PROSE_BYTES: usize = 4096;

/// Refuses text that would be costly to parse, in one pass and before anything is allocated.
pub(super) fn screen(text: &str) -> Result<(), Failure> {
    well_formed!(text.len() <= MAX_BYTES, "a certificate is at most {} MiB", MAX_BYTES >> 20);
    let (mut depth, mut lists, mut commas) = (0usize, 0, 0);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' => (depth, lists) = (depth + 1, lists + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => commas += 1,
            b'"' => screen_string(&mut bytes)?,
            _ => continue,
        }
        well_formed!(depth <= MAX_DEPTH, "a certificate is nested at most {MAX_DEPTH} deep");
        well_formed!(lists <= MAX_LISTS, "a certificate holds at most {MAX_LISTS} lists and objects");
        well_formed!(lists + commas <= MAX_VALUES, "a certificate holds at most {MAX_VALUES} JSON values");
    }
    Ok(())
}

/// Reads up to and including the closing quote.
fn screen_string(bytes: &mut impl Iterator<Item = u8>) -> Result<(), Failure> {
    let (mut length, mut plain) = (0, true);
    while let Some(byte) = bytes.next().filter(|&byte| byte != b'"') {
        if byte == b'\\' {
            bytes.next();
        }
        length += 1;
        plain &= byte.is_ascii_alphanumeric() || byte == b'=';
    }
    well_formed!(
        plain || length <= MAX_PROSE_BYTES,
        "a string of more than {MAX_PROSE_BYTES} bytes may hold only letters, digits and ="
    );
    Ok(())
}

/// The turns that one check may still replay.
pub(crate) struct Allowance<'a> {
    limit: u64,
    left: u64,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Allowance<'a> {
    pub fn new(limit: u64, is_cancelled: &'a dyn Fn() -> bool) -> Self {
        Self { limit, left: limit, is_cancelled }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Ends the check if the caller has cancelled it. Every loop over turns asks.
    pub fn go_on(&self) -> Result<(), Failure> {
        if (self.is_cancelled)() { Err(Failure::Undecided { limit: self.limit }) } else { Ok(()) }
    }

    /// Turns are paid for before they are played, so a huge claim is undecided at once.
    pub fn spend(&mut self, turns: u64) -> Result<(), Failure> {
        self.left = self.left.checked_sub(turns).ok_or(Failure::Undecided { limit: self.limit })?;
        self.go_on()
    }
}
