//! Each obligation of a proof, and the ways to walk its cases.

use sedaps::check::Obligation::*;
use sedaps::check::{Failure, verify};
use sedaps::job::{Budget, Runner};
use sedaps::report::census::CensusRequest;
use sedaps::report::loops::LoopsRequest;
use sedaps::report::past::{PastRequest, ReachRequest};
use sedaps::report::proof::{Draft, Provable};
use sedaps::report::verify::{Verdict, VerifyRequest};
use sedaps::report::{Error, Question};
use serde_json::{Value, json};

use super::{assert_breaks, check, edited, first_middle_last, plus, with, without_last};

pub fn runner() -> Runner {
    Runner::new(Budget::unlimited()).with_threads(1)
}

fn draft_of(command: &str, request: Value) -> Draft {
    fn draft<Q: Question<Answer: Provable>>(request: Value) -> Draft {
        sedaps::job::json::from_value::<Q>(&request).unwrap().answer(&runner()).unwrap().draft().unwrap()
    }
    match command {
        "reach" => draft::<ReachRequest>(request),
        "past" => draft::<PastRequest>(request),
        "census" => draft::<CensusRequest>(request),
        _ => draft::<LoopsRequest>(request),
    }
}

pub fn proof_of(command: &str, request: Value) -> Value {
    json!(draft_of(command, request).finish(&runner()).unwrap())
}

fn census() -> Value {
    proof_of("census", json!({"cards": 9}))
}

fn no_loop() -> Value {
    proof_of("loops", json!({"cards": 20}))
}

fn turn_32() -> Value {
    proof_of("reach", json!({"count": true, "source": {"example": "turn-32"}}))
}

