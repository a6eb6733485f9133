//! Wars, pickups, draws and the two versions of the format, on games small enough to follow by hand.

use std::fs;

use sedaps::check::Obligation::*;
use sedaps::check::{Certificate, DEFAULT_TURN_LIMIT, Failure, verify};
use serde_json::{Value, json};

use super::{assert_breaks, check, edited, plus, with};

/// A certificate under the default rule with `changes` made to it.
fn under(changes: Value, start: Value, claim: Value) -> Value {
    let mut rule = json!({"war": null, "short": "lose", "pickup": "winner", "ace": "low", "low_wins": false});
    rule.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({"format": "sedaps-certificate", "version": 2, "rule": rule, "start": start, "claim": claim})
}

fn finish(turns: u64, winner: u8) -> Value {
    json!({"finish": {"turns": turns, "winner": winner}})
}

fn after_one_turn(state: Value) -> Value {
    json!({"reach": {"turn": 1, "state": state}})
}

#[track_caller]
fn assert_holds(certificate: &Value) {
    assert_eq!(check(certificate).err(), None, "{certificate}");
}

#[track_caller]
fn assert_refused(certificate: &Value, cause: &str) {
    let failure = check(certificate).unwrap_err();
    assert!(matches!(&failure, Failure::Malformed(message) if message.contains(cause)), "{failure:?}");
}

#[test]
fn each_pickup_has_its_order() {
    // Players 1 and 2 tie with 7, lay 2 and 3 face down, and 9 beats 4.
    let start = json!([[7, 2, 4], [7, 3, 9], [5, 1, 1]]);
    let pots = [
        ("winner", [7, 3, 9, 5, 7, 2, 4]),
        ("loser", [5, 7, 2, 4, 7, 3, 9]),
        ("seat", [7, 2, 4, 7, 3, 9, 5]),
        ("latest", [9, 4, 3, 2, 7, 5, 7]),
        ("sorted", [9, 7, 7, 5, 4, 3, 2]),
    ];
    for ((pickup, _), (order, pot)) in pots.iter().flat_map(|one| pots.map(|other| (one, other))) {
        let rule = json!({"war": 1, "pickup": pickup});
        let certificate = under(rule, start.clone(), after_one_turn(json!([[], pot, [1, 1]])));
        assert_eq!(check(&certificate).is_ok(), *pickup == order, "{pickup} against {order}");
    }
}

#[test]
fn each_short_rule_settles_a_war_in_its_own_way() {
    let game = |short: &str, claim| under(json!({"war": 2, "short": short}), json!([[5, 9], [5, 1, 2, 3]]), claim);
    assert_holds(&game("lose", finish(1, 2)));
    assert_holds(&game("last", finish(1, 1)));
    let drawn = game("draw", json!({"draw": {"turns": 1}}));
    assert_holds(&drawn);
    assert_breaks(&plus(&drawn, "/claim/draw/turns", -1), Drawn);
    assert_breaks(&plus(&drawn, "/claim/draw/turns", 1), Playable);
    assert_breaks(&with(&drawn, "/rule/short", "lose"), Drawn);
    assert_breaks(&game("draw", finish(1, 2)), Finished);
    assert_holds(&with(&game("last", finish(1, 2)), "/start/0", [5]));
}

#[test]
fn when_the_contenders_all_run_out_the_others_contend_afresh() {
    let game = |start, claim| under(json!({"war": 3}), start, claim);
    assert_holds(&game(json!([[9], [9], [1, 2], [1, 3]]), finish(1, 4)));
    assert_holds(&game(json!([[9], [9], [1, 2]]), finish(1, 3)));
    assert_holds(&game(json!([[9], [9], [1]]), json!({"draw": {"turns": 1}})));
}

#[test]
fn wars_and_cards_laid_are_checked() {
    let mut good = under(json!({"war": 1}), json!([[5, 1, 6, 1, 9, 8], [5, 2, 6, 2, 3, 4]]), finish(2, 1));
    (good["wars"], good["laid"]) = (2.into(), "6".into());
    assert_holds(&good);
    assert_breaks(&with(&good, "/wars", 1), Wars);
    assert_breaks(&with(&good, "/laid", 7), Laid);
    assert_refused(&with(&good, "/rule/war", Value::Null), "belong to a finish");
}

#[test]
fn aces_ranks_and_suits_count_as_the_rule_says() {
    let won = |rule, start, winner| assert_holds(&under(rule, start, finish(1, winner)));
    won(json!({}), json!([["AC"], ["2S"]]), 2);
    won(json!({"ace": "high"}), json!([["AS"], ["KC"]]), 1);
    won(json!({"ace": "high", "low_wins": true}), json!([["AS"], ["KC"]]), 2);
    won(json!({"ace": "high", "war": 0}), json!([["10", "A"], ["10C", "K"]]), 1);
    won(json!({"war": 0}), json!([["7S", "3S"], ["7C", "2C"]]), 1);
    won(json!({}), json!([["9007199254740993"], [9007199254740992u64]]), 1);
    assert_refused(&under(json!({}), json!([["A"], ["K"]]), finish(1, 2)), "no suit");
    assert_refused(&under(json!({"war": 0}), json!([["10"], [10]]), finish(1, 2)), "mixes");
}

