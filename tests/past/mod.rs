//! The past, against forward play of every deal, an unpruned search, and the published figures.

mod history;
mod hunts;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use num_bigint::BigUint;
use sedaps::check::DEFAULT_TURN_LIMIT;
use sedaps::future::{Loop, Outcome, fate, state_at};
use sedaps::game::{Card, Dealer, Deck, Shuffle, State};
use sedaps::job::{Budget, Job, Meter, Run, Runner, Shard};
use sedaps::past::*;
use sedaps::report::past::{
    self as report, DecodeRequest, EncodeRequest, FindRequest, PastRequest, ReachRequest, Reason, When,
};
use sedaps::report::{Answer, Dealing, Question, Source, Status, examples, work};
use serde_json::{Value, json};

fn runner() -> Runner {
    // Asking the system for its number of cores takes longer than most of these searches.
    static ONE_THREAD: LazyLock<Runner> = LazyLock::new(|| Runner::new(Budget::unlimited()).with_threads(1));
    ONE_THREAD.clone()
}

fn dealer(players: usize, cards: usize) -> Dealer {
    Dealer::new(Deck::standard(cards).deal(players, Default::default()).unwrap(), Shuffle::Fast, 3)
}

/// The state after exactly `turns` turns, if the game lasts that long.
fn after(start: &State, turns: u64) -> Option<State> {
    state_at(start, turns, &Budget::unlimited()).filter(|&(_, turn)| turn == turns).map(|(state, _)| state)
}

fn orders(cards: usize) -> Vec<Vec<Card>> {
    (0..cards).fold(vec![Vec::new()], |orders, card| {
        let with = |order: &Vec<Card>, place: usize| [&order[..place], &[card as Card], &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=card).map(move |place| with(order, place))).collect()
    })
}

fn every_deal(players: usize, cards: usize) -> Vec<State> {
    orders(cards).iter().map(|deck| State::deal(deck, players).unwrap()).collect()
}

fn every_state(players: usize, cards: usize) -> Vec<State> {
    let cut_last = |hands: Vec<Vec<Card>>| {
        (0..=hands[hands.len() - 1].len()).map(move |place| {
            let mut hands = hands.clone();
            let rest = hands.last_mut().unwrap().split_off(place);
            hands.into_iter().chain([rest]).collect::<Vec<_>>()
        })
    };
    let whole = orders(cards).into_iter().map(|order| vec![order]).collect();
    let cut = (1..players).fold(whole, |all: Vec<_>, _| all.into_iter().flat_map(cut_last).collect());
    cut.into_iter().map(|hands| State::new(hands).unwrap()).collect()
}

fn search(state: &State, turn: Option<u64>, goal: Goal) -> (Reach, Found) {
    let search = Reach::new(state.clone(), turn, goal);
    let run = runner().run(&search);
    assert!(run.is_complete());
    (search, run.tally)
}

/// Checks that the verdict is "reached" exactly if `deals` is not 0, and replays its witness.
fn check_verdict(verdict: Reachability, state: &State, turn: Option<u64>, deals: usize) {
    match verdict {
        Reachability::Reached(origin) => {
            assert!(origin.deal.is_fair_deal() && turn.is_none_or(|turn| turn == origin.turn));
            assert_eq!(after(&origin.deal, origin.turn).as_ref(), Some(state));
        }
        Reachability::Excluded(obstacle) => assert_eq!(deals, 0, "{state} at {turn:?}: {obstacle:?}"),
        Reachability::Undecided => panic!("{state} at {turn:?} is undecided"),
    }
}

/// A deal at a state: the turn, the deal's number, and the state one turn before.
type Visitor = (u64, usize, Option<State>);

/// Everything that forward play says about a deck, in its first `turns` turns.
fn play_every_deal(deals: &[State], turns: u64) -> BTreeMap<State, Vec<Visitor>> {
    let mut visitors = BTreeMap::<State, Vec<Visitor>>::new();
    for (number, deal) in deals.iter().enumerate() {
        let (mut state, mut before) = (deal.clone(), None);
        for turn in 0..=turns {
            visitors.entry(state.clone()).or_default().push((turn, number, before.replace(state.clone())));
            if state.step().is_none() {
                break;
            }
        }
    }
    visitors
}

fn count_of(state: &State, visitors: &[Visitor], turn: u64) -> Count {
    let now = || visitors.iter().filter(|visitor| visitor.0 == turn);
    let through = |past: Predecessor| now().filter(|visitor| visitor.2.as_ref() == Some(&past.state)).count().into();
    Count { deals: now().count().into(), by_past: predecessors(state).into_iter().map(through).collect() }
}

