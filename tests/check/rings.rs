//! Periods that are confirmed by the argument on rings, and not played.

use sedaps::check::Obligation::*;
use sedaps::check::verify;
use sedaps::report::play::PlayRequest;
use sedaps::report::{Answer, Question};
use serde_json::{Value, json};

use crate::model::{self, deals, fate, game};
use crate::proofs::runner;
use crate::{assert_breaks, check, plus, with};

fn played(request: Value) -> Value {
    json!(serde_json::from_value::<PlayRequest>(request).unwrap().answer(&runner()).unwrap().certificate())
}

#[test]
fn a_period_of_trillions_is_confirmed_within_a_small_budget() {
    let good = played(json!({"source": {"dealing": {"players": 6, "cards": 255, "index": 1168}}}));
    let [entry, period] = ["entry", "period"].map(|key| good["claim"]["loop"][key].as_u64().unwrap());
    assert!(period > 10u64.pow(12) && verify(&good.to_string(), entry + 2_000_000).is_ok());
    assert_breaks(&with(&good, "/claim/loop/period", period / 2), Repeat);
    assert_breaks(&with(&good, "/claim/loop/period", period * 2), LeastPeriod);
    assert_breaks(&plus(&good, "/claim/loop/entry", 1), LeastEntry);

    let family = |word: &str| {
        let hands = good["claim"]["loop"]["state"].as_array().unwrap().iter().map(|hand| hand.as_array().unwrap());
        let live: Vec<_> = hands.filter(|hand| !hand.is_empty()).collect();
        let sizes: Vec<_> = live.iter().map(|hand| hand.len()).collect();
        let claim = json!({"families": [{"word": word, "sizes": sizes, "period": period, "state": live}]});
        check(&with(&with(&good, "/start", json!([])), "/claim", claim)).is_ok()
    };
    assert!(family("AB") != family("BA") && !family("AABB") && !family("ABA"));
}

/// A wrong long period makes the checker name the one that the rings give, which plain play must confirm.
#[test]
fn the_rings_give_the_period_that_play_gives_and_only_on_a_loop() {
    const LONG_PRIME: u64 = 1_000_000_007;
    let mut loops = 0;
    for deal in [(2, 9), (2, 10), (3, 13), (3, 14), (4, 15)].into_iter().flat_map(|(p, n)| deals(p, n).take(40)) {
        let claim = &fate(&deal)["claim"]["loop"];
        let Some((entry, period)) = claim["entry"].as_u64().zip(claim["period"].as_u64()) else { continue };
        let reason = |turn: u64| {
            let state = game(&deal).nth(turn as usize).unwrap();
            let claim = json!({"loop": {"entry": 0, "period": LONG_PRIME, "state": state}});
            check(&model::certificate(&state, claim)).unwrap_err().to_string()
        };
        assert!(reason(entry).contains(&format!("first comes back after {period} turns")));
        assert!(entry == 0 || reason(entry - 1).contains("budget"));
        loops += 1;
    }
    assert!(loops > 50);
}
