//! Each obligation of our own format.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::check::Obligation::*;
use sedaps::check::{Failure, verify};
use serde_json::{Value, json};

use super::model::{self, THREE_LIVE, certificate, deals, fate, game, state};
use super::{assert_breaks, check, edited, first_middle_last, plus, with, without_last};

const RUN: &str = "/claim/forgiveness";

fn finish() -> Value {
    deals(3, 12).map(|deal| fate(&deal)).find(|fate| fate["claim"]["finish"].is_object()).unwrap()
}

/// A loop with a way in, and three or more cards in the first hand at the repeat.
fn endless() -> Value {
    let suits = |claim: &Value| claim["entry"].as_u64() > Some(2) && claim["state"][0][2].is_number();
    deals(3, 15).map(|deal| fate(&deal)).find(|fate| suits(&fate["claim"]["loop"])).unwrap()
}

/// A run with four or more interventions, cut off after `most`.
fn forgiveness(most: usize) -> Value {
    let long = |deal: &_| model::forgiveness(deal, 4)["claim"]["forgiveness"]["interventions"][3].is_object();
    model::forgiveness(&deals(3, 21).find(long).unwrap(), most)
}

/// Three copies of a two-hand loop with a deal that reaches it.
fn families() -> Value {
    let loops = |deal: &_| fate(deal)["claim"]["loop"]["entry"].as_u64() > Some(0);
    let deal = deals(2, 7).find(loops).unwrap();
    let claim = &fate(&deal)["claim"]["loop"];
    let on_loop = game(&deal).nth(claim["entry"].as_u64().unwrap() as usize + 3).unwrap();
    let word = if on_loop.clone().step().unwrap().winner == 0 { "AB" } else { "BA" };
    let family =
        json!({"word": word, "sizes": on_loop.sizes(), "period": claim["period"], "state": on_loop, "deal": deal});
    of_families(json!([family, family, family]))
}

fn of_families(list: Value) -> Value {
    json!({"format": "sedaps-certificate", "version": 1, "claim": {"families": list}})
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn true_certificates_hold(start in model::states(16), most in 0..4usize, turns in 0..40usize) {
        for certificate in [
            fate(&start),
            model::forgiveness(&start, most),
            model::history(&start, turns, "fixed"),
            model::history(&start, turns, "compact"),
        ] {
            prop_assert_eq!(check(&certificate).err(), None, "{}", certificate);
        }
    }

    #[test]
    fn no_neighbouring_entry_or_period_holds(start in model::states(13)) {
        let fate = fate(&start);
        let Some(period) = fate.pointer("/claim/loop/period") else { return Ok(()) };
        let (entry, period) = (fate["claim"]["loop"]["entry"].as_u64().unwrap(), period.as_u64().unwrap());
        for other_entry in entry.saturating_sub(2)..entry + 3 {
            let state = game(&start).nth(other_entry as usize);
            for other_period in [0, period - 1, period, period + 1, 2 * period] {
                let claim = json!({"loop": {"entry": other_entry, "period": other_period, "state": state}});
                let least = (other_entry, other_period) == (entry, period);
                prop_assert_eq!(check(&certificate(&start, claim)).is_ok(), least);
            }
        }
    }
}

#[test]
fn the_largest_deck_fits_in_one_hand() {
    let start = sedaps::game::State::new(vec![(128..255).collect(), (0..127).collect(), vec![127]]).unwrap();
    assert!(check(&fate(&start)).unwrap().statement.ends_with("Player 1 wins at turn 127."));
    assert!(check(&model::history(&start, 127, "compact")).is_ok());
}

#[test]
fn cards_keep_their_spelling_and_low_can_win() {
    let won_by = |winner: u8| certificate(&state("0 | 1"), json!({"finish": {"turns": 1, "winner": winner}}));
    for start in [json!([[9], [u64::MAX]]), json!([["9C"], ["10S"]]), json!([["AH"], ["AD"]])] {
        assert!(check(&with(&won_by(2), "/start", start.clone())).is_ok());
        let mut low = with(&won_by(1), "/start", start);
        assert_breaks(&low, Winner);
        low["low_wins"] = true.into();
        assert!(check(&low).is_ok());
    }
    let mirrored = json!([[5, 11, 10], [9, 1, 4, 8], [7, 3, 0, 6, 2]]);
    let mut low = with(&with(&fate(&state(THREE_LIVE)), "/start", mirrored.clone()), "/claim/loop/state", mirrored);
    low["low_wins"] = true.into();
    assert!(check(&low).is_ok());
}

