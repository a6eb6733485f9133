//! Periods that are confirmed by the argument on rings, and not played.

use sedaps::check::Obligation::*;
use sedaps::check::verify;
use sedaps::report::play::PlayRequest;
use sedaps::report::{Answer, Question};
use serde_json::{Value, json};

use super::model::{self, deals, fate, game};
use super::proofs::runner;
use super::{assert_breaks, check, plus, with};

fn played(request: Value) -> Value {
    json!(sedaps::job::json::from_value::<PlayRequest>(&request).unwrap().answer(&runner()).unwrap().certificate())
}

#[test]
fn a_period_of_trillions_is_confirmed_within_a_small_budget() {
    let good = played(json!({"source": {"dealing": {"players": 6, "cards": 255, "index": 1168}}}));
    let [entry, period] = ["entry", "period"].map(|key| good["claim"]["loop"][key].as_u64().unwrap());
    assert!(period > 10u64.pow(12) && verify(&good.to_string(), entry + 2_000_000).is_ok());
    assert_breaks(&with(&good, "/claim/loop/period", period / 2), Repeat);
    assert_breaks(&with(&good, "/claim/loop/period", period * 2), LeastPeriod);
    assert_breaks(&plus(&good, "/claim/loop/entry", 1), LeastEntry);

    let hands: Vec<Vec<u8>> = serde_json::from_value(good["claim"]["loop"]["state"].clone()).unwrap();
    let live = hands.iter().filter(|hand| !hand.is_empty()).map(|hand| hand.iter().map(|card| card - 1).collect());
    let state = sedaps::game::State::new(live.collect()).unwrap();
    let winners = game(&state).take(5).map(|mut now| char::from(b'A' + now.step().unwrap().winner as u8));
    let word: String = winners.collect();
    let family = |word: &str| {
        let claim = json!({"families": [{"word": word, "sizes": state.sizes(), "period": period, "state": state}]});
        with(&with(&good, "/start", json!([])), "/claim", claim)
    };
    assert!(check(&family(&word)).is_ok());
    assert_breaks(&family(&word[..4]), Word);
    assert_breaks(&family(&(word.repeat(3) + "AAAAA")), Word);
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
