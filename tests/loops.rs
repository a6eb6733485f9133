//! The loop searches against brute force, plain play and published figures.

use std::collections::{BTreeMap, BTreeSet};

use sedaps::check::DEFAULT_TURN_LIMIT;
use sedaps::game::{Card, State, clockwise};
use sedaps::job::{Budget, Job, Meter, Run, Runner, Shard};
use sedaps::report::loops::{BuildRequest, DeckLoops, Existence, LoopsRequest};
use sedaps::report::{Answer, Count, LongQuestion, Question, Status};
use sedaps::symbolic::Word;
use sedaps::symbolic::loops::{Family, LoopSearch, Loops, LoopsPart, Method};
use serde_json::json;

fn runner() -> Runner {
    Runner::new(Budget::unlimited()).with_threads(1)
}

fn request(players: usize, cards: usize) -> LoopsRequest {
    LoopsRequest { players: Some(players), cards: cards.into(), ..Default::default() }
}

/// The answer for one deck. The checker replays every family in it.
fn ask(request: &LoopsRequest) -> DeckLoops {
    let answer = request.answer(&runner()).unwrap();
    let deck = answer.decks()[0].clone();
    assert_eq!(answer.certificate().is_some(), deck.verdict == Existence::Found);
    answer.certificate().inspect(|certificate| drop(certificate.check(DEFAULT_TURN_LIMIT).unwrap()));
    deck
}

fn families(run: Run<Loops>) -> BTreeSet<Family> {
    assert!(run.is_complete());
    run.tally.into_values().flat_map(|found| found.families).collect()
}

fn every(players: usize, cards: usize, method: Method) -> Loops {
    Loops::new(players, cards..=cards, method).unwrap().all(true)
}

/// Every way to give `cards` to `players` hands with none empty.
fn splits(cards: usize, players: usize) -> Vec<Vec<usize>> {
    if players == 1 {
        return vec![vec![cards]];
    }
    let with_first =
        |first| splits(cards - first, players - 1).into_iter().map(move |rest| [vec![first], rest].concat());
    (1..cards).flat_map(with_first).collect()
}

/// Calls `visit` with every distinct arrangement of `items`, which must be sorted.
fn arrangements(mut items: Vec<u8>, mut visit: impl FnMut(&[u8])) {
    loop {
        visit(&items);
        let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return };
        let larger = items.iter().rposition(|&item| item > items[pivot]).unwrap();
        items.swap(pivot, larger);
        items[pivot + 1..].reverse();
    }
}

/// The definition, with no keeper, anchor or order: slots modulo the word's length fall into
/// orbits, and the arrows from winners' orbits to losers' must have no cycle.
fn is_loop(sizes: &[usize], word: &[u8]) -> bool {
    let (players, length) = (sizes.len(), word.len());
    let slot = |seat: usize, turn: usize| seat % players * length + turn % length;
    let (mut backs, mut next, mut orbit) = ([0; 6], [0; 64], [usize::MAX; 64]);
    backs[..players].copy_from_slice(sizes);
    for (turn, &winner) in word.iter().enumerate() {
        if backs[..players].contains(&turn) {
            return false;
        }
        let winner = usize::from(winner);
        (0..players).for_each(|step| next[slot(winner + step, turn)] = slot(winner, backs[winner] + step));
        backs[winner] += players;
    }
    for first in 0..players * length {
        let mut at = first;
        while orbit[at] == usize::MAX {
            (orbit[at], at) = (first, next[at]);
        }
    }
    let mut turns: Vec<_> = word.iter().map(|&winner| usize::from(winner)).enumerate().collect();
    while !turns.is_empty() {
        let losers = turns.iter().flat_map(|&(turn, winner)| (1..players).map(move |step| slot(winner + step, turn)));
        let (beaten, before) = (losers.fold(0u64, |beaten, loser| beaten | 1 << orbit[loser]), turns.len());
        turns.retain(|&(turn, winner)| beaten >> orbit[slot(winner, turn)] & 1 == 1);
        if turns.len() == before {
            return false;
        }
    }
    true
}

/// The families of all words up to `longest`, by trying every word from every split.
fn every_word(players: usize, cards: usize, longest: usize) -> BTreeSet<Family> {
    let (splits, mut found) = (splits(cards, players), BTreeSet::new());
    for wins in 1..=longest / players {
        // Any loop can be read from a win of seat 0.
        arrangements((1..players * wins).map(|letter| (letter / wins) as u8).collect(), |rest| {
            let word = [&[0], rest].concat();
            let loops = splits.iter().filter(|sizes| is_loop(sizes, &word));
            found.extend(loops.map(|sizes| Family::new(sizes, &word).unwrap().anchored()));
        });
    }
    found
}

