//! From the name of a part to its tree: the walk over it, and the estimate of its size.

use std::mem::{Discriminant, discriminant};

use fearless_simd::dispatch;

use super::backward::Basin;
use super::brute::{Positions, Task};
use super::estimate::Profile;
use super::forward::{Games, Goal};
use super::lap_search::LapSearch;
use super::ledger::Ledger;
use super::part::{CensusPart, Root};
use super::plan::Plan;
use super::tree::{Tree, explore};
use crate::future::Backend;
use crate::job::Meter;
use crate::symbolic::Word;

/// The most trees of one kind that an estimate looks at. More is closer, and slower.
const SAMPLED_TREES: usize = 1024;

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

impl Plan {
    /// Walks `part` until `meter` runs out, and returns the parts that are left.
    pub fn walk(&self, part: &CensusPart, ledger: &mut Ledger, meter: &mut Meter) -> Vec<CensusPart> {
        let rest = with_tree_maker!(self, part.root, |tree| tree(&part.root).map(|tree| {
            // Wide vectors update an order in a few instructions.
            dispatch!(Backend::default().level, _simd => explore(&tree, part.path.0.clone(), ledger, meter))
        }));
        rest.into_iter()
            .flatten()
            .map(|path| CensusPart { cards: part.cards, root: part.root.clone(), path: Word(path) })
            .collect()
    }

    /// Whether the path of `part` is in the tree of its root, which must be one of this census.
    pub fn has_path(&self, CensusPart { root, path, .. }: &CensusPart) -> bool {
        with_tree_maker!(self, root, |tree| tree(root).is_some_and(|tree| tree.has_path(&path.0)))
    }

    /// An estimate of the nodes in all the parts.
    pub fn nodes(&self) -> f64 {
        self.profiles().iter().map(|(_, profile)| profile.nodes).sum()
    }

    /// An estimate of the nodes in `part`.
    pub fn nodes_in(&self, CensusPart { root, path, .. }: &CensusPart) -> f64 {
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
