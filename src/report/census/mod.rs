//! The `census` question: exact counts over every fair deal, or every state.

mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use super::decks::Decks;
use super::{Answer, Count, Error, LongQuestion, Status};
use crate::game::{Hands, Spelling};
use crate::job::Run;
pub use crate::symbolic::census::Method;
use crate::symbolic::census::{self, Census, Options, Row, Standing};

/// Count how all the games of a deck end.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::report::census::CensusRequest;
///
/// let request = CensusRequest { players: 2, cards: 15.into(), ..Default::default() };
/// let answer = request.answer(&Runner::new(Budget::unlimited()))?;
/// assert_eq!(answer.decks()[0].counts.as_ref().unwrap().r#loop, 1_095_264_882_758_u64.into());
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct CensusRequest {
    /// The deck's size, or a range of sizes such as 1..17
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().cards))]
    pub cards: Decks,
    /// How many players
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", default_value_t = Self::default().players, value_parser = crate::args::whole::<usize>))]
    pub players: usize,
    /// Count the games that loop by their period
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_period: bool,
    /// Start from every state, not only from fair deals, and count the distinct loops
    #[cfg_attr(feature = "cli", arg(long))]
    pub states: bool,
    /// Also visit every state, to count its predecessors and apply the prefix test. Implies --states
    #[cfg_attr(feature = "cli", arg(long))]
    pub audit: bool,
    /// The route to the counts [default: the cheapest]
    #[cfg_attr(feature = "cli", arg(long))]
    pub method: Option<Method>,
    /// Leave out the longest game, which is most of the work for two players and an even deck
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_longest: bool,
    /// Print one column as an OEIS b-file [default: loop]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", num_args = 0..=1, default_missing_value = "loop"))]
    pub bfile: Option<Column>,
}

impl Default for CensusRequest {
    fn default() -> Self {
        Self {
            cards: 9.into(),
            players: 3,
            by_period: false,
            states: false,
            audit: false,
            method: None,
            no_longest: false,
            bfile: None,
        }
    }
}

/// A sequence that a b-file can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Column {
    /// The games that never finish
    Loop,
    /// The games that finish
    Finish,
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
    /// By their number of predecessors, the states.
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
    /// The starts that never do.
    pub r#loop: Count,
    /// Whether both kinds were weighed, and so found to add up. Otherwise one is the rest.
    pub balanced: bool,
    /// By period, the starts that never finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub periods: Option<BTreeMap<u64, Count>>,
    /// By period, the distinct loops.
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
    /// What it starts from.
    #[serde(flatten)]
    pub starts: Starts,
    /// The route taken.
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

impl From<Row> for DeckCensus {
    fn from(row: Row) -> Self {
        fn counted<K: Ord, N: Into<Count>>(counts: BTreeMap<K, N>) -> BTreeMap<K, Count> {
            counts.into_iter().map(|(key, count)| (key, count.into())).collect()
        }
        let spelling = Spelling::standard(row.table.cards());
        let audit = |census::Audit { predecessors, pass, transitions, preserved }| Audit {
            predecessors: counted(predecessors),
            prefix_test: PrefixTest { pass: pass.into(), transitions: transitions.into(), preserved: preserved.into() },
        };
        Self {
            players: row.table.players(),
            cards: row.table.cards(),
            starts: if row.of_states { Starts::States(row.starts.into()) } else { Starts::Deals(row.starts.into()) },
            method: row.method,
            standing: if row.counts().is_some() { "computed" } else { "undecided" },
            nodes_left: match row.standing {
                Standing::Undecided { nodes_left } => Some(roughly(nodes_left)),
                Standing::Computed(_) => None,
            },
            counts: row.counts().cloned().map(|counts| Counts {
                finish: counts.finish.into(),
                r#loop: counts.endless.into(),
                balanced: counts.balanced,
                periods: counts.periods.map(counted),
                loops: counts.loops.map(counted),
                longest: counts.longest.map(|game| Longest { turns: game.turns, deal: spelling.hands(&game.deal) }),
                audit: counts.audit.map(audit),
            }),
        }
    }
}

/// An estimate, to the one digit that it deserves.
fn roughly(nodes: f64) -> f64 {
    format!("{nodes:.0e}").parse().unwrap_or(nodes)
}

/// The answer of `census`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum CensusAnswer {
    /// Of one deck size.
    Deck(Box<DeckCensus>),
    /// Of a range of sizes, or for a b-file.
    Range {
        /// The census of each size, smallest first.
        decks: Vec<DeckCensus>,
        /// The column that the text lists alone.
        #[serde(skip)]
        bfile: Option<Column>,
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
}

impl Answer for Estimate {}

impl CensusRequest {
    /// What this census would cost. It takes a fraction of a second for each deck size.
    pub fn estimate(&self) -> Result<Estimate, Error> {
        Ok(Estimate { nodes: roughly(self.job()?.estimated_nodes()) })
    }
}

impl LongQuestion for CensusRequest {
    type Job = Census;
    type Answer = CensusAnswer;

    const COMMAND: &str = "census";

    fn job(&self) -> Result<Census, Error> {
        if self.no_longest && self.bfile == Some(Column::Longest) {
            return Err(Error::refused("--no-longest leaves nothing for --bfile longest to list"));
        }
        let options = Options {
            states: self.states || self.audit,
            by_period: self.by_period,
            longest: !self.no_longest && self.bfile.is_none_or(|column| column == Column::Longest),
            audit: self.audit,
            method: self.method,
        };
        Census::new(self.players, self.cards.range(), options).map_err(Error::refused)
    }

    fn conclude(&self, job: &Census, run: Run<Census>) -> Result<CensusAnswer, Error> {
        let mut decks: Vec<_> = job.rows(run).map_err(Error::refused)?.into_iter().map(DeckCensus::from).collect();
        Ok(match (decks.len(), self.bfile) {
            (1, None) => CensusAnswer::Deck(Box::new(decks.remove(0))),
            (_, bfile) => CensusAnswer::Range { decks, bfile },
        })
    }
}