/// Compares every answer about `state` with its `visitors`, which cover every first visit.
fn compare(state: &State, deals: &[State], visitors: &[Visitor], turns: impl Iterator<Item = u64>) {
    let listed = |search: &Reach| {
        let mut listed: Vec<State> = search.deals(Budget::unlimited()).map(|origin| origin.unwrap().deal).collect();
        listed.sort();
        listed
    };
    let expected = |turn: Option<u64>| {
        let wanted = visitors.iter().filter(|visitor| turn.is_none_or(|turn| visitor.0 == turn));
        Vec::from_iter(wanted.map(|visitor| deals[visitor.1].clone()).collect::<BTreeSet<_>>())
    };
    for turn in turns.map(Some).chain([None]) {
        let ((reach, found), expected) = (search(state, turn, Goal::Count), expected(turn));
        assert_eq!(reach.count(&found).deals, expected.len().into(), "{state} at {turn:?}");
        assert_eq!(listed(&reach), expected, "{state} at {turn:?}");
        check_verdict(reach.verdict(&found, true), state, turn, expected.len());
        check_verdict(decide(state, turn, &runner()), state, turn, expected.len());
        if let Some(turn) = turn {
            assert_eq!(reach.count(&found), count_of(state, visitors, turn), "{state} at {turn}");
            continue;
        }
        let mut classes = BTreeSet::new();
        let turns = BTreeSet::from_iter(visitors.iter().map(|visitor| visitor.0));
        let least = turns.into_iter().filter(|turn| classes.insert(turn % reach.period().unwrap_or(u64::MAX)));
        let visits: Vec<Visit> = least.map(|turn| Visit { turn, count: count_of(state, visitors, turn) }).collect();
        assert_eq!(reach.visits(&found), visits, "{state}");
    }
}

#[test]
fn every_state_of_the_smallest_decks_agrees_with_forward_play() {
    for (players, cards) in
        [(2, 1), (3, 1), (2, 2), (3, 2), (6, 2), (4, 3), (3, 3), (2, 4), (4, 4), (5, 4), (2, 5), (3, 5)]
    {
        let deals = every_deal(players, cards);
        let visitors = play_every_deal(&deals, 30);
        for state in every_state(players, cards) {
            compare(&state, &deals, visitors.get(&state).map_or(&[], Vec::as_slice), (0..7).chain([21]));
        }
    }
}

#[test]
fn larger_decks_agree_with_forward_play() {
    for (players, cards, skip) in [(2, 7, 17), (3, 6, 5), (3, 7, 29), (4, 7, 29), (5, 7, 59), (6, 7, 59), (4, 8, 499)] {
        let deals = every_deal(players, cards);
        let visitors = play_every_deal(&deals, 60);
        for (state, own) in visitors.iter().step_by(skip) {
            let (first, last) = (own[0].0, own[own.len() - 1].0);
            compare(state, &deals, own, [first, last, first.abs_diff(1), first.abs_diff(players as u64)].into_iter());
            // A reached state's other pasts are the nearest misses.
            for past in predecessors(state) {
                let own = visitors.get(&past.state).map_or(&[][..], Vec::as_slice);
                compare(&past.state, &deals, own, first.checked_sub(1).into_iter());
            }
        }
    }
}

/// The deals at `state` at `turn`, by undoing every legal turn, with no test of shape and no formula.
fn unpruned_count(state: &State, turn: u64) -> usize {
    match turn {
        0 => state.is_fair_deal().into(),
        _ => predecessors(state).iter().map(|past| unpruned_count(&past.state, turn - 1)).sum(),
    }
}

#[test]
fn pruning_loses_no_deal() {
    for (players, cards, turns) in [
        (2, 16, 30),
        (2, 17, 30),
        (3, 15, 24),
        (3, 16, 24),
        (3, 17, 24),
        (4, 16, 18),
        (4, 18, 18),
        (5, 20, 14),
        (5, 17, 14),
        (6, 18, 12),
        (6, 20, 12),
    ] {
        for index in 0..12 {
            let turn = turns - index % 6;
            let (state, turn) = state_at(&dealer(players, cards).state(index), turn, &Budget::unlimited()).unwrap();
            for turn in [turn, turn - 1, turn.abs_diff(players as u64)] {
                let (reach, found) = search(&state, Some(turn), Goal::Count);
                assert_eq!(reach.count(&found).deals, unpruned_count(&state, turn).into(), "{state} at {turn}");
            }
        }
    }
}

