//! Every back end of the vector engine against the plain rule.

mod batch;
mod plain;
mod rules;
mod shuffles;
mod survey;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::future::{Backend, Engine, Limits, Loop, Outcome, Rings, fate, forgive, state_at};
use sedaps::game::{Dealer, Deck, Shuffle, State};
use sedaps::job::Budget;
use sedaps::report::loops::LoopsRequest;
use sedaps::report::{Question, Source};

use plain::Plain;

/// Past this the plain rule is slow, and a game is held to `holds_without_a_lap` instead.
const PLAIN_LIMIT: u64 = 20_000;

fn dealer(players: usize, cards: usize, seed: u64) -> Dealer {
    Dealer::new(Deck::standard(cards).deal(players, Default::default()).unwrap(), Shuffle::Fast, seed)
}

fn example(name: &str) -> State {
    Source::example(name).resolve().unwrap().state().unwrap().clone()
}

/// Returns the endings, on which all back ends agree.
fn assert_engines_agree(states: &[State], forgive_at_most: u32) -> Vec<Outcome> {
    let limits = Limits { forgive_at_most, turn_limit: 10_000_000 };
    let endings = Engine::default().play_all(states, limits);
    for backend in Backend::available() {
        assert_eq!(Engine::on(backend).play_all(states, limits), endings, "on {}", backend.name());
    }
    for (state, ending) in states.iter().zip(&endings) {
        let found = Plain::from(ending);
        let last_turn = ending.outcome.last_turn().unwrap_or_else(|| panic!("{state} is undecided"));
        if last_turn <= PLAIN_LIMIT {
            assert_eq!(plain::play(state, forgive_at_most, PLAIN_LIMIT), Some(found), "{state}");
        } else if forgive_at_most == 0 {
            holds_without_a_lap(state, ending.outcome);
        }
    }
    endings.iter().map(|ending| ending.outcome).collect()
}

/// Checks a long game by plain play to its end or entry, and the scalar ring test on either side of that.
fn holds_without_a_lap(start: &State, outcome: Outcome) {
    let ring_period = |state: &State| {
        let sizes: Vec<usize> = state.sizes().into_iter().filter(|&size| size > 0).collect();
        Rings::new(&sizes).filter(|rings| rings.hold(&state.hands().concat())).map(|rings| rings.period())
    };
    match outcome {
        Outcome::Finish { turns, winner } => {
            let (end, played) = plain::after(start, turns + 1);
            assert_eq!((end.survivor(), played), (Some(winner), turns), "{start}");
        }
        Outcome::Loop(Loop { entry, period, .. }) => {
            let (mut state, _) = plain::after(start, entry.saturating_sub(1));
            if entry > 0 {
                assert_eq!(ring_period(&state), None, "{start}");
                state.step();
            }
            match ring_period(&state) {
                Some(found) => assert_eq!(found, period, "{start}"),
                None => assert_eq!(plain::after(&state, period).0, state, "{start}"),
            }
        }
        _ => unreachable!(),
    }
}

#[test]
fn every_deck_size_and_number_of_players() {
    for players in 2..=6 {
        for cards in 1..=255 {
            let dealer = dealer(players, cards, 1);
            let deals = if cards <= 24 { 40 } else { 1 + 2 * u64::from(cards <= 66) };
            assert_engines_agree(&(0..deals).map(|index| dealer.state(index)).collect::<Vec<_>>(), 0);
        }
    }
}

#[test]
fn small_deals_straight_from_the_dealer() {
    let mut engines: Vec<_> = Backend::available().into_iter().map(Engine::on).collect();
    for (players, cards) in (2..=6).flat_map(|players| (1..=25).map(move |cards| (players, cards))) {
        // The last indices, so that no count may overflow.
        let (dealer, indices) = (dealer(players, cards, 4), u64::MAX - 150..=u64::MAX);
        for forgive_at_most in [0, 1] {
            let plainly = |index| plain::play(&dealer.state(index), forgive_at_most, u64::MAX).map(|end| (index, end));
            let expected: Vec<_> = indices.clone().filter_map(plainly).collect();
            for engine in &mut engines {
                let (limits, mut found) = (Limits { forgive_at_most, ..Limits::default() }, Vec::new());
                engine.play_deals(&dealer, indices.clone(), limits, |end| found.push((end.index, Plain::from(end))));
                found.sort_by_key(|&(index, _)| index);
                assert_eq!(found, expected, "{players} players, {cards} cards");
            }
        }
    }
}

