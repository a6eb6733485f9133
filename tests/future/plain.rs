//! The slow, obvious answers that the engine is held to.

use std::collections::HashMap;

use sedaps::future::{Ending, Loop, Outcome};
use sedaps::game::State;

#[derive(Debug, PartialEq)]
pub struct Plain {
    pub outcome: Outcome,
    pub interventions: u32,
    pub first_out: Option<u8>,
}

impl From<&Ending> for Plain {
    fn from(&Ending { outcome, interventions, first_out, .. }: &Ending) -> Self {
        Self { outcome, interventions, first_out }
    }
}

/// Remembers every state. `None` past `limit` turns.
pub fn play(start: &State, forgive_at_most: u32, limit: u64) -> Option<Plain> {
    let (mut state, mut seen) = (start.clone(), HashMap::new());
    let (mut turn, mut interventions, mut first_out) = (0, 0, None);
    let outcome = loop {
        first_out = first_out.or(start.live().find(|&seat| state.hands()[seat].is_empty()).map(|seat| seat as u8));
        if let Some(winner) = state.survivor() {
            break Outcome::Finish { turns: turn, winner };
        }
        match seen.insert(state.clone(), turn) {
            None if turn == limit => return None,
            None => turn += u64::from(state.step().is_some()),
            Some(entry) if interventions == forgive_at_most => {
                break Outcome::Loop(Loop { entry, period: turn - entry, live: state.live().count() });
            }
            Some(_) => {
                state.forgive();
                seen.clear();
                interventions += 1;
            }
        }
    };
    Some(Plain { outcome, interventions, first_out })
}

pub fn after(start: &State, turns: u64) -> (State, u64) {
    let mut state = start.clone();
    let played = (0..turns).take_while(|_| state.step().is_some()).count();
    (state, played as u64)
}
