//! The census against brute force with the plain rule, against published counts, and against itself.

use std::collections::BTreeMap;

use sedaps::future::{Outcome, plain};
use sedaps::game::{Card, Game, Luck, Rule, State};
use sedaps::job::{Budget, Job, Meter, Run, Runner};
use sedaps::report::census::{CensusRequest, Column};
use sedaps::report::{self, Answer, Question, Status};
use sedaps::symbolic::census::{Census, CensusError, Counts, Method, Options};
use serde_json::json;

const METHODS: [Method; 4] = [Method::Finishes, Method::Loops, Method::Forward, Method::Brute];

fn everything() -> Options {
    Options { by_period: true, longest: true, ..Options::default() }
}

fn runner() -> Runner {
    Runner::new(Budget::unlimited()).with_threads(1)
}

fn counts_of(census: &Census, run: Run<Census>) -> Counts {
    census.rows(run).unwrap()[0].counts().unwrap().clone()
}

fn counts(players: usize, cards: usize, options: Options) -> Counts {
    let census = Census::new(players, cards..=cards, options).unwrap();
    counts_of(&census, runner().run(&census))
}

/// The turns to the finish, or the entry and period, by the plain engine.
fn plain_end(state: State) -> Result<usize, (usize, usize)> {
    let game = Game::of_ranks(state.hands().iter().map(Vec::as_slice), Rule::default(), Luck::default());
    match plain::play(game, u64::MAX, &|| false).outcome {
        Outcome::Finish { turns, .. } => Ok(turns as usize),
        Outcome::Loop(repeat) => Err((repeat.entry as usize, repeat.period as usize)),
        other => panic!("{other:?}"),
    }
}

fn each_order(deck: &mut [Card], placed: usize, visit: &mut impl FnMut(&[Card])) {
    if placed == deck.len() {
        visit(deck);
    }
    for next in placed..deck.len() {
        deck.swap(placed, next);
        each_order(deck, placed + 1, visit);
        deck.swap(placed, next);
    }
}

fn each_split(deck: &[Card], seats: usize, hands: &[Vec<Card>], visit: &mut impl FnMut(State)) {
    if seats == 1 {
        return visit(State::new([hands, &[deck.to_vec()]].concat()).unwrap());
    }
    for size in 0..=deck.len() {
        each_split(&deck[size..], seats - 1, &[hands, &[deck[..size].to_vec()]].concat(), visit);
    }
}

/// What every method must agree on: finishes, periods, distinct loops, and the longest game's length.
type Summary = (u128, BTreeMap<u64, u128>, Option<BTreeMap<u64, u128>>, usize);

fn plain_census(players: usize, cards: usize, states: bool) -> Summary {
    let (mut finish, mut periods, mut loops, mut longest) = (0, BTreeMap::new(), BTreeMap::new(), 0);
    let mut play = |state| match plain_end(state) {
        Ok(turns) => (finish, longest) = (finish + 1, longest.max(turns)),
        Err((entry, period)) => {
            *periods.entry(period as u64).or_default() += 1;
            *loops.entry(period as u64).or_default() += u128::from(entry == 0);
        }
    };
    each_order(&mut Vec::from_iter(0..cards as Card), 0, &mut |deck| {
        if states { each_split(deck, players, &[], &mut play) } else { play(State::deal(deck, players).unwrap()) }
    });
    loops.iter_mut().for_each(|(&period, on_loop)| *on_loop /= u128::from(period));
    (finish, periods, states.then_some(loops), longest)
}

/// Also replays the longest game.
fn summary(counts: Counts) -> Summary {
    let (periods, longest) = (counts.periods.unwrap(), counts.longest.unwrap());
    assert_eq!(counts.endless, periods.values().sum());
    assert!(counts.loops.is_some() || longest.deal.is_fair_deal(), "{}", longest.deal);
    assert_eq!(plain_end(longest.deal), Ok(longest.turns));
    (counts.finish, periods, counts.loops, longest.turns)
}

