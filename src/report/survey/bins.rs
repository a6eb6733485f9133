//! The lengths of a survey's games in bins of equal width. Unequal bins would draw peaks that are not there.

use serde::Serialize;

use crate::future::{Histogram, Tally};
use crate::report::Count;

/// The most bins before the last. More would be too narrow to draw, and too noisy in a small survey.
const MOST_BINS: u64 = 48;
/// The last bin may hold one game in this many, so that a few long games do not squeeze the rest.
const TAIL: u64 = 1000;

/// The games that end, or enter their loop, between two turns, both included.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Bin {
    pub from: u64,
    pub to: u64,
    pub finish: Count,
    pub draw: Count,
    pub r#loop: Count,
}

/// The narrowest round width that covers the lengths up to `reach`.
fn width(reach: u64) -> u64 {
    // Some games last only an even number of turns, so every width but the first is even.
    let round = [1, 2, 4, 10, 20, 50, 100].into_iter().find(|width| reach / width < MOST_BINS);
    // The tally's own bins widen by doubling, so a wider bin must be a power of two to hold whole ones.
    const _: () = assert!(100 * MOST_BINS < Histogram::EXACT);
    round.unwrap_or_else(|| (reach / MOST_BINS + 1).next_power_of_two())
}

/// All have one width, except that the last reaches to the longest game.
pub(super) fn of(tally: &Tally) -> Vec<Bin> {
    let (groups, mut all) = ([&tally.finishes, &tally.draws, &tally.loops], Histogram::default());
    groups.iter().for_each(|group| all.add(&group.by_length));
    let games = tally.deals() - tally.undecided;
    let Some(reach) = all.nth((games - games / TAIL).saturating_sub(1)) else { return Vec::new() };
    let (width, most) = (width(reach), groups.iter().map(|group| group.turns.most).max().unwrap_or(0));
    let last = (reach / width + 1).min(most / width);
    let mut counts = vec![[0; 3]; last as usize + 1];
    for (kind, group) in groups.iter().enumerate() {
        group.by_length.counts().for_each(|(turns, games)| counts[(turns / width).min(last) as usize][kind] += games);
    }
    let bin = |(number, counts): (u64, [u64; 3])| {
        let ([finish, draw, r#loop], from) = (counts.map(Count::from), number * width);
        let to = from.saturating_add(width - 1).max(if number == last { most } else { 0 });
        Bin { from, to, finish, draw, r#loop }
    };
    (0..).zip(counts).map(bin).collect()
}
