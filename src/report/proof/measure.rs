//! Walking a search for the first time, to learn its subtotals and to cut it evenly.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::plan::{Plan, wanted_cases};
use crate::check::proof::{Search, too_deep};
use crate::check::{Case, NodeName};
use crate::job::{Job, Meter, Run, Runner};
use crate::report::Error;

/// A case is made of about this many slices, so cases differ by about one part in so many.
const SLICES_PER_CASE: f64 = 16.0;

/// The walk of a plan in slices of a fixed size, so that the cuts do not depend on the threads.
struct Measure<'a> {
    search: &'a Search,
    plan: &'a Plan,
    slice: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Slice {
    from: NodeName,
    sum: BigUint,
    steps: u64,
    too_deep: bool,
}

impl Job for Measure<'_> {
    type Part = (NodeName, NodeName);
    type Tally = Vec<Slice>;
    type Scratch = ();

    const SLICE: u64 = 2_000_000;

    fn parts(&self) -> Vec<Self::Part> {
        self.plan.cases.iter().map(|case| (case.from.clone(), case.to.clone())).collect()
    }

    fn work(&self, (from, to): &Self::Part, _: &mut (), meter: &mut Meter) -> Run<Self> {
        let walked = self.search.walk(from, to, self.slice);
        meter.spend(walked.steps);
        let slice = Slice { from: from.clone(), sum: walked.sum, steps: walked.steps, too_deep: walked.too_deep };
        Run { tally: vec![slice], pending: walked.rest.into_iter().take(1).map(|from| (from, to.clone())).collect() }
    }

    fn add(&self, total: &mut Vec<Slice>, other: Vec<Slice>) {
        total.extend(other);
    }

    fn share(&self, _: &Self::Part) -> f64 {
        1.0 / self.plan.cases.len() as f64
    }

    fn is_moot(&self, _: &Self::Part, total: &Vec<Slice>) -> bool {
        total.last().is_some_and(|slice| slice.too_deep)
    }
}

/// Cases of nearly equal cost, with the subtotals that the checker's search finds.
pub(super) fn measured(search: &Search, plan: &Plan, runner: &Runner) -> Result<Vec<Case>, Error> {
    let slice = (plan.steps / plan.cases.len() as f64 / SLICES_PER_CASE) as u64;
    let run = runner.run(&Measure { search, plan, slice: slice.min(Measure::SLICE) });
    if run.tally.iter().any(|slice| slice.too_deep) {
        return Err(Error::Undecided(too_deep()));
    }
    if !run.is_complete() {
        return Err(Error::Undecided("the budget ended before the certificate's subtotals were known".into()));
    }
    let mut slices = run.tally;
    slices.sort_unstable_by(|one, other| one.from.cmp(&other.from));
    let steps: f64 = slices.iter().map(|slice| slice.steps as f64).sum();
    let (mut cases, mut passed, each) = (Vec::<Case>::new(), 0.0, steps / wanted_cases(steps) as f64);
    for slice in slices {
        if cases.is_empty() || passed >= each * cases.len() as f64 && passed < steps {
            cases.last_mut().into_iter().for_each(|last| last.to = slice.from.clone());
            cases.push(Case { from: slice.from, to: NodeName::END, subtotal: BigUint::ZERO });
        }
        cases.last_mut().expect("a case has begun").subtotal += slice.sum;
        passed += slice.steps as f64;
    }
    Ok(cases)
}