/// A proof of each kind, and the path of its cases.
fn proofs() -> [(Value, &'static str); 4] {
    [
        (census(), "/claim/census/cases"),
        (proof_of("census", json!({"players": 2, "cards": 11})), "/claim/census/cases"),
        (no_loop(), "/claim/no_loop/cases"),
        (turn_32(), "/claim/all/1/deals/cases"),
    ]
}

fn ask(proof: &Value, sample: Option<(usize, u64)>, runner: &Runner) -> Verdict {
    let (sample, sample_seed) = sample.unzip();
    VerifyRequest { certificate: proof.to_string(), sample, sample_seed }.answer(runner).unwrap()
}

#[test]
fn a_missing_or_repeated_case_is_found() {
    for (good, cases) in proofs() {
        assert_eq!(check(&good).err(), None);
        let count = good.pointer(cases).unwrap().as_array().unwrap().len();
        for place in [0, count / 2, count - 1] {
            let changed = |edit: fn(&mut Vec<Value>, usize)| {
                edited(&good, cases, |list| edit(list.as_array_mut().unwrap(), place))
            };
            assert_breaks(&changed(|list, place| drop(list.remove(place))), NoGap);
            assert_breaks(&changed(|list, place| list.insert(place, list[place].clone())), NoOverlap);
        }
        assert_breaks(&with(&good, cases, json!([])), NoGap);
        let there_and_back = [("0", "end"), ("end", "0"), ("0", "end")];
        let there_and_back = there_and_back.map(|(from, to)| json!({"from": from, "to": to, "subtotal": 0}));
        assert_breaks(&with(&good, cases, json!(there_and_back)), NoOverlap);
    }
}

#[test]
fn a_wrong_subtotal_is_found_even_if_the_total_is_right() {
    for (good, cases) in proofs() {
        let [first, middle, last] = first_middle_last(&good, cases).map(|case| case + "/subtotal");
        assert_breaks(&plus(&good, &middle, 1), Total);
        if good.pointer(&middle).unwrap() != 0 {
            for other in [first, last] {
                let moved = plus(&plus(&good, &middle, -1), &other, 1);
                assert_breaks(&moved, Subtotal);
                assert_eq!(ask(&moved, None, &runner().with_threads(2)).obligation, Some(Subtotal));
            }
        }
    }
    assert_breaks(&plus(&census(), "/claim/census/loop", 1), Total);
    assert_breaks(&plus(&plus(&census(), "/claim/census/loop", 1), "/claim/census/finish", -1), Total);
}

#[test]
fn a_claim_cannot_be_moved_to_a_neighbour() {
    assert_breaks(&plus(&no_loop(), "/claim/no_loop/cards", 1), Subtotal);
    assert_breaks(
        &with(&proof_of("loops", json!({"cards": 21, "fair": true})), "/claim/no_loop/fair", false),
        Subtotal,
    );
    assert_breaks(&plus(&census(), "/claim/census/cards", 1), Total);
    assert_breaks(&plus(&census(), "/claim/census/players", 1), Subtotal);
    assert_breaks(&with(&census(), "/claim/census/starts", "states"), Total);
    assert_breaks(&plus(&turn_32(), "/claim/all/1/deals/turn", 3), Subtotal);
    let under_another_rule = check(&with(&no_loop(), "/rule/pickup", "loser"));
    assert!(matches!(under_another_rule, Err(Failure::Malformed(_))));
}

#[test]
fn every_past_needs_its_evidence() {
    let good = proof_of("past", json!({"source": {"example": "turn-85"}}));
    assert!(check(&good).unwrap().statement.ends_with("reach at turn 84, numbered in binary: 00."));
    let pasts = &good["claim"]["pasts"]["pasts"];
    assert_breaks(&without_last(&good, "/claim/pasts/pasts"), Predecessors);
    assert_breaks(&with(&good, "/claim/pasts/pasts/2", pasts[0].clone()), State);
    assert_breaks(&plus(&good, "/claim/pasts/turn", 3), TurnCount);
    // Past 10 is excluded at turn 84, but fair deals do reach it at other turns.
    let any_turn = edited(&good, "/claim/pasts", |claim| drop(claim.as_object_mut().unwrap().remove("turn")));
    assert_breaks(&any_turn, Subtotal);
}

#[test]
fn a_draft_whose_total_the_checker_does_not_find_is_not_finished() {
    let draft = json!(draft_of("census", json!({"cards": 7})));
    let wrong: Draft = sedaps::job::json::from_value(&plus(&draft, "/claim/census/finish", 1)).unwrap();
    assert!(matches!(wrong.finish(&runner()), Err(Error::Refused(reason)) if reason.contains("own search finds")));
}

#[test]
fn a_proof_does_not_depend_on_the_threads_that_wrote_it() {
    let threaded = draft_of("census", json!({"cards": 9})).finish(&runner().with_threads(3));
    assert_eq!(json!(threaded.unwrap()), census());
}

#[test]
fn a_short_budget_is_undecided() {
    for (good, _) in proofs() {
        assert!(matches!(verify(&good.to_string(), 1000), Err(Failure::Undecided { .. })));
        let verdict = ask(&good, None, &Runner::new(Budget::new(1000)));
        assert!(verdict.valid.is_none() && verdict.reason.unwrap().contains("raise --budget"));
    }
}

#[test]
fn a_sample_is_never_valid_and_finds_a_fault_only_in_what_it_draws() {
    let good = census();
    let cases = good["claim"]["census"]["cases"].as_array().unwrap().len();
    for size in [1, cases, cases + 1] {
        let verdict = ask(&good, Some((size, 5)), &runner());
        assert_eq!((verdict.valid, verdict.spot_check.unwrap().cases), (None, size.min(cases)));
    }
    let forged = plus(&plus(&good, "/claim/census/cases/1/subtotal", 1), "/claim/census/cases/2/subtotal", -1);
    let caught = (0..40).filter(|&seed| ask(&forged, Some((3, seed)), &runner()).valid == Some(false)).count();
    assert!((1..30).contains(&caught), "{caught}");
}

/// A state on a loop has a past of any length.
#[test]
fn a_search_that_would_go_too_deep_is_refused() {
    let cases = json!([{"from": "0", "to": "end", "subtotal": 0}]);
    let endless = json!({"state": [[5, 2], [1, 4, 3]], "turn": 1_000_000_001, "total": 0, "cases": cases});
    let certificate = with(&no_loop(), "/claim", json!({"deals": endless}));
    assert!(matches!(check(&certificate), Err(Failure::Malformed(reason)) if reason.contains("deep")));
}
