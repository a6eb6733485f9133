//! What the searches of the past share in checking stored work: a state must lead where the file says.

use super::probe::Probe;
use crate::future::state_at;
use crate::game::State;
use crate::job::Budget;

/// No search gets this far back, and sums of depths up to it cannot overflow.
pub(super) const MAX_DEPTH: u64 = 1 << 48;

/// The turns that replaying one stored state may take. A search back takes far longer over as many.
pub(super) const REPLAY_BUDGET: u64 = 1 << 30;

/// The state exactly `turns` turns after `state`, unless the game finishes sooner.
pub(super) fn after(state: &State, turns: u64) -> Option<State> {
    state_at(state, turns, &Budget::new(REPLAY_BUDGET)).filter(|&(_, reached)| reached == turns).map(|pair| pair.0)
}

/// Whether `deal` is a fair deal that is at `present` at `turn`.
pub(super) fn is_origin(deal: &State, turn: u64, present: &State) -> bool {
    deal.is_fair_deal() && after(deal, turn).as_ref() == Some(present)
}

impl Probe {
    /// Whether `target` accepts every state after `turns` more turns.
    pub(super) fn leads_to(&self, target: impl Fn(&State) -> bool, turns: u64) -> bool {
        self.depth <= MAX_DEPTH && self.states.iter().all(|state| after(state, turns).is_some_and(|end| target(&end)))
    }
}
