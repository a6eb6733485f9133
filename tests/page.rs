//! The questions that only the page asks.

use std::collections::BTreeMap;

use sedaps::job::{Budget, Runner, json};
use sedaps::page::{FacesRequest, Parting, Past, Pasts, PastsRequest, Swap, SwapRequest, TurnsRequest};
use sedaps::report::play::{Forgiveness, PlayRequest};
use sedaps::report::{Error, Question, Source, spaced};
use serde_json::{Value, json};

#[test]
fn a_number_card_has_that_many_pips() {
    let faces = FacesRequest {}.answer(&Runner::new(Budget::unlimited())).unwrap().0;
    assert_eq!(faces.len(), 52);
    for rank in 2..=10 {
        assert_eq!(faces[format!("{rank}H").as_str()].matches("<path").count(), rank);
    }
}

fn pasts_of(source: Source) -> Pasts {
    PastsRequest { source }.answer(&Runner::new(Budget::unlimited())).unwrap().0
}

#[test]
fn the_turn_85_present_has_the_published_floors_and_true_past() {
    let pasts = pasts_of(Source::example("turn-85")).pasts;
    assert_eq!(pasts.iter().map(|past| past.is_true).collect::<Vec<_>>(), [true, false, false, false]);
    let floor = |past: &Past| past.hands.packets[0].first().copied().unwrap_or(past.hands.state.0[0].len());
    assert_eq!(pasts.iter().map(floor).collect::<Vec<_>>(), [2, 2, 0, 33]);
    assert_eq!(pasts_of(Source::text("1 2 6 4 5 7 3 | 8 | 9")).present.packets[0], [2, 5]);
}

#[test]
fn a_card_that_was_left_out_is_named() {
    let lacks = |text: &str| spaced(pasts_of(Source::text(text)).missing);
    let deal = Source::example("turn-85").resolve().unwrap().hands().to_string();
    assert_eq!([lacks(&deal), lacks(&deal.replace("5C", ""))], ["", "5C"]);
    assert_eq!([lacks("6 1 7 4 | 3 2"), lacks("AS 5H | 9D"), lacks("1 | 900")], ["5", "", ""]);
}

fn swap(source: Source, cards: Option<[&str; 2]>, budget: u64) -> Result<Swap, Error> {
    let request = SwapRequest { source, cards: cards.map(|cards| cards.map(str::to_owned)) };
    request.answer(&Runner::new(Budget::new(budget))).map(|answer| answer.0)
}

#[test]
fn games_part_at_the_first_turn_with_another_winner() {
    let parting = |position, cards, budget| swap(Source::text(position), Some(cards), budget).unwrap().parting;
    assert_eq!(parting("5 3 | 2 4 1", ["3", "4"], 100), Parting::Turn(2));
    assert_eq!(parting("5 4 | 2 1", ["1", "2"], 100), Parting::Never);
    assert_eq!(parting("5 4 | 2 1", ["1", "2"], 1), Parting::Undecided);
    assert!(swap(Source::text("5 4 | 2 1"), Some(["4", "4"]), 100).is_err());
}

#[test]
fn the_suggested_pair_changes_the_game() {
    for name in ["loop-520", "three-live-180", "fair-loop-36", "spivey-52"] {
        let parting = swap(Source::example(name), None, 1 << 24).unwrap().parting;
        assert!(matches!(parting, Parting::Turn(..=200)), "{name}");
    }
}

/// The frames as the page gets them.
fn frames(request: Value) -> Vec<Value> {
    let request: TurnsRequest = json::from_value(&request).unwrap();
    request.answer(&Runner::new(Budget::unlimited())).unwrap().0.iter().map(|frame| json!(frame)).collect()
}

#[test]
fn every_window_agrees_with_the_plain_trace() {
    let (source, forgiveness) = (Source::example("loop-520"), Forgiveness::ALWAYS);
    let request = PlayRequest { source: source.clone(), forgiveness, ..Default::default() };
    let game = request.answer(&Runner::new(Budget::unlimited())).unwrap();
    // Of a forgiven repeat's two rows, the later stays.
    let rows: BTreeMap<_, _> = game.trace().unwrap().map(|row| (row.turn, row)).collect();
    for (from, stride) in [(0, 1), (1500, 1), (1535, 1), (7, 37), (u64::MAX, 5)] {
        let source = source.clone();
        let frames = frames(json!(TurnsRequest { source, forgiveness, from, stride, count: 2000, sizes_only: false }));
        let last = *rows.keys().last().unwrap();
        assert_eq!(frames.last().unwrap()["turn"], from.saturating_add(1999 * stride).min(last));
        for frame in frames {
            let row = &rows[&frame["turn"].as_u64().unwrap()];
            assert_eq!((&frame["state"], frame["escrow"].as_array().unwrap().len()), (&json!(row.state), row.escrow));
            assert_eq!(frame["next"].is_null(), row.turn == last);
        }
    }
}

#[test]
fn a_window_under_a_chance_pickup_follows_the_one_game() {
    for pickup in ["random", "reshuffle"] {
        let source = json!({"dealing": {"seed": 5, "rule": "classic", "pickup": pickup}});
        let start = json::from_value::<Source>(&source).unwrap().resolve().unwrap();
        let mut game = start.game();
        for frame in frames(json!({"source": source, "from": 9, "count": 2000})) {
            while game.turns() < frame["turn"].as_u64().unwrap() && game.step() {}
            assert_eq!((&frame["state"], frame["next"].is_null()), (&json!(start.at(&game).hands()), game.is_over()));
        }
        assert!(game.is_over());
    }
}

#[test]
fn a_war_shows_which_cards_lay_face_down_and_a_draw_is_the_last_frame() {
    let window = |position| frames(json!({"source": {"position": position, "dealing": {"war": 1}}, "count": 9}));
    let next = &window("5 1 7 | 5 2 3")[0]["next"];
    let laid = json!([{"card": 5, "up": true}, {"card": 1, "up": false}, {"card": 7, "up": true}]);
    assert_eq!([&next["stacks"][0], &next["winner"], &next["wars"]], [&laid, &json!(1), &json!(1)]);
    let [start, drawn] = &window("5 1 | 5 2")[..] else { panic!("a draw at turn 1 has two frames") };
    assert_eq!((start["next"].get("winner"), drawn.get("next")), (Some(&Value::Null), Some(&Value::Null)));
}
