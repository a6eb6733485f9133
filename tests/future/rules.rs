//! Every rule: the plain engine against the checker and against games worked by hand, and the vector engine
//! against the plain one.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sedaps::future::{Backend, Batch, Ending, Engine, Limits, plain};
use sedaps::game::{Dealer, Deck, Game, Luck, PlayingCard, Shuffle};
use sedaps::report::Answer;
use sedaps::report::play::PlayRequest;
use sedaps::{Ace, Budget, Course, Name, Outcome, Pickup, Position, Rule, Short};

/// Games longer than this are left to the rarer tests of long loops.
const LIMITS: Limits = Limits { forgive_at_most: 0, turn_limit: 6000 };

fn any_rule() -> impl Strategy<Value = Rule> {
    let war = prop_oneof![2 => Just(None), 7 => (0_u8..4).prop_map(Some), 1 => (4_u8..20).prop_map(Some)];
    let short = prop::sample::select(&[Short::Lose, Short::Last, Short::Draw][..]);
    (war, short, prop::sample::select(&Pickup::ALL[..]), any::<(bool, bool)>()).prop_map(
        |(war, short, pickup, flags)| {
            let (short, ace) = (war.map_or(Short::Lose, |_| short), if flags.0 { Ace::High } else { Ace::Low });
            Rule { war, short, pickup, ace, low_wins: flags.1 }
        },
    )
}

/// Any split of some playing cards or numbers among 2 to 6 hands, empty ones included.
fn any_position(rule: Rule) -> impl Strategy<Value = Position> {
    let suits = if rule.war.is_some() { 1_u64..9 } else { 1..2 };
    let numbers =
        (suits, 1_u64..70).prop_map(|(suits, cards)| (0..cards).map(|card| Name::Number(card / suits)).collect());
    let playing = prop::sample::subsequence(PlayingCard::all().map(Name::Playing).collect::<Vec<_>>(), 1..=52);
    let players = prop_oneof![Just(2_usize), 2_usize..=6];
    (prop_oneof![numbers, playing].prop_shuffle(), players, any::<[u8; 5]>(), any::<u64>()).prop_map(
        move |(deck, players, cuts, seed): (Vec<Name>, _, _, _)| {
            let mut cuts: Vec<_> = cuts[..players - 1].iter().map(|&cut| usize::from(cut) % (deck.len() + 1)).collect();
            cuts.extend([0, deck.len()]);
            cuts.sort_unstable();
            let hands: Vec<_> = cuts.windows(2).map(|ends| deck[ends[0]..ends[1]].to_vec()).collect();
            Position::new(&hands, rule).unwrap().with_pickup_seed(seed)
        },
    )
}

