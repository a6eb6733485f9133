//! A batch against its lines one at a time, which takes neither the quick reader nor the shared lanes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::game::{PlayingCard, notation};
use sedaps::job::{Budget, Runner};
use sedaps::report::play::{Forgiveness, PlayRequest};
use sedaps::report::{Dealing, Source, joined};
use serde_json::{Value, json};

fn assert_batch_agrees(request: &PlayRequest, lines: &[String]) {
    let (mut out, budget) = (Vec::new(), Budget::unlimited());
    let runner = Runner::new(budget.clone()).with_threads(1);
    request.play_batch(&runner, u64::MAX, lines.join("\n").as_bytes(), (true, &mut out)).unwrap();
    let mut answers = serde_json::Deserializer::from_slice(&out).into_iter::<Value>();
    for line in lines.iter().filter(|line| !notation::is_blank(line)) {
        let found = answers.next().unwrap().unwrap();
        let expected = match request.source.read(line).and_then(|position| request.play(position, &budget)) {
            Ok(answer) => json!(answer),
            Err(error) => json!({ "error": error.to_string() }),
        };
        for key in ["outcome", "turns", "winner", "entry", "period", "interventions", "escrow", "state", "error"] {
            assert_eq!(found[key], expected[key], "{key} of {line:?}");
        }
    }
    assert!(answers.next().is_none());
}

/// A deck or hands as a program prints them, now and then with one word that does not belong.
fn nearly_printed() -> impl Strategy<Value = String> {
    let playing: Vec<String> = PlayingCard::all().map(|card| card.to_string()).collect();
    let numbers: Vec<String> = (0..=256).map(|number| number.to_string()).collect();
    let some = |names: Vec<String>| prop::sample::subsequence(names, 1..=24);
    let cards = prop_oneof![4 => some(playing.clone()), 1 => Just(playing), 4 => some(numbers)].prop_shuffle();
    let strays = prop::sample::select(vec!["", "7", "AS", "as", "TD", "007", "1\0", "#", "1,2", "1 2", "|3", "é"]);
    let extras = (prop::collection::vec(Just("|"), 0..7), prop::collection::vec(strays, 0..2));
    (cards, extras, any::<[prop::sample::Index; 8]>(), prop::sample::select(vec![Some(" "), Some(","), None])).prop_map(
        |(mut words, (bars, strays), places, gap)| {
            for (extra, place) in bars.into_iter().chain(strays).zip(places) {
                words.insert(place.index(words.len() + 1), extra.to_owned());
            }
            let is_bare = |word: &str| word == "AS" || word.bytes().all(|byte| byte == b'|' || byte.is_ascii_digit());
            let in_json = |word: &String| if is_bare(word) { word.clone() } else { format!("\"{word}\"") };
            match gap {
                Some(gap) => words.join(gap),
                None => format!("[[{}]]", joined(words.iter().map(in_json), ",").replace(",|,", "],[")),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(53), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_batch_answers_as_each_line_alone(
        lines in prop::collection::vec(nearly_printed(), 20),
        players in prop::option::weighted(0.3, 1_usize..8),
        (low_wins, face_down) in (any::<bool>(), prop::bool::weighted(0.1)),
        forgive_at_most in prop::option::weighted(0.2, 0_u32..4),
        at in prop::option::weighted(0.2, 0_u64..300),
    ) {
        let source = Source::dealt(Dealing { players, rule: sedaps::game::RuleFlags { low_wins, ..Default::default() }, face_down, ..Dealing::default() });
        let forgiveness = Forgiveness { forgive: false, forgive_at_most };
        assert_batch_agrees(&PlayRequest { at, source, forgiveness, account: false }, &lines);
    }
}

#[test]
fn the_escrow_of_loops_of_every_kind() {
    let deals = |(players, cards)| (0..60).map(move |index| super::dealer(players, cards, 6).position(index));
    let tables = [(2, 10), (2, 14), (3, 51), (4, 51)];
    let lines: Vec<_> = tables.into_iter().flat_map(deals).map(|deal| deal.hands().to_string()).collect();
    assert_batch_agrees(&PlayRequest { at: Some(900), forgiveness: Forgiveness::ALWAYS, ..Default::default() }, &lines);
}
