//! Positions as people type and save them: the same hands, or a message that names the cause.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::game::notation::{Layout, Reading, Skip, read, read_deck};
use sedaps::game::{Hands, Marker, Name, NamedRule, Pickup, PlayingCard, Rule, RuleFlags};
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
        "9d2hTc | AsKc | ♠4♥7",
        "D9 H2 C10 | SA ck | s4 h7",
        "[9d 2h Tc]\n[As Kc]\n\n[4s 7h]",
        "[['9D', '2H', '10C'],\n ['AS', 'KC'], ['4S', '7H']]",
        "ann = ['9D', '2H',\n  '10C',]\nben = ('AS', 'KC')\ncy = deque(['4S', '7H'])",
        "hands = [[9D, 2H, 10C], [AS, KC], [4S, 7H]]",
        "deck =\n[9D, AS, 4S, 2H, KC, 7H, 10C]",
        "Deck: 9D AS 4S 2H KC 7H 10C",
        "{'p2': ['AS', 'KC'], 'p1': ['9D', '2H', '10C'], 'p3': ['4S', '7H']}",
        r#"{"P2": ["AS", "KC"], "P1": ["9D", "2H", "10C"], "P3": ["4S", "7H"]}"#,
        "Ann Lee: 9D 2H 10C\nBen:\nAS KC\nZoë: 4S 7H",
        "Ann: 9D 2H 10C, Ben: AS KC | Cy Young: 4S 7H",
        "Player A: 9D 2H 10C\nPlayer B: AS KC\nPlayer C: 4S 7H",
        "J2 : AS KC\nJ1 : 9D 2H 10C\nJ3 : 4S 7H",
        "p0 9D 2H 10C\np1 AS KC\np2 4S 7H",
        "Ann,9D,2H,10C\nBen,AS,KC,\nCyril,4S,7H,",
        "player,cards\n2,AS KC\n1,9D 2H 10C\n3,4S 7H",
        "My deal\n9D 2H 10C\nAS KC\n4S 7H",
        "My deal:\nDate: 2026-01-04\n9D 2H 10C\nAS KC\n4S 7H",
        "7\n9D 2H 10C\nAS KC\n4S 7H",
        "1. 9D 2H 10C\n2. AS KC\n3. 4S 7H",
        ",0,1,2\n0,9D,2H,10C\n1,AS,KC,\n2,4S,7H,",
        "0,1,2\n9D,2H,10C\nAS,KC,\n4S,7H,",
        "P1,P2,P3\n\"9D,2H,10C\",\"['AS', 'KC']\",4S 7H",
        "turn,winner,size_1,size_2,size_3,hand_1,hand_2,hand_3\n0,,3,2,2,9D 2H 10C,AS KC,4S 7H\n1,1,5,1,1,and so on",
        r#"{"initial": [["9D", "2H", "10C"], ["AS", "KC"], ["4S", "7H"]], "rule": "prose", "events": []}"#,
        r#"{"deal": [["9D", "2H", "10C"], ["AS", "KC"], ["4S", "7H"]], "turn": 2}"#,
        r#"{"index": 4, "cards": "9D 2H 10C | AS KC | 4S 7H"}"#,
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
fn numbers_as_programs_write_them() {
    let forms = [
        "[17, 30]\n[40, 20]\n",
        "first=[17,30,]\nsecond=[40,20,]\n",
        "[[17.0, 3e1], [40.0, 20]]",
        "[[17. 30.]\n [40. 20.]]",
        "array([[17, 30],\n       [40, 20]])",
        "[array([17, 30]), [np.int64(40), np.int64(20)]]",
        "1.700000000000000000e+01 3.000000000000000000e+01\n4.000000000000000000e+01 2.000000000000000000e+01",
        ",P1,P2\n0,17,40\n1,30,20\n",
        "\"\",\"P1\",\"P2\"\n\"1\",17,40\n\"2\",30,20\n",
        "Round,P1,P2\n1,17,40\n2,30,20\n",
        "Unnamed: 0,P1,P2\n0,17,40\n1,30,20\n",
        "   P1  P2\n0  17  40\n1  30  20",
        ",0,1\n0,17,30\n1,40,20\n",
        "player,cards\n1,17 30\n2,40 20\n",
        "Game,\n17,30\n40,20",
        "Hand,\n17,30\n40,20",
        ",0,1\n8,17,30\n3,40,20\n",
        "A: 17 30\nB: 40 20",
        "Here is a deal\n17 30\n40 20",
    ];
    for form in forms {
        assert_eq!(hands(form), "17 30 | 40 20", "{form:?}");
    }
    assert_eq!(hands(",card\n0,5\n1,3\n2,4"), "5 | 3 | 4");
    // A whole deck has no room for a header or an index.
    assert_eq!(["1 2 3\n4 5 6", "1,4\n2,3"].map(hands), ["1 2 3 | 4 5 6", "1 4 | 2 3"]);
}