#[test]
fn the_word_search_finds_what_trying_every_word_finds() {
    let rows = [(2, 10, 16), (2, 14, 16), (2, 15, 14), (2, 22, 14), (2, 32, 20), (2, 70, 12)];
    let more = [(3, 12, 9), (3, 20, 9), (3, 21, 12), (3, 36, 9), (3, 72, 6), (4, 22, 4), (4, 26, 4), (5, 35, 5)];
    for (players, cards, longest) in rows.into_iter().chain(more) {
        let expected = every_word(players, cards, longest);
        assert_eq!(expected.is_empty(), cards == 20, "{players} x {cards}");
        let search = every(players, cards, Method::Words(longest));
        assert_eq!(families(runner().run(&search)), expected, "{players} x {cards}");

        let fair = expected.iter().filter(|family| family.fair_form().is_some()).cloned().collect();
        assert_eq!(families(runner().run(&search.clone().fair(true))), fair, "{players} x {cards}");
        assert_eq!(families(runner().run(&search.all(false))).first(), expected.first(), "{players} x {cards}");
    }
}

/// Long words name several keepers in a hand. Brute force cannot reach them, but they include the
/// repeats of the short ones.
#[test]
fn one_long_length_finds_the_words_that_divide_it() {
    for (players, cards, length, fair) in [
        (2, 14, 36, false),
        (2, 22, 24, false),
        (2, 17, 36, false),
        (3, 15, 36, false),
        (3, 21, 24, false),
        (3, 36, 27, true),
    ] {
        let short = every(players, cards, Method::Words((length / 2).min(20))).fair(fair);
        let mut expected = families(runner().run(&short));
        expected.retain(|family| length % family.word().0.len() == 0);
        let part = json!({"cards": cards, "search": {"words": {"length": length, "twist": 0}}, "sizes": [], "keepers": [], "winners": ""});
        let start = Run { tally: Default::default(), pending: vec![sedaps::job::json::from_value(&part).unwrap()] };
        let found = families(runner().resume(&every(players, cards, Method::Words(length)).fair(fair), start, |_| {}));
        assert!(!expected.is_empty() && found.is_superset(&expected), "{players} x {cards} at {length}");
    }
}

#[test]
fn the_symmetric_search_finds_the_symmetric_words() {
    for (players, cards, longest) in [(3, 15, 9), (3, 36, 18), (3, 45, 18), (2, 21, 16), (2, 30, 24), (4, 26, 4)] {
        let is_symmetric = |family: &Family, twist: usize| {
            let (word, mut sizes) = (&family.word().0, family.sizes().to_vec());
            let block = word.len() / players;
            word[..block].iter().for_each(|&winner| sizes[usize::from(winner)] += players);
            (block..word.len())
                .all(|turn| usize::from(word[turn]) == (usize::from(word[turn - block]) + twist) % players)
                && (0..players).all(|seat| sizes[(seat + twist) % players] == family.sizes()[seat] + block)
        };
        let mut expected = families(runner().run(&every(players, cards, Method::Words(longest))));
        expected.retain(|family| is_symmetric(family, 1) || is_symmetric(family, players - 1));
        assert_eq!(families(runner().run(&every(players, cards, Method::SymmetricWords(longest)))), expected);
    }
    let found = ask(&LoopsRequest { fair: true, symmetric: true, max_word: Some(9), ..request(3, 36) });
    assert_eq!(found.families[0].period, 270);
}

#[test]
fn the_complete_search_finds_what_the_word_search_finds() {
    let decks = (5..=15).map(|cards| (2, cards)).chain((9..=17).map(|cards| (3, cards))).chain([(4, 21), (4, 22)]);
    for (players, cards) in decks {
        let by_words = families(runner().run(&every(players, cards, Method::Words(24))));
        assert_eq!(families(runner().run(&every(players, cards, Method::Complete))), by_words, "{players} x {cards}");
    }
}

