//! The walk back from a present to the end of the opening, depth first.
//!
//! Play is deterministic, so the pasts form a tree and no state needs remembering. The stack is
//! explicit, so a walk can be any depth, stop anywhere, and name what it has left.

use serde::{Deserialize, Serialize};

use super::opening::{EarlyState, Wins, dealt_seats};
use super::sieve::Sieve;
use super::tape::{Node, Tape};
use super::undo::Undo;
use crate::game::State;
use crate::job::Meter;

/// The nodes charged for one step among `seats` dealt seats. More seats mean more turns to try, and
/// this keeps a budget at about the same time for every table.
pub(super) const fn step_cost(seats: usize) -> u64 {
    match seats {
        ..=3 => 1,
        4 | 5 => 4,
        _ => 12,
    }
}

/// The depths at which the opening may end: `last`, and every `stride` turns short of it unless that is 0.
#[derive(Debug, Clone, Copy)]
pub(super) struct Depths {
    pub last: u64,
    pub stride: u64,
    /// The depth at which a present on a loop meets itself. The walk does not go round again.
    pub lap: Option<u64>,
    /// The walk also pauses at each state of this depth, and goes no deeper.
    pub horizon: u64,
}

impl Depths {
    pub const EVERY: Self = Self { last: u64::MAX, stride: 1, lap: None, horizon: u64::MAX };
}

/// A stretch of the tree, in depth-first order: from the node `path` to the end of the subtree of
/// its ancestor at depth `within`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stretch {
    /// The turns from the end of the opening to the present, modulo the players.
    pub(super) clock: u8,
    /// The turns undone, latest first.
    pub(super) path: Vec<Undo>,
    pub(super) within: usize,
    /// Which of those nodes are meant, if not all of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sieve: Option<Sieve>,
}

impl Stretch {
    pub(super) fn whole_tree(clock: u8) -> Self {
        Self { clock, path: Vec::new(), within: 0, sieve: None }
    }
}

/// A walk, whatever its number of players.
pub(super) trait Walk {
    /// Goes on to the next state that ends an opening or is at the horizon. False if the stretch or `meter` ends first.
    fn advance(&mut self, meter: &mut Meter) -> bool;
    /// The turns undone to get to the current state.
    fn path(&self) -> Vec<Undo>;
    /// How many those are, and the first of them.
    fn depth_and_past(&self) -> (u64, Undo);
    /// Whether the current state ends an opening, and is not just at the horizon.
    fn ends_opening(&self) -> bool;
    /// The current state.
    fn state(&self) -> State;
    /// The packets in each hand of the current state.
    fn wins(&self) -> Wins;
    /// The current state, which ends an opening.
    fn opening(&self) -> EarlyState {
        EarlyState { state: self.state(), wins: self.wins() }
    }
    /// Whether the stretch has ended.
    fn is_done(&self) -> bool;
    /// The greatest depth so far.
    fn deepest(&self) -> u64;
    /// Stretches that cover what is left.
    fn rest(&self) -> Vec<Stretch>;
}

/// Starts to walk `stretch`. The present has at least two cards.
pub(super) fn walk(present: &State, depths: Depths, stretch: &Stretch) -> Box<dyn Walk + Send> {
    match dealt_seats(present.table()) {
        2 => Box::new(Walker::<2>::new(present, depths, stretch)),
        3 => Box::new(Walker::<3>::new(present, depths, stretch)),
        4 => Box::new(Walker::<4>::new(present, depths, stretch)),
        5 => Box::new(Walker::<5>::new(present, depths, stretch)),
        _ => Box::new(Walker::<6>::new(present, depths, stretch)),
    }
}

struct Walker<const P: usize> {
    present: State,
    clock: u8,
    depths: Depths,
    tape: Tape<P>,
    /// Where the walk last paused.
    current: Node<P>,
    ends_opening: bool,
    /// The nodes still to visit, next one last.
    stack: Vec<Node<P>>,
    sieve: Option<Sieve>,
    /// The depth at which the path to the last node left the sieve's crown. With no sieve it is 0.
    crown_depth: usize,
}