#[test]
fn skip_settles_what_could_be_cards() {
    let cases = [
        ("0,1,2\n17,15,12\n10,11,13", Skip::Header, "17 15 12 | 10 11 13", "0 1 2 | 17 15 12 | 10 11 13"),
        ("6\n1 3 5\n2 4 0", Skip::Header, "1 3 5 | 2 4 0", "6 | 1 3 5 | 2 4 0"),
        ("0\n9\n4\n7", Skip::Header, "9 | 4 | 7", "0 7 | 9 | 4"),
        (",,\n5,2\n6,4,3", Skip::Header, "5 2 | 6 4 3", "| 5 2 | 6 4 3"),
        ("0,17,15\n1,10,11", Skip::Index, "17 15 | 10 11", "0 17 15 | 1 10 11"),
        ("3 7 5 9\n2 8 6", Skip::Index, "7 5 9 | 8 6", "3 7 5 9 | 2 8 6"),
    ];
    for (text, skip, without, with) in cases {
        assert!(hands(text).contains("--skip"), "{text:?}: {}", hands(text));
        let skipping = |skip| hands_with(text, &Reading { skip: Some(skip), ..Reading::default() });
        assert_eq!([skip, Skip::None].map(skipping), [without, with]);
    }
    let under_words = Reading { skip: Some(Skip::Header), ..Reading::default() };
    for text in ["My deal\n7 3\n4 9", "My deal\n0 1\n7 3\n4 9"] {
        assert_eq!(hands_with(text, &under_words), "7 3 | 4 9");
    }
    assert_eq!(hands(",Friday,\n17,30,5\n40,20,6"), "17 30 5 | 40 20 6");
    let contest = Reading { skip: Some(Skip::Both), ..Reading::default() };
    assert_eq!(hands_with("4\n2 1 3\n2 4 2", &contest), "1 3 | 4 2");
    assert!(read_deck("3\n1\n0\n2", Rule::default()).unwrap_err().to_string().contains("one line"));
}

#[test]
fn wars_allow_repeats_and_bare_ranks() {
    let classic = Reading { rule: NamedRule::Classic.into(), ..Reading::default() };
    for form in ["A k T | 10 2 A", "A,10,K,2,10,A", "Ann: A K 10\nB: 10 2 A", r#"[["A","K","10"],[10,2,"A"]]"#] {
        assert_eq!(hands_with(form, &classic), "A K 10 | 10 2 A", "{form:?}");
    }
    for form in ["AK10 | 102A", "2345 | 6789", "23410\n5678", "A2 K | 3"] {
        assert!(hands_with(form, &classic).contains("spaces between ranks"), "{form:?}");
    }
    assert!(hands("A K | 10 2").contains("--war"));
}

