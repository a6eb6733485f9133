//! The PDFs. Their streams are not compressed, so their text can be read as it is.

use sedaps::game::Pickup;
use sedaps::print::{Document, MAX_GROUPS, Paper, PrintRequest, cards, guide, record, worksheet};
use sedaps::record::{MAX_SCALE, encode, orders};
use sedaps::{Budget, Course, Outcome, Position, Rule};
use serde_json::{Value, json};

const PAPERS: [(Paper, &str, &str); 2] = [(Paper::A4, "595.276", "841.89"), (Paper::Letter, "612", "792")];

fn count(pdf: &[u8], text: &str) -> usize {
    String::from_utf8_lossy(pdf).matches(text).count()
}

/// Every piece of plain ASCII text in the order drawn, joined by single spaces. Suits are drawings.
fn words(pdf: &[u8]) -> String {
    let pdf = String::from_utf8_lossy(pdf);
    let shown = pdf.lines().filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"));
    shown.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn printed(request: Value) -> Vec<u8> {
    sedaps::job::json::from_value::<PrintRequest>(&request).unwrap().pdf().unwrap()
}

/// The words of each page.
fn pages(pdf: &[u8]) -> Vec<String> {
    let pdf = String::from_utf8_lossy(pdf);
    pdf.split("endstream").map(|page| words(page.as_bytes())).filter(|page| !page.is_empty()).collect()
}

/// What stands between `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).and_then(|(_, rest)| rest.split_once(after)).unwrap_or_else(|| panic!("{before}: {text}")).0
}

#[test]
fn every_page_has_the_size_of_the_paper() {
    let number = encode("1", 0).unwrap();
    for (paper, short, long) in PAPERS {
        let upright = format!("/MediaBox [0 0 {short} {long}]");
        assert_eq!(count(&cards(paper), &format!("/MediaBox [0 0 {long} {short}]")), 7);
        assert_eq!(count(&guide(paper), &upright), 3);
        assert_eq!(count(&record(&number, paper), &upright), 3);
    }
}

#[test]
fn only_a_record_takes_a_value() {
    let request = |document, value: &str| PrintRequest { document, value: Some(value.into()), ..Default::default() };
    assert!(words(&request(Document::Record, "2.5").pdf().unwrap()).contains("Rank 2500000000000 "));
    assert!(request(Document::Record, "twelve").pdf().is_err());
    assert!(request(Document::Guide, "2.5").pdf().is_err());
}

#[test]
fn each_card_shows_its_rank_and_strength_at_both_ends() {
    let text = words(&cards(Paper::A4));
    for (strength, rank) in "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ').flat_map(|rank| [rank; 4]).enumerate() {
        assert!(text.contains(&format!("{rank} {strength} {rank} {strength} ")), "{rank} {strength}");
    }
    assert!(text.contains("The marker"));
}

#[test]
fn the_guide_works_its_examples() {
    let text = words(&guide(Paper::Letter));
    for result in
        ["so player 2 wins", "in the order 9 5 9 .", "the entry is 3 and the period is 6", "Turn 1 has the same"]
    {
        assert!(text.contains(result), "{result}");
    }
}

#[test]
fn only_the_answers_of_a_record_give_its_number() {
    let largest = (orders() - 1u8).to_string();
    let smallest = format!("0.{:0>1$}", 1, MAX_SCALE as usize);
    for (value, scale) in [("14.134725141735", 12), ("0", 0), (&largest, 0), (&smallest, MAX_SCALE)] {
        let number = encode(value, scale).unwrap();
        for (paper, ..) in PAPERS {
            let pages = pages(&record(&number, paper));
            assert!(pages[2].starts_with(&format!("Answers {value} ")), "{value}");
            assert!(pages[2..].join(" ").contains(&format!(" {} ", number.rank())), "{value}");
            assert!(pages[1].starts_with("Worksheet") && pages[1].contains("The number is"), "{value}");
            assert!(value == "0" || !pages[..2].concat().contains(value), "{value}");
        }
    }
    let published = pages(&record(&encode("14.134725141735", 12).unwrap(), Paper::A4));
    assert!(published[1].contains("before place 36") && published[1].contains("Total 36 Q"));
}

#[test]
fn the_guide_follows_every_rule_and_number_of_players() {
    for (pickup, war) in
        Pickup::ALL.into_iter().flat_map(|pickup| [None, Some(0), Some(3), Some(255)].map(|war| (pickup, war)))
    {
        for (players, low_wins, ace) in [(2, false, "high"), (2, true, "low"), (3, true, "high"), (6, false, "low")] {
            let dealing = json!({"players": players, "pickup": pickup, "war": war, "low_wins": low_wins, "ace": ace});
            let text = words(&printed(json!({"document": "guide", "source": {"dealing": dealing}})));
            let rule = Rule { war, pickup, ..Rule::default() };
            assert!(text.contains(&format!("The {players} players get")) && text.contains(&format!("ace is {ace}")));
            assert_eq!(text.contains("The lowest rank wins"), low_wins, "{dealing}");
            assert_eq!(text.contains("starts a war"), war.is_some(), "{dealing}");
            assert_eq!(text.contains("The nines tie"), matches!(war, Some(0..=3)), "{dealing}");
            assert_eq!(text.contains("Recognising a repeat"), !pickup.is_chance(), "{dealing}");
            assert_eq!(text.contains("Hold or forgive"), rule.plays_as_default(players), "{dealing}");
            assert!(!text.contains("--"), "{dealing}");
        }
    }
}

