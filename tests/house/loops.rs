//! The search for loops against playing every state.

use std::collections::BTreeSet;

use sedaps::report::loops::{DeckLoops, Existence, LoopsRequest};
use sedaps::report::{merge_as, work};

use super::*;

/// The answer for one deck of two hands. The loop that it shows is replayed.
fn search(rule: Rule, mut flags: Value) -> DeckLoops {
    flags["players"] = 2.into();
    let deck = ask(&request::<LoopsRequest>(rule, flags)).decks()[0].clone();
    for shown in &deck.families {
        let Played { game, entry } = play(&ranks_of(&shown.state, rule), rule);
        assert_eq!((entry, game.turns()), (Some(0), shown.period));
        assert!(shown.deal.is_some() || !deck.fair);
    }
    deck
}

/// Small decks as cards and suits, each with the rules to try it under.
fn small_games() -> impl Iterator<Item = (Rule, usize, usize)> {
    let wars = FIXED.into_iter().flat_map(|pickup| [0, 1, 2].map(|down| rule(Some(down), Short::Lose, pickup)));
    let with_wars = wars.flat_map(|rule| [(rule, 6, 2), (rule, 8, 2), (rule, 8, 4), (rule, 9, 3), (rule, 10, 5)]);
    let distinct = [Pickup::Loser, Pickup::Seat].map(|pickup| rule(None, Short::Lose, pickup));
    with_wars.chain(distinct.into_iter().flat_map(|rule| (1..=6).map(move |cards| (rule, cards, 1))))
}

/// For each loop, the letters and the ties of its shortest word. A sorted pot also depends on the cards, so that its
/// loops are sure to repeat only with their period.
fn words_of_loops(rule: Rule, starts: &[Ranks]) -> BTreeSet<(usize, usize)> {
    let word = |hands: &Ranks| {
        let (Played { mut game, entry }, mut letters) = (play(hands, rule), String::new());
        for _ in entry?..game.turns() {
            let (wars, size) = (game.wars(), game.hand(0).len());
            game.step();
            letters += &("=".repeat((game.wars() - wars) as usize) + if game.hand(0).len() > size { "A" } else { "B" });
        }
        let repeats = |&length: &usize| letters[..length].repeat(letters.len() / length) == letters;
        let length = (1..letters.len()).find(repeats).filter(|_| rule.pickup != Pickup::Sorted);
        let word = &letters[..length.unwrap_or(letters.len())];
        Some((word.len(), word.matches('=').count()))
    };
    starts.iter().filter_map(word).collect()
}

#[test]
fn a_word_search_finds_a_loop_exactly_when_one_has_such_a_word() {
    let mut with_ties = 0;
    for (rule, cards, suits) in small_games() {
        let words = words_of_loops(rule, &states(cards, suits));
        for (letters, ties) in (2..=12).flat_map(|letters| (0..=3).map(move |ties| (letters, ties))) {
            let flags =
                json!({"cards": cards, "suits": suits, "max_word": letters, "max_ties": rule.war.map(|_| ties)});
            let (deck, exists) = (search(rule, flags), words.iter().any(|word| word.0 <= letters && word.1 <= ties));
            let is_found = deck.verdict == Existence::Found;
            assert!(
                is_found == exists || is_found && rule.pickup == Pickup::Sorted,
                "{rule:?} {cards} {letters} {ties}"
            );
            assert_ne!(deck.verdict, Existence::None);
            with_ties += usize::from(is_found && deck.families[0].word.to_string().contains('='));
        }
    }
    assert!(with_ties > 0, "{with_ties}");
}

/// Few of the smallest decks have loops with ties, so this takes the loops that some deals of larger ones fall into.
#[test]
fn the_word_search_misses_no_loop_with_ties() {
    let mut tried = 0;
    for (cards, suits) in [(12, 4), (12, 6), (12, 3), (14, 7), (16, 8)] {
        let deals = deals(2, cards, suits);
        let sample = Vec::from_iter(deals.iter().step_by(deals.len() / 900).cloned());
        for rule in FIXED.into_iter().flat_map(|pickup| [0, 1, 2].map(|down| rule(Some(down), Short::Lose, pickup))) {
            for (letters, ties) in words_of_loops(rule, &sample).into_iter().filter(|word| word.0 <= 24 && word.1 > 0) {
                let deck = search(rule, json!({"cards": cards, "suits": suits, "max_word": letters, "max_ties": ties}));
                assert_eq!(deck.verdict, Existence::Found, "{rule:?} {cards} {suits} {letters} {ties}");
                tried += 1;
            }
        }
    }
    assert!(tried >= 10, "{tried}");
}

