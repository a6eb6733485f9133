//! Ledgers: our CSV, and the files of Huckstead's *Invariant* pages, built here with his keys.

use sedaps::check::Obligation::{self, *};
use sedaps::check::{Card, DEFAULT_TURN_LIMIT, Failure, verify};
use sedaps::game::State;
use sedaps::report::Question;
use sedaps::report::play::PlayRequest;
use serde_json::{Value, json};

use super::model::{game, state};
use super::proofs::runner;
use super::{assert_breaks, check, first_middle_last, plus, with, without_last};

fn csv(request: Value) -> String {
    let answer = sedaps::job::json::from_value::<PlayRequest>(&request).unwrap().answer(&runner()).unwrap();
    let mut text = Vec::new();
    answer.trace().unwrap().write_ledger(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn forgiven_csv() -> String {
    csv(json!({"source": {"position": "1 3 5 | 2 4"}, "forgiveness": {"forgive": true}}))
}

#[track_caller]
fn statement(text: &str) -> String {
    verify(text, DEFAULT_TURN_LIMIT).unwrap_or_else(|failure| panic!("{failure}\n{text}")).statement
}

#[test]
fn our_ledger_is_replayed_under_its_own_rule() {
    assert!(statement(&csv(json!({"source": {"example": "loop-520"}}))).contains("that of turn 1015"));
    assert!(statement(&forgiven_csv()).contains("Repeats forgiven: 1."));
    for (position, dealing, end) in [
        ("5 3 1 | 4 2", json!({"low_wins": true}), "so the game loops."),
        ("2 1 3 1 3 2 | 2 3 3 1 1 2", json!({"rule": "bataille"}), "Player 1 wins."),
        ("A 10 2 K | A 3 4 10", json!({"war": 1, "pickup": "seat", "ace": "high"}), "Player 2 wins."),
        ("7H 2S | 7D", json!({"war": 1, "short": "draw"}), "The game is drawn."),
    ] {
        let ledger = csv(json!({"source": {"position": position, "dealing": dealing}}));
        assert!(statement(&ledger).ends_with(end), "{}", statement(&ledger));
    }
    let shuffled = csv(json!({"source": {"position": "3 1 | 2", "dealing": {"pickup": "random"}}}));
    assert!(verify(&shuffled, 100).unwrap_err().to_string().contains("shuffles"));
}

#[test]
fn every_cell_of_our_ledger_is_checked() {
    let good = forgiven_csv();
    let rows: Vec<Vec<&str>> = good.lines().map(|line| line.split(',').collect()).collect();
    for (row, column) in (1..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |column| (row, column))) {
        let (mut forged, longer) = (rows.clone(), format!("{}1", rows[row][column]));
        forged[row][column] = &longer;
        let text: Vec<String> = forged.iter().map(|cells| cells.join(",")).collect();
        assert!(verify(&text.join("\n"), 100).is_err(), "row {row}, {}", rows[0][column]);
    }
    let without_row = |skipped| good.lines().enumerate().filter(move |&(row, _)| row != skipped).map(|(_, line)| line);
    for skipped in 1..rows.len() - 1 {
        let failure = verify(&without_row(skipped).collect::<Vec<_>>().join("\n"), 100);
        assert!(matches!(failure, Err(Failure::False { .. })), "row {skipped}");
    }
}

#[test]
fn a_ledger_that_cannot_be_read_is_refused_and_not_false() {
    let good = forgiven_csv();
    for (text, cause) in [
        (good.replacen('\n', &(",".repeat(2000) + "\n"), 1), "columns"),
        (good.replacen("given_up", "given up", 1), "no column"),
        (good.replacen("1 3 5", &"1 ".repeat(3000), 1), "too long"),
    ] {
        assert!(matches!(verify(&text, 100), Err(Failure::Malformed(reason)) if reason.contains(cause)));
    }
}

#[test]
fn a_ledger_may_have_been_through_a_spreadsheet() {
    let good = forgiven_csv();
    let quoted: String = good.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    for saved in [
        format!("\u{feff}{}", good.replace('\n', "\r\n")),
        good.replace('\n', "\r"),
        good.replace(',', ";") + ";;;\n\n",
        good.replace(',', "\t"),
        good.replace(",\n", "\n"),
        format!("My game\n\n{}", good.replacen("turn,winner", " Turn , WINNER", 1)),
        good.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n").collect(),
        quoted,
    ] {
        assert_eq!(statement(&saved), statement(&good));
    }
}

fn names(cards: &[u8]) -> Vec<Card> {
    cards.iter().map(|&card| Card::Playing(card + u8::from(card >= 7))).collect()
}

fn hands(state: &State) -> Vec<Vec<Card>> {
    state.hands().iter().map(|hand| names(hand)).collect()
}

fn fronts(state: &State) -> Vec<Value> {
    let held = |(player, hand): (usize, Vec<Card>)| Some(json!({"player": player, "card": hand.first()?}));
    (1..).zip(hands(state)).filter_map(held).collect()
}

/// A game that first repeats at turn 9, is forgiven at `forgiven_at`, and is then played for one turn.
fn ledger(forgiven_at: u64) -> Value {
    let start = state("0 2 4 | 1 3 |");
    let (mut now, mut events, mut escrow) = (start.clone(), Vec::new(), Vec::new());
    for turn in 1..=forgiven_at + 1 {
        let (drawn, before) = (fronts(&now), now.sizes());
        now = game(&now).nth(1).unwrap();
        let winner = (0..3).find(|&seat| now.sizes()[seat] > before[seat]).unwrap();
        let returned = names(now.hands()[winner].last_chunk::<2>().unwrap());
        events.push(json!({"kind": "play", "turn": turn, "drawn": drawn, "winner": winner + 1, "returned": returned}));
        if turn == forgiven_at {
            let cycle = json!({"entry": turn - 6, "repeat": turn, "period": 6});
            events.push(json!({"kind": "forgive", "turn": turn, "cycle": cycle, "moved": fronts(&now), "bank": 2}));
            escrow = names(&now.forgive());
        }
    }
    let winner = now.survivor().map(|seat| seat + 1);
    let snapshot = json!({"turn": forgiven_at + 1, "status": if winner.is_some() { "finished" } else { "playing" },
        "winner": winner, "counts": now.sizes(), "bank": 2, "interventions": 1, "cycle": null});
    json!({"version": "v7.2", "null": "2C", "initial": hands(&start), "final": hands(&now), "escrow": escrow, "snapshot": snapshot,
        "events": events})
}

#[test]
fn a_published_ledger_is_checked_in_every_field() {
    let good = ledger(11);
    assert!(check(&ledger(9)).is_ok() && check(&good).is_ok());
    let current_page = good.to_string().replace("\"snapshot\"", "\"schema\":\"invariant-v2\",\"certificate\"");
    assert_eq!(statement(&current_page), statement(&good.to_string()));
    assert_breaks(&ledger(8), Repeat);
    for event in first_middle_last(&good, "/events") {
        assert_breaks(&plus(&good, &format!("{event}/turn"), 1), TurnCount);
        assert_breaks(&plus(&good, &format!("{event}/winner"), 1), Winner);
        assert_breaks(&plus(&good, &format!("{event}/drawn/1/player"), 1), Obligation::State);
        assert_breaks(&with(&good, &format!("{event}/returned/1"), "KC"), Packet);
    }
    for (path, obligation) in [
        ("/events/11/turn", TurnCount),
        ("/events/11/cycle/period", TurnCount),
        ("/events/11/bank", Escrow),
        ("/snapshot/turn", TurnCount),
        ("/snapshot/counts/0", Sizes),
        ("/snapshot/bank", Escrow),
        ("/snapshot/interventions", Escrow),
    ] {
        assert_breaks(&plus(&good, path, 1), obligation);
    }
    assert_breaks(&with(&good, "/snapshot/winner", 3), Winner);
    assert_breaks(&with(&good, "/snapshot/status", "cycle"), Repeat);
    assert_breaks(&with(&good, "/snapshot/status", "draw"), Drawn);
    assert_breaks(&with(&good, "/null", "AS"), Account);
    assert_breaks(&without_last(&good, "/escrow"), Escrow);
    assert_breaks(&without_last(&good, "/final"), Obligation::State);
}

#[test]
fn a_recurrence_is_checked_in_every_field() {
    // Huckstead's shuffle, which deals the example `loop-520` from his record with two cards swapped.
    let permutation = vec![
        26, 50, 11, 17, 3, 46, 19, 47, 10, 6, 24, 29, 31, 36, 13, 22, 9, 1, 18, 5, 2, 21, 39, 48, 42, 28, 32, 7, 41,
        27, 20, 25, 33, 43, 12, 14, 35, 16, 44, 0, 45, 4, 49, 40, 30, 38, 23, 8, 34, 37, 15,
    ];
    let request: PlayRequest = sedaps::job::json::from_value(&json!({"source": {"example": "loop-520"}})).unwrap();
    let game = request.answer(&runner()).unwrap();
    let cycle = json!({"entryTurn": 1015, "repeatTurn": 1535, "period": 520, "phaseId": 0,
        "entryState": game.end, "repeatState": game.end});
    let good = json!({"decodedInteger": "14134725141734", "marker": "2C", "permutation": permutation,
        "initialHands": game.start, "cycle": cycle, "interventionHistory": [], "outcome": "cycle",
        "accounting": {"circulating": 51, "escrow": 0, "marker": 1, "total": 52}});
    assert_eq!(check(&good).unwrap().kind, "published-recurrence");
    assert_breaks(&with(&good, "/decodedInteger", "14134725141735"), Seed);
    assert_breaks(&with(&good, "/marker", "AC"), Seed);
    assert_breaks(&plus(&good, "/permutation/1", 1), Seed);
    assert_breaks(&plus(&good, "/accounting/escrow", 1), Account);
    assert_breaks(&with(&good, "/cycle/period", 260), TurnCount);
    assert_breaks(&plus(&plus(&good, "/cycle/period", -260), "/cycle/repeatTurn", -260), Repeat);
    assert_breaks(&plus(&plus(&good, "/cycle/period", 520), "/cycle/repeatTurn", 520), LeastPeriod);
    assert_breaks(&with(&good, "/cycle/entryState/0/0", "KS"), Obligation::State);
    assert_breaks(&with(&good, "/cycle/repeatState/0/0", "KS"), Obligation::State);
}
