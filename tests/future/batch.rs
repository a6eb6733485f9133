//! A batch against its lines one at a time, which takes neither the quick reader nor the shared lanes.

use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::game::notation::{self, Layout, Skip};
use sedaps::game::{Ace, Pickup, PlayingCard, RuleFlags};
use sedaps::job::{Budget, Runner};
use sedaps::report::play::{Forgiveness, PlayRequest};
use sedaps::report::{Dealing, Source, joined};
use serde_json::{Value, json};

/// A first line that makes each whole line a position, whatever follows.
const NO_HEADER: &str = "[[3], [2]]";

fn assert_batch_agrees(request: &PlayRequest, lines: &[String]) {
    let (mut out, budget) = (Vec::new(), Budget::unlimited());
    let runner = Runner::new(budget.clone()).with_threads(1);
    request.play_batch(&runner, u64::MAX, lines.join("\n").as_bytes(), (true, &mut out)).unwrap();
    let mut answers = serde_json::Deserializer::from_slice(&out).into_iter::<Value>();
    for (number, line) in (0..).zip(lines.iter().filter(|line| !notation::is_blank(line))) {
        let mut source = request.source.clone();
        source.dealing.pickup_seed = source.dealing.pickup_seed.map(|seed| seed + number);
        let found = answers.next().unwrap().unwrap();
        let expected = match source.read(line).and_then(|position| request.play(position, &budget)) {
            Ok(answer) => json!(answer),
            Err(error) => json!({ "error": error.to_string() }),
        };
        for key in [
            "outcome",
            "turns",
            "winner",
            "entry",
            "period",
            "wars",
            "laid",
            "interventions",
            "escrow",
            "state",
            "error",
        ] {
            assert_eq!(found[key], expected[key], "{key} of {line:?}");
        }
    }
    assert!(answers.next().is_none());
}

/// A deck or hands as a program prints them, now and then with one word that does not belong.
fn nearly_printed(most_cards: usize) -> impl Strategy<Value = String> {
    let playing: Vec<String> = PlayingCard::all().map(|card| card.to_string()).collect();
    let numbers: Vec<String> = (0..=256).map(|number| number.to_string()).collect();
    let some = |names: Vec<String>| prop::sample::subsequence(names, 1..=most_cards);
    let repeats = |names: &[&str]| {
        prop::collection::vec(
            prop::sample::select(names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>()),
            1..=12,
        )
    };
    let whole_deck = Just(playing[..if most_cards < 24 { most_cards } else { 52 }].to_vec());
    let cards = prop_oneof![
        4 => some(playing),
        1 => whole_deck,
        4 => some(numbers),
        2 => repeats(&["A", "K", "J", "10", "2"]),
        1 => repeats(&["AS", "AH", "KS", "2D"]),
        1 => repeats(&["1", "2", "11", "234"]),
    ];
    let cards = cards.prop_shuffle();
    let strays =
        prop::sample::select(vec!["", "7", "11", "A", "AS", "as", "TD", "007", "1\0", "#", "1,2", "1 2", "|3", "é"]);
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
                None if !words.iter().any(|word| word == "|") && words.len() % 2 == 0 => {
                    format!("[{}]", joined(words.iter().map(in_json), ","))
                }
                None => format!("[[{}]]", joined(words.iter().map(in_json), ",").replace(",|,", "],[")),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(53), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_batch_answers_as_each_line_alone(
        mut lines in prop::collection::vec(nearly_printed(24), 20),
        players in prop::option::weighted(0.3, 1_usize..8),
        (low_wins, face_down) in (any::<bool>(), prop::bool::weighted(0.1)),
        forgive_at_most in prop::option::weighted(0.2, 0_u32..4),
        at in prop::option::weighted(0.2, 0_u64..300),
    ) {
        let rule = RuleFlags { low_wins, ..RuleFlags::default() };
        let source = Source::dealt(Dealing { players, rule, face_down, ..Dealing::default() });
        lines.insert(0, NO_HEADER.into());
        let forgiveness = Forgiveness { forgive: false, forgive_at_most };
        assert_batch_agrees(&PlayRequest { at, source, forgiveness, account: false }, &lines);
    }

    #[test]
    fn and_so_under_every_rule(
        mut lines in prop::collection::vec(nearly_printed(10), 20),
        war in prop::option::of(0_u8..3),
        pickup in prop::sample::select(vec![
            Pickup::Winner, Pickup::Loser, Pickup::Seat, Pickup::Latest, Pickup::Sorted, Pickup::Random, Pickup::Reshuffle,
        ]),
        (ace, low_wins) in (prop::sample::select(vec![Ace::Low, Ace::High]), any::<bool>()),
        layout in prop::option::weighted(0.1, Just(Layout::Deck)),
    ) {
        let rule = RuleFlags { war, pickup: Some(pickup), ace: Some(ace), low_wins, ..RuleFlags::default() };
        let dealing = Dealing { rule, pickup_seed: pickup.is_chance().then_some(5), ..Dealing::default() };
        lines.insert(0, NO_HEADER.into());
        assert_batch_agrees(&PlayRequest { source: Source { layout, ..Source::dealt(dealing) }, ..Default::default() }, &lines);
    }
}

