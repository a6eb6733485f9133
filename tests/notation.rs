//! Positions as people type and save them: the same hands, or a message that names the cause.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::game::notation::{Layout, Reading, read};
use sedaps::game::{Hands, Marker, Name, PlayingCard};
use sedaps::report::spaced;

fn hands_with(text: &str, reading: &Reading) -> String {
    read(text, reading).map_or_else(|error| format!("error: {error}"), |position| position.hands().to_string())
}

fn hands(text: &str) -> String {
    hands_with(text, &Reading::default())
}

#[test]
fn every_form_of_one_position() {
    let forms = [
        "9d 2h tc|as kc|4s 7h",
        "9♦\u{fe0f} ♥2 10♧ | ♠\u{fe0f}A K♣ | 4♤ 7❤\u{fe0f}",
        "🃉🂲🃚 | 🂡 🃞 | 🂤 🂷",
        "\u{feff}9D\u{a0}2H\u{2003}10C\r\nAS KC\r\n4S 7H\r\n\r\n",
        "9D 2H 10C\rAS KC\r4S 7H\r",
        "\"9D\";\"2H\";\"10C\"\n\"AS\";\"KC\";\"\"\n\"4S\";\"7H\";\"\"\n;;\n",
        ",,,\n,9D,2H,10C\n,AS,,KC\n, 4S , 7H ,\n",
        "Friday night, table 2\n\n9D 2H 10C # mine\n# theirs\nAS KC\n4S 7H",
        "card 1,card 2,card 3\n9D,2H,10C\nAS,KC,\n4S,7H,",
        "h2: 4S 7H\nh0: 9D 2H\n  10C\n\nh1 : AS KC",
        "Player 1,9D,2H,10C\nPlayer 2,AS,KC,\nPlayer 3,4S,7H,",
        "P1: 9D 2H 10C | P2: AS KC | P3: 4S 7H",
        "P3\tP1\tP2\n4S\t9D\tAS\n7H\t2H\tKC\n\t10C\t\n",
        "9D AS 4S 2H KC 7H 10C",
        "Card\n9D\nAS\n4S\n2H\nKC\n7H\n10C\n",
        r#" [["9d", "2H", "10♣"], ["AS", "KC"], ["4S", "7H"]] "#,
        r#"["9D", "AS", "4S", "2H", "KC", "7H", "10C"]"#,
        r#"{"claim": {"x": [1]}, "start": [["9D", "2H", "10C"], ["AS", "KC"], ["4S", "7H"]]}"#,
    ];
    for form in forms {
        assert_eq!(hands(form), "9D 2H 10C | AS KC | 4S 7H", "{form:?}");
    }
}

#[test]
fn empty_hands_keep_their_seats() {
    for form in ["9 2 6 | | 5 8", "9,2,6\n,,\n5,8,", "P1: 9 2 6\nP2:\nP3: 5 8", "P1,P2,P3\n9,,5.0\n2,,8.0\n6,,"] {
        assert_eq!(hands(form), "9 2 6 | | 5 8", "{form:?}");
    }
    assert_eq!(hands("| 2 1 |"), "| 2 1 |");
}

