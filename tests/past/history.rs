//! Histories: their bits rewind, and bad ones are refused.

use super::*;

#[test]
fn histories_rewind_and_their_certificates_verify() {
    for (players, cards, turns) in [(2, 52, 500), (3, 51, 2_000), (4, 30, 300), (6, 40, 300), (5, 3, 9), (3, 1, 1)] {
        for compact in [false, true] {
            let dealing = Dealing { seed: Some(4), players: Some(players), cards: Some(cards), ..Default::default() };
            let encoded = EncodeRequest { source: Source::dealt(dealing), turns, compact }.answer(&runner()).unwrap();
            assert_eq!(encoded.fixed_bits as u64, encoded.turns * (players as u64 - 1));
            encoded.certificate().unwrap().check(DEFAULT_TURN_LIMIT).unwrap();
            let (source, bits) = (Source::text(encoded.end.to_string()), encoded.bits);
            let decoded = DecodeRequest { source, turns: encoded.turns, bits, compact }.answer(&runner()).unwrap();
            assert_eq!(decoded.state, encoded.start);
        }
    }
}

#[test]
fn a_history_of_a_million_turns_rewinds() {
    let deal = examples::build("loop-520").unwrap().state().unwrap().clone();
    let history = History::of(&deal, 1_000_000).unwrap();
    assert_eq!(rewind(&history.end, 1_000_000, history.bits(Code::Compact), Code::Compact), Ok(deal));
}

#[test]
fn bad_bits_are_refused_with_their_turn() {
    let end = State::new(vec![vec![4, 3, 0], vec![2, 1], vec![]]).unwrap();
    let error = |turns, bits, code| rewind(&end, turns, bits, code).unwrap_err();
    assert_eq!(error(2, "0011", Code::Fixed), HistoryError::NoSuchPast { turn: 2, bits: "11".into(), pasts: 3 });
    assert_eq!(error(2, "001", Code::Fixed), HistoryError::FixedLength { turns: 2, wanted: 4, given: 3 });
    assert_eq!(error(1, "0é", Code::Fixed), HistoryError::NotABit { place: 2, found: 'é' });
    assert_eq!(error(1, "0", Code::Compact), HistoryError::TooFewBits { turn: 1 });
    assert_eq!(error(1, "000", Code::Compact), HistoryError::TooManyBits(1));
    assert_eq!(error(u64::MAX, "", Code::Compact), HistoryError::TooLong(u64::MAX));
    let orphan = State::new(vec![vec![0, 1], vec![2, 3]]).unwrap();
    assert_eq!(rewind(&orphan, 5, "", Code::Compact), Err(HistoryError::NoPast { turn: 5 }));
}