#[test]
fn predecessors_are_exactly_the_states_that_step_there() {
    for (players, cards) in [(2, 5), (3, 6), (4, 5), (6, 4)] {
        let states = every_state(players, cards);
        let mut pasts = BTreeMap::<State, BTreeSet<(State, usize)>>::new();
        for state in &states {
            let mut next = state.clone();
            if let Some(turn) = next.step() {
                pasts.entry(next).or_default().insert((state.clone(), turn.winner));
            }
        }
        for state in &states {
            let found = predecessors(state).into_iter().map(|past| (past.state, past.undo.winner()));
            assert!(found.eq(pasts.remove(state).unwrap_or_default()), "{state}");
        }
    }
}

#[test]
fn the_six_card_audit_holds() {
    let states = every_state(3, 6);
    let passing: Vec<&State> = states.iter().filter(|state| fails_prefix_test(state).is_none()).collect();
    let preserved = passing.iter().filter_map(|state| after(state, 1)).filter(|next| fails_prefix_test(next).is_none());
    assert_eq!((states.len(), passing.len(), preserved.count()), (20_160, 12_588, 11_472));
    assert_eq!(passing.iter().filter(|state| state.survivor().is_none()).count(), 11_472);
    let with = |pasts| states.iter().filter(|state| undos(state).len() == pasts).count();
    assert_eq!([0, 1, 2, 3, 4].map(with), [8_160, 7_200, 3_660, 1_080, 60]);
}

