//! Going back from the end of a game under any fixed rule, a turn at a time.
//!
//! Late in a game every hand is the end of one pot followed by whole pots. Under Bataille `9 4 7 2` has that shape, since
//! 9 beat 4 and 7 beat 2, but `9 4 2 7` does not. Most turns that can be undone spoil the shape. Undoing then comes to a
//! stop when it has used up the pots behind the spoiled place, though it may pass a deal on the way. So a *beam* carries
//! the states that keep the shape, which can go on much further, and a few of those that have lost the least of it.

use serde::{Deserialize, Serialize};

use super::line::{Line, LongGame, length_like};
use super::pots::{Pots, Ranks};
use super::probe::scramble;
use super::stored::{MAX_DEPTH, REPLAY_BUDGET};
use crate::future::{Outcome, plain};
use crate::game::State;
use crate::job::Meter;

/// The turns in one slice of work.
const LEG: u64 = 32;
/// One part in this many of the width is for states that have lost the shape. More finds a slightly longer deal from
/// the same history, and costs as much on every turn before that.
const WIDTH_PER_SPOILED: usize = 16;
/// The nodes charged for each earlier state, which takes about as long as that many nodes of a probe.
const NODES_PER_STATE: u64 = 8;

/// The states that have been carried `depth` turns back from the end of the game from `start`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Beam {
    pub(super) start: State,
    depth: u64,
    states: Vec<Ranks>,
}

impl Beam {
    pub(super) fn new(start: State) -> Self {
        Self { start, depth: 0, states: Vec::new() }
    }

    /// Goes one leg further back along `line`. Returns the deepest fair deal that it passed, and the
    /// beam if it has not died out.
    pub(super) fn leg(&self, line: &Line, width: usize, meter: &mut Meter) -> (Option<LongGame>, Option<Self>) {
        let (table, turns) = (self.start.table(), line.turns);
        let pots = Pots::new(line.start.rule(), table.players(), table.cards());
        let first_own = (turns + 1).saturating_sub(self.depth + LEG);
        let own: Vec<_> = line.states_from(first_own).take(LEG as usize).collect();
        // Going back round a loop would never end, and would not delay the entry.
        let on_loop = match line.outcome {
            Outcome::Loop(repeat) if self.depth == 0 => line.states_from(turns + repeat.period - 1).next(),
            _ => None,
        };
        meter.spend(turns);
        let (mut states, mut deal) = (self.states.clone(), None);
        for depth in self.depth..self.depth + LEG {
            // The given game stays among the states, so the beam cannot die out before it has seen all of it.
            let own = turns.checked_sub(depth).and_then(|turn| own.get((turn - first_own) as usize));
            states.extend(own.filter(|own| !states.contains(own)).cloned());
            let earlier = states.iter().flat_map(|hands| pots.earlier(hands)).map(|(_, hands)| hands);
            let earlier: Vec<_> = earlier.filter(|hands| Some(hands) != on_loop.as_ref()).collect();
            meter.spend(NODES_PER_STATE * earlier.len() as u64);
            let is_fair = |hands: &&Ranks| (0..table.players()).all(|seat| hands[seat].len() == table.dealt_size(seat));
            deal = earlier
                .iter()
                .filter(is_fair)
                .min()
                .map(|hands| LongGame { turns: depth + 1, deal: line.cards(hands) })
                .or(deal);
            states = select(&pots, earlier, width);
        }
        let next = Self { start: self.start.clone(), depth: self.depth + LEG, states };
        (deal, (next.depth <= turns || !next.states.is_empty()).then_some(next))
    }

    /// Whether a beam of `width` can have come here: every state has the deck's cards, and is as far from its end as
    /// the beam says.
    pub(super) fn is_sound(&self, line: &Line, width: usize) -> bool {
        let is_sound = |hands: &Ranks| {
            let mut deck = hands.concat();
            deck.sort_unstable();
            hands.len() == self.start.players()
                && deck == line.start.spelling().ranks()
                && length_like(plain::play(line.game(hands), REPLAY_BUDGET, &|| false).outcome, line.outcome)
                    == Some(self.depth)
        };
        self.depth <= MAX_DEPTH
            && self.states.len() <= width
            && (self.depth <= line.turns || !self.states.is_empty())
            && self.states.iter().all(is_sound)
    }
}

/// At most `width` of `states`, those with the fewest cards out of shape first.
fn select(pots: &Pots, states: Vec<Ranks>, width: usize) -> Vec<Ranks> {
    let mut ranked: Vec<_> = states.into_iter().map(|hands| (pots.unwon(&hands), scramble(&hands), hands)).collect();
    ranked.sort_unstable();
    let in_shape = ranked.partition_point(|&(unwon, ..)| unwon == 0);
    ranked.into_iter().take(width.min(in_shape + width.div_ceil(WIDTH_PER_SPOILED))).map(|(.., hands)| hands).collect()
}