#[test]
fn a_finish_has_its_turn_and_its_winner() {
    let good = finish();
    assert_breaks(&plus(&good, "/claim/finish/turns", 1), Playable);
    assert_breaks(&plus(&good, "/claim/finish/turns", -1), Finished);
    assert_breaks(&plus(&good, "/claim/finish/winner", 1), Winner);
    assert_breaks(&plus(&good, "/claim/finish/winner", -1), Winner);
}

#[test]
fn a_loop_has_the_least_entry_and_period() {
    let good = endless();
    let period = good["claim"]["loop"]["period"].as_i64().unwrap();
    assert_breaks(&plus(&good, "/claim/loop/entry", -1), Repeat);
    assert_breaks(&plus(&good, "/claim/loop/entry", 1), LeastEntry);
    assert_breaks(&plus(&good, "/claim/loop/entry", period), LeastEntry);
    assert_breaks(&plus(&good, "/claim/loop/period", -1), Repeat);
    assert_breaks(&with(&good, "/claim/loop/period", 0), Repeat);
    assert_breaks(&plus(&good, "/claim/loop/period", period), LeastPeriod);
}

#[test]
fn a_finished_game_is_not_a_loop() {
    let over = state("0 1 |");
    assert_breaks(&certificate(&over, json!({"loop": {"entry": 0, "period": 1, "state": over}})), Playable);
}

#[test]
fn every_stated_card_is_compared() {
    let good = endless();
    for card in first_middle_last(&good, "/claim/loop/state/0") {
        assert_breaks(&plus(&good, &card, 1), State);
    }
    assert_breaks(&without_last(&good, "/claim/loop/state/0"), State);
    assert_breaks(&without_last(&good, "/claim/loop/state"), State);
    assert_breaks(&edited(&good, "/claim/loop/state/2", |hand| hand.as_array_mut().unwrap().push(99.into())), State);
}

#[test]
fn every_intervention_is_at_the_first_repeat() {
    let good = forgiveness(usize::MAX);
    for intervention in first_middle_last(&good, &format!("{RUN}/interventions")) {
        let [turn, period, cards] = ["turn", "period", "given_up"].map(|key| format!("{intervention}/{key}"));
        assert_breaks(&plus(&good, &turn, 1), LeastEntry);
        assert_breaks(&plus(&plus(&good, &turn, -1), &period, -1), Repeat);
        assert_breaks(&plus(&plus(&good, &turn, 1), &period, 1), LeastPeriod);
        assert_breaks(&with(&good, &turn, 0), Chronology);
        assert_breaks(&edited(&good, &cards, |cards| cards.as_array_mut().unwrap().reverse()), GivenUp);
        assert_breaks(&without_last(&good, &cards), GivenUp);
    }
}

#[test]
fn the_escrow_and_the_end_are_checked() {
    let (finished, held) = (forgiveness(usize::MAX), forgiveness(2));
    for card in first_middle_last(&finished, &format!("{RUN}/escrow")) {
        assert_breaks(&plus(&finished, &card, 1), Escrow);
    }
    assert_breaks(&without_last(&finished, &format!("{RUN}/escrow")), Escrow);
    assert_breaks(&plus(&finished, &format!("{RUN}/end/finish/turns"), -1), Finished);
    assert_breaks(&plus(&held, &format!("{RUN}/end/loop/entry"), 1), LeastEntry);
    assert_breaks(&with(&held, &format!("{RUN}/end/loop/entry"), 0), Chronology);
}

#[test]
fn only_a_fair_deal_reaches() {
    let reach = |start: &str, turn: usize| {
        let start = state(start);
        certificate(&start, json!({"reach": {"turn": turn, "state": game(&start).nth(turn)}}))
    };
    let good = reach("6 0 1 | 2 5 | 4 3", 2);
    assert!(check(&good).is_ok());
    assert_breaks(&plus(&good, "/claim/reach/turn", -1), State);
    assert_breaks(&reach("6 0 | 1 2 5 | 4 3", 2), FairDeal);
    assert_breaks(&with(&reach("0 | 1", 1), "/claim/reach/turn", 2), Playable);
}

