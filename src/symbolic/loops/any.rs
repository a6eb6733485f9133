//! The search for loops under whichever rule is asked for, as one job.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::house::{HouseLoops, HousePart};
use super::part::LoopsPart;
use super::search::{KnownByDeck, Loops, Scratch};
use crate::job::{Flaw, Job, Meter, Run};
use crate::symbolic::ExtensionCounter;

/// A search for loops.
pub enum LoopSearch {
    /// Under the default rule.
    Default(Loops),
    /// Under any other fixed rule.
    House(HouseLoops),
}

/// A piece of a [`LoopSearch`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum LoopSearchPart {
    /// Under the default rule.
    Default(LoopsPart),
    /// Under any other.
    House(HousePart),
}

impl LoopSearchPart {
    /// The size of its deck.
    pub fn cards(&self) -> usize {
        match self {
            Self::Default(part) => part.cards,
            Self::House(part) => part.cards,
        }
    }

    /// The part, if it is under the default rule.
    pub fn as_default(&self) -> Option<&LoopsPart> {
        if let Self::Default(part) = self { Some(part) } else { None }
    }

    /// The part, if it is under another.
    pub fn as_house(&self) -> Option<&HousePart> {
        if let Self::House(part) = self { Some(part) } else { None }
    }
}

fn widened(Run { tally, pending }: Run<Loops>) -> Run<LoopSearch> {
    Run { tally, pending: pending.into_iter().map(LoopSearchPart::Default).collect() }
}

impl Job for LoopSearch {
    type Part = LoopSearchPart;
    type Tally = KnownByDeck;
    type Scratch = (Scratch, ExtensionCounter);

    const SLICE: u64 = Loops::SLICE;

    fn parts(&self) -> Vec<LoopSearchPart> {
        match self {
            Self::Default(job) => widened(Run::start(job)).pending,
            Self::House(job) => job.parts().into_iter().map(LoopSearchPart::House).collect(),
        }
    }

    fn work(&self, part: &LoopSearchPart, scratch: &mut Self::Scratch, meter: &mut Meter) -> Run<Self> {
        match (self, part) {
            (Self::Default(job), LoopSearchPart::Default(part)) => widened(job.work(part, &mut scratch.0, meter)),
            (Self::House(job), LoopSearchPart::House(part)) => {
                let (house, pending) = job.work(part, &mut scratch.1, meter);
                let mut tally = KnownByDeck::new();
                tally.entry(part.cards).or_default().house = house;
                Run { tally, pending: pending.into_iter().map(LoopSearchPart::House).collect() }
            }
            _ => unreachable!("a stored part of the other search is refused when it is loaded"),
        }
    }

    fn split(&self, part: &LoopSearchPart, scratch: &mut Self::Scratch) -> Run<Self> {
        match (self, part) {
            (Self::Default(job), LoopSearchPart::Default(part)) => widened(job.split(part, &mut scratch.0)),
            _ => self.work(part, scratch, &mut Meter::new(1)),
        }
    }

    fn add(&self, total: &mut KnownByDeck, other: KnownByDeck) {
        match self {
            Self::Default(job) => job.add(total, other),
            Self::House(_) => {
                other.into_iter().for_each(|(cards, known)| total.entry(cards).or_default().house.add(known.house))
            }
        }
    }

    fn check(&self, run: &Run<Self>, shard: Option<&[LoopSearchPart]>) -> Result<(), Flaw> {
        match self {
            Self::Default(job) => {
                let own = |parts: &[LoopSearchPart]| {
                    parts.iter().map(|part| part.as_default().cloned().ok_or(Flaw::PART)).collect::<Result<Vec<_>, _>>()
                };
                Flaw::COUNTS.unless(run.tally.values().all(|known| known.house.is_empty()))?;
                let shard = shard.map(own).transpose()?;
                job.check(&Run { tally: run.tally.clone(), pending: own(&run.pending)? }, shard.as_deref())
            }
            Self::House(job) => {
                let parts = run.pending.iter().map(|part| part.as_house().ok_or(Flaw::PART));
                let parts = parts.collect::<Result<Vec<_>, _>>()?;
                let decks: BTreeSet<_> = parts.iter().map(|part| part.cards).chain(run.tally.keys().copied()).collect();
                decks.into_iter().try_for_each(|cards| {
                    let known = run.tally.get(&cards).cloned().unwrap_or_default();
                    Flaw::WITNESS.unless(known.families.is_empty())?;
                    job.check(
                        cards,
                        &known.house,
                        &Vec::from_iter(parts.iter().copied().filter(|part| part.cards == cards)),
                    )
                })
            }
        }
    }

    fn share(&self, part: &LoopSearchPart) -> f64 {
        match self {
            Self::Default(job) => part.as_default().map_or(0.0, |part| job.share(part)),
            Self::House(job) => part.as_house().map_or(0.0, |part| job.share(part)),
        }
    }

    fn is_moot(&self, part: &LoopSearchPart, total: &KnownByDeck) -> bool {
        match (self, part) {
            (Self::Default(job), LoopSearchPart::Default(part)) => job.is_moot(part, total),
            (_, LoopSearchPart::House(part)) => {
                total.get(&part.cards).is_some_and(|known| known.house.makes_moot(part))
            }
            _ => false,
        }
    }

    fn strand(&self, part: &LoopSearchPart) -> usize {
        match (self, part) {
            (Self::Default(job), LoopSearchPart::Default(part)) => job.strand(part),
            _ => part.cards(),
        }
    }
}
