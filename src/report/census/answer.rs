//! The answers of `census`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::Hands;
use crate::report::decks::RowRule;
use crate::report::{Answer, Count, Status};
use crate::symbolic::House;
use crate::symbolic::census::{self, Method, Row, Standing};

/// A sequence that a b-file can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Column {
    /// The games that never finish
    Loop,
    /// The games that finish
    Finish,
    /// The games that end in a draw
    Draw,
    /// The turns of the longest game that finishes
    Longest,
}

/// What a census starts from, and how many there are.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Starts {
    /// The fair deals.
    Deals(Count),
    /// All states, finished ones included.
    States(Count),
}

/// A longest game that finishes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Longest {
    /// Its length.
    pub turns: usize,
    /// Its start, with the cards numbered from 1.
    pub deal: Hands,
}

/// What visiting every state shows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Audit {
    /// For each number of predecessors, how many states have that many.
    pub predecessors: BTreeMap<usize, Count>,
    /// The prefix test.
    pub prefix_test: PrefixTest,
}

/// The prefix test on every state, and on the state after it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PrefixTest {
    /// The states that pass.
    pub pass: Count,
    /// Those of them that have a next turn.
    pub transitions: Count,
    /// Those of them that still pass after it.
    pub preserved: Count,
}

/// The counts of a complete census.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// The starts that finish.
    pub finish: Count,
    /// The starts that end in a draw.
    pub draw: Count,
    /// The starts that never end.
    pub r#loop: Count,
    /// Whether finishes and loops were counted separately, and found to add up. If not, one came by subtraction.
    pub balanced: bool,
    /// For each period, how many starts come to a loop of that many turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub periods: Option<BTreeMap<u64, Count>>,
    /// For each number of turns, how many starts finish in that many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lengths: Option<BTreeMap<usize, Count>>,
    /// For each player, the fair deals that they win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<Vec<Count>>,
    /// For each period, how many different loops have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<BTreeMap<u64, Count>>,
    /// A longest game that finishes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest: Option<Longest>,
    /// The audit.
    #[serde(flatten)]
    pub audit: Option<Audit>,
}

/// The census of one deck size.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DeckCensus {
    /// The number of players.
    pub players: usize,
    /// The number of cards.
    pub cards: usize,
    /// The rule.
    #[serde(flatten)]
    pub rule: RowRule,
    /// What it starts from.
    #[serde(flatten)]
    pub starts: Starts,
    /// How the games were counted.
    pub method: Method,
    /// "computed" or "undecided".
    pub standing: &'static str,
    /// The counts, unless it is undecided.
    #[serde(flatten)]
    pub counts: Option<Counts>,
    /// If it is undecided, an estimate of the nodes still to visit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes_left: Option<f64>,
}

impl DeckCensus {
    pub(super) fn of(row: Row, house: House) -> Self {
        fn counted<K: Ord, N: Into<Count>>(counts: BTreeMap<K, N>) -> BTreeMap<K, Count> {
            counts.into_iter().map(|(key, count)| (key, count.into())).collect()
        }
        let audit = |census::Audit { predecessors, pass, transitions, preserved }| Audit {
            predecessors: counted(predecessors),
            prefix_test: PrefixTest { pass: pass.into(), transitions: transitions.into(), preserved: preserved.into() },
        };
        Self {
            players: row.table.players(),
            cards: row.table.cards(),
            rule: RowRule::of(house, true),
            starts: if row.of_states { Starts::States(row.starts.into()) } else { Starts::Deals(row.starts.into()) },
            method: row.method,
            standing: if row.counts().is_some() { "computed" } else { "undecided" },
            nodes_left: match row.standing {
                Standing::Undecided { nodes_left } => Some(roughly(nodes_left)),
                Standing::Computed(_) => None,
            },
            counts: row.counts().cloned().map(|counts| Counts {
                finish: counts.finish.into(),
                draw: counts.draw.into(),
                lengths: counts.lengths.map(counted),
                wins: counts.winners.map(|winners| winners.into_iter().map(Count::from).collect()),
                r#loop: counts.endless.into(),
                balanced: counts.balanced,
                periods: counts.periods.map(counted),
                loops: counts.loops.map(counted),
                longest: counts
                    .longest
                    .map(|game| Longest { turns: game.turns, deal: house.position(game.deal).hands() }),
                audit: counts.audit.map(audit),
            }),
        }
    }
}

/// An estimate, to the one digit that it deserves.
pub(super) fn roughly(nodes: f64) -> f64 {
    format!("{nodes:.0e}").parse().unwrap_or(nodes)
}

/// How a table of censuses displays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableForm {
    /// For people.
    Text,
    /// One column, for the OEIS.
    Bfile(Column),
    /// CSV with a row for each deck size.
    CsvOfDecks,
    /// CSV with a row for each count, since a deck size has many.
    CsvOfCounts,
}

/// The answer of `census`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum CensusAnswer {
    /// Of one deck size.
    Deck(Box<DeckCensus>),
    /// Of a range of sizes, or for a b-file or CSV.
    Range {
        /// The census of each size, smallest first.
        decks: Vec<DeckCensus>,
        /// How it displays.
        #[serde(skip)]
        form: TableForm,
    },
}

impl CensusAnswer {
    /// The census of each size, smallest first.
    pub fn decks(&self) -> &[DeckCensus] {
        match self {
            Self::Deck(deck) => std::slice::from_ref(deck),
            Self::Range { decks, .. } => decks,
        }
    }
}

impl Answer for CensusAnswer {
    fn status(&self) -> Status {
        if self.decks().iter().all(|deck| deck.counts.is_some()) { Status::Answered } else { Status::Undecided }
    }
}

/// What a census would cost.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    /// The nodes in all, from a sample.
    pub nodes: f64,
    /// The time that they take on one core of a recent computer.
    pub seconds: f64,
}

impl Answer for Estimate {}
