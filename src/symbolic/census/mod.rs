//! Exact counts over every fair deal, or every state, without visiting them.
//!
//! A census walks trees whose nodes are sets of positions: hands of unknown cards, and an order on
//! those cards. Two players are searched back from the end of the game, and more are played
//! forward. `docs/census.md` has the arguments.
//!
//! [`Census`] is the job, and has an example.

mod backward;
mod brute;
mod deck;
mod estimate;
mod forward;
mod lap;
mod packets;
mod part;
mod play;
mod roots;
mod stored;
mod tally;
mod tree;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::brute::Audit;
use self::deck::Deck;
pub use self::part::Part;
use self::tally::Ledger;
pub use self::tally::{Longest, Tally};
use super::{ExtensionCounter, MAX_COUNTED};
use crate::game::{SizeError, Table};
use crate::job::{Flaw, Job, Meter, Run};

/// The most cards in a census of fair deals.
pub const MAX_CARDS: usize = MAX_COUNTED;
/// The most cards in a census of all states. Its orders are weaker, and counting them takes more memory.
pub const MAX_CARDS_IN_STATES: usize = 18;

/// Sharding splits a part that is more than this share of the job, and more than this many nodes.
/// Less makes the shards more even, and each of them slower to start.
const LARGE_SHARE: f64 = 1.0 / 32768.0;
const LARGE_NODES: f64 = 500.0;

/// A route to the counts. All give the same ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Weigh the games that finish; the rest loop
    Finishes,
    /// Weigh the games that loop; the rest finish
    Loops,
    /// Play forward, weigh every game, and check that the weights add up
    Forward,
    /// Play each start in turn
    Brute,
}

/// What a census is asked for. The default is the counts over fair deals, and nothing else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options {
    /// Start from every state, not only from fair deals, and count the distinct loops.
    pub states: bool,
    /// Count the starts that loop by their period.
    pub by_period: bool,
    /// Find a longest game that finishes.
    pub longest: bool,
    /// Audit every state.
    pub audit: bool,
    /// The route, or `None` for the cheapest.
    pub method: Option<Method>,
}

/// Why a census has no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CensusError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("a census of {starts} takes at most {limit} cards, not {cards}")]
    TooManyCards { starts: &'static str, limit: usize, cards: usize },
    #[error("the weights come to {weighed}, but there are {starts} starts")]
    Unbalanced { weighed: u128, starts: u128 },
}

/// The counts for one deck size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    /// The starts that finish.
    pub finish: u128,
    /// The starts that never do.
    pub endless: u128,
    /// Whether both kinds were weighed, and so found to add up.
    pub balanced: bool,
    /// By period, the starts that never finish, if asked for.
    pub periods: Option<BTreeMap<u64, u128>>,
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
    /// The counts or, while parts are pending, an estimate of the nodes in them.
    pub counts: Result<Counts, f64>,
}

/// The census of each of some deck sizes, as one [`Job`]. A node is a set of positions that share their winners.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::symbolic::census::{Census, Options};
///
/// let census = Census::new(2, 13..=13, Options { longest: true, ..Options::default() })?;
/// let rows = census.rows(Runner::new(Budget::unlimited()).run(&census))?;
/// let counts = rows[0].counts.clone().unwrap();
/// assert_eq!((counts.endless, counts.longest.unwrap().turns), (4_880_546_113, 57));
/// # Ok::<(), sedaps::symbolic::census::CensusError>(())
/// ```
pub struct Census {
    decks: BTreeMap<usize, Deck>,
}

impl Census {
    /// Checks the limits, and chooses the method for each deck size.
    pub fn new(players: usize, cards: RangeInclusive<usize>, options: Options) -> Result<Self, CensusError> {
        let (starts, limit) =
            if options.states || options.audit { ("states", MAX_CARDS_IN_STATES) } else { ("fair deals", MAX_CARDS) };
        if *cards.end() > limit {
            return Err(CensusError::TooManyCards { starts, limit, cards: *cards.end() });
        }
        let deck = |cards| Ok((cards, Deck::new(Table::new(players, cards)?, options)));
        Ok(Self { decks: cards.map(deck).collect::<Result<_, SizeError>>()? })
    }

    /// An estimate of the nodes in the whole job, from a sample that takes a fraction of a second a deck.
    pub fn estimated_nodes(&self) -> f64 {
        self.decks.values().map(Deck::nodes).sum()
    }

    /// The answer for each deck size, smallest first.
    pub fn rows(&self, Run { mut tally, pending }: Run<Self>) -> Result<Vec<Row>, CensusError> {
        let row = |(cards, deck): (&usize, &Deck)| {
            let left = pending.iter().filter(|part| part.cards == *cards).map(|part| deck.nodes_in(part));
            let counts = match left.reduce(|sum, nodes| sum + nodes) {
                Some(nodes) => Err(nodes),
                None => Ok(deck.counts(tally.remove(cards).unwrap_or_default())?),
            };
            Ok(Row {
                table: deck.table,
                method: deck.method,
                starts: deck.starts(),
                of_states: deck.options.states,
                counts,
            })
        };
        self.decks.iter().map(row).collect()
    }

    /// The run of `work` on the deck of `cards`. It returns the parts that it leaves.
    fn tallied(
        &self,
        cards: usize,
        counter: &mut ExtensionCounter,
        work: impl FnOnce(&Deck, &mut Ledger) -> Vec<Part>,
    ) -> Run<Self> {
        let deck = &self.decks[&cards];
        let mut ledger = Ledger::new(deck.columns(), counter);
        let mut pending = work(deck, &mut ledger);
        ledger.flush();
        pending.extend(ledger.discovered.into_iter().map(|root| Part::whole(cards, root)));
        Run { tally: BTreeMap::from([(cards, ledger.tally)]), pending }
    }
}

impl Job for Census {
    type Part = Part;
    /// By deck size.
    type Tally = BTreeMap<usize, Tally>;
    type Scratch = ExtensionCounter;

    const SLICE: u64 = 1 << 20;

    fn parts(&self) -> Vec<Part> {
        self.decks
            .iter()
            .flat_map(|(&cards, deck)| deck.roots().into_iter().map(move |root| Part::whole(cards, root)))
            .collect()
    }

    fn work(&self, part: &Part, counter: &mut ExtensionCounter, meter: &mut Meter) -> Run<Self> {
        self.tallied(part.cards, counter, |deck, ledger| deck.walk(part, ledger, meter))
    }

    /// Subtrees at one depth differ in size a millionfold, so the large ones are split further.
    fn split(&self, part: &Part, counter: &mut ExtensionCounter) -> Run<Self> {
        let large = (self.estimated_nodes() * LARGE_SHARE).max(LARGE_NODES);
        self.tallied(part.cards, counter, |deck, ledger| {
            let (mut to_split, mut small) = (vec![part.clone()], Vec::new());
            while let Some(part) = to_split.pop() {
                for part in deck.walk(&part, ledger, &mut Meter::new(1)) {
                    if deck.nodes_in(&part) > large { to_split.push(part) } else { small.push(part) }
                }
            }
            small
        })
    }

    fn add(&self, total: &mut Self::Tally, other: Self::Tally) {
        other.into_iter().for_each(|(cards, tally)| total.entry(cards).or_default().add(tally));
    }

    fn check(&self, run: &Run<Self>, _: Option<&[Part]>) -> Result<(), Flaw> {
        self.check_stored(run)
    }

    fn share(&self, part: &Part) -> f64 {
        self.decks[&part.cards].nodes_in(part) / self.estimated_nodes()
    }
}
