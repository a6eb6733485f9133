//! `find` and `extend`, against plain searches.

use sedaps::symbolic::House;

use super::*;

#[test]
fn find_counts_the_last_deal_of_a_seed() {
    let dealing = Dealing { index: Some(u64::MAX - 1), cards: Some(3), ..Default::default() };
    let answer = FindRequest { pasts: Some(4), all_fair: false, dealing }.answer(&runner()).unwrap();
    assert_eq!((answer.status(), &answer.deals_without), (Status::Undecided, &2u8.into()));
    assert!(!answer.to_string().contains("--budget"));
}

#[test]
fn find_notices_when_it_has_seen_every_deal() {
    let dealing = Dealing { cards: Some(4), ..Default::default() };
    let answer = FindRequest { pasts: Some(4), all_fair: false, dealing }.answer(&runner()).unwrap();
    assert_eq!((answer.status(), answer.verdict), (Status::Answered, "none"));
    let pasts =
        |deal: &State| (0..100).filter_map(|turn| after(deal, turn)).map(|state| predecessors(&state).len()).max();
    assert!(every_deal(3, 4).iter().all(|deal| pasts(deal) < Some(4)));
}

#[test]
fn find_gives_the_first_present() {
    let dealing = Dealing { seed: Some(510_053), shuffle: Some(Shuffle::Python), ..Default::default() };
    let found = ask(&FindRequest { pasts: Some(4), all_fair: false, dealing });
    assert_eq!((&found["index"], &found["turn"]), (&json!(0), &json!(85)));

    let dealer = dealer(3, 14);
    let is_wanted = |&(index, turn): &(u64, u64)| {
        let pasts = after(&dealer.state(index), turn).map(|state| predecessors(&state)).unwrap_or_default();
        pasts.len() == 3 && pasts.iter().all(|past| unpruned_count(&past.state, turn - 1) > 0)
    };
    let Sighting::Found { index, turn } = find(&dealer, 0..=999, 3, true, &runner()) else { panic!("none found") };
    assert_eq!((0..).flat_map(|index| (1..=turn).map(move |turn| (index, turn))).find(is_wanted), Some((index, turn)));

    let request = FindRequest { pasts: Some(4), all_fair: true, ..Default::default() };
    let present = request.answer(&runner()).unwrap().present.unwrap();
    let when = When { turn: Some(present.turn), any_turn: false };
    let answer = ask(&PastRequest { source: Source::text(present.state.to_string()), when });
    assert_eq!(column(&answer["pasts"], "verdict"), json!(vec!["reached"; 4]));
    assert!(FindRequest { pasts: Some(5), ..Default::default() }.answer(&runner()).is_err());
}

#[test]
fn an_extension_wide_enough_finds_the_longest_deal_with_the_same_end() {
    let end = |deal: &State| match fate(deal, &Budget::unlimited()) {
        Outcome::Finish { turns, .. } | Outcome::Loop(Loop { entry: turns, .. }) => (after(deal, turns), turns),
        _ => unreachable!(),
    };
    for (players, cards) in [(2, 7), (3, 7), (3, 8)] {
        let deals = every_deal(players, cards);
        let mut longest = BTreeMap::<_, u64>::new();
        for (end, turns) in deals.iter().map(end) {
            longest.entry(end).and_modify(|longest| *longest = turns.max(*longest)).or_insert(turns);
        }
        for deal in deals.iter().step_by(37).filter(|deal| end(deal).1 > cards as u64) {
            let job = Extension::new(House::default().position(deal.clone()), 1_000, &Budget::unlimited()).unwrap();
            let best = job.best(runner().run(&job).tally).unwrap();
            assert!(best.deal.is_fair_deal());
            assert_eq!(end(&best.deal), (end(deal).0, best.turns));
            assert_eq!(best.turns, longest[&end(deal).0], "{deal}");
        }
    }
}