#[test]
fn every_bit_of_a_history_counts() {
    for code in ["fixed", "compact"] {
        let good = model::history(&deals(4, 30).next().unwrap(), 25, code);
        let bits = good["claim"]["history"]["bits"].as_str().unwrap();
        for index in 0..bits.len() {
            let flipped = format!("{}{}{}", &bits[..index], u8::from(&bits[index..=index] == "0"), &bits[index + 1..]);
            assert_breaks(&with(&good, "/claim/history/bits", flipped), Place);
        }
        assert_breaks(&with(&good, "/claim/history/bits", &bits[..bits.len() - 1]), BitCount);
        assert_breaks(&with(&good, "/claim/history/bits", format!("{bits}0")), BitCount);
        assert_breaks(&with(&good, "/claim/history/end", good["start"].clone()), State);
    }
}

#[test]
fn every_family_is_replayed() {
    let good = families();
    assert!(check(&good).is_ok());
    let dealt_to = |outcome: &str| {
        let on_loop: sedaps::game::State =
            serde_json::from_value(good["claim"]["families"][0]["state"].clone()).unwrap();
        let misses = |deal: &_| game(deal).take(200).all(|state| state != on_loop);
        json!(deals(2, 7).filter(misses).find(|deal| fate(deal)["claim"][outcome].is_object()))
    };
    for family in first_middle_last(&good, "/claim/families") {
        let [word, sizes, period, deal] = ["word", "sizes", "period", "deal"].map(|key| format!("{family}/{key}"));
        assert_breaks(&with(&good, &word, "A"), Word);
        assert_breaks(&edited(&good, &word, |word| *word = word.as_str().unwrap().repeat(101).into()), Word);
        assert_breaks(&with(&good, &sizes, [7, 0]), Sizes);
        assert_breaks(&plus(&good, &period, -2), Repeat);
        assert_breaks(&plus(&good, &period, 2), LeastPeriod);
        assert_breaks(&with(&good, &deal, json!(state("0 1 2 | 3 4 5 6"))), FairDeal);
        assert_breaks(&with(&good, &format!("{deal}/0/0"), 99), DealReaches);
        assert_breaks(&with(&good, &deal, dealt_to("finish")), DealReaches);
        assert_breaks(&with(&good, &deal, dealt_to("loop")), DealReaches);
    }
}

#[test]
fn a_family_keeps_every_hand_live() {
    let good = of_families(json!([{"word": "ABC", "sizes": [3, 4, 5], "period": 9, "state": state(THREE_LIVE)}]));
    assert!(check(&good).is_ok());
    let idle_seat = with(&good, "/claim/families/0/state", json!(state(&format!("{THREE_LIVE} |"))));
    assert_breaks(&with(&idle_seat, "/claim/families/0/sizes", [3, 4, 5, 0]), AllLive);
}

#[test]
fn a_claim_past_the_limit_is_undecided() {
    let history = model::history(&state(THREE_LIVE), 5, "compact");
    let reach = certificate(&state("0 | 1"), json!({"reach": {"turn": 0, "state": [[0], [1]]}}));
    for (good, path) in [
        (finish(), "/claim/finish/turns"),
        (endless(), "/claim/loop/entry"),
        (forgiveness(3), "/claim/forgiveness/interventions/2/turn"),
        (reach, "/claim/reach/turn"),
        (history, "/claim/history/turns"),
    ] {
        for turns in [10u64.pow(18), u64::MAX] {
            assert!(matches!(check(&with(&good, path, turns)), Err(Failure::Undecided { .. })), "{path}");
        }
    }
}

#[test]
fn a_loop_costs_its_entry_plus_its_period() {
    let good = endless();
    let cost = ["entry", "period"].iter().map(|key| good["claim"]["loop"][key].as_u64().unwrap()).sum();
    assert!(verify(&good.to_string(), cost).is_ok());
    assert_eq!(verify(&good.to_string(), cost - 1), Err(Failure::Undecided { limit: cost - 1 }));
}
