//! The three published formats, on files built here.

use sedaps::check::Obligation::{self, Digest, FairDeal, FourPasts, Place, PrefixFloors, Seed, Sizes, TurnCount};
use sedaps::game::State;
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::model::{game, pasts, state};
use super::{assert_breaks, check, edited, first_middle_last, plus, with, without_last};

/// Huckstead's turn-85 deal, which is CPython's shuffle with seed 510053, as strengths.
const DEAL_85: &str = "42 19 43 45 18 44 49 4 26 9 34 48 7 17 23 28 6 | \
     5 50 39 13 27 20 40 24 32 25 1 36 8 21 2 10 15 | \
     11 16 29 46 47 22 3 33 41 12 0 14 35 37 31 30 38";
/// His deals that reach the four pasts of the turn-32 present.
const DEALS_32: [&str; 4] = [
    "33 22 19 21 25 11 26 37 10 0 7 20 38 36 50 47 31 | \
     27 29 9 2 15 13 4 39 18 28 48 34 23 1 49 8 16 | \
     43 45 44 46 41 40 35 42 3 14 5 12 32 17 30 24 6",
    "21 5 15 19 2 11 26 37 38 23 36 1 17 25 34 10 50 | \
     41 20 27 9 16 13 4 39 18 3 28 14 0 49 8 7 47 | \
     48 24 30 44 46 40 35 42 43 33 45 22 29 12 31 6 32",
    "33 22 21 16 24 11 26 37 10 0 5 7 38 36 50 31 47 | \
     27 29 19 9 2 13 4 39 18 28 48 25 23 1 8 15 46 | \
     43 45 44 41 34 40 35 42 3 14 12 6 32 17 49 30 20",
    "33 22 19 21 16 11 26 37 10 0 7 25 38 36 50 47 31 | \
     27 29 9 6 2 13 4 39 18 28 48 34 23 1 49 8 15 | \
     43 45 44 46 41 40 35 42 3 14 5 12 32 17 30 20 24",
];