/// The decks with loops whose winners do not rotate are too large for the whole complete search. So
/// this follows only the parts that agree with a known loop, read from any turn and seat.
#[test]
fn the_complete_search_keeps_the_branch_of_a_known_loop() {
    let known: [(&[usize], &str); 5] = [
        (&[9, 12, 15], "AAABBBCCC"),
        (&[15, 21, 12], "AAACACBBBBABCCC"),
        (&[15, 11, 9], "AABCCBACACABCBB"),
        (&[7, 19, 12], "CBBBAACACCBBCAACABCBBCAACAB"),
        (&[20, 12], "AAAABAAABAAABBBBBBBB"),
    ];
    for (sizes, word) in known {
        let family = Family::new(sizes, &Word::try_from(word.to_owned()).unwrap().0).unwrap();
        let (mut state, mut readings) = (family.state(), Vec::new());
        for _ in 0..word.len() {
            for first in 0..sizes.len() {
                let hands = clockwise(first, sizes.len()).map(|seat| state.hands()[seat].clone());
                let mut seen = State::new(hands.collect()).unwrap();
                readings.push((seen.sizes(), Vec::from_iter(word.chars().map(|_| seen.step().unwrap().winner as u8))));
            }
            state.step();
        }
        let agrees = |part: &LoopsPart| {
            let part = serde_json::to_value(part).unwrap();
            let (first_sizes, winners): (Vec<usize>, Word) =
                serde_json::from_value(json!([part["sizes"], part["winners"]])).unwrap();
            readings.iter().any(|(sizes, word)| {
                sizes.starts_with(&first_sizes) && winners.0.chunks(word.len()).all(|chunk| word.starts_with(chunk))
            })
        };
        let job = every(sizes.len(), state.cards(), Method::Complete).fair(true);
        let (mut pending, mut scratch) = (job.parts(), Default::default());
        loop {
            let step = job.work(&pending.pop().expect(word), &mut scratch, &mut Meter::new(1));
            if step.tally.values().any(|found| found.families.contains(&family.anchored())) {
                break;
            }
            pending.extend(step.pending.into_iter().filter(agrees));
        }
    }
}

fn counts(rows: impl IntoIterator<Item = (u64, u64)>) -> Option<BTreeMap<u64, Count>> {
    Some(rows.into_iter().map(|(period, loops)| (period, loops.into())).collect())
}

#[test]
fn the_count_of_loops_is_that_of_playing_every_state() {
    for (players, cards) in [(2, 4), (2, 5), (2, 6), (2, 7), (2, 8), (3, 6)] {
        let (splits, mut states) = (splits(cards, players), BTreeMap::<u64, u64>::new());
        arrangements((0..cards as Card).collect(), |deck| {
            for sizes in &splits {
                let mut cards = deck.iter().copied();
                let start =
                    State::new(sizes.iter().map(|&size| cards.by_ref().take(size).collect()).collect()).unwrap();
                let (mut state, mut seen) = (start.clone(), Vec::new());
                while state.live().count() == players && !seen.contains(&state) {
                    seen.push(state.clone());
                    state.step();
                }
                if state == start {
                    *states.entry(seen.len() as u64).or_default() += 1;
                }
            }
        });
        let deck = ask(&LoopsRequest { all: true, ..request(players, cards) });
        assert_eq!(deck.loops_by_period, counts(states.into_iter().map(|(period, states)| (period, states / period))));
    }
}

/// Huckstead's censuses of all states.
#[test]
fn the_published_counts_of_loops() {
    let rows: [(_, _, &[_]); 4] = [
        (2, 9, &[(20, 288), (30, 384)]),
        (2, 10, &[(60, 96)]),
        (2, 11, &[(12, 85_120), (24, 26_064)]),
        (3, 12, &[(9, 1_036_800), (60, 108_864)]),
    ];
    for (players, cards, loops) in rows {
        let deck = ask(&LoopsRequest { all: true, ..request(players, cards) });
        assert_eq!(deck.loops_by_period, counts(loops.iter().copied()));
        assert_eq!(deck.loops, Some(loops.iter().map(|row| row.1).sum::<u64>().into()));
    }
}

#[test]
fn an_atlas_has_each_decks_own_answer() {
    let atlas = LoopsRequest { cards: "1..20".parse().unwrap(), ..Default::default() }.answer(&runner()).unwrap();
    for deck in atlas.decks() {
        let has_loop = deck.cards >= 12 && deck.cards % 3 == 0;
        assert_eq!(deck.verdict, if has_loop { Existence::Found } else { Existence::None });
        assert_eq!(*deck, ask(&request(3, deck.cards)));
    }
    assert_eq!((atlas.decks().len(), atlas.status()), (20, Status::Answered));
}

#[test]
fn fair_deals_reach_the_loops_that_they_are_given_for() {
    for cards in [12, 15, 18, 21, 24, 27] {
        assert_eq!(ask(&LoopsRequest { fair: true, ..request(3, cards) }).verdict, Existence::None);
    }
    for (players, cards, period) in [(3, 36, 270), (3, 35, 16_380), (2, 32, 2_400), (2, 10, 60), (2, 5, 6)] {
        let family = &ask(&LoopsRequest { fair: true, ..request(players, cards) }).families[0];
        assert_eq!((family.period, family.deal.is_some()), (period, true));
    }
}

