//! The checker's own searches, against brute force and against the engines.

use std::collections::{HashMap, HashSet};

use sedaps::check::Obligation::Subtotal;
use sedaps::game::State;
use sedaps::report::Question;
use sedaps::report::loops::{Existence, LoopsRequest};
use serde_json::{Value, json};

use super::model::{deals, fate, game, pasts};
use super::proofs::{proof_of, runner};
use super::{assert_breaks, check};

/// A certificate of `claim` whose search is one case with this subtotal.
fn in_one_case(kind: &str, mut claim: Value, subtotal: usize) -> Value {
    claim["cases"] = json!([{"from": "0", "to": "end", "subtotal": subtotal}]);
    let rule = sedaps::check::Rule::default();
    json!({"format": "sedaps-certificate", "version": 2, "rule": rule, "claim": {kind: claim}})
}

#[track_caller]
fn assert_deals(state: &State, turn: Option<usize>, total: usize) {
    let mut claim = json!({"state": state, "total": total});
    turn.into_iter().for_each(|turn| claim["turn"] = turn.into());
    let certificate = in_one_case("deals", claim, total);
    assert_eq!(check(&certificate).err(), None, "{certificate}");
}

fn orders(cards: u8) -> Vec<Vec<u8>> {
    (0..cards).fold(vec![Vec::new()], |orders, card| {
        let inserted = |order: &Vec<u8>, place| [&order[..place], &[card], &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=order.len()).map(|place| inserted(order, place))).collect()
    })
}

fn all_deals(players: usize, cards: u8) -> Vec<State> {
    orders(cards).iter().map(|order| State::deal(order, players).unwrap()).collect()
}

/// Decks with loops, even and uneven deals, and more players than cards.
const SMALL_DECKS: [(usize, u8); 11] =
    [(2, 1), (2, 2), (2, 5), (2, 6), (2, 7), (3, 2), (3, 6), (3, 7), (4, 7), (5, 6), (6, 5)];

#[test]
fn deals_are_counted_as_forward_play_counts_them() {
    const TURNS: usize = 24;
    for (players, cards) in SMALL_DECKS {
        let (mut at_turn, mut ever) = (HashMap::new(), HashMap::new());
        let deals = all_deals(players, cards);
        for deal in &deals {
            game(deal).take(TURNS).enumerate().for_each(|visit| *at_turn.entry(visit).or_insert(0) += 1);
            let mut seen = HashSet::new();
            game(deal)
                .take_while(|state| seen.insert(state.clone()))
                .for_each(|state| *ever.entry(state).or_insert(0) += 1);
        }
        // Predecessors bring in states that no deal reaches.
        let reached = deals.iter().step_by(deals.len() / 12 + 1).flat_map(|deal| game(deal).take(TURNS));
        for state in reached.flat_map(|state| [pasts(&state), vec![state]].concat()).collect::<HashSet<_>>() {
            assert_deals(&state, None, ever.get(&state).copied().unwrap_or(0));
            for turn in 0..TURNS {
                assert_deals(&state, Some(turn), at_turn.get(&(turn, state.clone())).copied().unwrap_or(0));
            }
        }
    }
}

/// Finishing a draft fails unless the checker's sum is the engine's total.
#[test]
fn deals_of_larger_decks_are_counted_as_the_engine_counts_them() {
    // A finished state has far more pasts than any other.
    let is_open = |(_, state): &(usize, State)| state.hands().iter().filter(|hand| hand.len() > 2).count() > 1;
    for (players, cards) in [(2, 14), (2, 15), (3, 17), (3, 18), (4, 18), (5, 17), (6, 19)] {
        for (index, deal) in deals(players, cards).take(8).enumerate() {
            let (turn, state) = game(&deal)
                .take(4 + index * if players < 5 { 2 } else { 1 })
                .enumerate()
                .filter(is_open)
                .last()
                .unwrap();
            let hands: Vec<String> = state.hands().iter().map(sedaps::report::spaced).collect();
            for when in [json!({"turn": turn}), json!({"any_turn": true})] {
                let request = json!({"count": true, "source": {"position": hands.join("|")}, "when": when});
                assert!(check(&proof_of("reach", request)).unwrap().statement.contains("number of fair deals"));
            }
        }
    }
}

#[test]
fn a_census_counts_the_games_that_finish() {
    for (players, cards) in SMALL_DECKS {
        let deals = all_deals(players, cards);
        let finish = deals.iter().filter(|deal| fate(deal)["claim"]["finish"].is_object()).count();
        let claim = json!({"players": players, "cards": cards, "starts": "deals", "finish": finish, "loop": deals.len() - finish});
        assert_eq!(check(&in_one_case("census", claim, finish)).err(), None, "{players} × {cards}");
    }
    for (players, cards, states) in [(2, "1..11", false), (3, "1..10", false), (4, "8..9", false), (3, "1..7", true)] {
        let proof = proof_of("census", json!({"players": players, "cards": cards, "states": states}));
        assert_eq!(check(&proof).unwrap().kind, "all");
    }
}

/// Most of these decks have loops, so a lemma that prunes too much would "prove" that one has none.
#[test]
fn no_loop_holds_exactly_where_the_engine_finds_none() {
    let mut outcomes = HashSet::new();
    for (players, decks) in [(2_usize, 1..=15_usize), (3, 8..=21), (4, 15..=23)] {
        for (cards, fair) in decks.flat_map(|cards| [(cards, false), (cards, true)]) {
            let request = LoopsRequest { players: Some(players), cards: cards.into(), fair, ..Default::default() };
            let verdict = request.answer(&runner()).unwrap().decks()[0].verdict;
            let claim = in_one_case("no_loop", json!({"players": players, "cards": cards, "fair": fair}), 0);
            match verdict {
                Existence::None => assert_eq!(check(&claim).err(), None, "{claim}"),
                _ => assert_breaks(&claim, Subtotal),
            }
            outcomes.insert((players, verdict == Existence::None));
        }
    }
    assert_eq!(outcomes.len(), 6);
}
