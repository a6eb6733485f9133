//! What a census answers for one deck size.

use std::collections::BTreeMap;

use super::audit::Audit;
use super::options::Method;
use super::tally::Longest;
use crate::game::Table;

/// The counts for one deck size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    /// The starts that finish.
    pub finish: u128,
    /// The starts that end in a draw.
    pub draw: u128,
    /// The starts that never end.
    pub endless: u128,
    /// Whether both kinds were weighed, and so found to add up.
    pub balanced: bool,
    /// By period, the starts that never finish, if asked for.
    pub periods: Option<BTreeMap<u64, u128>>,
    /// By their turns, the starts that finish, if asked for.
    pub lengths: Option<BTreeMap<usize, u128>>,
    /// For each seat, the fair deals that it wins, if asked for.
    pub winners: Option<Vec<u128>>,
    /// By period, the distinct loops, in a census of states.
    pub loops: Option<BTreeMap<u64, u128>>,
    /// A longest game that finishes, if asked for.
    pub longest: Option<Longest>,
    /// The audit, if asked for.
    pub audit: Option<Audit>,
}

/// How far the census of one deck size has got.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// The numbers of players and cards.
    pub table: Table,
    /// The route taken.
    pub method: Method,
    /// The fair deals, or the states, finished ones included.
    pub starts: u128,
    /// Whether those are states.
    pub of_states: bool,
    /// The counts, if no part is pending.
    pub standing: Standing,
}

/// Whether the census of one deck size has come to its end.
#[derive(Debug, Clone, PartialEq)]
pub enum Standing {
    /// It has, with these counts.
    Computed(Box<Counts>),
    /// It has parts pending.
    Undecided {
        /// An estimate of the nodes in them.
        nodes_left: f64,
    },
}

impl Row {
    /// The counts, unless the census is undecided.
    pub fn counts(&self) -> Option<&Counts> {
        match &self.standing {
            Standing::Computed(counts) => Some(counts),
            Standing::Undecided { .. } => None,
        }
    }
}
