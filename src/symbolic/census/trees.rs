//! From the name of a part to its tree: the walk over it, and the estimate of its size.

use std::mem::{Discriminant, discriminant};

use fearless_simd::dispatch;

use super::backward::Basin;
use super::brute::{Positions, Task};
use super::estimate::Profile;
use super::first_lap::FirstLap;
use super::forward::{Games, Goal};
use super::gathering::{Gathering, WinnerFirst};
use super::lap_search::LapSearch;
use super::ledger::Ledger;
use super::packed::Packing;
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
    ($plan:expr, $root:expr, |$tree:ident| $body:expr) => {
        with_tree_maker!(@ $plan, $root, $tree, $body,
            (Root::Finish | Root::Loop(_), None) => basin(WinnerFirst),
            (Root::Finish | Root::Loop(_), Some(pickup)) => basin(pickup),
            (Root::LoopsFrom(_), None) => search(WinnerFirst),
            (Root::LoopsFrom(_), Some(pickup)) => search(pickup),
            (Root::Games(_) | Root::OnLoop(_), None) => games(WinnerFirst),
            (Root::Games(_) | Root::OnLoop(_), Some(pickup)) => games(pickup),
            (Root::Each(_) | Root::Audit(_), _) => positions(),
            (Root::FirstLap(_), _) => first_lap())
    };
    (@ $plan:expr, $root:expr, $tree:ident, $body:expr, $($kind:pat => $maker:ident($($pickup:expr)?)),*) => {
        match (&$root, $plan.other_pickup()) {
            $($kind => {
                let $tree = |root| $plan.$maker(root $(, $pickup)?);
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

    /// An estimate of the seconds that all the parts take on one core.
    pub fn seconds(&self) -> f64 {
        let mut kinds = self.roots();
        kinds.dedup_by_key(|root| discriminant(root));
        let profiles = self.profiles().iter().map(|(_, profile)| profile.nodes);
        kinds.iter().zip(profiles).map(|(root, nodes)| nodes * self.nanoseconds_a_node(root) * 1e-9).sum()
    }

    /// As measured on the machine of `docs/performance.md`.
    fn nanoseconds_a_node(&self, root: &Root) -> f64 {
        // Counting the numberings of an order takes about a quarter longer for each card more.
        let weighing = 1.25_f64.powi(self.table.cards() as i32);
        match root {
            Root::Finish if !self.columns().finishes => 20.0,
            Root::Finish | Root::Loop(_) => 20.0 + weighing,
            Root::LoopsFrom(_) => 30.0,
            Root::Games(_) | Root::OnLoop(_) => 150.0 + weighing,
            Root::FirstLap(_) => 80.0,
            Root::Each(_) if self.other_pickup().is_none() => 100.0,
            Root::Each(_) | Root::Audit(_) => 400.0,
        }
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

    fn basin<G: Gathering>(&self, root: &Root, gathering: G) -> Option<Basin<G>> {
        match root {
            Root::Finish => Some(Basin::of_finish(self.table.cards(), gathering)),
            Root::Loop(lap) => Basin::of_loop(lap, self.table.cards(), gathering),
            _ => None,
        }
    }

    fn search<G: Gathering>(&self, root: &Root, gathering: G) -> Option<LapSearch<G>> {
        let &Root::LoopsFrom(packets) = root else { return None };
        Some(LapSearch::new(packets, self.table.cards(), gathering))
    }

    fn games<G: Gathering>(&self, root: &Root, gathering: G) -> Option<Games<'_, G>> {
        let (opening, goal) = match root {
            Root::Games(opening) => (opening, Goal::Ends(self.seatings(opening) * opening.histories())),
            Root::OnLoop(opening) => (opening, Goal::OnLoop(self.seatings(opening))),
            _ => return None,
        };
        Some(Games::new(opening, self.table.players(), goal, &self.ring_tests, gathering))
    }

    fn positions(&self, root: &Root) -> Option<Positions> {
        match root {
            Root::Each(sizes) => Some(Positions::new(self.options.house, sizes, Task::Play)),
            Root::Audit(sizes) => Some(Positions::new(self.options.house, sizes, Task::Audit)),
            _ => None,
        }
    }

    fn first_lap(&self, root: &Root) -> Option<FirstLap<'_>> {
        let (&Root::FirstLap(sizes), house) = (root, self.options.house) else { return None };
        let packing = self.packing.get_or_init(|| Packing::new(house, self.table.cards()));
        Some(FirstLap::new(house, packing.as_ref()?, sizes))
    }
}
