//! The exercises of one group, drawn from a seed.

use crate::game::{Dealer, Deck, Name, Position, Rule, Shuffle};
use crate::past::predecessors;
use crate::print::hands::{entry_of, ledger_from};

/// The ace to the ten of one suit.
const DECK: usize = 10;
/// The turns that a printed ledger has room for. Every game ends or repeats sooner.
pub(super) const TURNS: usize = 11;

pub(super) struct Variant {
    /// The ledger of a game that finishes.
    pub finish: Vec<Position>,
    /// The ledger of a game that has a way into a loop.
    pub endless: Vec<Position>,
    /// A position with two pasts.
    pub fork: Position,
    /// A position with none.
    pub orphan: Position,
}

/// The variants of a seed. A group's exercises do not depend on how many groups there are, and no deal is set twice.
pub(super) fn variants(seed: u64) -> impl Iterator<Item = Variant> {
    let deck = Deck::standard(DECK).deal(2, Rule::default()).expect("ten cards go to two players");
    let (dealer, mut index, mut set) = (Dealer::new(deck, Shuffle::Fast, seed), 0, Vec::new());
    let mut draw = move |sizes: [usize; 2], will_do: &dyn Fn(&Position) -> bool| loop {
        let hands = dealer.position(index).hands().0;
        let hands: [Vec<Name>; 2] = [0, 1].map(|seat| hands[seat][..sizes[seat]].to_vec());
        let position = Position::new(&hands, Rule::default()).expect("a part of a deal is a position");
        index += 1;
        if will_do(&position) && !set.contains(&hands) {
            set.push(hands);
            return position;
        }
    };
    let finishes = |deal: &Position| {
        let lines = ledger_from(deal);
        entry_of(&lines).is_none() && (5..TURNS).contains(&(lines.len() - 1))
    };
    let loops = |deal: &Position| {
        let lines = ledger_from(deal);
        entry_of(&lines) > Some(0) && lines.len() <= TURNS
    };
    std::iter::repeat_with(move || Variant {
        finish: ledger_from(&draw([3, 2], &finishes)),
        endless: ledger_from(&draw([3, 2], &loops)),
        fork: draw([3, 3], &|position| pasts(position).len() == 2),
        orphan: draw([3, 3], &|position| pasts(position).is_empty()),
    })
}

/// The positions that lead to `position` in one turn.
pub(super) fn pasts(position: &Position) -> Vec<Position> {
    predecessors(position.cards()).into_iter().map(|past| position.with_cards(past.state)).collect()
}
