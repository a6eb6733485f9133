//! The census of one deck size: from the name of a part to its tree, and the walk over it.

use std::mem::{Discriminant, discriminant};
use std::sync::OnceLock;

use fearless_simd::dispatch;
use num_integer::binomial;

use super::backward::Basin;
use super::brute::{Positions, Task};
use super::estimate::Profile;
use super::forward::{Games, Goal};
use super::lap::LapSearch;
use super::part::{Part, Root, Word};
use super::play::RingTests;
use super::tally::{Columns, Ledger, Tally};
use super::tree::{Tree, explore};
use super::{CensusError, Counts, Method, Options};
use crate::future::Backend;
use crate::game::Table;
use crate::job::Meter;

/// The most trees of one kind that an estimate looks at. More is closer, and slower.
const SAMPLED_TREES: usize = 1024;

/// The census of one deck size.
pub struct Deck {
    pub table: Table,
    pub options: Options,
    pub method: Method,
    ring_tests: RingTests,
    /// For each kind of root, the profile of its trees.
    profiles: OnceLock<Vec<(Discriminant<Root>, Profile)>>,
}

/// Evaluates `body` with `tree` bound to the function that makes a tree from a root like `root`.
macro_rules! with_tree_maker {
    ($deck:expr, $root:expr, |$tree:ident| $body:expr) => {
        with_tree_maker!(@ $deck, $root, $tree, $body,
            Root::Finish | Root::Loop(_) => basin,
            Root::LoopsFrom(_) => search,
            Root::Games(_) | Root::OnLoop(_) => games,
            Root::Each(_) | Root::Audit(_) => positions)
    };
    (@ $deck:expr, $root:expr, $tree:ident, $body:expr, $($kind:pat => $maker:ident),*) => {
        match $root {
            $($kind => {
                let $tree = |root| $deck.$maker(root);
                $body
            })*
        }
    };
}

impl Deck {
    pub fn new(table: Table, options: Options) -> Self {
        // Nearly all the nodes of an odd deck lead to loops, and most of an even one to the finish.
        let cheapest = match (table.cards() % 2 == 1, options.by_period) {
            (true, false) => Method::Finishes,
            (true, true) if table.players() > 2 || options.states => Method::Forward,
            _ => Method::Loops,
        };
        let method = options.method.unwrap_or(cheapest);
        Self { table, options, method, ring_tests: RingTests::new(table.cards()), profiles: OnceLock::new() }
    }

    pub fn columns(&self) -> Columns {
        Columns {
            finishes: self.method != Method::Loops,
            loops: self.method != Method::Finishes || self.options.by_period,
            longest: self.options.longest,
        }
    }

    /// The fair deals, or the states.
    pub fn starts(&self) -> u128 {
        let (players, cards) = (self.table.players() as u128, self.table.cards() as u128);
        let splits = if self.options.states { binomial(cards + players - 1, players - 1) } else { 1 };
        splits * (1..=cards).product::<u128>()
    }

    /// The answer, from the tally of all the parts.
    pub fn counts(&self, tally: Tally) -> Result<Counts, CensusError> {
        let (starts, columns) = (self.starts(), self.columns());
        let weighed = tally.finish.0 + tally.periods.values().map(|starts| starts.0).sum::<u128>();
        let balanced = columns.finishes && columns.loops;
        if weighed > starts || (balanced && weighed < starts) {
            return Err(CensusError::Unbalanced { weighed, starts });
        }
        let finish = if columns.finishes { tally.finish.0 } else { starts - weighed };
        let loops = tally.on_loop.iter().map(|(&period, states)| (period, states.0 / u128::from(period)));
        Ok(Counts {
            finish,
            endless: starts - finish,
            balanced,
            periods: self
                .options
                .by_period
                .then(|| tally.periods.iter().map(|(&period, starts)| (period, starts.0)).collect()),
            loops: self.options.states.then(|| loops.collect()),
            longest: tally.longest,
            audit: tally.audit,
        })
    }

    /// Walks `part` until `meter` runs out, and returns the parts that are left.
    pub fn walk(&self, part: &Part, ledger: &mut Ledger, meter: &mut Meter) -> Vec<Part> {
        let rest = with_tree_maker!(self, part.root, |tree| tree(&part.root).map(|tree| {
            // Wide vectors update an order in a few instructions.
            dispatch!(Backend::default().level, _simd => explore(&tree, part.path.0.clone(), ledger, meter))
        }));
        rest.into_iter()
            .flatten()
            .map(|path| Part { cards: part.cards, root: part.root.clone(), path: Word(path) })
            .collect()
    }

    /// Whether the path of `part` is in the tree of its root, which must be one of this census.
    pub fn has_path(&self, Part { root, path, .. }: &Part) -> bool {
        with_tree_maker!(self, root, |tree| tree(root).is_some_and(|tree| tree.has_path(&path.0)))
    }

    /// An estimate of the nodes in all the parts.
    pub fn nodes(&self) -> f64 {
        self.profiles().iter().map(|(_, profile)| profile.nodes).sum()
    }

    /// An estimate of the nodes in `part`.
    pub fn nodes_in(&self, Part { root, path, .. }: &Part) -> f64 {
        let stratum = with_tree_maker!(self, root, |tree| tree(root).map(|tree| tree.stratum(&tree.node_at(&path.0))));
        let profile = self.profiles().iter().find(|(kind, _)| *kind == discriminant(root));
        profile.zip(stratum).map_or(1.0, |((_, profile), stratum)| profile.subtree(stratum))
    }

    fn profiles(&self) -> &[(Discriminant<Root>, Profile)] {
        let profile = |roots: &[Root]| {
            let sample = roots.iter().step_by(roots.len().div_ceil(SAMPLED_TREES));
            let profile = with_tree_maker!(self, roots[0], |tree| Profile::of(
                &Vec::from_iter(sample.filter_map(tree)),
                roots.len()
            ));
            (discriminant(&roots[0]), profile)
        };
        self.profiles
            .get_or_init(|| self.roots().chunk_by(|a, b| discriminant(a) == discriminant(b)).map(profile).collect())
    }

    fn basin(&self, root: &Root) -> Option<Basin> {
        match root {
            Root::Finish => Some(Basin::of_finish(self.table.cards())),
            Root::Loop(lap) => Basin::of_loop(lap, self.table.cards()),
            _ => None,
        }
    }

    fn search(&self, root: &Root) -> Option<LapSearch> {
        let &Root::LoopsFrom(packets) = root else { return None };
        Some(LapSearch::new(packets, self.table.cards()))
    }

    fn games(&self, root: &Root) -> Option<Games<'_>> {
        let (opening, goal) = match root {
            Root::Games(opening) => (opening, Goal::Ends(self.seatings(opening) * opening.histories())),
            Root::OnLoop(opening) => (opening, Goal::OnLoop(self.seatings(opening))),
            _ => return None,
        };
        Some(Games::new(opening, self.table.players(), goal, &self.ring_tests))
    }

    fn positions(&self, root: &Root) -> Option<Positions> {
        match root {
            Root::Each(sizes) => Some(Positions::new(sizes, Task::Play)),
            Root::Audit(sizes) => Some(Positions::new(sizes, Task::Audit)),
            _ => None,
        }
    }
}
