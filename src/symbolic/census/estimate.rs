//! The size of a census before it is run, by walking a sample of each level of its trees.
//!
//! Nearly every random path down these trees ends early, because most nodes lie below a few rare ones
//! whose orders say little. So the nodes of a level are grouped, into *strata*, by how much their orders
//! fix. A few of every stratum are followed, each weighted by the number that it stands for.

use std::collections::BTreeMap;

use rand_mt::Mt;

use super::tree::Tree;
use crate::symbolic::Set;

/// The nodes that a first, rough estimate follows in each stratum of a level. More is closer, and slower.
const ROUGH_SAMPLE: usize = 8;
/// A second estimate may visit this share of the nodes, up to this many. More is closer, and a longer wait.
const SECOND_SHARE: f64 = 0.01;
const SECOND_NODES: f64 = 1e6;

/// The estimated sizes of some trees.
#[derive(Debug, Clone)]
pub struct Profile {
    /// The nodes in all of them.
    pub nodes: f64,
    /// By stratum, the mean size of a subtree.
    subtrees: BTreeMap<usize, f64>,
}

/// A node that stands for `weight` nodes of its stratum.
struct Sample<'t, T: Tree> {
    tree: &'t T,
    node: T::Node,
    weight: f64,
}

/// The nodes of a level in each stratum, and those of the next by their own and their parent's.
#[derive(Default)]
struct Level {
    nodes: BTreeMap<usize, f64>,
    children: BTreeMap<(usize, usize), f64>,
    visited: usize,
}

impl Profile {
    /// The profile of `count` trees, of which `trees` are a sample.
    pub fn of<T: Tree>(trees: &[T], count: usize) -> Self {
        let levels = Self::sampled(trees, count, ROUGH_SAMPLE);
        let (rough, visited) = (Self::from_levels(&levels), levels.iter().map(|level| level.visited).sum::<usize>());
        match (rough.nodes * SECOND_SHARE).min(SECOND_NODES) as usize / visited.max(1) {
            0 | 1 => rough,
            times => Self::from_levels(&Self::sampled(trees, count, times * ROUGH_SAMPLE)),
        }
    }

    fn sampled<T: Tree>(trees: &[T], count: usize, sample: usize) -> Vec<Level> {
        let (mut random, mut levels) = (Mt::new_unseeded(), Vec::new());
        let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (tree, node) in trees.iter().map(|tree| (tree, tree.root())) {
            let weight = count as f64 / trees.len() as f64;
            strata.entry(tree.stratum(&node)).or_default().push(Sample { tree, node, weight });
        }
        while !strata.is_empty() {
            let mut level = Level::default();
            for (stratum, samples) in std::mem::take(&mut strata) {
                for Sample { tree, node, weight } in thinned(samples, sample, &mut random) {
                    *level.nodes.entry(stratum).or_default() += weight;
                    level.visited += 1;
                    for node in tree.branches(&node).elements().map(|branch| tree.child(&node, branch)) {
                        let own = tree.stratum(&node);
                        *level.children.entry((own, stratum)).or_default() += weight;
                        strata.entry(own).or_default().push(Sample { tree, node, weight });
                    }
                }
            }
            levels.push(level);
        }
        levels
    }

    fn from_levels(levels: &[Level]) -> Self {
        let (mut deeper, mut pooled) = (BTreeMap::new(), BTreeMap::<_, (f64, f64)>::new());
        for level in levels.iter().rev() {
            let mut sizes = level.nodes.clone();
            for ((own, parent), weight) in &level.children {
                *sizes.entry(*parent).or_default() += weight * deeper[own];
            }
            for (stratum, size) in &mut sizes {
                let pool = pooled.entry(*stratum).or_default();
                *pool = (pool.0 + *size, pool.1 + level.nodes[stratum]);
                *size /= level.nodes[stratum];
            }
            deeper = sizes;
        }
        Self {
            nodes: pooled.values().map(|(_, nodes)| nodes).sum(),
            subtrees: pooled.into_iter().map(|(stratum, (size, nodes))| (stratum, size / nodes)).collect(),
        }
    }

    /// The mean size of a subtree whose top is in `stratum`.
    pub fn subtree(&self, stratum: usize) -> f64 {
        self.subtrees.range(stratum..).next().map_or(1.0, |(_, &size)| size)
    }
}

/// At most `most` of `samples`, taken at even steps through their weight, which they then share.
fn thinned<'t, T: Tree>(samples: Vec<Sample<'t, T>>, most: usize, random: &mut Mt) -> Vec<Sample<'t, T>> {
    if samples.len() <= most {
        return samples;
    }
    let step = samples.iter().map(|sample| sample.weight).sum::<f64>() / most as f64;
    let mut passed = f64::from(random.next_u32()) / f64::from(u32::MAX);
    let reweighed = samples.into_iter().map(|sample| {
        let before = passed.floor();
        passed += sample.weight / step;
        Sample { weight: (passed.floor() - before) * step, ..sample }
    });
    reweighed.filter(|sample| sample.weight > 0.0).collect()
}