#[track_caller]
fn assert_plainly(position: &Position, found: &Ending, turn_limit: u64) {
    let facts = |ending: &Ending| (ending.outcome, ending.wars, ending.laid, ending.first_out);
    // Either engine may notice a repeat some laps after it has come.
    let plainly =
        plain::play(position.game(), 4 * found.outcome.last_turn().map_or(turn_limit / 64, |turn| turn + 64), &|| {
            false
        });
    match (found.outcome, plainly.outcome) {
        (Outcome::Undecided { .. }, Outcome::Undecided { .. }) => {}
        _ => assert_eq!(facts(found), facts(&plainly), "{} under {:?}", position.hands(), position.rule()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(52), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_vector_engine_plays_any_positions_as_the_plain_one_does(
        positions in any_rule().prop_flat_map(|rule| prop::collection::vec(any_position(rule), 1..8)),
    ) {
        let endings = Engine::default().play_positions(&positions, LIMITS);
        positions.iter().zip(&endings).for_each(|(position, (ending, _))| assert_plainly(position, ending, LIMITS.turn_limit));
        for backend in Backend::available() {
            prop_assert_eq!(&Engine::on(backend).play_positions(&positions, LIMITS), &endings, "on {}", backend.name());
        }
    }

    #[test]
    fn the_shortcut_for_a_turn_with_no_war_plays_as_the_definition_does(position in any_rule().prop_flat_map(any_position)) {
        let facts = |game: &Game| (position.at(game), game.live().collect::<Vec<_>>(), game.turns(), game.wars(), game.laid());
        let (mut quick, mut told) = (position.game(), position.game());
        for _ in 0..150 {
            prop_assert_eq!(quick.step(), told.step_told().is_some());
            prop_assert_eq!(facts(&quick), facts(&told));
        }
    }

    #[test]
    fn the_checker_accepts_what_the_plain_engine_plays(position in any_rule().prop_flat_map(any_position)) {
        let plainly = plain::play(position.game(), LIMITS.turn_limit, &|| false);
        prop_assume!(plainly.outcome.last_turn().is_some());
        let answer = PlayRequest::default().play(position.clone(), &Budget::unlimited()).unwrap();
        prop_assert_eq!(answer.fate, plainly.outcome.into());
        match answer.certificate() {
            Some(certificate) => prop_assert!(certificate.check(u64::MAX).is_ok(), "{:?}", certificate.check(u64::MAX)),
            None => prop_assert!(position.rule().pickup.is_chance()),
        }
    }

    #[test]
    fn a_later_position_reads_back_and_plays_on(position in any_rule().prop_flat_map(any_position), turns in 0_u64..700) {
        let mut game = position.game();
        while game.turns() < turns && game.step() {}
        let (later, turn) = position.after(turns, &Budget::unlimited()).unwrap();
        prop_assert_eq!((&later, turn), (&position.at(&game), game.turns()));
        if game.is_over() {
            return Ok(());
        }
        let text = sedaps::job::json::to_string(&later);
        let read = sedaps::game::notation::read(&text, &Default::default()).unwrap();
        let mut again = read.game();
        (0..50).for_each(|_| _ = (game.step(), again.step()));
        prop_assert_eq!(read.at(&again).hands(), position.at(&game).hands());
    }
}

#[test]
fn seeded_deals_of_every_rule_on_every_back_end() {
    let mut engines: Vec<_> = Backend::available().into_iter().map(Engine::on).collect();
    let wars = [None, Some(0), Some(1), Some(3), Some(9)];
    let rules = Pickup::ALL.into_iter().flat_map(|pickup| wars.map(|war| Rule { war, pickup, ..Rule::default() }));
    for (rule, number) in rules.zip(0..) {
        let short = rule.war.map_or(Short::Lose, |_| [Short::Lose, Short::Last, Short::Draw][number % 3]);
        for (players, cards, deals) in [(2, 52, 70), (2, 12, 200), (3, 24, 40), (2, 252, 1)] {
            let rule = Rule { short, ..rule };
            let deck = Deck::for_rule(cards, None, rule).unwrap();
            let dealer = Dealer::new(deck.deal(players, rule).unwrap(), Shuffle::Fast, number as u64);
            let mut play = engines.iter_mut().map(|engine| {
                let mut endings = Vec::new();
                engine.play_deals(&dealer, 1..=deals, LIMITS, |&ending| endings.push(ending));
                endings.sort_by_key(|ending| ending.index);
                endings
            });
            let endings = play.next().unwrap();
            assert!(endings.len() as u64 == deals && play.all(|others| others == endings), "{rule:?}");
            for ending in endings {
                let position = dealer.position(ending.index);
                assert_plainly(&position, &ending, LIMITS.turn_limit);
                let top_cards = position
                    .hands()
                    .0
                    .remove(0)
                    .into_iter()
                    .filter(|name| position.spelling().top_cards().contains(name));
                assert_eq!(usize::from(ending.top_cards), top_cards.count());
            }
        }
    }
}

#[test]
fn long_loops_outlast_the_snapshots() {
    let rule = Rule { war: Some(1), pickup: Pickup::Seat, ..Rule::default() };
    let dealer = Dealer::new(Deck::for_rule(160, None, rule).unwrap().deal(2, rule).unwrap(), Shuffle::Fast, 0);
    let mut endings = Vec::new();
    Engine::default()
        .play_deals(&dealer, 0..=39, Limits { turn_limit: 200_000, ..LIMITS }, |&ending| endings.push(ending));
    endings.retain(
        |ending| matches!(ending.outcome, Outcome::Loop(repeat) if repeat.entry + repeat.period > 34_000 && repeat.entry > 600),
    );
    assert!(endings.len() >= 3);
    endings[..3].iter().for_each(|ending| assert_plainly(&dealer.position(ending.index), ending, 0));
}

#[test]
fn equal_bytes_are_a_game_only_with_wars() {
    for (rule, result) in [(Rule::default(), Err(0)), (Rule::BATAILLE, Ok(()))] {
        let batch = Batch { games: 1, cards: 3, rule, limits: LIMITS, budget: &Budget::unlimited() };
        let write = |_, cards: &mut [u8; 256]| {
            cards.fill(1);
            ([1, 1, 1, 0, 0, 0], Luck::default())
        };
        let take = |ending: &Ending| assert_eq!(ending.outcome, Outcome::Draw { turns: 1 });
        assert_eq!(Engine::default().play_batch(&batch, write, take), result);
    }
}

fn after_one_turn(text: &str, rule: Rule) -> String {
    Position::read(text, rule).unwrap().after(1, &Budget::unlimited()).unwrap().0.hands().to_string()
}

#[test]
fn each_pickup_returns_a_war_in_its_own_order() {
    let pots = [
        (Pickup::Winner, "7 4 9 2 7 3 5"),
        (Pickup::Loser, "2 7 3 5 7 4 9"),
        (Pickup::Seat, "7 3 5 7 4 9 2"),
        (Pickup::Latest, "9 5 4 3 7 2 7"),
        (Pickup::Sorted, "9 7 7 5 4 3 2"),
    ];
    for (pickup, pot) in pots {
        let rule = Rule { war: Some(1), pickup, ..Rule::default() };
        assert_eq!(after_one_turn("7 3 5 1 | 7 4 9 | 2 6", rule), format!("1 | {pot} | 6"));
    }
}

#[test]
fn a_short_hand_loses_or_plays_its_last_card_or_draws() {
    let under = |short| Rule { war: Some(3), short, ..Rule::default() };
    assert_eq!(after_one_turn("7 9 | 7 1 2 3 4 5", under(Short::Lose)), "| 2 3 4 5 7 1 7 9");
    assert_eq!(after_one_turn("7 9 | 7 1 2 3 4 5", under(Short::Last)), "7 9 7 1 2 3 4 | 5");
    let drawn = Course::of(Position::read("7 9 | 7 1 2 3 4 5", under(Short::Draw)).unwrap(), &Budget::unlimited());
    assert_eq!((drawn.outcome, drawn.wars, drawn.laid), (Outcome::Draw { turns: 1 }, 1, 2));
    // Both who tied run out, so the others play for the pot.
    assert_eq!(after_one_turn("7 | 7 | 1 3 | 2 4", under(Short::Lose)), "| | | 2 4 7 7 1 3");
}

#[test]
fn suits_keep_moving_when_laps_are_skipped() {
    let position = Position::read("4S 3S 2S 2H 3H 2D | 3D 2C 4H 3C 4D 4C", Rule::BATAILLE).unwrap();
    let Outcome::Loop(repeat) = Course::of(position.clone(), &Budget::unlimited()).outcome else { panic!() };
    let mut game = position.game();
    let mut decks = std::collections::HashSet::new();
    while game.step() && game.turns() < repeat.entry + 14 * repeat.period {
        let hands = position.after(game.turns(), &Budget::unlimited()).unwrap().0.hands();
        assert_eq!(hands, position.at(&game).hands());
        decks.insert(hands.to_string());
    }
    assert!(decks.len() as u64 > repeat.entry + repeat.period);
}

#[test]
fn a_random_pickup_gives_every_order_equally_often() {
    for (hands, orders) in [(&[&[1_u8][..], &[0]][..], 2), (&[&[3], &[2], &[1], &[0]], 24)] {
        let mut counts = HashMap::new();
        for seed in 0..1000 * orders {
            let mut game = Game::of_ranks(hands.iter().copied(), Rule::CLASSIC, Luck::from_seed(seed));
            game.step();
            *counts.entry(game.hand(0).collect::<Vec<_>>()).or_insert(0) += 1;
        }
        assert!(
            counts.len() as u64 == orders && counts.values().all(|count| (880..1120).contains(count)),
            "{counts:?}"
        );
    }
}