/// A loop of two turns whose suits take longer than its ranks to come back.
#[test]
fn with_wars_a_state_repeats_when_its_ranks_do() {
    let start = json!([["KS", "2S"], ["2H", "KH", "2D"]]);
    let good = under(json!({"war": 0}), start.clone(), json!({"loop": {"entry": 0, "period": 2, "state": start}}));
    assert_holds(&good);
    assert_holds(&with(&good, "/claim/loop/state", json!([["K", "2"], ["2", "K", "2"]])));
    assert_breaks(&with(&good, "/claim/loop/period", 4), LeastPeriod);
    assert_breaks(&with(&good, "/claim/loop/entry", 2), LeastEntry);
}

#[test]
fn a_family_spells_its_ties() {
    let (state, deal) =
        (json!([[3, 2, 1, 1, 2, 1], [2, 1, 3, 2, 3, 3]]), json!([[3, 2, 1, 1, 2, 1], [2, 1, 3, 2, 3, 3]]));
    let family =
        json!({"word": "AABBBB=A==BB=A=BAAABA=AA=B", "sizes": [6, 6], "period": 19, "state": state, "deal": deal});
    let good = under(json!({"war": 0, "pickup": "latest"}), json!([]), json!({"families": [family]}));
    assert_holds(&good);
    let untied = edited(&good, "/claim/families/0/word", |word| *word = word.as_str().unwrap().replace('=', "").into());
    assert_breaks(&untied, Word);
    assert!(matches!(check(&with(&good, "/rule/pickup", "winner")), Err(Failure::False { .. })));
}

#[test]
fn a_claim_is_refused_under_a_rule_that_does_not_define_it() {
    let history = json!({"history": {"turns": 0, "end": [[1], [2]], "code": "fixed", "bits": ""}});
    let forgiveness = json!({"forgiveness": {"interventions": [], "escrow": [], "end": finish(1, 2)}});
    for claim in [history, forgiveness] {
        let game = |rule| under(rule, json!([[1], [2]]), claim.clone());
        assert_holds(&game(json!({"pickup": "latest"})));
        assert_holds(&game(json!({"pickup": "sorted"})));
        assert_refused(&with(&game(json!({"pickup": "sorted"})), "/start", [[1], [2], [3]]), "defined only");
        assert_refused(&game(json!({"pickup": "seat"})), "defined only");
        assert_refused(&game(json!({"war": 0})), "defined only");
        assert_refused(&game(json!({"pickup": "random"})), "random");
    }
}

#[test]
fn a_version_has_its_own_keys() {
    let good = under(json!({}), json!([[1], [2]]), finish(1, 2));
    let without = |path, key| edited(&good, path, |object| drop(object.as_object_mut().unwrap().remove(key)));
    assert_refused(&with(&good, "/version", 1), "has no \"rule\"");
    assert_refused(&without("", "rule"), "must have a \"rule\"");
    assert_refused(&edited(&good, "", |file| file["low_wins"] = false.into()), "belongs in it");
    for key in ["war", "short", "pickup", "ace", "low_wins"] {
        assert_refused(&without("/rule", key), key);
    }
}

#[test]
fn a_number_that_a_reader_would_round_is_written_as_a_string() {
    let file = under(json!({}), json!([[u64::MAX], [1u64 << 53]]), finish(u64::MAX, 1));
    let written = serde_json::to_value(serde_json::from_value::<Certificate>(file).unwrap()).unwrap();
    assert_eq!(written["start"], json!([[u64::MAX.to_string()], [1u64 << 53]]));
    assert_eq!(written["claim"]["finish"]["turns"], u64::MAX.to_string());
    assert_holds(&with(&written, "/claim/finish/turns", "1"));
    assert_refused(&with(&written, "/claim/finish/turns", "+1"), "whole number");
}

/// Release 0.2.0 wrote these files.
#[test]
fn version_1_opens_unchanged() {
    for name in ["finish", "loop", "low-wins", "forgiveness", "reach", "history", "families"] {
        let text = fs::read_to_string(format!("{}/tests/check/version-1/{name}.json", env!("CARGO_MANIFEST_DIR")));
        let verified = verify(&text.unwrap(), DEFAULT_TURN_LIMIT).unwrap();
        assert_eq!(verified.kind, name.replace("low-wins", "loop"));
        assert_eq!(verified.statement.contains("lowest card wins"), name == "low-wins");
    }
}
