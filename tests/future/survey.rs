//! A survey's tally against its games one at a time.

use sedaps::future::{Deals, Ending, Engine, Limits, Survey, Tally, fate};
use sedaps::game::{Dealer, Deck, Shuffle};
use sedaps::job::{Budget, Runner};
use sedaps::report::survey::SurveyRequest;
use sedaps::report::{Answer, Count, Question, Status};

#[test]
fn the_tally_is_the_same_for_any_threads() {
    for (players, cards, forgive_at_most) in
        [(3, 51, 0), (4, 21, u32::MAX), (6, 4, 0), (3, 15, 0), (2, 10, 0), (2, 1, 0)]
    {
        let limits = Limits { forgive_at_most, ..Limits::default() };
        let survey =
            Survey { dealer: super::dealer(players, cards, 5), deals: Deals { first: 7, last: 9_006 }, limits };
        let mut expected = Tally::default();
        let states: Vec<_> = (7..=9_006).map(|index| survey.dealer.state(index)).collect();
        for mut ending in Engine::default().play_all(&states, limits) {
            let first_hand = &states[ending.index as usize].hands()[0];
            let least_top = cards - if cards == 51 { 4 } else { 1 };
            ending.top_cards = first_hand.iter().filter(|&&card| usize::from(card) >= least_top).count() as u8;
            ending.index += 7;
            expected.note(&ending);
        }
        for threads in [1, 3] {
            assert_eq!(Runner::new(Budget::unlimited()).with_threads(threads).run(&survey).tally, expected);
        }
    }
}

#[test]
fn deals_made_in_pairs_are_those_made_alone() {
    for shuffle in [Shuffle::Fast, Shuffle::Python, Shuffle::Mulberry32] {
        let dealer = Dealer::new(Deck::standard(51).deal(3, Default::default()).unwrap(), shuffle, 9).face_down();
        let mut found = [None; 41];
        let note = |ending: &Ending| found[ending.index as usize] = Some(ending.outcome);
        Engine::default().play_deals(&dealer, 0..=40, Limits::default(), note);
        assert_eq!(found, std::array::from_fn(|index| Some(fate(&dealer.state(index as u64), &Budget::unlimited()))));
    }
}

#[test]
fn caps_count_as_undecided() {
    let request = SurveyRequest { deals: 5000, ..Default::default() };
    let short_of_budget = request.answer(&Runner::new(Budget::new(10_000))).unwrap();
    let short_of_turns =
        SurveyRequest { turn_limit: 300, ..request }.answer(&Runner::new(Budget::unlimited())).unwrap();
    assert!(short_of_budget.played < Count::from(5000_u32) && short_of_turns.played == Count::from(5000_u32));
    for answer in [short_of_budget, short_of_turns] {
        assert_eq!(answer.status(), Status::Undecided);
        assert_eq!(answer.finish.0 + answer.r#loop.0 + answer.undecided.0, 5000_u32.into());
    }
}
