//! The one depth-first walk that every proof uses.
//!
//! Depth-first order is the order of the nodes' names: `3`, `3A`, `3AB`, `3B`, `4`. So to walk a case that begins at
//! `3AB`, it goes straight down to that node, and carries on from there until it meets the name at which the case ends.

use num_bigint::BigUint;

use super::NodeName;

/// The most moves from a root. It bounds the memory of a walk.
const MAX_DEPTH: usize = 1 << 16;

/// Why a walk that gave up at that depth decides nothing.
pub(crate) fn too_deep() -> String {
    format!("the search goes more than {MAX_DEPTH} turns deep, which is the checker's limit")
}

/// Some trees whose nodes have weights. A proof is the statement that all the weights add up to its total.
///
/// Slow work adds to `steps`, so that a step is about the same time in any search.
pub(crate) trait Forest {
    type Node: Clone;

    /// The number of trees.
    fn roots(&self) -> usize;
    fn root(&self, index: usize, steps: &mut u64) -> Self::Node;
    /// What this node adds to the total.
    fn weight(&self, node: &Self::Node, steps: &mut u64) -> BigUint;
    /// The moves that lead to the children of this node: bit m is set for move m.
    fn moves(&self, node: &Self::Node, steps: &mut u64) -> u32;
    /// Turns `node` into one of its children.
    fn descend(&self, node: &mut Self::Node, chosen: u8);
}

/// What a walk found.
#[derive(Default)]
pub(crate) struct Walked {
    /// The sum of the weights of the nodes visited.
    pub sum: BigUint,
    pub steps: u64,
    /// Empty if the walk is complete. Otherwise the first node not visited, and perhaps a later name
    /// at which the rest can be divided.
    pub rest: Vec<NodeName>,
    /// Whether the walk gave up at [`MAX_DEPTH`], and so proves nothing.
    pub too_deep: bool,
}

/// Visits the nodes from `from` up to but not including `to`, in the order of their names. It stops
/// early after `allowed` steps, but not before it has worked for as long as it took to get to `from`.
pub(super) fn walk<F: Forest>(forest: &F, from: &NodeName, to: &NodeName, mut allowed: u64) -> Walked {
    let (mut walked, mut has_begun) = (Walked::default(), false);
    for root in from.root..forest.roots() as u32 {
        let mut name = NodeName::of_root(root);
        if name >= *to {
            break;
        }
        let mut node = forest.root(root as usize, &mut walked.steps);
        // The nodes above this one that still have moves to try, each with its depth and those moves.
        let mut forks: Vec<(F::Node, usize, u32)> = Vec::new();
        while name < *to {
            if has_begun && walked.steps >= allowed {
                let later = forks.iter().map(|&(_, depth, moves)| NodeName {
                    root,
                    moves: [&name.moves[..depth], &[moves.trailing_zeros() as u8]].concat(),
                });
                let middle = [NodeName::of_root(root + 1)].into_iter().chain(later).find(|later| later < to);
                walked.rest = [name].into_iter().chain(middle).collect();
                return walked;
            }
            if name.moves.len() > MAX_DEPTH {
                return Walked { too_deep: true, ..walked };
            }
            walked.steps += 1;
            let mut moves = forest.moves(&node, &mut walked.steps);
            if !has_begun && name >= *from {
                (has_begun, allowed) = (true, allowed.max(2 * walked.steps));
            }
            if has_begun {
                let weight = forest.weight(&node, &mut walked.steps);
                if weight != BigUint::ZERO {
                    walked.sum += weight;
                }
            } else {
                // This node is on the way down to `from`, and its earlier children lie before the range.
                moves &= u32::MAX << from.moves[name.moves.len()];
            }
            if moves == 0 {
                let Some((fork, depth, untried)) = forks.pop() else { break };
                (node, moves) = (fork, untried);
                name.moves.truncate(depth);
            }
            let (first, others) = (moves.trailing_zeros() as u8, moves & (moves - 1));
            if others != 0 {
                forks.push((node.clone(), name.moves.len(), others));
            }
            forest.descend(&mut node, first);
            name.moves.push(first);
        }
    }
    walked
}
