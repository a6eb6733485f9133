//! Numbers as deck orders.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::game::PlayingCard;
use sedaps::job::{Budget, Runner};
use sedaps::record::{DEFAULT_SCALE, MAX_SCALE, RecordError, capacity_bits, decode, encode, orders};
use sedaps::report::record::{DecodeRequest, EncodeRequest, RecordOptions};
use sedaps::report::{Question, spaced};

const MARKER: PlayingCard = PlayingCard::TWO_OF_CLUBS;

fn ascending() -> Vec<PlayingCard> {
    PlayingCard::all_but(MARKER).collect()
}

#[test]
fn the_published_record() {
    let record = encode("14.134725141735", DEFAULT_SCALE).unwrap();
    let tail: Vec<String> = record.cards()[35..].iter().map(ToString::to_string).collect();
    assert_eq!(record.cards()[..35], ascending()[..35]);
    assert_eq!(tail.join(" "), "QD KH 10H KD QH QS JS 10C JC QC KC 10S JD JH KS 10D 2C");
    assert_eq!(record.rank().bits(), 44);
    assert_eq!(format!("{:.2}", capacity_bits()), "219.88");
}

#[test]
fn the_ends_of_the_range() {
    let descending: Vec<_> = ascending().into_iter().rev().collect();
    assert_eq!(encode("0", 0).unwrap().cards()[..51], ascending());
    assert_eq!(encode(&(orders() - 1u8).to_string(), 0).unwrap().cards()[..51], descending);
    let largest = decode(&descending, DEFAULT_SCALE).unwrap().value();
    assert_eq!(encode(&orders().to_string(), DEFAULT_SCALE), Err(RecordError::TooLarge { scale: 12, largest }));
    assert!(matches!(encode(&orders().to_string(), 0), Err(RecordError::TooLarge { .. })));
}

#[test]
fn spellings_of_one_value_agree() {
    for (text, scale, rank, value) in [
        (" 007.50 ", 1, 75u32, "7.5"),
        (".5", 3, 500, "0.5"),
        ("100.", 2, 10_000, "100"),
        ("100.000", 0, 100, "100"),
        ("0.001", 3, 1, "0.001"),
        (".0", 0, 0, "0"),
    ] {
        let record = encode(text, scale).unwrap();
        assert_eq!((record.rank(), record.value().as_str()), (&BigUint::from(rank), value));
    }
}

#[test]
fn a_value_is_refused_and_never_rounded() {
    let stray = |place, found| RecordError::Character { place, found };
    for (text, error) in [
        ("1.0000000000001", RecordError::TooPrecise { places: 13, scale: 12 }),
        ("", RecordError::NoDigits),
        (".", RecordError::NoDigits),
        ("-1", RecordError::Negative),
        ("1e3", stray(2, 'e')),
        ("1,5", stray(2, ',')),
        ("1_000", stray(2, '_')),
        ("1.2.3", stray(4, '.')),
        ("1٢", stray(2, '٢')),
        (&"0".repeat(1001), RecordError::TooLong),
    ] {
        assert_eq!(encode(text, DEFAULT_SCALE), Err(error));
    }
    assert_eq!(encode("0", u32::MAX), Err(RecordError::Scale(u32::MAX)));
    assert_eq!(decode(&ascending(), MAX_SCALE + 1), Err(RecordError::Scale(MAX_SCALE + 1)));
}

#[test]
fn a_deck_must_be_whole() {
    let deck = ascending();
    let refusal = |parts: &[&[PlayingCard]]| decode(&parts.concat(), 0).unwrap_err();
    assert_eq!(refusal(&[&deck[2..], &[MARKER]]), RecordError::Missing("AS AH".into()));
    assert_eq!(refusal(&[&[MARKER], &deck]), RecordError::MarkerPlace(1));
    assert_eq!(refusal(&[&deck, &deck[1..2]]), RecordError::Repeated { card: deck[1], first: 2, place: 52 });
}

#[test]
fn the_printed_deck_decodes_to_the_same_answer() {
    let (runner, options) = (Runner::new(Budget::unlimited()), RecordOptions { scale: 3, explain: true });
    let encoded = EncodeRequest { value: "1729.125".into(), options }.answer(&runner).unwrap();
    let rows: String = encoded.to_string().split_inclusive('\n').skip(5).take(4).collect();
    assert_eq!(DecodeRequest { cards: rows, options }.answer(&runner).unwrap(), encoded);
    assert_eq!(encoded.working.iter().map(|step| &step.term.0).sum::<BigUint>(), BigUint::from(1_729_125u32));
    let numbers = DecodeRequest { cards: spaced(1..=51), options }.answer(&runner);
    assert!(numbers.unwrap_err().to_string().contains("playing cards"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_deck_goes_there_and_back(deck in Just(ascending()).prop_shuffle(), scale in 0..=MAX_SCALE) {
        let record = decode(&deck, scale).unwrap();
        prop_assert_eq!(encode(&record.value(), scale), Ok(record));
    }

    #[test]
    fn ranks_follow_dictionary_order(deck in Just(ascending()).prop_shuffle()) {
        let next = decode(&deck, 0).unwrap().rank() + 1u8;
        prop_assert!(encode(&next.to_string(), 0).unwrap().cards()[..51] > deck[..]);
    }
}