fn ask(request: &impl Question) -> Value {
    serde_json::to_value(request.answer(&runner()).unwrap()).unwrap()
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn counting(source: Source) -> ReachRequest {
    ReachRequest { source, count: true, ..Default::default() }
}

#[test]
fn the_turn_85_present_has_its_published_pasts() {
    let answer = ask(&PastRequest { source: Source::example("turn-85"), ..Default::default() });
    let pasts = &answer["pasts"];
    assert_eq!(column(pasts, "reason"), json!(["deal", "clock", "search", "clock"]));
    assert_eq!(column(pasts, "prefix_floors"), json!([[2, 0, 0], [2, 0, 1], [0, 0, 0], [33, 0, 1]]));
    assert_eq!(column(pasts, "took_part"), json!([[1, 2], [1, 2, 3], [1, 2], [1, 2, 3]]));
    assert_eq!(pasts[2]["lowest_turn"], 66);
    assert_eq!(answer["bits_needed"], json!({"turn_known": 0, "turn_unknown": 1}));
    assert_eq!(ask(&counting(Source::example("turn-85")))["deals"], "69150842132");

    let past_10 = ask(&counting(Source::text(pasts[2]["state"].to_string())));
    assert_eq!(past_10["turns"], json!([24, 27, 30, 33]));
    assert_eq!(column(&past_10["by_turn"], "deals"), json!(["24310", "97240", "1361360", "8751600"]));
}

#[test]
fn the_other_published_presents_hold() {
    let by_past = column(&ask(&counting(Source::example("turn-32")))["by_past"], "deals");
    assert_eq!(by_past, json!(["77014080", "179358976", "24504480", "203853936"]));
    for name in ["turn-32", "turn-35", "turn-41", "turn-50", "turn-53"] {
        let answer = ask(&PastRequest { source: Source::example(name), ..Default::default() });
        assert_eq!(column(&answer["pasts"], "verdict"), json!(vec!["reached"; 4]), "{name}");
    }
    let witness = examples::build("witness").unwrap().state().unwrap().clone();
    assert_eq!(prefix_lengths(&witness.hands()[0], 3), [44, 45, 46, 48]);
    let floor = Obstacle::PrefixFloor { seat: 0, floor: 44, limit: 17 };
    assert_eq!(decide(&witness, None, &runner()), Reachability::Excluded(floor));
}

#[test]
fn a_budget_gives_a_lower_bound_and_never_a_count() {
    let short = |nodes| Runner::new(Budget::new(nodes)).with_threads(1);
    let answer = counting(Source::example("turn-85")).answer(&short(100_000)).unwrap();
    assert_eq!((answer.status(), answer.finding.verdict), (Status::Undecided, report::Verdict::Undecided));
    assert!(answer.deals.is_none());
    assert!((2u8.into()..69_150_842_132u64.into()).contains(&answer.deals_at_least.unwrap()));

    let present = examples::build("turn-85").unwrap();
    assert_eq!(decide(present.state().unwrap(), Some(85), &short(10)), Reachability::Undecided);
    let known = ReachRequest { source: Source::example("turn-85"), ..Default::default() }.answer(&short(0)).unwrap();
    assert_eq!((known.status(), known.finding.reason), (Status::Answered, Reason::Deal));
    let list = Reach::new(present.state().unwrap().clone(), Some(85), Goal::Count).deals(Budget::new(10));
    assert_eq!(list.collect::<Vec<_>>(), [Err(OutOfBudget)]);
}

/// Runs `job` in slices of `nodes`, highest part first, with every part stored and read back.
fn run_in_crumbs(job: &Reach, mut run: Run<Reach>, nodes: u64) -> Found {
    while let Some(part) = run.pending.pop() {
        let part = serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap();
        let done = job.work(&part, &mut (), &mut Meter::new(nodes));
        job.add(&mut run.tally, serde_json::from_str(&serde_json::to_string(&done.tally).unwrap()).unwrap());
        run.pending.extend(done.pending);
    }
    run.tally
}

#[test]
fn answers_do_not_depend_on_slices_threads_or_shards() {
    for (players, cards, turn) in [(2, 21, 30), (3, 27, 36), (3, 26, 30), (4, 24, 24), (6, 25, 12)] {
        let (state, turn) = state_at(&dealer(players, cards).state(1), turn, &Budget::unlimited()).unwrap();
        for (turn, goal) in [(Some(turn), Goal::Count), (Some(turn), Goal::Witness), (None, Goal::Count)] {
            let (job, found) = search(&state, turn, goal);
            let answer = |found: &Found| (job.verdict(found, true), job.count(found));
            let mut sharded = Found::default();
            for shard in ["3/3", "1/3", "2/3"] {
                let start = shard.parse::<Shard>().unwrap().start(&job).1;
                job.add(&mut sharded, runner().resume(&job, start, |_| {}).tally);
            }
            let in_crumbs = |nodes| run_in_crumbs(&job, Run::start(&job), nodes);
            let threaded = runner().with_threads(3).run(&job).tally;
            for other in [in_crumbs(1), in_crumbs(7), sharded, threaded] {
                assert_eq!(answer(&other), answer(&found), "{state} at {turn:?}");
            }
        }
    }
}

/// These trees are larger than the part that every shard walks.
#[test]
fn shards_share_out_a_large_tree() {
    let runner = || Runner::new(Budget::unlimited()).with_threads(1);
    for (players, cards, turn) in [(3, 51, 110), (2, 52, 130), (4, 48, 120)] {
        let (state, turn) = state_at(&dealer(players, cards).state(1), turn, &Budget::unlimited()).unwrap();
        let (job, whole) = (Reach::new(state, Some(turn), Goal::Count), runner());
        let found = whole.run(&job).tally;
        let (mut sharded, mut crumbs) = (Found::default(), Found::default());
        for shard in ["3/3", "1/3", "2/3"] {
            let (start, alone) = (shard.parse::<Shard>().unwrap().start(&job).1, runner());
            job.add(
                &mut crumbs,
                run_in_crumbs(&job, Run { tally: Found::default(), pending: start.pending.clone() }, 997),
            );
            job.add(&mut sharded, alone.resume(&job, start, |_| {}).tally);
            assert!(4 * alone.budget().spent() < 3 * whole.budget().spent(), "{players} players, shard {shard}");
        }
        let answer = |found: &Found| (job.verdict(found, true), job.count(found));
        assert_eq!([answer(&sharded), answer(&crumbs)], [answer(&found), answer(&found)]);
    }
}

#[test]
fn huge_turns_follow_the_loop() {
    const FAR: u64 = 1_000_000_000_000_000_000;
    for (players, cards) in [(2, 7), (3, 7)] {
        let mut far = BTreeMap::<State, usize>::new();
        for state in every_deal(players, cards).iter().filter_map(|deal| after(deal, FAR)) {
            *far.entry(state).or_default() += 1;
        }
        assert!(!far.is_empty());
        for (state, deals) in far {
            let (reach, found) = search(&state, Some(FAR), Goal::Count);
            assert_eq!(reach.count(&found).deals, deals.into(), "{state}");
            check_verdict(decide(&state, Some(FAR), &runner()), &state, Some(FAR), deals);
        }
    }
    let early = after(&dealer(3, 51).state(0), 20).unwrap();
    for turn in [FAR, u64::MAX] {
        assert!(matches!(decide(&early, Some(turn), &runner()), Reachability::Excluded(_)));
    }
}

#[test]
fn a_loop_of_three_hands_is_counted_once_round() {
    let is_three_live =
        |deal: &State| matches!(fate(deal, &Budget::unlimited()), Outcome::Loop(repeat) if repeat.live == 3);
    let deal = (0..20_000).map(|index| dealer(4, 15).state(index)).find(is_three_live).unwrap();
    let state = after(&deal, 1_000).unwrap();
    let (reach, found) = search(&state, Some(1_000), Goal::Count);
    let deals: Vec<State> = reach.deals(Budget::unlimited()).map(|origin| origin.unwrap().deal).collect();
    assert!(deals.contains(&deal) && deals.iter().all(|deal| after(deal, 1_000).as_ref() == Some(&state)));
    assert_eq!(reach.count(&found).deals, BTreeSet::from_iter(deals).len().into());
}

#[test]
fn probes_find_witnesses_beyond_the_complete_search() {
    for (players, cards, turn) in [(3, 51, 240), (2, 52, 200), (4, 30, 150)] {
        let state = (0..).find_map(|index| after(&dealer(players, cards).state(index), turn)).unwrap();
        let verdict = decide(&state, Some(turn), &Runner::new(Budget::new(100_000_000)));
        check_verdict(verdict, &state, Some(turn), 1);
    }
}

#[test]
fn counts_outgrow_128_bits() {
    let state = after(&dealer(3, 255).state(0), 85).unwrap();
    let factorial = |n: usize| (1..=n).product::<BigUint>();
    let expected = state.sizes().iter().fold(factorial(85), |orders, size| orders / factorial(size / 3));
    assert_eq!(search(&state, Some(85), Goal::Count).0.count(&Found::default()).deals, expected);

    let later = after(&state, 6).unwrap();
    let (reach, found) = search(&later, Some(91), Goal::Count);
    assert!(reach.count(&found).deals.bits() > 128);
    check_verdict(Reachability::Reached(reach.sample(&found, 1).unwrap()), &later, Some(91), 1);
}

#[test]
fn samples_are_uniform() {
    let searches =
        (0..99).filter_map(|index| Some(search(&after(&dealer(3, 12).state(index), 9)?, Some(9), Goal::Count)));
    let has_dozens = |(reach, found): &(Reach, Found)| (30u8.into()..99u8.into()).contains(&reach.count(found).deals);
    let (reach, found) = searches.into_iter().find(has_dozens).unwrap();
    let deals: Vec<_> = reach.deals(Budget::unlimited()).map(Result::unwrap).collect();
    // Indices and deals match one to one, so a uniform index is a uniform deal.
    assert_eq!((0u32..).map_while(|index| reach.deal(index.into())).collect::<Vec<_>>(), deals);
    let mut draws = BTreeMap::<State, u64>::new();
    for seed in 0..100 * deals.len() as u64 {
        *draws.entry(reach.sample(&found, seed).unwrap().deal).or_default() += 1;
    }
    assert!(draws.len() == deals.len() && draws.values().all(|draws| (60..=140).contains(draws)), "{draws:?}");
}

#[test]
fn a_draw_needs_no_budget_but_stops_when_cancelled() {
    let request = ReachRequest { source: Source::example("turn-50"), sample: true, ..Default::default() };
    let counting = Runner::new(Budget::unlimited()).with_threads(1);
    let counted = work(&request, &counting, None, None).unwrap();
    counting.budget().cancel();
    let stopped = counted.conclude().unwrap();
    assert_eq!((stopped.status(), stopped.sampled), (Status::Undecided, false));

    let just_enough = Runner::new(Budget::new(counting.budget().spent())).with_threads(1);
    let drawn = request.answer(&just_enough).unwrap();
    assert_eq!((drawn.status(), drawn.sampled, drawn.deals), (Status::Answered, true, stopped.deals_at_least));
}

#[test]
fn reach_certificates_verify() {
    for low_wins in [false, true] {
        let dealing = Dealing {
            seed: Some(1),
            cards: Some(52),
            rule: sedaps::game::RuleFlags { low_wins, ..Default::default() },
            ..Default::default()
        };
        let source = Source { after: Some(30), ..Source::dealt(dealing) };
        let answer = ReachRequest { source, sample: true, ..Default::default() }.answer(&runner()).unwrap();
        assert!(answer.sampled);
        answer.certificate().unwrap().check(DEFAULT_TURN_LIMIT).unwrap();
    }
}

#[test]
fn a_deal_has_no_past_on_time() {
    let when = When { turn: Some(0), any_turn: false };
    let answer = ask(&PastRequest { source: Source::text("4 1 | 5 2 | 6 3"), when });
    assert_eq!(answer["pasts"], json!([]));
    let answer = ask(&PastRequest { source: Source::text("3 1 | 4 2"), when });
    assert_eq!(column(&answer["pasts"], "reason"), json!(["clock", "clock"]));
}