fn every_method_is_plain(players: usize, cards: usize, states: bool) {
    let plain = plain_census(players, cards, states);
    for method in METHODS {
        let options = Options { states, method: Some(method), ..everything() };
        assert_eq!(summary(counts(players, cards, options)), plain, "{players} x {cards} by {method:?}");
        let bare = counts(players, cards, Options { by_period: false, longest: false, ..options });
        assert_eq!((bare.finish, bare.loops), (plain.0, plain.2.clone()), "{players} x {cards} by {method:?}");
    }
}

#[test]
fn fair_deals_agree_with_the_plain_rule() {
    for players in 2..=6 {
        (1..=7).for_each(|cards| every_method_is_plain(players, cards, false));
    }
}

#[test]
fn states_agree_with_the_plain_rule() {
    for (players, most) in [(2, 7), (3, 6), (4, 5), (5, 5), (6, 5)] {
        (1..=most).for_each(|cards| every_method_is_plain(players, cards, true));
    }
}

/// Ten cards is the least even deck that loops, and four players reach three-live loops at twelve.
#[test]
fn methods_agree_where_the_plain_rule_is_too_slow() {
    for (players, cards, methods) in
        [(2, 10, 3), (2, 11, 3), (2, 12, 3), (2, 13, 3), (3, 9, 4), (3, 11, 3), (4, 12, 3), (5, 9, 4)]
    {
        let by = |&method| summary(counts(players, cards, Options { method: Some(method), ..everything() }));
        let all: Vec<_> = METHODS[..methods].iter().map(by).collect();
        assert!(all.iter().all(|one| *one == all[0]), "{players} x {cards}: {all:?}");
    }
}

#[test]
fn the_b_file_is_okwors_a400411() {
    let terms = [0, 0, 0, 0, 30, 0, 2304, 0, 218_680, 395_940, 28_223_770, 0, 4_880_546_113_u64, 3_790_165_176];
    let terms = terms.into_iter().chain([1_095_264_882_758, 0, 312_707_435_743_775]);
    let request = CensusRequest {
        players: Some(2),
        cards: "1..17".parse().unwrap(),
        bfile: Some(Column::Loop),
        ..Default::default()
    };
    let lines: String = (1..).zip(terms).map(|(cards, term)| format!("{cards} {term}\n")).collect();
    assert_eq!(request.answer(&runner()).unwrap().to_string(), lines);
}

#[test]
fn longest_games_are_okwors() {
    let turns = [1, 3, 6, 8, 15, 15, 26, 28, 49, 41, 74, 57, 461, 80];
    for (cards, turns) in (2..).zip(turns).chain([(17, 100)]) {
        let longest = counts(2, cards, Options { longest: true, ..Options::default() }).longest.unwrap();
        assert_eq!((longest.turns, plain_end(longest.deal)), (turns, Ok(turns)));
    }
}

#[test]
fn censuses_of_states_are_hucksteads() {
    for (players, cards, endless, loops) in [
        (2, 9, 1_155_462, vec![(20, 288), (30, 384)]),
        (2, 10, 2_421_216, vec![(60, 96)]),
        (2, 11, 184_833_096, vec![(12, 85_120), (24, 26_064)]),
        (3, 10, 17_007_696, vec![(60, 288)]),
        (3, 11, 1_416_202_371, vec![(12, 255_360), (24, 78_192)]),
    ] {
        let counts = counts(players, cards, Options { states: true, ..Options::default() });
        assert_eq!((counts.endless, counts.loops), (endless, Some(loops.into_iter().collect())));
    }
}

#[test]
fn the_six_card_audit_is_hucksteads() {
    let answer = CensusRequest { cards: 6.into(), audit: true, ..Default::default() }.answer(&runner()).unwrap();
    let answer = serde_json::to_value(answer).unwrap();
    assert_eq!(answer["states"], "20160");
    assert_eq!(answer["predecessors"], json!({"0": "8160", "1": "7200", "2": "3660", "3": "1080", "4": "60"}));
    assert_eq!(answer["prefix_test"], json!({"pass": "12588", "transitions": "11472", "preserved": "11472"}));
}

