//! Every published figure holds, and a short budget is never mistaken for a false claim.

use std::collections::BTreeSet;

use sedaps::job::{Budget, Runner};
use sedaps::report::{Answer, Question, Status};
use sedaps::reproduce::ReproduceRequest;

#[test]
fn every_claim_holds() {
    let claims = ReproduceRequest::default().answer(&Runner::new(Budget::unlimited())).unwrap().claims;
    let failures: Vec<_> = claims.iter().filter(|claim| claim.holds != Some(true)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(claims.len() >= 35);
    assert_eq!(claims.iter().map(|claim| claim.id).collect::<BTreeSet<_>>().len(), claims.len());
}

#[test]
fn a_short_budget_is_undecided() {
    for budget in [0, 1000, 1_000_000] {
        let answer = ReproduceRequest::default().answer(&Runner::new(Budget::new(budget))).unwrap();
        assert_eq!(answer.status(), Status::Undecided, "{answer}");
    }
}
