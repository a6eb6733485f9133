//! The PDFs. Their streams are not compressed, so their text can be read as it is.

use sedaps::print::{Document, Paper, PrintRequest, cards, guide, record};
use sedaps::record::{MAX_SCALE, encode, orders};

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
    for result in ["so player 2 wins", "players 2, 3, 1", "the entry is 3 and the period is 6", "Turn 1 has the same"] {
        assert!(text.contains(result), "{result}");
    }
}

#[test]
fn the_answers_end_in_the_rank() {
    let largest = (orders() - 1u8).to_string();
    let smallest = format!("0.{:0>1$}", 1, MAX_SCALE as usize);
    for (value, scale) in [("14.134725141735", 12), ("0", 0), (&largest, 0), (&smallest, MAX_SCALE)] {
        let number = encode(value, scale).unwrap();
        for (paper, ..) in PAPERS {
            let text = words(&record(&number, paper));
            assert!(text.contains(&format!(" {value} This order")), "{value}");
            assert!(text.ends_with(&format!(" {} Sedaps record 3 of 3", number.rank())), "{value}");
        }
    }
}
