//! Reasons that no fair deal reaches a state, from the one that is easiest to check by hand.
//!
//! The *clock* is the test of the hands' sizes against the turn. For example, two hands that are dealt 3 cards each
//! both have an even size after any odd number of turns.

use super::opening::dealt_seats;
use super::prefix::{fails_prefix_test, longest_prefix, prefix_floor};
use crate::game::State;

/// Why no fair deal reaches a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It is a past of a present at turn 0.
    BeforeDeal,
    /// The sizes of the hands do not fit the turn.
    Clock,
    /// A hand needs a longer prefix than a fair deal gives it.
    PrefixFloor {
        /// The hand, from 0.
        seat: usize,
        /// Its prefix floor.
        floor: usize,
        /// The longest prefix that it can have.
        limit: usize,
    },
    /// The hands cannot be cut into the packets that the turn demands.
    Shape,
    /// A complete search found no deal.
    Search {
        /// The most turns that any history could be undone.
        depth: u64,
    },
}

/// Whether the sizes of the hands are possible at `turn`.
///
/// A hand loses at most one card a turn, and while all hands are live it gains a multiple of their number.
fn fits_clock(state: &State, turn: u64) -> bool {
    let table = state.table();
    let seats = dealt_seats(table);
    let all_live = state.live().count() == seats;
    (0..seats).all(|seat| {
        let gained = (state.hands()[seat].len() as u128 + u128::from(turn)).checked_sub(table.dealt_size(seat) as u128);
        gained.is_some_and(|gained| !all_live || gained.is_multiple_of(seats as u128))
    })
}

/// The clock or a prefix floor, if either excludes `state` at `turn`, or at every turn if that is `None`.
pub(super) fn plain_obstacle(state: &State, turn: Option<u64>) -> Option<Obstacle> {
    // Once every hand may have emptied, the clock depends only on the turn modulo the players.
    let late = state.cards() as u64;
    let mut turns = turn.map_or(late..=late + state.players() as u64, |turn| turn..=turn);
    if !turns.any(|turn| fits_clock(state, turn)) {
        return Some(Obstacle::Clock);
    }
    fails_prefix_test(state).map(|seat| Obstacle::PrefixFloor {
        seat,
        floor: prefix_floor(&state.hands()[seat], state.players()),
        limit: longest_prefix(state, seat),
    })
}