impl<const P: usize> Walker<P> {
    fn new(present: &State, depths: Depths, stretch: &Stretch) -> Self {
        let tape = Tape::new(present, depths.last);
        let stack = Vec::from_iter(tape.root(present, stretch.clock));
        let mut walker = Self {
            present: present.clone(),
            clock: stretch.clock,
            depths,
            tape,
            current: Node::default(),
            ends_opening: false,
            stack,
            sieve: stretch.sieve,
            crown_depth: if stretch.sieve.is_some() { usize::MAX } else { 0 },
        };
        walker.descend(stretch);
        walker
    }

    /// Rebuilds the stack that a walk has when it is about to visit the start of `stretch`.
    fn descend(&mut self, stretch: &Stretch) {
        while let Some(&node) = self.stack.last().filter(|node| node.depth < stretch.path.len()) {
            let older = self.stack.len() - 1;
            self.advance(&mut Meter::new(1));
            let mut children = self.stack.split_off(older);
            let onward = |child: &Node<P>| {
                stretch.path.get(node.depth..child.depth).is_some_and(|path| child.undos().eq(path.iter().copied()))
            };
            // Only a damaged file names a node that does not exist.
            let Some(next) = children.iter().position(onward) else { return self.stack.clear() };
            let first = if node.depth >= stretch.within { 0 } else { next };
            self.stack.extend(children.drain(first..=next));
        }
    }

    /// Visits `node`, whose parent is in the crown, unless it starts another shard's branch. True if it counts here.
    #[cold]
    fn sift(&mut self, node: &Node<P>, sieve: Sieve) -> bool {
        self.tape.write(node);
        let state = self.tape.state(node);
        let (is_in_crown, is_own) = (sieve.has_in_crown(&state, node.depth), sieve.owns(&state));
        self.crown_depth = if is_in_crown { usize::MAX } else { node.depth };
        let ends_opening = (is_in_crown || is_own) && self.visit(node);
        ends_opening && is_own
    }

    /// Moves to `node` and stacks its children. True if it ends an opening.
    #[inline(always)]
    fn visit(&mut self, node: &Node<P>) -> bool {
        self.tape.write(node);
        let Depths { last, stride, lap, horizon } = self.depths;
        let depth = node.depth as u64;
        if Some(depth) == lap && self.tape.state(node) == self.present {
            return false;
        }
        let stop = lap.filter(|&lap| lap > depth).unwrap_or(last).min(last).min(horizon);
        let is_full = self.tape.expand(node, stop - depth, &mut self.stack);
        is_full && node.clock == 0 && depth > 0 && (last - depth).is_multiple_of(stride)
    }
}

impl<const P: usize> Walk for Walker<P> {
    fn advance(&mut self, meter: &mut Meter) -> bool {
        while !meter.is_out() {
            let Some(node) = self.stack.pop() else { break };
            meter.spend(const { step_cost(P) });
            let ends_opening = match self.sieve.filter(|_| node.parent_depth() < self.crown_depth) {
                Some(sieve) => self.sift(&node, sieve),
                None => self.visit(&node),
            };
            if ends_opening || node.depth as u64 == self.depths.horizon {
                (self.current, self.ends_opening) = (node, ends_opening);
                return true;
            }
        }
        false
    }

    fn path(&self) -> Vec<Undo> {
        self.tape.path(&self.current).collect()
    }

    fn depth_and_past(&self) -> (u64, Undo) {
        (self.current.depth as u64, self.tape.path(&self.current).next().unwrap_or_default())
    }

    fn ends_opening(&self) -> bool {
        self.ends_opening
    }

    fn state(&self) -> State {
        self.tape.state(&self.current)
    }

    fn wins(&self) -> Wins {
        self.current.hands.iter().map(|hand| hand.size / P as u8).collect()
    }

    fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    fn deepest(&self) -> u64 {
        self.tape.deepest as u64
    }

    /// The children of the shallowest node are probably the largest, so each becomes a stretch of its own.
    fn rest(&self) -> Vec<Stretch> {
        let Some(fork) = self.stack.first().map(Node::parent_depth) else { return Vec::new() };
        let stretch = |node: &Node<P>, within| Stretch {
            clock: self.clock,
            path: self.tape.path(node).collect(),
            within,
            sieve: self.sieve,
        };
        let shallow = self.stack.iter().take_while(|node| node.parent_depth() == fork);
        let deep = self.stack.last().filter(|node| node.parent_depth() > fork);
        shallow.map(|node| stretch(node, node.depth)).chain(deep.map(|node| stretch(node, fork + 1))).collect()
    }
}
