//! The size of a census before it is run, by walking a sample of each level of its trees.
//!
//! Random descents nearly all die young in these trees, whose bulk lies behind a few rare nodes
//! with weak orders. So the nodes of a level are put in strata by how much is fixed in them, and a
//! few of every stratum are followed, each with the weight of those that it stands for.

use std::collections::BTreeMap;

use rand_mt::Mt;

use super::tree::Tree;
use crate::symbolic::Set;

/// The nodes followed in each stratum of a level. More is a closer estimate, and a longer wait for it.
const SAMPLE: usize = 8;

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
    children: Vec<(usize, usize, f64)>,
}

impl Profile {
    /// The profile of `count` trees, of which `trees` are a sample.
    pub fn of<T: Tree>(trees: &[T], count: usize) -> Self {
        let (mut random, mut levels) = (Mt::new_unseeded(), Vec::new());
        let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (tree, node) in trees.iter().map(|tree| (tree, tree.root())) {
            let weight = count as f64 / trees.len() as f64;
            strata.entry(tree.stratum(&node)).or_default().push(Sample { tree, node, weight });
        }
        while !strata.is_empty() {
            let mut level = Level::default();
            for (stratum, samples) in std::mem::take(&mut strata) {
                for Sample { tree, node, weight } in thinned(samples, &mut random) {
                    *level.nodes.entry(stratum).or_default() += weight;
                    for node in tree.branches(&node).elements().map(|branch| tree.child(&node, branch)) {
                        let own = tree.stratum(&node);
                        level.children.push((own, stratum, weight));
                        strata.entry(own).or_default().push(Sample { tree, node, weight });
                    }
                }
            }
            levels.push(level);
        }
        Self::from_levels(&levels)
    }

    fn from_levels(levels: &[Level]) -> Self {
        let (mut deeper, mut pooled) = (BTreeMap::new(), BTreeMap::<_, (f64, f64)>::new());
        for level in levels.iter().rev() {
            let mut sizes = level.nodes.clone();
            for (own, parent, weight) in &level.children {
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

/// At most [`SAMPLE`] of `samples`, taken at even steps through their weight, which they then share.
fn thinned<'t, T: Tree>(samples: Vec<Sample<'t, T>>, random: &mut Mt) -> Vec<Sample<'t, T>> {
    if samples.len() <= SAMPLE {
        return samples;
    }
    let step = samples.iter().map(|sample| sample.weight).sum::<f64>() / SAMPLE as f64;
    let mut passed = f64::from(random.next_u32()) / f64::from(u32::MAX);
    let reweighed = samples.into_iter().map(|sample| {
        let before = passed.floor();
        passed += sample.weight / step;
        Sample { weight: (passed.floor() - before) * step, ..sample }
    });
    reweighed.filter(|sample| sample.weight > 0.0).collect()
}
