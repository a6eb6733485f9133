//! Certificates for counts and exclusions, which the checker proves again with a search of its own.
//!
//! An answer gives a [`Draft`]: its claims with the engine's totals, and no cases yet. Finishing the
//! draft cuts the checker's search into cases. A count's subtotals can only come from walking that
//! search, and their sum must be the engine's total. "None" needs no walk, since every subtotal is 0.
//!
//! ```
//! use sedaps::job::{Budget, Runner};
//! use sedaps::report::census::CensusRequest;
//! use sedaps::report::Question;
//! use sedaps::report::proof::Provable;
//!
//! let runner = Runner::new(Budget::unlimited());
//! let census = CensusRequest { cards: 7.into(), ..Default::default() }.answer(&runner)?;
//! let certificate = census.draft().unwrap().finish(&runner)?;
//! assert!(certificate.check(1_000_000)?.statement.contains("Of the 5040 fair deals"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod drafts;
mod measure;
mod plan;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

pub use cases::Cases;
pub use drafts::Provable;

use self::plan::Plan;
use super::{Data, Error, Question};
use crate::check::proof::Search;
use crate::check::{Case, Certificate, Claim, Failure, PastEvidence, Rule};
use crate::job::Runner;

/// A search for "none" that is estimated at fewer steps than this, about a second's worth, is walked
/// all the same. That makes its cases even, and tests the claim before it is written.
const CHEAP_STEPS: f64 = 2e7;

/// A certificate whose searches have not been cut into cases.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Draft(Certificate);

impl Draft {
    /// Fills in the cases. For a count this takes as long as checking the result.
    ///
    /// It is [`Error::Undecided`] if the budget ends, or if the claim is past one of the limits of the checker.
    pub fn finish(self, runner: &Runner) -> Result<Certificate, Error> {
        let Self(mut certificate) = self;
        fill(&mut certificate.claim, certificate.rule, runner)?;
        Ok(certificate)
    }
}

/// Finish a draft. The answer's JSON is the certificate.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProveRequest {
    /// The `draft` of an earlier reply.
    pub draft: Draft,
}

impl Question for ProveRequest {
    type Answer = Data<Certificate>;

    fn answer(&self, runner: &Runner) -> Result<Data<Certificate>, Error> {
        self.draft.clone().finish(runner).map(Data)
    }
}

fn fill(claim: &mut Claim, rule: Rule, runner: &Runner) -> Result<(), Error> {
    let none = &BigUint::ZERO;
    match claim {
        Claim::Deals(deals) => {
            deals.cases = cut(Search::of_deals(&deals.state, deals.turn, rule), &deals.total, runner)?
        }
        Claim::Census(census) => census.cases = cut(Search::of_census(census, rule), &census.finish, runner)?,
        Claim::NoLoop(no_loop) => no_loop.cases = cut(Search::of_loops(no_loop, rule), none, runner)?,
        Claim::Pasts(pasts) => {
            for place in 0..pasts.pasts.len() {
                if matches!(pasts.pasts[place], PastEvidence::Excluded { .. }) {
                    let cases = cut(Search::of_past(pasts, place, rule), none, runner)?;
                    pasts.pasts[place] = PastEvidence::Excluded { cases };
                }
            }
        }
        Claim::All(claims) => claims.iter_mut().try_for_each(|claim| fill(claim, rule, runner))?,
        Claim::Finish(_) | Claim::Draw(_) | Claim::Loop(_) | Claim::Forgiveness(_) => {}
        Claim::Reach(_) | Claim::History(_) | Claim::Families(_) => {}
    }
    Ok(())
}

fn cut(search: Result<Search, Failure>, total: &BigUint, runner: &Runner) -> Result<Vec<Case>, Error> {
    let search = search.map_err(|limit| Error::Undecided(limit.to_string()))?;
    let plan = Plan::of(&search, runner.budget());
    if *total == BigUint::ZERO && plan.steps > CHEAP_STEPS {
        return Ok(plan.cases);
    }
    let cases = measure::measured(&search, &plan, runner)?;
    match cases.iter().map(|case| &case.subtotal).sum::<BigUint>() {
        sum if sum == *total => Ok(cases),
        sum => Err(Error::refused(format!("the answer is {total}, but the checker's own search finds {sum}"))),
    }
}