#[test]
fn forgiveness_over_small_decks() {
    for players in 2..=6 {
        for cards in 2..=36 {
            let states: Vec<_> = (0..20).map(|index| dealer(players, cards, 2).state(index)).collect();
            for limit in [1, u32::MAX] {
                let outcomes = assert_engines_agree(&states, limit);
                let one_by_one = states.iter().map(|state| forgive(state, limit, &Budget::unlimited()).outcome);
                assert_eq!(one_by_one.collect::<Vec<_>>(), outcomes);
            }
        }
    }
}

#[test]
fn loops_whose_winners_do_not_rotate() {
    let mut loops = vec![example("fair-loop-36"), example("three-live-180"), example("spivey-52")];
    for (players, cards) in [(3, 12), (3, 35), (3, 36), (2, 32), (2, 22)] {
        let request =
            LoopsRequest { players: Some(players), cards: cards.into(), fair: cards != 12, ..Default::default() };
        let answer = request.answer(&sedaps::job::Runner::new(Budget::unlimited())).unwrap();
        let family = &answer.decks()[0].families[0];
        loops.extend(
            family
                .deal
                .iter()
                .chain([&family.state])
                .map(|hands| Source::text(hands.to_string()).resolve().unwrap().state().unwrap().clone()),
        );
    }
    // States that lead into a loop from outside test the entry as well as the period.
    let mut states = loops.clone();
    for _ in 0..12 {
        loops = loops.iter().flat_map(sedaps::past::predecessors).map(|past| past.state).take(40).collect();
        states.extend(loops.iter().step_by(7).cloned());
    }
    let outcomes = assert_engines_agree(&states, 0);
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Loop(_))));
    assert!(outcomes.iter().any(|outcome| matches!(outcome, Outcome::Loop(repeat) if repeat.entry > 0)));
    // The engine finds a loop in another way once its start is off the tapes.
    assert!(
        outcomes.iter().any(|end| matches!(end, Outcome::Loop(repeat) if repeat.entry > 0 && repeat.period > 2048))
    );
    assert_engines_agree(&states[..8], 2);

    let dealer = dealer(2, 14, 3);
    let outcomes = assert_engines_agree(&(0..2000).map(|index| dealer.state(index)).collect::<Vec<_>>(), 0);
    assert!(outcomes.iter().filter(|outcome| matches!(outcome, Outcome::Loop(_))).count() > 40);
}

#[test]
fn a_budget_that_runs_out_is_undecided() {
    let state = example("loop-520");
    assert!(matches!(fate(&state, &Budget::new(100)), Outcome::Undecided { turns: 100..1015 }));
    assert_eq!(state_at(&state, 900, &Budget::new(100)), None);
    let cancelled = Budget::unlimited();
    cancelled.cancel();
    assert!(matches!(fate(&state, &cancelled), Outcome::Undecided { .. }));
}

#[test]
fn far_turns_skip_laps() {
    for state in [example("loop-520"), example("fair-loop-36"), dealer(4, 51, 1).state(1)] {
        let turn = 10_u64.pow(18);
        let near = match fate(&state, &Budget::unlimited()) {
            Outcome::Loop(repeat) => repeat.entry + (turn - repeat.entry) % repeat.period,
            _ => turn,
        };
        assert_eq!(state_at(&state, turn, &Budget::new(1_000_000)).unwrap().0, plain::after(&state, near).0);
    }
}

/// Any split of any order of up to 70 cards, empty hands included.
fn any_state() -> impl Strategy<Value = State> {
    (2_usize..=6, 1_u8..=70).prop_flat_map(|(players, cards)| {
        let cuts = prop::collection::vec(0..=usize::from(cards), players - 1);
        (Just((0..cards).collect::<Vec<_>>()).prop_shuffle(), cuts).prop_map(|(deck, mut cuts)| {
            cuts.extend([0, deck.len()]);
            cuts.sort_unstable();
            State::new(cuts.windows(2).map(|ends| deck[ends[0]..ends[1]].to_vec()).collect()).unwrap()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(51), failure_persistence: None, ..Default::default() })]

    #[test]
    fn mixed_batches_of_any_states(states in prop::collection::vec(any_state(), 1..16), limit in 0_u32..3) {
        assert_engines_agree(&states, limit);
    }

    #[test]
    fn the_state_at_any_turn(state in any_state(), turn in 0_u64..6000) {
        prop_assert_eq!(state_at(&state, turn, &Budget::unlimited()), Some(plain::after(&state, turn)));
    }
}
