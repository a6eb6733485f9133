//! The census of several deck sizes, as one job.

use std::collections::BTreeMap;

use super::ledger::Ledger;
use super::options::{CensusError, Method, Options};
use super::part::CensusPart;
use super::plan::Plan;
use super::row::{Row, Standing};
use super::tally::Tally;
use crate::game::{self, Table};
use crate::job::{Flaw, Job, Meter, Run};
use crate::symbolic::{ExtensionCounter, MAX_COUNTED};

/// The most cards in a census of fair deals.
pub const MAX_CARDS: usize = MAX_COUNTED;
/// The most cards in a census of all states. Its orders are weaker, and counting them takes more memory.
pub const MAX_CARDS_IN_STATES: usize = 18;

/// Sharding splits a part that is more than this share of the job, and more than this many nodes.
/// Less makes the shards more even, and each of them slower to start.
const LARGE_SHARE: f64 = 1.0 / 32768.0;
const LARGE_NODES: f64 = 500.0;

/// The census of each of some deck sizes, as one [`Job`]. A node is a set of positions that share their winners.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::symbolic::census::{Census, Options};
///
/// let census = Census::new(2, 13..=13, Options { longest: true, ..Options::default() })?;
/// let rows = census.rows(Runner::new(Budget::unlimited()).run(&census))?;
/// let counts = rows[0].counts().unwrap();
/// assert_eq!((counts.endless, counts.longest.as_ref().unwrap().turns), (4_880_546_113, 57));
/// # Ok::<(), sedaps::symbolic::census::CensusError>(())
/// ```
pub struct Census {
    decks: BTreeMap<usize, Plan>,
}

impl Census {
    /// Checks the limits, and chooses the method for each deck size.
    pub fn new(players: usize, cards: impl IntoIterator<Item = usize>, options: Options) -> Result<Self, CensusError> {
        let (starts, limit) =
            if options.states || options.audit { ("states", MAX_CARDS_IN_STATES) } else { ("fair deals", MAX_CARDS) };
        let cards: Vec<_> = cards.into_iter().take(game::MAX_CARDS + 1).collect();
        if let Some(&cards) = cards.iter().max().filter(|&&cards| cards > limit) {
            return Err(CensusError::TooManyCards { starts, limit, cards });
        }
        let plan = |cards| Ok((cards, Plan::new(Table::new(players, cards)?, options)?));
        Ok(Self { decks: cards.into_iter().map(plan).collect::<Result<_, CensusError>>()? })
    }

    /// The fair deals, or the states, of all the deck sizes.
    pub fn starts(&self) -> u128 {
        self.decks.values().map(Plan::starts).sum()
    }

    /// The method, if every deck size has the same one.
    pub fn common_method(&self) -> Option<Method> {
        let mut methods = self.decks.values().map(|plan| plan.method);
        methods.next().filter(|&first| methods.all(|method| method == first))
    }

    /// An estimate of the seconds that the whole job takes on one core of a recent computer.
    pub fn estimated_seconds(&self) -> f64 {
        self.decks.values().map(Plan::seconds).sum()
    }

    /// An estimate of the nodes in the whole job, from a sample that takes a fraction of a second a deck.
    pub fn estimated_nodes(&self) -> f64 {
        self.decks.values().map(Plan::nodes).sum()
    }

    /// The answer for each deck size, smallest first.
    pub fn rows(&self, Run { mut tally, pending }: Run<Self>) -> Result<Vec<Row>, CensusError> {
        let row = |(cards, deck): (&usize, &Plan)| {
            let left = pending.iter().filter(|part| part.cards == *cards).map(|part| deck.nodes_in(part));
            let standing = match left.reduce(|sum, nodes| sum + nodes) {
                Some(nodes_left) => Standing::Undecided { nodes_left },
                None => Standing::Computed(Box::new(deck.counts(tally.remove(cards).unwrap_or_default())?)),
            };
            Ok(Row {
                table: deck.table,
                method: deck.method,
                starts: deck.starts(),
                of_states: deck.options.states,
                standing,
            })
        };
        self.decks.iter().map(row).collect()
    }

    /// The run of `work` on the deck of `cards`. It returns the parts that it leaves.
    fn tallied(
        &self,
        cards: usize,
        counter: &mut ExtensionCounter,
        work: impl FnOnce(&Plan, &mut Ledger) -> Vec<CensusPart>,
    ) -> Run<Self> {
        let deck = &self.decks[&cards];
        let mut ledger = Ledger::new(deck.columns(), counter);
        let mut pending = work(deck, &mut ledger);
        ledger.flush();
        pending.extend(ledger.discovered.into_iter().map(|root| CensusPart::whole(cards, root)));
        Run { tally: BTreeMap::from([(cards, ledger.tally)]), pending }
    }
}

impl Job for Census {
    type Part = CensusPart;
    /// By deck size.
    type Tally = BTreeMap<usize, Tally>;
    type Scratch = ExtensionCounter;

    const SLICE: u64 = 1 << 20;

    fn parts(&self) -> Vec<CensusPart> {
        self.decks
            .iter()
            .flat_map(|(&cards, deck)| deck.roots().into_iter().map(move |root| CensusPart::whole(cards, root)))
            .collect()
    }

    fn work(&self, part: &CensusPart, counter: &mut ExtensionCounter, meter: &mut Meter) -> Run<Self> {
        self.tallied(part.cards, counter, |deck, ledger| deck.walk(part, ledger, meter))
    }

    /// Subtrees at one depth differ in size a millionfold, so the large ones are split further.
    fn split(&self, part: &CensusPart, counter: &mut ExtensionCounter) -> Run<Self> {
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

    fn check(&self, run: &Run<Self>, _: Option<&[CensusPart]>) -> Result<(), Flaw> {
        for parts in run.pending.chunk_by(|a, b| a.cards == b.cards) {
            self.decks.get(&parts[0].cards).ok_or(Flaw::PART)?.check_parts(parts)?;
        }
        run.tally.iter().try_for_each(|(cards, tally)| self.decks.get(cards).ok_or(Flaw::COUNTS)?.check_tally(tally))
    }

    fn share(&self, part: &CensusPart) -> f64 {
        self.decks[&part.cards].nodes_in(part) / self.estimated_nodes()
    }
}
