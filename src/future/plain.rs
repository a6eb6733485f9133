//! How a game ends under any rule, by playing it one turn at a time.
//!
//! Brent's method finds a repeat in constant memory: it marks the state at turns 1, 2, 4, 8 and so on,
//! and compares each later state with the last mark.

use super::{Ending, Loop, Outcome};
use crate::game::Game;

/// The turns between two questions to `is_cancelled`.
const STRIDE: u64 = 1 << 16;

/// Plays `game` to its end or its first repeat, for at most `turn_limit` turns. Turns count from the start
/// of the game, which may have been played already.
///
/// ```
/// use sedaps::future::{Outcome, plain};
/// use sedaps::game::{Game, Luck, Rule};
///
/// let game = Game::of_ranks([&[7_u8][..], &[7]], Rule::CLASSIC, Luck::default());
/// assert_eq!(plain::play(game, 1000, &|| false).outcome, Outcome::Draw { turns: 1 });
/// ```
pub fn play(mut game: Game, turn_limit: u64, is_cancelled: &dyn Fn() -> bool) -> Ending {
    play_until(&mut game, 1, turn_limit, is_cancelled)
}

/// The same, but undecided as soon as only `fewest` hands are live. `game` is left where play stopped.
pub(super) fn play_until(game: &mut Game, fewest: usize, turn_limit: u64, is_cancelled: &dyn Fn() -> bool) -> Ending {
    let (start, can_repeat) = (game.clone(), !game.rule().pickup.is_chance());
    let (mut mark, mut hands, mut first_out) = (start.clone(), start.live().count(), None);
    let outcome = loop {
        let turns = game.turns();
        if game.is_over() {
            break game.winner().map_or(Outcome::Draw { turns }, |winner| Outcome::Finish { turns, winner });
        }
        if hands <= fewest || turns >= turn_limit || turns.is_multiple_of(STRIDE) && is_cancelled() {
            break Outcome::Undecided { turns };
        }
        game.step();
        if game.live().count() < hands {
            hands = game.live().count();
            first_out = first_out.or_else(|| start.live().find(|&seat| game.hand(seat).len() == 0));
        } else if can_repeat && !game.is_over() {
            if game.has_same_ranks(&mark) {
                let period = game.turns() - mark.turns();
                break Outcome::Loop(Loop { entry: entry(start, period), period, live: hands });
            }
            // Most games end before a first mark at turn 64 would have been worth its copy.
            if game.turns() >= (2 * mark.turns()).max(64) {
                mark.clone_from(game);
            }
        }
    };
    let (wars, laid) = if game.is_over() { (game.wars(), game.laid()) } else { (0, 0) };
    let first_out = first_out.map(|seat| seat as u8);
    Ending { index: 0, outcome, interventions: 0, first_out, wars, laid, top_cards: 0, played: game.turns() }
}

/// The first turn at which a game is in the state that it has `period` turns later.
fn entry(mut follower: Game, period: u64) -> u64 {
    let mut leader = follower.clone();
    (0..period).for_each(|_| _ = leader.step());
    while !leader.has_same_ranks(&follower) {
        leader.step();
        follower.step();
    }
    follower.turns()
}