#[test]
fn the_escrow_of_loops_of_every_kind() {
    let deals = |(players, cards)| (0..60).map(move |index| super::dealer(players, cards, 6).position(index));
    let tables = [(2, 10), (2, 14), (3, 51), (4, 51)];
    let lines: Vec<_> = tables.into_iter().flat_map(deals).map(|deal| deal.hands().to_string()).collect();
    assert_batch_agrees(&PlayRequest { at: Some(900), forgiveness: Forgiveness::ALWAYS, ..Default::default() }, &lines);
}

/// The answers to a whole text, or its refusal.
fn batch(source: Source, text: impl Read + Send) -> Result<Vec<Value>, String> {
    let (mut out, runner) = (Vec::new(), Runner::new(Budget::unlimited()).with_threads(2));
    let request = PlayRequest { source, at: Some(0), ..Default::default() };
    request.play_batch(&runner, u64::MAX, text, (true, &mut out)).map_err(|error| error.to_string())?;
    Ok(serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap).collect())
}

fn starts(source: Source, text: &str) -> Result<Value, String> {
    Ok(batch(source, text.as_bytes())?
        .iter()
        .map(|answer| answer.get("state").unwrap_or(&answer["error"]).clone())
        .collect())
}

#[test]
fn tables_as_programs_save_them() {
    let tables = [
        "5,0,3,1,4,2\n2,4,0,5,1,3",
        ",0,1,2,3,4,5\n0,5,0,3,1,4,2\n1,2,4,0,5,1,3",
        ",0,1,2,3,4,5\n70,5.0,0,3,1,4,2\n9,2.0,4,0,5,1,3",
        "Unnamed: 0,0,1,2,3,4,5,turns\n0,5,0,3,1,4,2,9\n1,2,4,0,5,1,3,8",
        "My deals,,,,,\n,,,,,\na;b;c;d;e;f\n5;0;3;1;4;2\n2;4;0;5;1;3",
        "seed,c1,c2,c3,c4,c5,c6,note\n8,5,0,3,1,4,2,fine\n9,2,4,0,5,1,3,\"so, so\"",
        "\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\"\n\"1\",5,0,3,1,4,2\n\"2\",2,4,0,5,1,3",
        "c2,c1,c3,c4,c5,c6\n0,5,3,1,4,2\n4,2,0,5,1,3",
        "5 1,0 4,3 2\n2 5,4 1,0 3",
        "P2,P1,P3,winner\n0 4,5 1,3 2,1\n\"4,1\",\"[2, 5]\",0 3,1",
        "Ann\tBen\tCy\n5 1\t0 4\t3 2\n2 5\t4 1\t0 3",
        "p1_1,p1_2,p2_1,p2_2,p3_1,p3_2\n5,1,0,4,3,2\n2,5,4,1,0,3",
        "index,outcome,turns,cards\n0,finish,6,5 1 | 0 4 | 3 2\n1,loop,,2 5 | 4 1 | 0 3",
        "{\"deal\":[[5,1],[0,4],[3,2]],\"turn\":2}\n[2, 4, 0, 5, 1, 3]",
    ];
    for table in tables {
        let expected = json!([[[5, 1], [0, 4], [3, 2]], [[2, 5], [4, 1], [0, 3]]]);
        assert_eq!(starts(Source::default(), table), Ok(expected), "{table:?}");
    }
    let columns = Source { layout: Some(Layout::Columns), ..Source::default() };
    assert_eq!(starts(columns, ",5 2,6 4 3"), Ok(json!([[[], [5, 2], [6, 4, 3]]])));
}

