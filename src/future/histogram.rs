//! How often each length has occurred, in memory that does not grow with the number of games.

use serde::{Deserialize, Serialize};

/// Each doubling of the value has 2 to this power bins.
const PRECISION: u32 = 12;

/// Counts of whole numbers. Each below [`EXACT`](Self::EXACT) has a bin of its own, and a later bin is
/// narrower than one part in 4,096 of its values. It is stored as pairs of a value and a count.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, u64)>", into = "Vec<(u64, u64)>")]
pub struct Histogram(Vec<u64>);

/// The bin of `value`, with 2^`precision` bins to each doubling.
#[inline]
fn bin(value: u64, precision: u32) -> usize {
    let shift = (value | 1 << precision).ilog2() - precision;
    ((shift as usize) << precision) + (value >> shift) as usize
}

/// The least and the most value in `bin`.
fn edges(bin: usize, precision: u32) -> (u64, u64) {
    let shift = (bin >> precision).saturating_sub(1);
    let least = ((bin - (shift << precision)) as u64) << shift;
    (least, least + ((1 << shift) - 1))
}

impl Histogram {
    /// The least value that shares its bin with another.
    pub const EXACT: u64 = 2 << PRECISION;

    /// Counts `value` this many more times.
    #[inline]
    pub fn count(&mut self, value: u64, times: u64) {
        let bin = bin(value, PRECISION);
        if bin >= self.0.len() {
            self.0.resize(bin + 1, 0);
        }
        self.0[bin] = self.0[bin].saturating_add(times);
    }

    /// The least value of each bin that is not empty, and its count, in ascending order.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> + Clone + '_ {
        self.0.iter().enumerate().filter(|(_, count)| **count > 0).map(|(bin, &count)| (edges(bin, PRECISION).0, count))
    }

    /// Counts everything in `other`.
    pub fn add(&mut self, other: &Self) {
        other.counts().for_each(|(value, times)| self.count(value, times));
    }

    /// The value at `place` when all are sorted, counting from 0, or `None` past the last.
    pub fn nth(&self, mut place: u64) -> Option<u64> {
        self.counts()
            .find(|&(_, count)| place.checked_sub(count).inspect(|&rest| place = rest).is_none())
            .map(|pair| pair.0)
    }

    /// From the counts of a version 1 file, which had four bins to each doubling. Each count is spread evenly
    /// over the part of its bin between `least` and `most`.
    pub(super) fn from_wide_bins(counts: &[u64], least: u64, most: u64) -> Self {
        let mut fine = Self::default();
        for (wide, &count) in counts.iter().enumerate().take(bin(u64::MAX, 2) + 1).filter(|(_, count)| **count > 0) {
            let (from, to) = edges(wide, 2);
            let (first, last) = (bin(from.max(least), PRECISION), bin(to.min(most), PRECISION));
            let before =
                |place: usize| (u128::from(count) * (place - first) as u128 / (last + 1 - first) as u128) as u64;
            for place in (first..=last).filter(|&place| before(place + 1) > before(place)) {
                fine.count(edges(place, PRECISION).0, before(place + 1) - before(place));
            }
        }
        fine
    }
}

impl From<Vec<(u64, u64)>> for Histogram {
    fn from(counts: Vec<(u64, u64)>) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().filter(|&(_, times)| times > 0).for_each(|(value, times)| histogram.count(value, times));
        histogram
    }
}

impl From<Histogram> for Vec<(u64, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.counts().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_cover_every_value_once() {
        for value in (0..40_000).chain([u64::MAX - 1, u64::MAX]) {
            let (least, most) = edges(bin(value, PRECISION), PRECISION);
            assert!((least..=most).contains(&value) && (least == most) == (value < Histogram::EXACT));
            assert_eq!(bin(least, PRECISION), bin(most, PRECISION));
        }
    }

    #[test]
    fn wide_bins_keep_their_counts() {
        // The tenth and eleventh wide bins are 10 to 11 and 12 to 13.
        let histogram = Histogram::from_wide_bins(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 3], 10, 12);
        assert_eq!(Vec::from(histogram), [(10, 2), (11, 3), (12, 3)]);
    }
}
