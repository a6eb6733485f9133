//! Walking the cases of a certificate, as a [`Job`], so that it gets threads, checkpoints and shards.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::check::proof::{Proof, too_deep};
use crate::check::{Case, Failure, NodeName, Opened, Verified};
use crate::job::{Flaw, Job, Meter, Run};

/// The cases that a check walks.
pub struct Cases {
    /// The outcome of all else that the certificate needs.
    replayed: Result<Verified, Failure>,
    proofs: Vec<Proof>,
    /// Each as the number of a proof, and of a case within it.
    chosen: Vec<(usize, usize)>,
}

/// What is left of one case, or a part of that.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stretch {
    /// The case's place among those chosen.
    case: usize,
    from: NodeName,
    to: NodeName,
}

/// The weight found so far in each case.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Found {
    sums: BTreeMap<usize, BigUint>,
    /// The first case that can no longer be confirmed. The cases after it need no more work.
    first_lost: Option<usize>,
    /// The first case in which a walk gave up.
    too_deep: Option<usize>,
}

impl Cases {
    /// All the cases of a file. It has none if it has failed already.
    pub(crate) fn of(opened: Result<Opened, Failure>) -> Self {
        let (replayed, proofs) = match opened {
            Ok(Opened { verified, proofs }) => (Ok(verified), proofs),
            Err(failure) => (Err(failure), Vec::new()),
        };
        let cases = |(index, proof): (usize, &Proof)| (0..proof.cases.len()).map(move |case| (index, case));
        Self { chosen: proofs.iter().enumerate().flat_map(cases).collect(), proofs, replayed }
    }

    /// Keeps the `count` cases with the least SHA-256 of `"seed:number"`, where cases are numbered from 1
    /// through the file. Anyone can repeat that draw, and nobody can foresee it without the seed.
    pub(crate) fn sampled(mut self, count: usize, seed: u64) -> Self {
        let mut numbered: Vec<_> = (1..).zip(self.chosen).collect();
        numbered.sort_by_cached_key(|(number, _): &(u64, _)| Sha256::digest(format!("{seed}:{number}")).to_vec());
        self.chosen = numbered.into_iter().take(count).map(|(_, case)| case).collect();
        self.chosen.sort_unstable();
        self
    }

    /// The number of cases to walk, and the number in the file.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.chosen.len(), self.proofs.iter().map(|proof| proof.cases.len()).sum())
    }

    fn case(&self, place: usize) -> &Case {
        let (proof, case) = self.chosen[place];
        &self.proofs[proof].cases[case]
    }

    /// The claim, and how many of the cases `run` has confirmed, unless something has failed.
    pub(crate) fn judge(&self, run: &Run<Self>) -> Result<(Verified, usize), Failure> {
        let verified = self.replayed.clone()?;
        let mut is_done: Vec<_> = (0..self.chosen.len()).map(|case| run.tally.sums.contains_key(&case)).collect();
        run.pending.iter().for_each(|stretch| is_done[stretch.case] = false);
        for (place, &(proof, case)) in self.chosen.iter().enumerate() {
            let (found, gave_up) = (run.tally.sums.get(&place), run.tally.too_deep == Some(place));
            self.proofs[proof].judge(case, found.unwrap_or(&BigUint::ZERO), is_done[place] && !gave_up)?;
            if gave_up {
                return Err(Failure::Malformed(too_deep()));
            }
        }
        Ok((verified, is_done.into_iter().filter(|&done| done).count()))
    }
}

impl Job for Cases {
    type Part = Stretch;
    type Tally = Found;
    type Scratch = ();

    const SLICE: u64 = 2_000_000;

    fn parts(&self) -> Vec<Stretch> {
        let whole = |case| Stretch { case, from: self.case(case).from.clone(), to: self.case(case).to.clone() };
        (0..self.chosen.len()).map(whole).collect()
    }

    fn work(&self, Stretch { case, from, to }: &Stretch, _: &mut (), meter: &mut Meter) -> Run<Self> {
        let walked = self.proofs[self.chosen[*case].0].search.walk(from, to, meter.left());
        meter.spend(walked.steps);
        let ends: Vec<NodeName> = walked.rest.into_iter().chain([to.clone()]).collect();
        let stretch = |[from, to]: &[NodeName; 2]| Stretch { case: *case, from: from.clone(), to: to.clone() };
        let too_deep = walked.too_deep.then_some(*case);
        let tally = Found { sums: [(*case, walked.sum)].into(), first_lost: None, too_deep };
        Run { tally, pending: ends.array_windows().map(stretch).collect() }
    }

    /// The cases already have similar costs.
    fn split(&self, stretch: &Stretch, _: &mut ()) -> Run<Self> {
        Run { tally: Found::default(), pending: vec![stretch.clone()] }
    }

    fn add(&self, total: &mut Found, other: Found) {
        total.too_deep = total.too_deep.into_iter().chain(other.too_deep).min();
        let mut lost = Vec::from_iter(total.first_lost.into_iter().chain(total.too_deep));
        for (case, sum) in other.sums {
            let so_far = total.sums.entry(case).or_default();
            *so_far += sum;
            lost.extend((*so_far > self.case(case).subtotal).then_some(case));
        }
        total.first_lost = lost.into_iter().min();
    }

    fn share(&self, stretch: &Stretch) -> f64 {
        // A case counts as undone while its last stretch is.
        f64::from(stretch.to == self.case(stretch.case).to) / self.chosen.len() as f64
    }

    fn is_moot(&self, stretch: &Stretch, total: &Found) -> bool {
        total.first_lost.is_some_and(|lost| stretch.case >= lost)
    }

    fn check(&self, Run { tally, pending }: &Run<Self>, _: Option<&[Stretch]>) -> Result<(), Flaw> {
        let named = pending.iter().map(|stretch| stretch.case).chain(tally.sums.keys().copied());
        Flaw::PART.unless(named.chain(tally.too_deep).all(|case| case < self.chosen.len()))?;
        let is_inside = |Stretch { case, from, to }: &Stretch| {
            self.case(*case).from <= *from && from < to && *to <= self.case(*case).to
        };
        Flaw::PART.unless(pending.iter().all(is_inside))?;
        Flaw::OVERLAP.unless(pending.array_windows().all(|[one, next]| one.case < next.case || one.to <= next.from))?;
        // Only a case that is known to be wrong may excuse the others.
        let is_exceeded = |case| tally.sums.get(&case).is_some_and(|sum| *sum > self.case(case).subtotal);
        Flaw::COUNTS.unless(tally.first_lost.is_none_or(|case| tally.too_deep == Some(case) || is_exceeded(case)))
    }
}