#[test]
fn a_bounded_or_unfinished_search_never_says_none() {
    let bounded = LoopsRequest { max_word: Some(14), ..request(3, 13) }.answer(&runner()).unwrap();
    assert_eq!((bounded.decks()[0].verdict, bounded.decks()[0].words_covered), (Existence::Undecided, Some(12)));
    assert_eq!(bounded.status(), Status::Undecided);
    for budget in [0, 1, 1_000_000] {
        let cut = LoopsRequest { fair: true, ..request(3, 33) }.answer(&Runner::new(Budget::new(budget))).unwrap();
        assert_eq!((cut.decks()[0].verdict, cut.status()), (Existence::Undecided, Status::Undecided));
    }
    let list = LoopsRequest { all: true, ..request(3, 21) }.answer(&Runner::new(Budget::new(1_000_000))).unwrap();
    assert_eq!((list.status(), &list.decks()[0].loops), (Status::Undecided, &None));
}

#[test]
fn the_answer_is_the_same_for_any_threads_slices_and_shards() {
    let requests = [
        request(3, 16),
        request(2, 14),
        LoopsRequest { fair: true, ..request(3, 35) },
        LoopsRequest { all: true, ..request(3, 12) },
        LoopsRequest { complete: true, ..request(2, 13) },
        LoopsRequest { all: true, max_word: Some(12), ..request(3, 36) },
    ];
    for request in requests {
        let (job, expected) = (request.job().unwrap(), request.answer(&runner()).unwrap());
        assert_eq!(request.answer(&runner().with_threads(4)).unwrap(), expected);

        let mut sum = Run::<LoopSearch> { tally: Default::default(), pending: Vec::new() };
        for shard in ["1/3", "2/3", "3/3"] {
            let run = runner().resume(&job, shard.parse::<Shard>().unwrap().start(&job).1, |_| {});
            job.add(&mut sum.tally, run.tally);
            sum.pending.extend(run.pending);
        }
        assert_eq!(request.conclude(&job, sum).unwrap(), expected);
    }

    let job = every(2, 10, Method::Complete);
    let (mut run, mut scratch) = (Run::start(&job), Default::default());
    while let Some(part) = run.pending.pop() {
        let stored = serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap();
        let step = job.work(&stored, &mut scratch, &mut Meter::new(1));
        job.add(&mut run.tally, step.tally);
        run.pending.extend(step.pending);
    }
    assert_eq!(families(run), families(runner().run(&job)));
}

/// The lists are Huckstead's.
#[test]
fn the_period_lists_of_51_cards() {
    let periods = |players, cards| {
        Vec::from_iter(ask(&LoopsRequest { periods: true, ..request(players, cards) }).periods.unwrap())
    };
    assert_eq!(periods(2, 51), [312, 520, 624, 780, 1196, 1716, 2184, 2964, 3276, 3536, 3744, 4004]);
    let rotating = periods(3, 51);
    assert_eq!((rotating.len(), rotating[0], rotating[28]), (29, 180, 64_260));
    assert!(periods(3, 50).is_empty());
}

#[test]
fn rotating_loops_are_built_for_any_packets() {
    let build = |packets: &[usize], word: Option<&[u8]>| {
        BuildRequest { packets: packets.to_vec(), word: word.map(|word| Word(word.to_vec())) }.answer(&runner())
    };
    for players in 2..=6 {
        for packets in splits(players + 2, players) {
            let backward: Vec<_> = (0..players as u8).rev().collect();
            for word in [None, Some(&backward[..])] {
                let built = build(&packets, word).unwrap();
                built.certificate().unwrap().check(DEFAULT_TURN_LIMIT).unwrap();
                assert_eq!(built.sizes.iter().map(|size| size / players).sum::<usize>(), players + 2);
            }
        }
    }
    assert_eq!(build(&[2, 2, 12], None).unwrap().period, 180);
    for packets in [&[1][..], &[1, 0, 1], &[1; 7], &[100, 100], &[usize::MAX, 1]] {
        assert!(build(packets, None).is_err());
    }
    for word in [&[0, 1][..], &[0, 1, 1], &[0, 1, 3], &[0, 1, 2, 0, 1, 2]] {
        assert!(build(&[1, 1, 1], Some(word)).is_err());
    }
}

#[test]
fn bad_requests_are_refused() {
    let bad = [
        request(1, 12),
        request(7, 12),
        request(3, 0),
        request(3, 256),
        LoopsRequest { symmetric: true, ..request(3, 12) },
        LoopsRequest { complete: true, max_word: Some(6), ..request(3, 12) },
    ];
    assert!(bad.iter().all(|request| request.job().is_err()));
    assert!(sedaps::job::json::from_value::<LoopsRequest>(&json!({"cards": "20..9"})).is_err());
    assert!(sedaps::job::json::from_value::<Family>(&json!([[12, 12, 12], "AAABBBCCC"])).is_err());
}
