//! Cutting a search into cases of similar cost, without walking it.
//!
//! Any cuts give a sound proof, so nothing here needs to be trusted. We follow a few thousand nodes
//! down the trees, level by level. When there are too many, we keep evenly spaced ones, and let each
//! stand for those that were dropped. That estimates where the cost lies.

use num_bigint::BigUint;

use crate::check::proof::{Forest, Search};
use crate::check::{Case, NodeName};
use crate::job::Budget;

/// The nodes followed at one level. More gives more even cases, and takes longer.
const WIDTH: usize = 8192;
/// The memory for the sample, in bytes. A search that is deeper is cut by its upper levels alone.
const SAMPLE_BYTES: usize = 1 << 27;
/// More cases make a spot check finer, and the file larger.
const MAX_CASES: usize = 256;

/// The cases of a search, with subtotals of 0.
pub(super) struct Plan {
    pub cases: Vec<Case>,
    /// An estimate of the steps that it takes to walk them all.
    pub steps: f64,
}

impl Plan {
    pub fn of(search: &Search, budget: &Budget) -> Self {
        let mut costs = match search {
            Search::Histories(forest) => sample(forest, budget),
            Search::Forward(forest) => sample(forest, budget),
            Search::Backward(forest) => sample(forest, budget),
            Search::Loops(forest) => sample(forest, budget),
        };
        costs.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
        let steps: f64 = costs.iter().map(|(_, cost)| cost).sum();
        let wanted = wanted_cases(steps);
        let (mut cuts, mut passed) = (vec![NodeName::FIRST], 0.0);
        for [(before, cost), (after, _)] in costs.array_windows() {
            passed += cost;
            if cuts.len() < wanted && passed >= steps * cuts.len() as f64 / wanted as f64 {
                cuts.push(shortest_between(before, after));
            }
        }
        cuts.push(NodeName::END);
        let case = |[from, to]: &[NodeName; 2]| Case { from: from.clone(), to: to.clone(), subtotal: BigUint::ZERO };
        Self { cases: cuts.array_windows().map(case).collect(), steps }
    }
}

/// How many cases to cut a search of so many steps into. A small search gets few, to keep its file short.
pub(super) fn wanted_cases(steps: f64) -> usize {
    ((steps.sqrt() / 10.0) as usize).clamp(1, MAX_CASES)
}

/// The shortest name that comes after `before` and no later than `after`.
fn shortest_between(before: &NodeName, after: &NodeName) -> NodeName {
    let common = before.moves.iter().zip(&after.moves).take_while(|(one, other)| one == other).count();
    let length = if before.root == after.root { common + 1 } else { 0 };
    NodeName { root: after.root, moves: after.moves[..length].to_vec() }
}

/// Some nodes, each with the steps taken by all those that it stands for.
fn sample<F: Forest>(forest: &F, budget: &Budget) -> Vec<(NodeName, f64)> {
    let (roots, mut stands_for) = thinned((0..forest.roots()).collect(), 0);
    let root = |index: usize| {
        let mut steps = 0;
        (forest.root(index, &mut steps), NodeName::of_root(index as u32), steps)
    };
    let mut level: Vec<_> = roots.into_iter().map(root).collect();
    let (mut costs, mut bytes) = (Vec::new(), 0);
    while !level.is_empty() && bytes < SAMPLE_BYTES && !budget.is_cancelled() {
        let mut children = Vec::new();
        for (parent, (node, name, steps)) in level.iter_mut().enumerate() {
            let moves = forest.moves(node, steps);
            forest.weight(node, steps);
            children
                .extend((0..u32::BITS as u8).filter(|chosen| moves >> chosen & 1 == 1).map(|chosen| (parent, chosen)));
            costs.push((name.clone(), stands_for * (1 + *steps) as f64));
            bytes += size_of::<(NodeName, f64)>() + name.moves.len();
        }
        let (kept, factor) = thinned(children, costs.len());
        stands_for *= factor;
        let child = |(parent, chosen): (usize, u8)| {
            let (mut node, mut name, _) = level[parent].clone();
            forest.descend(&mut node, chosen);
            name.moves.push(chosen);
            (node, name, 0)
        };
        level = kept.into_iter().map(child).collect();
    }
    costs
}

/// At most [`WIDTH`] of `items`, one from each of that many equal stretches, and how many each stands for.
/// The choice within a stretch is scrambled, since a fixed one would always take the same moves.
fn thinned<T: Copy>(items: Vec<T>, salt: usize) -> (Vec<T>, f64) {
    if items.len() <= WIDTH {
        return (items, 1.0);
    }
    let (stretch, mut random) = (items.len() as f64 / WIDTH as f64, rand_mt::Mt::new(salt as u32));
    let mut kept: Vec<usize> = (0..WIDTH)
        .map(|index| ((index as f64 + f64::from(random.next_u32()) / 2f64.powi(32)) * stretch) as usize)
        .map(|place| place.min(items.len() - 1))
        .collect();
    // Neighbouring stretches share an item, and names must not repeat.
    kept.dedup();
    let factor = items.len() as f64 / kept.len() as f64;
    (kept.into_iter().map(|place| items[place]).collect(), factor)
}
