//! Every method of the census against the plain engine, against published counts, and against each other.

use std::collections::BTreeMap;

use sedaps::report::census::{CensusRequest, DeckTable};
use sedaps::report::{merge_as, work};

use super::*;

/// The counts as JSON gives them, with the longest game's length in place of the game.
fn plain_census(starts: &[Ranks], rule: Rule) -> Value {
    let (mut counts, mut longest) = (BTreeMap::<_, BTreeMap<u64, u64>>::new(), None);
    let mut wins = vec![0; starts[0].len()];
    for Played { game, entry } in starts.iter().map(|hands| play(hands, rule)) {
        let (end, key) = match (entry, game.winner()) {
            (Some(entry), _) => ("loop", game.turns() - entry),
            (None, Some(winner)) => {
                (wins[winner], longest) = (wins[winner] + 1, longest.max(Some(game.turns())));
                ("finish", game.turns())
            }
            (None, None) => ("draw", 0),
        };
        *counts.entry(end).or_default().entry(key).or_default() += 1;
    }
    let of = |end| counts.get(end).into_iter().flatten();
    let total = |end| of(end).map(|(_, count)| count).sum::<u64>().to_string();
    let listed = |end| BTreeMap::from_iter(of(end).map(|(key, count)| (key, count.to_string())));
    json!({
        "finish": total("finish"), "draw": total("draw"), "loop": total("loop"), "longest": longest,
        "lengths": listed("finish"), "periods": listed("loop"), "wins": Vec::from_iter(wins.iter().map(u64::to_string)),
    })
}

/// The same keys from a census, whose longest game is replayed.
fn census(rule: Rule, flags: Value) -> Value {
    let mut request = request::<CensusRequest>(rule, flags);
    (request.by_period, request.by_length, request.by_winner) = (true, true, !request.states);
    let counts = request.answer(&runner()).unwrap().decks()[0].counts.clone().unwrap();
    if let Some(longest) = &counts.longest {
        let Played { game, .. } = play(&ranks_of(&longest.deal, rule), rule);
        assert!(game.winner().is_some() && game.turns() == longest.turns as u64, "{rule:?} {}", longest.deal);
    }
    json!({
        "finish": counts.finish, "draw": counts.draw, "loop": counts.r#loop, "lengths": counts.lengths,
        "longest": counts.longest.map(|game| game.turns), "periods": counts.periods, "wins": counts.wins,
    })
}

fn wars() -> impl Iterator<Item = Rule> {
    let ties =
        [(0, Short::Lose), (0, Short::Draw), (1, Short::Lose), (1, Short::Last), (2, Short::Last), (3, Short::Draw)];
    FIXED.into_iter().flat_map(move |pickup| ties.map(|(down, short)| rule(Some(down), short, pickup)))
}

#[test]
fn distinct_cards_agree_with_the_plain_engine_by_every_method() {
    for rule in FIXED.map(|pickup| rule(None, Short::Lose, pickup)) {
        for (players, cards) in [(2, 1), (2, 5), (2, 6), (2, 7), (3, 2), (3, 6), (3, 7), (4, 6), (5, 6), (6, 6)] {
            let plain = plain_census(&deals(players, cards, 1), rule);
            let methods = if rule.pickup == Pickup::Sorted && players > 2 { 1 } else { 4 };
            for method in &["brute", "forward", "finishes", "loops"][..methods] {
                let flags = json!({"players": players, "cards": cards, "method": method});
                assert_eq!(census(rule, flags), plain, "{rule:?}, {players} x {cards} by {method}");
            }
        }
    }
}

#[test]
fn wars_agree_with_the_plain_engine() {
    for rule in wars() {
        for (players, cards, suits) in [(2, 3, 3), (2, 8, 2), (2, 9, 3), (2, 12, 6), (3, 9, 3), (4, 8, 4), (6, 6, 2)] {
            let plain = plain_census(&deals(players, cards, suits), rule);
            for method in [None, Some("brute")] {
                let flags = json!({"players": players, "cards": cards, "suits": suits, "method": method});
                assert_eq!(census(rule, flags), plain, "{rule:?}, {players} x {cards} by {method:?}");
            }
        }
    }
}