#[test]
fn a_header_or_an_index_that_could_be_cards_is_refused() {
    let skipping = |skip| Source { skip: Some(skip), ..Source::default() };
    for (table, skip) in [("0,1,2\n2,0,1\n1,2,0", Skip::Header), ("0,2,0,1\n1,1,2,0", Skip::Index)] {
        assert!(starts(Source::default(), table).unwrap_err().contains("--skip"));
        assert_eq!(starts(skipping(skip), table), Ok(json!([[[2], [0], [1]], [[1], [2], [0]]])));
    }
    assert_eq!(starts(skipping(Skip::None), "0,1,2"), Ok(json!([[[0], [1], [2]]])));
    assert!(starts(Source::default(), "a,b,c\n1,,2").unwrap()[0].as_str().unwrap().contains("empty cell"));
    assert!(starts(Source::default(), "only words").unwrap()[0].as_str().unwrap().contains("not a card"));
}

#[test]
fn an_index_is_not_played_as_cards_however_the_lines_arrive() {
    let numbered = |cards: &str, count| (0..count).map(|index| format!("{index},{cards}\n")).collect::<Vec<_>>();
    let one_by_one = |lines: &[String]| {
        let empty: Box<dyn Read + Send> = Box::new(std::io::empty());
        batch(Source::default(), lines.iter().fold(empty, |all, line| Box::new(all.chain(line.as_bytes()))))
    };
    for count in [2, 40] {
        assert!(one_by_one(&numbered("95,93,92", count)).unwrap_err().contains("--skip index"));
        assert!(one_by_one(&numbered("KS,2D,3H", count)).unwrap_err().contains("misread"));
    }
    // The first cards count up only by chance.
    assert_eq!(one_by_one(&["0,5,4\n".into(), "1,5,3\n".into(), "7,5,3\n".into()]).unwrap().len(), 3);

    let file = tempfile::NamedTempFile::new().unwrap();
    let from_file = |lines: Vec<String>| {
        std::fs::write(&file, lines.concat()).unwrap();
        batch(Source::default(), sedaps::args::open(file.path()).unwrap())
    };
    assert!(from_file(numbered("95,93,92", 3)).unwrap_err().starts_with("the first column could be cards"));
    assert_eq!(from_file(numbered("KS,2D,3H", 3)).unwrap()[2]["state"], json!([["KS"], ["2D"], ["3H"]]));
}

#[test]
fn a_header_holds_for_every_chunk_and_each_game_has_its_own_luck() {
    let rule = RuleFlags { pickup: Some(Pickup::Random), ..RuleFlags::default() };
    let source = Source::dealt(Dealing { rule, pickup_seed: Some(10), ..Dealing::default() });
    let row = format!("{},2 | 1\n\n", "x".repeat(500));
    // The header arrives alone, and the rows fill several chunks.
    let answers = batch(source, b"note,cards\n".chain(row.repeat(1000).as_bytes())).unwrap();
    let found: Vec<_> =
        answers.iter().map(|answer| json!([answer["line"], answer["position"]["pickup_seed"]])).collect();
    assert_eq!(found, (0..1000).map(|number| json!([2 + 2 * number, 10 + number])).collect::<Vec<_>>());
    let source = Source::dealt(Dealing { rule, ..Dealing::default() });
    let own = batch(source, "pickup_seed,cards\n7,2 | 1".as_bytes()).unwrap();
    assert_eq!(own[0]["position"]["pickup_seed"], 7);
    let without_rule = starts(Source::default(), "pickup_seed,cards\n7,2 | 1\n1.2E+19,2 | 1").unwrap().to_string();
    assert!(without_rule.contains("same rule flags") && without_rule.contains("all its digits"), "{without_rule}");
}
