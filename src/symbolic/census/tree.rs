//! Every census is a walk over trees. This is the walk, once for all of them.

use super::ledger::Ledger;
use crate::job::Meter;
use crate::symbolic::Set;

/// A tree whose branches have small numbers: a seat, a step or a card.
pub trait Tree {
    type Node: Copy;

    fn root(&self) -> Self::Node;

    /// The set of branches at `node`.
    fn branches(&self, node: &Self::Node) -> u32;

    /// Overwrites `child`, any node of this tree, with the one that `branch` leads to.
    ///
    /// Copying a node that was just written field by field stalls the processor, hence no return value.
    fn descend(&self, node: &Self::Node, branch: usize, child: &mut Self::Node);

    /// Enters `node`, which the branches `path` lead to, in the ledger.
    fn visit(&self, node: &mut Self::Node, path: &[u8], ledger: &mut Ledger);

    /// Enters whatever the visits have put off.
    fn flush(&self, _ledger: &mut Ledger) {}

    /// How much is fixed at `node`. Nodes in one stratum have subtrees of like sizes.
    fn stratum(&self, node: &Self::Node) -> usize;

    /// The node that the branches `path` lead to.
    fn node_at(&self, path: &[u8]) -> Self::Node {
        path.iter().fold(self.root(), |node, &branch| self.child(&node, branch.into()))
    }

    /// Whether each branch of `path` is there to take.
    fn has_path(&self, path: &[u8]) -> bool {
        let step =
            |node, &branch: &u8| self.branches(&node).has(branch.into()).then(|| self.child(&node, branch.into()));
        path.iter().try_fold(self.root(), step).is_some()
    }

    /// The node that `branch` leads to.
    fn child(&self, node: &Self::Node, branch: usize) -> Self::Node {
        let mut child = *node;
        self.descend(node, branch, &mut child);
        child
    }
}

/// Visits the subtree at `path`, depth first, until `meter` runs out. Returns the paths to the
/// subtrees that are left.
#[inline(always)]
pub fn explore<T: Tree>(tree: &T, mut path: Vec<u8>, ledger: &mut Ledger, meter: &mut Meter) -> Vec<Vec<u8>> {
    let top = tree.node_at(&path);
    let mut depth = path.len();
    let mut nodes = vec![top; depth + 1];
    // The first `open` forks are the depths with branches left to take, and those branches.
    // Writing past them spares a test that is hard to predict.
    let (mut forks, mut open) = (vec![(0, 0); depth], 0);
    let (allowed, mut visited) = (meter.left(), 0);
    loop {
        if depth == path.len() {
            path.push(0);
            nodes.push(top);
            forks.push((0, 0));
        }
        tree.visit(&mut nodes[depth], &path[..depth], ledger);
        visited += 1;
        let branches = tree.branches(&nodes[depth]);
        forks[open] = (depth, branches);
        open += usize::from(branches != 0);
        if open == 0 || visited >= allowed || ledger.is_tired() {
            break;
        }
        let (parent, branches) = &mut forks[open - 1];
        let branch = branches.pop().expect("an open fork has a branch");
        open -= usize::from(*branches == 0);
        (path[*parent], depth) = (branch as u8, *parent + 1);
        let (above, below) = nodes.split_at_mut(depth);
        tree.descend(&above[depth - 1], branch, &mut below[0]);
    }
    tree.flush(ledger);
    meter.spend(visited);
    let path = &path;
    let paths = |&(depth, branches): &(usize, u32)| {
        branches.elements().map(move |branch| [&path[..depth], &[branch as u8]].concat())
    };
    forks[..open].iter().flat_map(paths).collect()
}