#[test]
fn doubt_is_refused_with_its_cause() {
    let sorted_deck = PlayingCard::all().collect::<Vec<_>>().chunks(13).map(spaced).collect::<Vec<_>>().join("\n");
    let refusals = [
        ("", "no cards"),
        ("| |", "no cards"),
        ("AS KH | 2D AS", "AS appears twice: hand 1, card 1 and hand 2, card 2"),
        ("AS 3 | 2D", "numbers are mixed with playing cards: AS (hand 1, card 1) and 3 (hand 1, card 2)"),
        ("AS KH | 2D 1X", "\"1X\" is not a card (hand 2, card 2)"),
        ("KX\nAS 2D\n3H 4H", "\"KX\" is not a card"),
        ("AS 6\u{441} | 2D", "U+0441"),
        ("1 -2 | 3", "\"-2\" is not a card"),
        ("1 2.5 | 3", "\"2.5\" is not a card"),
        ("1 18446744073709551616 | 3", "numbers go up to"),
        ("\"1,234\",5\n6,7", "one number or several"),
        ("1,#N/A,3\n4,5,6", "\"#N/A\" is not a card (hand 1, card 2)"),
        ("#DIV/0!,2,3\n4,5,6\n7,8,9", "#DIV/0!"),
        ("1 2, 3 4, 5", "--as columns"),
        ("Game 7\n1 2 3\n4 5 6", "title or a hand"),
        ("Ann,Bob,Cy\nAS,2S,3S\n4S,5S,6S", "header"),
        (",card\n0,5\n1,3", "header"),
        ("1 2\n\n3 4", "blank line"),
        ("1\n2\n\n3\n4", "blank line"),
        ("1,2\n3,4\n5,6", "--as"),
        (&sorted_deck, "whole deck"),
        ("P1: 1\nP3: 2", "skip player 2"),
        ("P1: 1\nH0: 2", "player 1 (H0) twice"),
        ("P0: 1\nP1: 2", "no seat"),
        ("3\nP1: 1\nP2: 2", "no label"),
        ("P1,P2\n1,2,3", "no label"),
        ("P1 P2\n1 2\n3", "short"),
        ("P1: 1 | 2\nP2: 3", "bar"),
        ("1 | 2\n3 | 4", "--batch"),
        (r#"{"state": [[1], [2]]}"#, "has none"),
        (r#"{"at": 1, "state": [[], [2, 1]], "start": [[1], [2]]}"#, "`start` and `state`"),
        (r#"{"start": [[1], [2]], "end": [[], [2, 1]], "bits": "0"}"#, "`start` and `end`"),
        ("1|2|3|4|5|6|7", "more than 6 hands"),
        (&spaced(0..256), "255"),
        (&"1 ".repeat(100_000), "255"),
        ("[[1, 2], [3.5]]", "JSON"),
        (&"[".repeat(100_000), "JSON"),
    ];
    for (text, cause) in refusals {
        assert!(hands(text).starts_with("error: ") && hands(text).contains(cause), "{text:.40?}: {}", hands(text));
    }
    assert!(hands_with("1 | 2", &Reading { players: Some(3), ..Reading::default() }).contains("--players is 3"));
}

#[test]
fn flags_say_what_the_text_cannot() {
    let read_as = |layout| hands_with("1,2\n3,4\n5,6", &Reading { layout: Some(layout), ..Reading::default() });
    assert_eq!(
        [Layout::Hands, Layout::Columns, Layout::Deck].map(read_as),
        ["1 2 | 3 4 | 5 6", "1 3 5 | 2 4 6", "1 4 | 2 5 | 3 6"]
    );
    assert_eq!(
        hands_with("1 2 3 4 5", &Reading { players: Some(2), face_down: true, ..Reading::default() }),
        "5 3 1 | 4 2"
    );
    assert_eq!(hands_with("1 2, 3", &Reading { layout: Some(Layout::Columns), ..Reading::default() }), "1 2 | 3");
    let low_wins = read(r#"{"start": [[1], [9]], "low_wins": true}"#, &Reading::default()).unwrap();
    assert_eq!(low_wins.state().unwrap().hands(), [[1], [0]]);
}

#[test]
fn the_marker_leaves_a_whole_deck() {
    let dealt = |marker, players| {
        let position = read(&spaced(PlayingCard::all()), &Reading { marker, players, ..Reading::default() }).unwrap();
        (position.state().unwrap().cards(), spaced(position.marker()), spaced(&position.hands().0[0][..3]))
    };
    assert_eq!(dealt(None, None), (51, "2C".into(), "AS AC 2D".into()));
    assert_eq!(dealt(Some(Marker::AceOfClubs), None), (51, "AC".into(), "AS 2C 2D".into()));
    assert_eq!(dealt(Some(Marker::None), None).0, 52);
    assert_eq!(dealt(None, Some(4)).0, 52);
    assert!(
        hands_with("1 2 3", &Reading { marker: Some(Marker::AceOfClubs), ..Reading::default() }).contains("--marker")
    );
}

fn any_hands() -> impl Strategy<Value = Hands> {
    let playing = prop::sample::subsequence(PlayingCard::all().map(Name::Playing).collect::<Vec<_>>(), 1..=52);
    let number = prop_oneof![0_u64..300, any::<u64>()].prop_map(Name::Number);
    let numbers = prop::collection::btree_set(number, 1..=255).prop_map(Vec::from_iter);
    (prop_oneof![playing, numbers].prop_shuffle(), 2_usize..=6, prop::collection::vec(0_usize..6, 255)).prop_map(
        |(names, players, seats)| {
            let mut hands = vec![Vec::new(); players];
            names.into_iter().zip(seats).for_each(|(name, seat)| hands[seat % players].push(name));
            Hands(hands)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(52), failure_persistence: None, ..Default::default() })]

    #[test]
    fn printing_then_parsing_is_the_identity(written in any_hands(), low_wins in any::<bool>()) {
        let labelled: String = (1..).zip(&written.0).map(|(player, hand)| format!("Player {player}: {}\n", spaced(hand))).collect();
        for text in [written.to_string(), serde_json::to_string(&written).unwrap(), labelled] {
            prop_assert_eq!(&read(&text, &Reading { rule: sedaps::game::RuleFlags { low_wins, ..Default::default() }, ..Reading::default() }).unwrap().hands(), &written);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        text in r#"(AS|10d|K♣|♦7|🂡|[0-9]{1,2}|P[0-7]:?|H[0-2]|Player |Title|[ ,;\t|#"\r\n\[\]{}.]| |\n|\PC){0,30}"#,
        layout in prop::option::of(prop::sample::select(vec![Layout::Hands, Layout::Columns, Layout::Deck])),
        players in prop::option::weighted(0.2, 0_usize..8),
    ) {
        match read(&text, &Reading { layout, players, ..Reading::default() }) {
            Ok(position) => prop_assert_eq!(read(&position.hands().to_string(), &Reading::default()), Ok(position)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
