//! Huckstead's prefix test. Play keeps every hand in the form "a prefix, then whole packets" and
//! never lengthens the prefix beyond a packet's tail, so a hand that needs a long prefix was not dealt.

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
