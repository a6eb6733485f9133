//! `extend` against playing every deal.

use std::collections::BTreeMap;

use sedaps::report::past::ExtendRequest;
use sedaps::report::{Dealing, Source};

use super::*;

/// The turn at which a game ends or enters its loop, and the ranks then.
fn end(deal: &Ranks, rule: Rule) -> (u64, Ranks) {
    let Played { game, entry } = play(deal, rule);
    (entry.unwrap_or(game.turns()), ranks_in(&game))
}

fn extended(deal: &Ranks, rule: Rule, width: usize, changes: u64) -> Ranks {
    let numbered: Ranks = deal.iter().map(|hand| hand.iter().map(|rank| rank + 1).collect()).collect();
    let dealing = Dealing { rule: rule.into(), ..Dealing::default() };
    let source = Source { dealing, ..Source::text(json!(numbered).to_string()) };
    let longer = ranks_of(&ask(&ExtendRequest { width, changes, source }).deal.unwrap(), rule);
    assert!(longer.iter().map(Vec::len).eq(deal.iter().map(Vec::len)));
    longer
}

#[test]
fn a_wide_beam_finds_the_longest_deal_with_the_same_end() {
    let wars = FIXED.into_iter().flat_map(|pickup| [0, 1].map(|down| (rule(Some(down), Short::Draw, pickup), 2, 8, 2)));
    let distinct =
        [Pickup::Loser, Pickup::Seat, Pickup::Sorted].map(|pickup| (rule(None, Short::Lose, pickup), 3, 6, 1));
    for (rule, players, cards, suits) in wars.chain(distinct) {
        let (deals, mut longest) = (deals(players, cards, suits), BTreeMap::new());
        for (turns, end) in deals.iter().map(|deal| end(deal, rule)) {
            longest.entry(end).and_modify(|longest| *longest = turns.max(*longest)).or_insert(turns);
        }
        for deal in deals.iter().step_by(41) {
            let (turns, last) = end(deal, rule);
            let longer = end(&extended(deal, rule, 10_000, 0), rule);
            assert_eq!(longer, (longest[&last], last), "{rule:?} {deal:?} takes {turns}");
        }
    }
}

#[test]
fn changes_find_longer_games_than_going_back_does() {
    for (rule, suits) in [(Rule::default(), 1), (Rule::BATAILLE, 4)] {
        let order: Vec<u8> = (0..24).map(|place| place * 7 % 24 / suits).collect();
        let deal = vec![order[..12].to_vec(), order[12..].to_vec()];
        let [back, changed] = [0, 2000].map(|changes| end(&extended(&deal, rule, 16, changes), rule).0);
        assert!(end(&deal, rule).0 <= back && back < changed, "{back} {changed}");
    }
}

#[test]
fn luck_and_changes_to_no_deal_are_refused() {
    let shuffled = json!({"source": {"position": "1 2 | 2 1", "dealing": {"rule": "classic"}}});
    assert!(refusal::<ExtendRequest>(shuffled).contains("needs a fixed pickup"));
    assert!(refusal::<ExtendRequest>(json!({"source": {"position": "1 | 2 3 4"}, "changes": 1})).contains("fair deal"));
}