#[test]
fn states_agree_with_the_plain_engine() {
    let distinct = [Pickup::Loser, Pickup::Seat].map(|pickup| (rule(None, Short::Lose, pickup), 6, 1));
    for (rule, cards, suits) in wars().map(|rule| (rule, 8, 4)).chain(distinct) {
        let mut plain = plain_census(&states(cards, suits), rule);
        plain["wins"] = Value::Null;
        for method in ["brute", "forward"] {
            let flags = json!({"players": 2, "cards": cards, "suits": suits, "method": method, "states": true});
            assert_eq!(census(rule, flags), plain, "{rule:?} by {method}");
        }
    }
    for (rule, ..) in distinct {
        let by = |method| {
            let flags = json!({"cards": 6, "states": true, "no_longest": true, "method": method});
            request::<CensusRequest>(rule, flags).answer(&runner()).unwrap().decks()[0].counts.clone()
        };
        assert_eq!(by("forward"), by("brute"));
    }
}

#[test]
fn methods_agree_where_the_plain_engine_is_too_slow() {
    let loser = rule(None, Short::Lose, Pickup::Loser);
    for cards in 10..=12 {
        let by = |method| census(loser, json!({"players": 2, "cards": cards, "method": method}));
        assert_eq!(by("finishes"), by("forward"));
    }
    for rule in wars().step_by(4) {
        let by = |method| census(rule, json!({"players": 2, "cards": 12, "method": method}));
        assert_eq!(by("forward"), by("brute"), "{rule:?}");
    }
}

#[test]
fn the_b_file_of_the_loser_pickup_is_okwors_a400868() {
    let terms = [0, 0, 2, 0, 64, 72, 3363, 0, 273_156, 322_940, 32_668_555, 23_880_636, 5_374_605_768_u64];
    let terms = terms.into_iter().chain([4_544_440_488, 1_173_142_165_027]);
    let flags = json!({"players": 2, "cards": "1..15", "bfile": "loop"});
    let answer = request::<CensusRequest>(rule(None, Short::Lose, Pickup::Loser), flags).answer(&runner()).unwrap();
    assert_eq!(
        answer.to_string(),
        String::from_iter((1..).zip(terms).map(|(cards, term)| format!("{cards} {term}\n")))
    );
}

/// They count 8,545, up to swapping the hands.
#[test]
fn sixteen_cards_of_bataille_loop_as_delahaye_and_mathieu_found() {
    assert_eq!(census(Rule::BATAILLE, json!({"players": 2, "cards": 16}))["loop"], (2 * 8545).to_string());
}

#[test]
fn shards_of_a_list_merge_to_the_whole_table() {
    let flags = json!({"players": 2, "cards": "12,1..8", "by_length": true, "csv": true});
    let question: CensusRequest = request(Rule::BATAILLE, flags);
    let shard = |name: &str| (name.to_owned(), work(&question, &runner(), name.parse().ok(), None).unwrap().to_text());
    let whole = question.answer(&runner()).unwrap();
    assert_eq!(merge_as(&question, &["2/3", "3/3", "1/3"].map(shard)).unwrap(), whole);
    assert_eq!(Vec::from_iter(whole.decks().iter().map(|deck| deck.cards)), [4, 8, 12]);
    assert!(whole.to_string().contains("\n2,12,4,0,lose,latest,high,false,outcome,draw,772\n"), "{whole}");

    let begun = question.answer(&Runner::new(Budget::new(1000)).with_threads(1)).unwrap().settled_text();
    assert!(whole.to_string().starts_with(&begun) && begun.contains("\n2,8,") && !begun.contains("\n2,12,"), "{begun}");
}

#[test]
fn what_a_rule_does_not_allow_is_refused_with_the_reason() {
    for (request, reason) in [
        (json!({"rule": "classic", "cards": 8}), "needs a fixed pickup"),
        (json!({"pickup": "reshuffle"}), "needs a fixed pickup"),
        (json!({"rule": "bataille", "cards": "8,10"}), "10 cards do not make whole ranks of 4 suits"),
        (json!({"rule": "bataille", "suits": 0}), "--suits is at least 1"),
        (json!({"suits": 2}), "goes with --war"),
        (json!({"rule": "bataille", "method": "loops"}), "only --method forward or brute"),
        (json!({"war": 1, "method": "forward"}), "takes two players"),
        (json!({"pickup": "sorted", "method": "finishes"}), "only --method brute"),
        (json!({"pickup": "loser", "audit": true}), "--audit needs the default rule"),
        (json!({"states": true, "by_winner": true}), "does not go with --states"),
        (json!({"cards": "1..1e18"}), "1 to 255 cards"),
    ] {
        let message = refusal::<CensusRequest>(request);
        assert!(message.contains(reason), "{message}");
    }
}