#[test]
fn the_answer_does_not_depend_on_how_parts_are_split() {
    let audit = Options { states: true, audit: true, method: Some(Method::Brute), ..everything() };
    for (players, cards, options) in [
        (2, 10, everything()),
        (2, 11, everything()),
        (3, 9, everything()),
        (3, 7, Options { states: true, ..everything() }),
        (3, 5, audit),
    ] {
        let census = Census::new(players, cards..=cards, options).unwrap();
        let (mut run, mut scratch) = (Run::start(&census), Default::default());
        for nodes in [1, 2, 7, 100].into_iter().cycle() {
            let Some(part) = run.pending.pop() else { break };
            let stored = serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap();
            let done = census.work(&stored, &mut scratch, &mut Meter::new(nodes));
            census.add(&mut run.tally, done.tally);
            run.pending.extend(done.pending);
        }
        assert_eq!(counts_of(&census, run), counts_of(&census, runner().with_threads(3).run(&census)));
    }
}

#[test]
fn shards_merge_to_the_whole_answer() {
    let request =
        CensusRequest { players: Some(2), cards: "9..13".parse().unwrap(), by_period: true, ..Default::default() };
    let shard = |name: &str| {
        (name.to_owned(), report::work(&request, &runner(), Some(name.parse().unwrap()), None).unwrap().to_text())
    };
    let merged = report::merge_as(&request, &["2/3", "3/3", "1/3"].map(shard)).unwrap();
    assert_eq!(merged, request.answer(&runner()).unwrap());
}

#[test]
fn a_tally_past_64_bits_is_stored_whole() {
    let census = Census::new(2, 23..=23, Options::default()).unwrap();
    let tally = Runner::new(Budget::new(200)).with_threads(1).run(&census).tally;
    let stored = serde_json::to_value(&tally).unwrap();
    assert!(stored["23"]["finish"].as_str().unwrap().parse::<u128>().unwrap() > u64::MAX.into());
    assert_eq!(serde_json::from_value::<<Census as Job>::Tally>(stored).unwrap(), tally);
}

#[test]
fn weights_that_do_not_add_up_are_refused() {
    let census = Census::new(3, 7..=7, Options { method: Some(Method::Forward), ..everything() }).unwrap();
    let mut run = Run::start(&census);
    run.pending.pop();
    let rows = census.rows(runner().resume(&census, run, |_| {}));
    assert!(matches!(rows, Err(CensusError::Unbalanced { starts: 5040, .. })), "{rows:?}");
}

#[test]
fn a_budget_gives_no_count() {
    let mut request = CensusRequest { players: Some(2), cards: 19.into(), ..Default::default() };
    let cut_short = |request: &CensusRequest| request.answer(&Runner::new(Budget::new(1000)).with_threads(1)).unwrap();
    let answer = cut_short(&request);
    assert_eq!(answer.status(), Status::Undecided);
    let answer = serde_json::to_value(answer).unwrap();
    assert_eq!(answer["standing"], "undecided");
    assert!(["finish", "loop", "longest"].iter().all(|key| answer.get(key).is_none()), "{answer}");

    (request.cards, request.bfile) = ("9..11".parse().unwrap(), Some(Column::Loop));
    assert_eq!(cut_short(&request).to_string(), "9 218680\n# undecided from 10 on\n");
}

#[test]
fn the_estimate_is_within_a_factor_of_two() {
    for (players, cards) in [(2, 12), (2, 17), (3, 11), (5, 12)] {
        let (census, runner) = (Census::new(players, cards..=cards, Options::default()).unwrap(), runner());
        runner.run(&census);
        let ratio = census.estimated_nodes() / runner.budget().spent() as f64;
        assert!((0.5..2.0).contains(&ratio), "{players} x {cards}: {ratio}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for (request, message) in [
        (json!({"cards": 51}), "a census of fair deals takes at most 25 cards, not 51"),
        (json!({"cards": "1..19", "states": true}), "a census of states takes at most 18 cards, not 19"),
        (json!({"cards": 0}), "a game has 1 to 255 cards, not 0"),
        (json!({"players": 7}), "a game has 2 to 6 players, not 7"),
    ] {
        let request: CensusRequest = sedaps::job::json::from_value(&request).unwrap();
        assert_eq!(request.answer(&runner()).unwrap_err().to_string(), message);
    }
}
