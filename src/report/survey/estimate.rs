//! What a sample says about all deals. Every interval is a 95% one.

use serde::Serialize;

use crate::future::{Group, Histogram, Span};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.959_963_984_540_054;
/// The shares of the games for which a length is given.
const QUANTILES: [f64; 6] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];

/// A fraction of some deals, with its Wilson interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[allow(missing_docs, reason = "fractions from 0 to 1")]
pub struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub(super) fn of(hits: u64, deals: u64) -> Self {
        if deals == 0 {
            return Self { share: 0.0, low: 0.0, high: 1.0 };
        }
        let (share, deals) = (hits as f64 / deals as f64, deals as f64);
        let centre = share + Z * Z / (2.0 * deals);
        let reach = Z * (share * (1.0 - share) / deals + Z * Z / (4.0 * deals * deals)).sqrt();
        let bound = |bound: f64| bound / (1.0 + Z * Z / deals);
        Self { share, low: bound(centre - reach).clamp(0.0, share), high: bound(centre + reach).clamp(share, 1.0) }
    }
}

/// The range and mean of some numbers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Spread {
    pub least: u64,
    pub most: u64,
    pub mean: f64,
}

impl Spread {
    pub(super) fn of(span: Span, games: u64) -> Option<Self> {
        (games > 0).then(|| Self { least: span.least, most: span.most, mean: span.sum as f64 / games as f64 })
    }
}

/// The length that a given share of the games do not pass.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Quantile {
    /// That share, from 0 to 1.
    pub share: f64,
    /// The length, in turns or, for a count of wars, in wars.
    pub turns: u64,
    /// The ends of its interval, which are the sample's own values at two nearby places. A sample can be too
    /// small to have such a place.
    pub low: Option<u64>,
    /// The other end.
    pub high: Option<u64>,
}

/// How some lengths are distributed.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Distribution {
    /// The least in the sample.
    pub least: u64,
    /// The most in the sample.
    pub most: u64,
    /// Their mean.
    pub mean: f64,
    /// The ends of the mean's interval, by the normal approximation. One game gives none.
    pub low: Option<f64>,
    /// The other end.
    pub high: Option<f64>,
    /// The length that half of the games do not pass.
    pub median: u64,
    /// The same for other shares, the half included.
    pub quantiles: Vec<Quantile>,
}

impl Distribution {
    /// Of the lengths of `group`, together with `zeros` games of length 0.
    pub(super) fn of(group: &Group, zeros: u64) -> Option<Self> {
        let (games, mut lengths) = (group.games + zeros, Histogram::clone(&group.by_length));
        lengths.count(0, zeros);
        let Spread { least, most, mean } = Spread::of(group.turns, games)?;
        let (least, size) = (if zeros > 0 { 0 } else { least }, games as f64);
        let squares: f64 = lengths.counts().map(|(value, count)| (value as f64 - mean).powi(2) * count as f64).sum();
        let reach = (games > 1).then(|| Z * (squares / (size - 1.0) / size).sqrt());
        let at = |place: f64| Some(lengths.nth((place.ceil() as u64).checked_sub(1)?)?.max(least));
        let quantile = |share: f64| {
            let (place, reach) = (share * size, Z * (size * share * (1.0 - share)).sqrt());
            Quantile { share, turns: at(place).unwrap_or(most), low: at(place - reach), high: at(place + reach + 1.0) }
        };
        let [low, high] = [-1.0, 1.0].map(|side| reach.map(|reach| (mean + side * reach).max(0.0)));
        Some(Self {
            least,
            most,
            mean,
            low,
            high,
            median: quantile(0.5).turns,
            quantiles: QUANTILES.map(quantile).into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_to_100_have_the_textbook_intervals() {
        let by_length = Histogram::from((1..=100).map(|value| (value, 1)).collect::<Vec<_>>());
        let group = Group { games: 100, turns: Span { least: 1, most: 100, sum: 5050 }, by_length, ..Group::default() };
        let found = Distribution::of(&group, 0).unwrap();
        assert_eq!(found.quantiles[2], Quantile { share: 0.5, turns: 50, low: Some(41), high: Some(61) });
        assert_eq!((found.quantiles[5].turns, found.quantiles[5].high), (99, None));
        assert!((found.high.unwrap() - 56.186).abs() < 1e-3 && found.mean == 50.5);
        assert_eq!(Distribution::of(&group, 101).map(|found| (found.least, found.median)), Some((0, 0)));
    }
}