#[test]
fn a_written_rule_is_kept_or_refused() {
    let rule = |text: &str| read(text, &Reading::default()).unwrap().rule();
    let low_wins = Rule { low_wins: true, ..Rule::default() };
    assert_eq!(rule(r#"{"version": 1, "start": [[1], [9]], "low_wins": true}"#), low_wins);
    assert_eq!(rule(r#"{"start": [[1], [1]], "rule": {"war": 0, "pickup": "latest", "ace": "high"}}"#), Rule::BATAILLE);
    assert_eq!(rule(r#"{"hands": [[1], [2]], "pickup": "seat"}"#).pickup, Pickup::Seat);
    assert_eq!(rule("turn,hand_1,hand_2,war,low_wins\n0,1 3,2 4,,TRUE"), low_wins);
    let dealt =
        read(r#"{"cards": "A K A 2", "rule": "classic", "pickup_seed": "18446744073709551615"}"#, &Reading::default());
    let dealt = dealt.unwrap();
    assert_eq!((dealt.rule(), dealt.sizes(), dealt.luck().seed()), (Rule::CLASSIC, vec![2, 2], u64::MAX));
    let answer = format!(r#"{{"start": [[1], [2]], "state": [[2], [1]], "position": {}}}"#, serde_json::json!(dealt));
    assert_eq!(read(&answer, &Reading::default()), Ok(dealt));
    for (text, cause) in [
        ("war: 3\nAnn: 1\nBen: 2", "cannot carry a rule"),
        ("Rule = classic\n1 | 2", "cannot carry a rule"),
        (r#"{"hands": [[1], [2]], "rule": {"jokers": 2}}"#, "jokers"),
        (r#"{"hands": [[1], [2]], "rule": "texas"}"#, "texas"),
        (r#"{"hands": [[1], [2]], "pickup_seed": 4}"#, "same rule flags"),
    ] {
        assert!(hands(text).contains(cause), "{text}: {}", hands(text));
    }
    assert!(read_deck(r#"{"cards": [1, 2], "rule": "classic"}"#, Rule::default()).is_err());
}

#[test]
fn a_published_certificate_gives_its_present_and_turn() {
    // The addresses 0, 4, 8, … are the spades from the ace up.
    let deal = "[[12, 4], [0, 16], [20, 8]]";
    for text in [
        format!(r#"{{"states": [{deal}, [], []], "statesSha256": ""}}"#),
        format!(r#"{{"rule": "prose", "certificates": [{{"t": 2, "branches": [{{"deal": {deal}}}]}}]}}"#),
        format!(r#"{{"rule": "prose", "certificates": [{{"presentTurn": 2, "deal": {deal}}}]}}"#),
    ] {
        let present = read(&text, &Reading::default()).unwrap();
        assert_eq!((present.hands().to_string(), present.origin.unwrap().turn), ("| 5S 3S 2S | 6S 4S AS".into(), 2));
    }
    assert!(hands(r#"{"certificates": [{"presentTurn": 2, "deal": [[52], [1]]}]}"#).contains("52 is not an address"));
}

#[test]
fn notes_may_follow_a_whole_deck() {
    let rows = PlayingCard::all().collect::<Vec<_>>().chunks(13).map(spaced).collect::<Vec<_>>().join("\n");
    let deck = |text: String| read_deck(&text, Rule::default()).map(|deck| deck.names().len());
    assert_eq!(
        deck(format!("The deck | a title, v7\n\n{rows}\n\nNotes name cards: A=1, and 2C is last.\n\nR = 14")),
        Ok(52)
    );
    assert!(deck("AS KH 2D\n\nand also 3D".into()).is_err());
}

#[test]
fn empty_hands_keep_their_seats() {
    for form in ["9 2 6 | | 5 8", "9,2,6\n,,\n5,8,", "P1: 9 2 6\nP2:\nP3: 5 8", "P1,P2,P3\n9,,5.0\n2,,8.0\n6,,"] {
        assert_eq!(hands(form), "9 2 6 | | 5 8", "{form:?}");
    }
    assert_eq!(hands("| 2 1 |"), "| 2 1 |");
    for form in
        ["Ann:\nBen: 5 2\nCy: 6 4", "[]\n[5, 2]\n[6, 4]", ",0,1\n0,,\n1,5,2\n2,6,4", "card 1,card 2\n,\n5,2\n6,4"]
    {
        assert_eq!(hands(form), "| 5 2 | 6 4", "{form:?}");
    }
    let columns = Reading { layout: Some(Layout::Columns), ..Reading::default() };
    assert_eq!([",5 2,6 4", ",5,6\n,2,4"].map(|form| hands_with(form, &columns)), ["| 5 2 | 6 4"; 2]);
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
        ("1,#N/A,3\n4,5,6", "\"#N/A\" stands where a card was lost (hand 1, card 2)"),
        ("Card\n#REF!\n3\n12\n40", "#REF!"),
        ("Card\ninf\n3\n12\n40", "inf"),
        ("Card\nNaN\n3\n12\n40", "NaN"),
        ("Err:502,4\n3,12", "Err:502"),
        ("7;#WERT!\n3;12", "#WERT!"),
        ("00302 | 00100", "leading zeros"),
        ("1.000 5 | 3", "1.000"),
        ("1.23457E+11 5 | 3", "1.23457E+11"),
        ("7,0;5,0\n3,0;4,0", "one number or several"),
        ("\"7C,5D\",\"10D,AC\"", "--as columns"),
        ("7C,5D;10D,AC", "--as columns"),
        ("\"7C\n5D\",\"10D\nAC\"", "quoted cell"),
        ("Ann Lee  Ben Cho\n7C 10D\n5D AC", "header"),
        ("Game, Friday\n17,30\n40,20", "header"),
        ("Players: 2\n1 3\n4 5", "title or a hand"),
        ("Seed: 7\nP1: 1 3\nP2: 4 5", "title or a hand"),
        ("Ann: 1\nAnn: 2", "twice"),
        ("Ann: KX\nBen: AS\nCy: 2D", "KX"),
        ("Ann: AS KX Ben: 2D", "KX"),
        ("[1, 2], [3", "brackets"),
        ("[1, 2] 3", "brackets"),
        ("[[1 2] [3]] [[4] [5]]", "brackets"),
        ("#DIV/0!,2,3\n4,5,6\n7,8,9", "#DIV/0!"),
        ("1 2, 3 4, 5", "--as columns"),
        ("Game 7\n1 2 3\n4 5 6", "title or a hand"),
        ("Ann,Bob,Cy\nAS,2S,3S\n4S,5S,6S", "header"),
        ("1 2\n\n3 4", "blank line"),
        ("1\n2\n\n3\n4", "blank line"),
        ("1,2\n3,4\n5,6", "--as"),
        (&sorted_deck, "whole deck"),
        ("P1: 1\nP3: 2", "skip player 2"),
        ("P1: 1\nH0: 2", "player 1 (H0) twice"),
        ("P1: 1\nP7: 2", "no seat"),
        ("3\nP1: 1\nP2: 2", "no label"),
        ("P1,P2\n1,2,3", "no label"),
        ("P1 P2\n1 2\n3", "short"),
        ("P1: 1 | 2\nP2: 3", "bar"),
        ("1 | 2\n3 | 4", "--batch"),
        (r#"{"sizes": [1, 2]}"#, "has none"),
        (r#"{"at": 1, "state": [[], [2, 1]], "start": [[1], [2]]}"#, "`start` and `state`"),
        (r#"{"start": [[1], [2]], "end": [[], [2, 1]], "bits": "0"}"#, "`start` and `end`"),
        ("1|2|3|4|5|6|7", "more than 6 hands"),
        (&spaced(0..256), "255"),
        (&"1 ".repeat(100_000), "255"),
        ("[[1, 2], [3.5]]", "JSON"),
        (&"[".repeat(100_000), "255"),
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
    let lists = |layout| hands_with("[[1,2],[3,4],[5,6]]", &Reading { layout: Some(layout), ..Reading::default() });
    assert_eq!([Layout::Columns, Layout::Deck].map(lists), [Layout::Columns, Layout::Deck].map(read_as));
    assert!(hands_with("1 | 2", &Reading { layout: Some(Layout::Columns), ..Reading::default() }).contains("--as"));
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
            prop_assert_eq!(&read(&text, &Reading { rule: RuleFlags { low_wins, ..Default::default() }, ..Reading::default() }).unwrap().hands(), &written);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        text in r#"(AS|10d|K♣|♦7|🂡|[0-9]{1,2}|P[0-7]:?|H[0-2]|Player |Title|Ann|player|array\(|[ ,;\t|#"\r\n\[\](){}.:=]|,| |\n|\PC){0,30}"#,
        layout in prop::option::of(prop::sample::select(vec![Layout::Hands, Layout::Columns, Layout::Deck])),
        players in prop::option::weighted(0.2, 0_usize..8),
        skip in prop::option::of(prop::sample::select(vec![Skip::None, Skip::Header, Skip::Index, Skip::Both])),
    ) {
        match read(&text, &Reading { layout, players, skip, ..Reading::default() }) {
            Ok(position) => prop_assert_eq!(read(&position.hands().to_string(), &Reading::default()), Ok(position)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
