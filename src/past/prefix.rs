//! Huckstead's prefix test, which shows from one hand that no fair deal reaches a state.
//!
//! A hand is some cards in front, its *prefix*, and then whole packets. In a fair game the prefix is what is left of
//! the dealt cards or of one packet, so it is short. With two players, `3 1 2 4` does not end in a packet, since 2 does
//! not beat 4. Its prefix is all four cards, which is too long if the player was dealt three.

use super::undo::is_packet;
use crate::game::{Card, State};

/// Every length, ascending, that can be left of `hand` by taking packets of 2 to `players` cards off its back.
pub fn prefix_lengths(hand: &[Card], players: usize) -> Vec<usize> {
    let mut possible = vec![false; hand.len() + 1];
    possible[hand.len()] = true;
    for start in (0..hand.len()).rev() {
        let mut ends = start + 2..=hand.len().min(start + players);
        possible[start] = ends.any(|end| possible[end] && is_packet(&hand[start..end]));
    }
    (0..=hand.len()).filter(|&length| possible[length]).collect()
}

/// The least of the [`prefix_lengths`].
///
/// ```
/// assert_eq!(sedaps::past::prefix_floor(&[0, 1, 5, 3, 4, 6, 2], 3), 2);
/// ```
pub fn prefix_floor(hand: &[Card], players: usize) -> usize {
    prefix_lengths(hand, players)[0]
}

/// The longest prefix that `seat` can need in a game from a fair deal: its dealt cards, or a packet's tail.
pub(super) fn longest_prefix(state: &State, seat: usize) -> usize {
    state.table().dealt_size(seat).max(state.players() - 1)
}

/// The first seat whose prefix floor is too high for a fair deal. `None` means that `state` passes the prefix test.
pub fn fails_prefix_test(state: &State) -> Option<usize> {
    state.live().find(|&seat| prefix_floor(&state.hands()[seat], state.players()) > longest_prefix(state, seat))
}
