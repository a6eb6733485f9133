//! No command answers for a rule other than the one asked: the whole grid of commands by rules.

use serde_json::{Value, json};

use super::{ask, assert_refused, run};

/// Each command, its last argument, and whether it must answer under every fixed rule and every chance one.
const COMMANDS: [(&str, &[&str], [bool; 2]); 15] = [
    ("play", &["3 1 5 | 2 4 6"], [true; 2]),
    ("play --seed 1 --cards 12 --at 3", &[], [true; 2]),
    ("play --example finish-144 --after 2 --budget 1e6", &[], [true; 2]),
    ("play --forgive", &["3 1 5 | 2 4 6"], [false; 2]),
    ("survey --deals 50 --cards 12", &[], [true; 2]),
    ("survey --deals 50 --holding", &["3 1 5 | 2 4 6"], [true; 2]),
    ("survey --deals 50 --cards 12 --forgive", &[], [false; 2]),
    ("census --cards 8 --players 2 --method brute", &[], [true, false]),
    ("census --cards 8 --players 3", &[], [true, false]),
    ("loops --cards 8 --players 2 --budget 1e5", &[], [true, false]),
    ("extend --budget 1e4", &["3 1 5 | 2 4 6"], [true, false]),
    ("past --turn 2", &["5 4 1 | 6 2 3 |"], [false; 2]),
    ("reach --turn 2", &["5 4 1 | 6 2 3 |"], [false; 2]),
    ("history encode --turns 2", &["3 1 5 | 2 4 6"], [false; 2]),
    ("find --cards 12 --pasts 1", &[], [false; 2]),
];

fn rules() -> Vec<(String, Value)> {
    let mut rules = Vec::new();
    for pickup in ["winner", "loser", "seat", "latest", "sorted", "random", "reshuffle"] {
        for (war, short) in [(None, "lose"), (Some(0), "lose"), (Some(1), "draw"), (Some(3), "last")] {
            let wars = war.map_or(String::new(), |down| format!("--war {down} --short {short}"));
            let rule = json!({"war": war, "short": short, "pickup": pickup, "ace": "low", "low_wins": false});
            rules.push((format!("--pickup {pickup} {wars}"), rule));
        }
    }
    for (name, war, pickup) in [("classic", 3, "random"), ("bataille", 0, "latest")] {
        let rule = json!({"war": war, "short": "lose", "pickup": pickup, "ace": "high", "low_wins": false});
        rules.push((format!("--rule {name}"), rule));
    }
    rules
}

#[test]
fn every_command_answers_for_the_rule_asked_or_refuses() {
    for (flags, rule) in rules() {
        let is_chance = ["random", "reshuffle"].contains(&rule["pickup"].as_str().unwrap());
        let moves_as_default =
            rule["war"].is_null() && ["winner", "latest", "sorted"].contains(&rule["pickup"].as_str().unwrap());
        for (command, last, must_answer) in COMMANDS {
            let (words, last_flag) = command.split_at(command.find(" --holding").unwrap_or(command.len()));
            let ran = run(&format!("--json {words} {flags} {last_flag}"), last);
            let needs_default = command.contains("--forgive")
                || ["past", "reach", "history", "find"].iter().any(|name| command.starts_with(name));
            if ran.code == 2 {
                assert!(
                    !must_answer[usize::from(is_chance)] && flags != "--pickup winner ",
                    "{command} {flags}: {}",
                    ran.err
                );
                assert!(
                    ran.out.is_empty() && !ran.err.contains("unexpected argument"),
                    "{command} {flags}: {}",
                    ran.err
                );
            } else {
                let answer: Value =
                    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{command} {flags}: {}", ran.err));
                assert_eq!(answer["rule"], rule, "{command} {flags}");
                assert!(moves_as_default || !needs_default, "{command} took {flags}");
            }
        }
    }
}

#[test]
fn a_position_keeps_its_rule_and_its_luck() {
    for flags in ["--example spivey-52", "--rule classic --seed 3", "--rule classic --pickup reshuffle --seed 3"] {
        let (whole, later) = (ask(&format!("play {flags}"), &[]), ask(&format!("play {flags} --at 40"), &[]));
        let rest = ask("play", &[&later["position"].to_string()]);
        assert_eq!(
            [&rest["rule"], &rest["period"], &rest["end"].to_string().len().into()],
            [&whole["rule"], &whole["period"], &whole["end"].to_string().len().into()]
        );
        assert_eq!(rest["turns"].as_u64().map(|turns| turns + 40), whole["turns"].as_u64(), "{flags}");
    }
    let house = ask("play --rule bataille", &["1 2 | 2 1 3"])["position"].to_string();
    assert_refused("past", &[&house], "default rule");
}

