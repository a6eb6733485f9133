//! Playing a range of seeded deals, as a job.

use serde::{Deserialize, Serialize};

use super::{Engine, Limits, Tally};
use crate::game::Dealer;
use crate::job::{Flaw, Job, Meter, Run};

/// More parts share the work among threads more evenly; fewer keep the engine's lanes fuller.
const PARTS: u64 = 4096;
const LEAST_PART: u64 = 16_384;

/// The deals with indices from `first` to `last`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Deals {
    /// The lowest index.
    pub first: u64,
    /// The highest index.
    pub last: u64,
}

impl Deals {
    /// The first `count` deals, and the rest if there are any. `count` is at least 1.
    pub fn split(self, count: u64) -> (Self, Option<Self>) {
        let last = self.first.saturating_add(count - 1).min(self.last);
        (Self { last, ..self }, (last < self.last).then(|| Self { first: last + 1, ..self }))
    }

    /// Consecutive ranges of `count` deals.
    pub fn chunks(self, count: u64) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.split(count)), move |(_, rest)| Some((*rest)?.split(count))).map(|pair| pair.0)
    }

    fn halves(self) -> Vec<Self> {
        self.chunks((self.last - self.first) / 2 + 1).collect()
    }

    fn count(self) -> u128 {
        u128::from(self.last - self.first) + 1
    }

    fn contains(self, part: Self) -> bool {
        self.first <= part.first && part.first <= part.last && part.last <= self.last
    }
}

/// A survey. A node is a turn played.
///
/// ```
/// use sedaps::future::{Deals, Limits, Survey};
/// use sedaps::game::{Dealer, Deck, Rule, Shuffle};
/// use sedaps::job::{Budget, Runner};
///
/// let dealer = Dealer::new(Deck::standard(51).deal(3, Rule::default())?, Shuffle::Mulberry32, 1);
/// let survey = Survey { dealer, deals: Deals { first: 0, last: 1999 }, limits: Limits::default() };
/// assert_eq!(Runner::new(Budget::unlimited()).run(&survey).tally.finishes.games, 348);
/// # Ok::<(), sedaps::game::CardsError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Survey {
    /// Where the deals come from.
    pub dealer: Dealer,
    /// Which of them to play.
    pub deals: Deals,
    /// How to play them.
    pub limits: Limits,
}

impl Job for Survey {
    type Part = Deals;
    type Tally = Tally;
    type Scratch = Engine;

    const SLICE: u64 = 1 << 25;

    fn parts(&self) -> Vec<Deals> {
        self.deals.chunks(((self.deals.last - self.deals.first) / PARTS + 1).max(LEAST_PART)).collect()
    }

    fn work(&self, part: &Deals, engine: &mut Engine, meter: &mut Meter) -> Run<Self> {
        let (mut tally, mut rest) = (Tally::default(), Some(*part));
        while let Some(deals) = rest {
            // Take about as many deals as the meter has turns for, judged by those played so far.
            let guess = self.dealer.table().cards().pow(2) as u64;
            let turns_each = meter.spent().checked_div(tally.deals()).unwrap_or(4 * guess).max(16);
            let now;
            (now, rest) = deals.split(meter.left() / turns_each + 1);
            engine.play_deals(&self.dealer, now.first..=now.last, self.limits, |ending| {
                tally.note(ending);
                meter.spend(ending.played.max(1));
            });
            if meter.is_out() {
                break;
            }
        }
        Run { tally, pending: rest.map(Deals::halves).unwrap_or_default() }
    }

    fn split(&self, part: &Deals, _: &mut Engine) -> Run<Self> {
        Run { tally: Tally::default(), pending: part.halves() }
    }

    fn add(&self, total: &mut Tally, other: Tally) {
        total.add(other);
    }

    fn share(&self, part: &Deals) -> f64 {
        part.count() as f64 / self.deals.count() as f64
    }

    fn check(&self, Run { tally, pending }: &Run<Self>, shard: Option<&[Deals]>) -> Result<(), Flaw> {
        let mut whole = shard.unwrap_or(std::slice::from_ref(&self.deals)).to_vec();
        whole.sort_unstable();
        Flaw::PART.unless(whole.iter().all(|part| self.deals.contains(*part)))?;
        let is_ours = |part: Deals| {
            let begun = whole.partition_point(|own| own.first <= part.first);
            whole[..begun].last().is_some_and(|own| own.contains(part))
        };
        Flaw::PART.unless(pending.iter().all(|&part| is_ours(part)))?;
        let are_apart = |parts: &[Deals]| parts.array_windows().all(|[one, next]| one.last < next.first);
        Flaw::OVERLAP.unless(are_apart(pending) && are_apart(&whole))?;
        let count = |parts: &[Deals]| parts.iter().map(|part| part.count()).sum::<u128>();
        Flaw::COUNTS.unless(tally.is_consistent(count(&whole) - count(pending), self.dealer.table().players()))?;
        Flaw::COUNTS.unless(tally.by_top_cards.len() <= self.dealer.spelling().top_cards().len() + 1)?;
        let mut records = [&tally.finishes, &tally.draws, &tally.loops].into_iter().filter_map(|group| group.longest);
        Flaw::WITNESS.unless(records.all(|best| is_ours(Deals { first: best.index, last: best.index })))
    }
}