#[test]
fn a_deal_lists_each_hand_in_order_and_keeps_its_end_secret() {
    let text =
        words(&printed(json!({"document": "deal", "source": {"position": "70 50 90 | 30 18446744073709551615 |"}})));
    let hands = "Player 1: 3 cards 70 1 50 2 90 3 Player 2: 2 cards 30 1 18446744073709551615 2 Player 3: 0 cards";
    assert!(text.ends_with(&format!("{hands} Sedaps deal 1 of 1")), "{text}");
    let largest = json!({"seed": 1, "cards": 255, "players": 2});
    let text = pages(&printed(json!({"document": "deal", "source": {"dealing": largest}})));
    assert!(text.len() > 1 && text.concat().contains("Player 2: 127 cards"));
}

/// The answers are checked from the printed words alone, with the engine that `play` uses.
#[test]
fn the_lesson_has_true_answers_and_a_variant_for_each_group() {
    let read = |text: &str| Position::read(&text.replace(',', ""), Rule::default()).unwrap();
    let all = Budget::unlimited();
    let after = |position: &Position, turns| position.after(turns, &all).unwrap().0.hands();
    let dealt = |page: &str| {
        let cards: Vec<&str> = between(page, "9 10 11 ", " Player").split(' ').take(5).collect();
        read(&format!("{} | {}", cards[..3].join(" "), cards[3..].join(" ")))
    };
    for (paper, ..) in PAPERS {
        let pages = pages(&worksheet(MAX_GROUPS, 7, paper).unwrap());
        assert!(pages[2 * MAX_GROUPS].starts_with("For the teacher") && !pages.concat().contains("--"));
        let answers = pages[2 * MAX_GROUPS + 1..].join(" ");
        let mut deals = std::collections::BTreeSet::new();
        for (sheets, group) in pages.chunks(2).zip(1..=MAX_GROUPS) {
            let answer = between(&answers, &format!("Group {group} "), "Nothing can come before B");
            let (first, second) = (dealt(&sheets[0]), dealt(&sheets[1]));
            assert!(deals.insert(first.hands().0) && deals.insert(second.hands().0));
            let Outcome::Finish { turns, winner } = Course::of(first, &all).outcome else { panic!("{group}") };
            assert!(
                answer.contains(&format!("Player {} holds the highest card, and wins on turn {turns}.", winner + 1))
            );
            let Outcome::Loop(lap) = Course::of(second.clone(), &all).outcome else { panic!("{group}") };
            assert!(answer.contains(&format!("Turn {} repeats turn {},", lap.entry + lap.period, lap.entry)));
            assert_eq!(read(between(answer, ": ", " 4. Before")).hands(), after(&second, 100));
            let fork = read(&between(&sheets[1], "A. Player 1 ", " B.").replace("A. Player 2", "|"));
            let (one, other) = between(answer, "Before A: ", ".").split_once(" or ").unwrap();
            assert!(one != other && [one, other].iter().all(|past| after(&read(past), 1) == fork.hands()));
        }
    }
    let first_page = |groups, seed| {
        pages(&worksheet(groups, seed, Paper::A4).unwrap())[0].split("Sedaps").next().unwrap().to_owned()
    };
    assert!(first_page(1, 7) == first_page(3, 7) && first_page(1, 7) != first_page(1, 8));
    assert!(worksheet(0, 0, Paper::A4).is_err() && worksheet(MAX_GROUPS + 1, 0, Paper::A4).is_err());
}

#[test]
fn the_teachers_notes_count_the_endless_deals_rightly() {
    let count = |cards: usize| {
        let orders: usize = (1..=cards).product();
        let is_endless = |&(mut rank): &usize| {
            let mut left: Vec<String> = (1..=cards).map(|card| card.to_string()).collect();
            let mut order = Vec::new();
            for size in (1..=cards).rev() {
                order.push(left.remove(rank % size));
                rank /= size;
            }
            order.insert(cards.div_ceil(2), "|".into());
            let deal = Position::read(&order.join(" "), Rule::default()).unwrap();
            matches!(Course::of(deal, &Budget::unlimited()).outcome, Outcome::Loop(_))
        };
        ((0..orders).filter(is_endless).count(), orders)
    };
    let (text, (endless, deals)) = (words(&worksheet(1, 0, Paper::A4).unwrap()), count(5));
    assert!(text.contains(&format!("{endless} of the {deals} deals never end")));
    assert!(text.contains("all 24 deals end") && count(4) == (0, 24));
}
