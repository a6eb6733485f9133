//! The search for a loop on which every hand stays live. `docs/why/lemmas.md` proves the lemmas.
//!
//! On such a loop the highest card of each hand, its *keeper*, never loses (Lemma 6). The search
//! starts from every way to place the keepers, and plays forward with unknown cards. A move is the
//! winner of a turn. A node weighs 1 if its cards have come back to their places, so a total of 0
//! means that there is no loop.

use std::rc::Rc;

use num_bigint::BigUint;

use super::Forest;
use super::counting::splits;
use super::outline::{Outline, Routes};
use super::unknown::Unknown;
use crate::check::replay::fair_sizes;

pub(crate) struct Loops {
    roots: Vec<Outline>,
}

impl Loops {
    pub(super) fn new(players: usize, cards: usize, fair: bool) -> Self {
        // A keeper heads a whole packet, so every hand has `players` cards or more.
        let spare = cards.checked_sub(players * players).map_or(Vec::new(), |spare| splits(spare, players));
        let sizes = spare.into_iter().map(|spare| spare.iter().map(|spare| players + spare).collect::<Vec<_>>());
        let sizes = sizes.filter(|sizes| !fair || fits_a_fair_game(sizes));
        Self { roots: sizes.flat_map(|sizes| Outline::anchors(&sizes)).collect() }
    }
}

/// Lemma 9: whether, with some seat taken as the first, the hands have lost equally many cards
/// since a fair deal, modulo their number.
fn fits_a_fair_game(sizes: &[usize]) -> bool {
    let players = sizes.len();
    let dealt = fair_sizes(players, sizes.iter().sum());
    (0..players).any(|first| {
        let lost = |seat: usize| (dealt[seat] + players - sizes[(first + seat) % players] % players) % players;
        (0..players).all(|seat| lost(seat) == lost(0))
    })
}

#[derive(Clone)]
pub(crate) struct Branch {
    unknown: Unknown,
    routes: Rc<Routes>,
    /// The number of the present outline in `routes`.
    outline: usize,
}

impl Forest for Loops {
    type Node = Branch;

    fn roots(&self) -> usize {
        self.roots.len()
    }

    fn root(&self, index: usize, steps: &mut u64) -> Branch {
        let anchor = &self.roots[index];
        Branch { unknown: Unknown::of_packets(&anchor.sizes()), routes: Routes::new(anchor, steps).into(), outline: 0 }
    }

    fn weight(&self, branch: &Branch, _: &mut u64) -> BigUint {
        if branch.unknown.has_repeated { 1u8.into() } else { BigUint::ZERO }
    }

    fn moves(&self, Branch { unknown, routes, outline }: &Branch, _: &mut u64) -> u32 {
        if unknown.has_repeated { 0 } else { unknown.possible_winners() & routes.winners(*outline) }
    }

    fn descend(&self, branch: &mut Branch, winner: u8) {
        branch.unknown.play(winner.into());
        branch.outline = branch.routes.next(branch.outline, winner.into());
    }
}
