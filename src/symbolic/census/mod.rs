//! Exact counts over every fair deal, or every state, without visiting them.
//!
//! A census walks trees whose nodes are sets of positions: hands of unknown cards, and an order on
//! those cards. Two players are searched back from the end of the game, and more are played
//! forward. With wars the cards are not unknown: two players' deals are played in groups that share
//! all but their first turns. `docs/why/census.md` has the arguments.
//!
//! For example, deal three unknown cards as `a b | c`. If a beats c, the game is over, and 3 of the
//! 6 deals do that. If c beats a, the hands are `b | c a`, and the tree branches on b against c.
//!
//! [`Census`] is the job, and has an example.

mod audit;
mod backward;
mod batch;
mod brute;
mod estimate;
mod first_lap;
mod first_turns;
mod forward;
mod gathering;
mod job;
mod lap;
mod lap_search;
mod ledger;
mod options;
mod packed;
mod packets;
mod part;
mod plan;
mod play;
mod roots;
mod row;
mod stored;
mod tally;
mod tree;
mod trees;

pub use audit::Audit;
pub use job::{Census, MAX_CARDS, MAX_CARDS_IN_STATES};
pub use options::{CensusError, Method, Options};
pub use part::CensusPart;
pub use row::{Counts, Row, Standing};
pub use tally::{Longest, Tally};