#[test]
fn flags_of_another_rule_are_refused() {
    assert_refused("play", &["5 3 7 | 5 2 9"], "--war");
    assert_refused("play --short last", &["1 | 2"], "--war");
    assert_refused("play --pickup-seed 1", &["1 | 2"], "no luck");
    assert_refused("survey --suits 4", &[], "--war");
    assert_refused("survey --war 1 --cards 10", &[], "whole ranks");
    assert_refused("survey --rule classic --pickup-seed 1", &[], "its own luck");
}

#[test]
fn only_three_players_are_dealt_51_cards() {
    let cards = |flags: &str| ask(&format!("play --seed 1 {flags}"), &[])["account"]["hands"].clone();
    assert_eq!(
        ["", "--players 2", "--players 4", "--rule classic", "--players 2 --marker 2C"].map(cards),
        [51, 52, 52, 52, 51]
    );
}

#[test]
fn the_first_line_shows_a_mistyped_deck() {
    let deck = |text| ask("play --war 1", &[text])["deck_text"].clone();
    assert_eq!(deck("1 2 3 1 | 2 3 3 1 2"), "3 ranks, 3 of each");
    assert_eq!(deck("1 2 3 1 | 2 3 3 3 2 1"), "3 ranks, 3 of each but 4 of rank 3");
    assert_eq!(deck("2S 2H 2D | 2D"), "1 rank, 4 of each, with 2D repeated");
}

#[test]
fn two_cards_of_any_position_can_be_swapped() {
    assert_eq!(
        ask("play --example finish-144 --swap KS,10D", &[])["start"],
        ask("play --example loop-520", &[])["start"]
    );
    assert_eq!(ask("play --swap 7,2", &["7 1 | 2 3"])["start"], json!([[2, 1], [7, 3]]));
    assert_refused("play --swap 7,2 --war 1", &["7 7 | 2 3"], "has 2 of that card");
}

#[test]
fn a_survey_game_replays_with_its_own_luck() {
    for (flags, more) in [("--rule classic", &[][..]), ("--rule classic --war 1 --holding", &["9 9 | 1 2 3 4 1 2 3 4"])]
    {
        let survey = ask(&format!("survey --deals 300 --seed 4 {flags}"), more);
        let game = ask(&format!("play --seed 4 --index {} {flags}", survey["longest"]["index"]), more);
        assert_eq!(game["turns"], survey["longest"]["turns"]);
        assert!(more.iter().all(|hands| survey["longest"]["command"].as_str().unwrap().contains(hands)));
    }
}

#[test]
fn a_histogram_has_equal_bins_that_hold_every_game() {
    for flags in ["", "--rule classic", "--players 2 --cards 6", "--players 2 --cards 200"] {
        let survey = ask(&format!("survey --deals 3000 {flags}"), &[]);
        let (bins, number) = (survey["histogram"].as_array().unwrap(), |value: &Value| value.as_u64().unwrap());
        let width = number(&bins[0]["to"]) + 1;
        assert!(bins.len() <= 50 && bins.iter().zip(0..).all(|(bin, place)| number(&bin["from"]) == place * width));
        let counts = bins
            .iter()
            .flat_map(|bin| ["finish", "draw", "loop"].map(|key| bin[key].as_str().unwrap().parse::<u64>().unwrap()));
        assert_eq!(counts.sum::<u64>(), 3000);
    }
    assert!(
        run("survey --players 2 --deals 1000", &[])
            .out
            .contains("a loop may still be possible.\n  To search for one: sedaps loops")
    );
}

#[test]
fn a_trace_shows_the_readers_labels() {
    let ran = super::run_with_input("play --trace --labels -", &["3 1 | 2 4"], b"turn,my_label\n2,21.02\n");
    let labelled: Vec<_> = ran.out.lines().filter(|line| line.contains('#')).collect();
    assert!(
        labelled.len() == 1 && labelled[0].starts_with("     2") && labelled[0].ends_with("# 21.02"),
        "{}",
        ran.out
    );
}