/// The published files leave a gap at address 7 for the marker.
fn addresses(state: &State) -> Vec<Vec<u8>> {
    state.hands().iter().map(|hand| hand.iter().map(|&card| card + u8::from(card >= 7)).collect()).collect()
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn digest(state: &State) -> String {
    sha256(&json!(addresses(state)).to_string().replace("],[", "|").replace(['[', ']'], ""))
}

fn trajectory() -> Value {
    let states: Vec<State> = game(&state(DEAL_85)).take(86).collect();
    let indices: Vec<_> = states.array_windows().map(|[past, now]| pasts(now).binary_search(past).unwrap()).collect();
    json!({
        "schema": "sedaps.reachable-certificate.v0.3",
        "seat": "a label",
        "seed": 510053,
        "turns": 85,
        "states": states.iter().map(addresses).collect::<Vec<_>>(),
        "predecessorIndices": indices,
        "statesSha256": "0e0e65c23c992fbbd1af73b4490951035532c88cafc03f6c03d5f0b9a15aa5c5",
        "expectedPrefixFloors": [[2, 0, 0], [2, 0, 1], [0, 0, 0], [33, 0, 1]],
    })
}

fn after(deal: &str, turns: usize) -> State {
    game(&state(deal)).nth(turns).unwrap()
}

fn four_pasts() -> Value {
    let branch = |(place, deal): (usize, &&str)| {
        let [deal, predecessor] = [0, 31].map(|turn| addresses(&after(deal, turn)));
        json!({"bits": format!("{place:02b}"), "predecessor": predecessor, "deal": deal})
    };
    let branches: Vec<Value> = DEALS_32.iter().enumerate().map(branch).collect();
    let present =
        json!({"source": "a note", "t": 32, "endpoint": addresses(&after(DEALS_32[0], 32)), "branches": branches});
    json!({"rule": "a note", "certificates": [present, present, present]})
}

/// The format of the turn-85 file, about past 10 of the turn-32 present.
fn past_ten(deal: &str) -> Value {
    let [deal, past, present] = [0, 31, 32].map(|turn| after(deal, turn));
    let sizes = json!(past.sizes()).to_string().replace(['[', ']'], "");
    let arrival = json!({
        "elapsedTurn": 31,
        "presentTurn": 32,
        "deal": addresses(&deal),
        "dealSha256": digest(&deal),
        "stateAtElapsedTurn": format!("past 10 (sizes {sizes})"),
        "past10Sha256": digest(&past),
        "presentSha256": digest(&present),
    });
    let [past, present] = [past, present].map(|state| json!({"sizes": state.sizes(), "sha256": digest(&state)}));
    json!({"title": "a note", "present": present, "past10": past, "certificates": [arrival, arrival, arrival]})
}

fn swapped(certificate: &Value, hand: &str) -> Value {
    edited(certificate, hand, |hand| hand.as_array_mut().unwrap().swap(0, 1))
}

#[test]
fn a_trajectory_is_checked_in_every_field() {
    let good = trajectory();
    assert_eq!(check(&good).unwrap().kind, "published-trajectory");
    assert_breaks(&plus(&good, "/seed", 1), Seed);
    assert_breaks(&plus(&good, "/seed", 1 << 32), Seed);
    assert_breaks(&plus(&good, "/turns", -1), TurnCount);
    assert_breaks(&without_last(&good, "/states"), TurnCount);
    assert_breaks(&without_last(&good, "/predecessorIndices"), TurnCount);
    assert_breaks(&with(&good, "/states/0/0/0", 7), FairDeal);
    assert_breaks(&with(&good, "/statesSha256", sha256("")), Digest);
    for turn in [1, 40, 85] {
        assert_breaks(&swapped(&good, &format!("/states/{turn}/0")), Obligation::State);
    }
    for index in first_middle_last(&good, "/predecessorIndices") {
        assert_breaks(&plus(&good, &index, 1), Place);
    }
    for past in first_middle_last(&good, "/expectedPrefixFloors") {
        assert_breaks(&plus(&good, &format!("{past}/0"), 1), PrefixFloors);
    }
    assert_breaks(&without_last(&good, "/expectedPrefixFloors"), PrefixFloors);
}

#[test]
fn four_pasts_are_checked_in_every_field() {
    let good = four_pasts();
    assert_eq!(check(&good).unwrap().kind, "published-four-pasts");
    for present in first_middle_last(&good, "/certificates") {
        let branches = format!("{present}/branches");
        assert_breaks(&plus(&good, &format!("{present}/t"), 1), Obligation::State);
        assert_breaks(&with(&good, &format!("{present}/t"), 0), TurnCount);
        assert_breaks(&swapped(&good, &format!("{present}/endpoint/0")), Obligation::State);
        assert_breaks(&without_last(&good, &branches), FourPasts);
        let twice = with(&good, &format!("{branches}/0/bits"), "11");
        assert_breaks(&twice, FourPasts);
        assert_breaks(&with(&twice, &format!("{branches}/3/bits"), "00"), Place);
        for branch in first_middle_last(&good, &branches) {
            assert_breaks(&swapped(&good, &format!("{branch}/predecessor/0")), Obligation::State);
            assert_breaks(&swapped(&good, &format!("{branch}/deal/0")), Obligation::State);
            let uneven = addresses(&after(DEAL_85, 1));
            assert_breaks(&with(&good, &format!("{branch}/deal"), uneven), FairDeal);
        }
    }
}

#[test]
fn past_ten_is_checked_in_every_field() {
    let good = past_ten(DEALS_32[2]);
    assert_eq!(check(&good).unwrap().kind, "published-past-10");
    assert_breaks(&past_ten(DEALS_32[1]), Place);
    for state in ["past10", "present"] {
        assert_breaks(&plus(&good, &format!("/{state}/sizes/1"), 1), Sizes);
        assert_breaks(&with(&good, &format!("/{state}/sha256"), sha256("")), Digest);
    }
    for arrival in first_middle_last(&good, "/certificates") {
        let [past, present] = ["elapsedTurn", "presentTurn"].map(|key| format!("{arrival}/{key}"));
        assert_breaks(&plus(&good, &present, 1), TurnCount);
        assert_breaks(&plus(&plus(&good, &present, 1), &past, 1), Digest);
        assert_breaks(&swapped(&good, &format!("{arrival}/deal/0")), Digest);
        assert_breaks(&with(&good, &format!("{arrival}/stateAtElapsedTurn"), "past 10 (sizes 1,2,48)"), Sizes);
        for key in ["dealSha256", "past10Sha256", "presentSha256"] {
            assert_breaks(&with(&good, &format!("{arrival}/{key}"), sha256("")), Digest);
        }
    }
}