#[test]
fn the_verdict_is_that_of_playing_every_start() {
    let short = FIXED.map(|pickup| (rule(Some(2), Short::Last, pickup), 9, 3));
    for (rule, cards, suits) in small_games().chain(short) {
        for (fair, starts) in [(true, deals(2, cards, suits)), (false, states(cards, suits))] {
            let exists = starts.iter().any(|hands| play(hands, rule).entry.is_some());
            for complete in [false, true] {
                let deck = search(rule, json!({"cards": cards, "suits": suits, "fair": fair, "complete": complete}));
                assert_eq!(deck.verdict, if exists { Existence::Found } else { Existence::None }, "{rule:?} {cards}");
            }
        }
    }
}

#[test]
fn bataille_has_endless_deals_of_32_36_and_52_cards() {
    let sorted = Rule { pickup: Pickup::Sorted, ..Rule::BATAILLE };
    for (rule, cards) in [(Rule::BATAILLE, 32), (Rule::BATAILLE, 36), (Rule::BATAILLE, 52), (sorted, 52)] {
        let deck = search(rule, json!({"cards": cards, "fair": true}));
        let deal = ranks_of(deck.families[0].deal.as_ref().unwrap(), rule);
        let mut ranks = deal.concat();
        ranks.sort_unstable();
        assert!(ranks.into_iter().eq((0..cards).map(|card| card / 4)) && deal[0].len() == deal[1].len());
        assert!(play(&deal, rule).entry.is_some());
    }
}

#[test]
fn the_named_example_is_an_endless_deal() {
    let example = sedaps::report::examples::build("endless-52").unwrap();
    let Played { game, entry } = play(&ranks_of(&example.hands(), example.rule()), Rule::BATAILLE);
    assert_eq!((example.sizes(), entry.map(|entry| game.turns() - entry)), (vec![26, 26], Some(1020)));
}

#[test]
fn a_mirrored_word_is_its_first_half_with_the_players_exchanged() {
    // Under `loser` a hand of odd size plays its higher card. Only from 5 and 6 cards does that exchange the sizes.
    let deck = |cards| {
        search(rule(None, Short::Lose, Pickup::Loser), json!({"cards": cards, "symmetric": true, "max_word": 2}))
    };
    assert_eq!((deck(9).verdict, deck(11).families[0].word.0.len()), (Existence::Undecided, 2));
}

#[test]
fn a_bound_is_reported_and_is_never_none() {
    let sorted = Rule { pickup: Pickup::Sorted, ..Rule::BATAILLE };
    let deck = search(sorted, json!({"cards": 32, "max_word": 14, "max_ties": 2}));
    assert_eq!((deck.verdict, deck.words_covered_by_ties), (Existence::Undecided, Some(vec![14; 3])));
    let cut_short = request::<LoopsRequest>(sorted, json!({"players": 2, "cards": 16, "fair": true}));
    let answer = cut_short.answer(&Runner::new(Budget::new(100_000))).unwrap();
    assert_eq!(answer.decks()[0].verdict, Existence::Undecided);
}

#[test]
fn the_loop_does_not_depend_on_threads_or_shards() {
    for flags in [json!({"cards": "8..16", "fair": true}), json!({"cards": 52, "max_word": 18, "max_ties": 1})] {
        let question = LoopsRequest { players: Some(2), ..request(Rule::BATAILLE, flags) };
        let shard =
            |name: &str| (name.to_owned(), work(&question, &runner(), name.parse().ok(), None).unwrap().to_text());
        let whole = question.answer(&runner()).unwrap();
        assert_eq!(question.answer(&runner().with_threads(3)).unwrap(), whole);
        assert_eq!(merge_as(&question, &["2/2", "1/2"].map(shard)).unwrap(), whole);
    }
}

#[test]
fn what_a_rule_does_not_allow_is_refused_with_the_reason() {
    for (request, reason) in [
        (json!({"rule": "classic"}), "needs a fixed pickup"),
        (json!({"pickup": "loser"}), "needs --players 2"),
        (json!({"rule": "bataille", "all": true}), "need the default rule"),
        (json!({"rule": "bataille", "cards": 51}), "whole ranks"),
        (json!({"rule": "bataille", "cards": 132}), "at most 128 cards"),
        (json!({"rule": "bataille", "complete": true}), "--complete is a census"),
        (json!({"rule": "bataille", "max_ties": 1}), "goes with --max-word"),
        (json!({"players": 2, "pickup": "seat", "symmetric": true, "max_word": 4}), "not alike"),
    ] {
        let message = refusal::<LoopsRequest>(request);
        assert!(message.contains(reason), "{message}");
    }
}
