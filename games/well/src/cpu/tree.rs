//! The analyser's memory: the positions that it has expanded, and those that it may expand next.

use std::collections::{BinaryHeap, HashMap};

use rustc_hash::FxBuildHasher;

use super::forecast::MOST_KNOWN;
use super::position::{Choice, Position};

/// The best moves from a position that are kept as candidates. The root keeps all of its own.
pub(super) const CANDIDATES_PER_NODE: usize = 10;
/// More than any position has.
pub(super) const MOST_MOVES: usize = 256;
pub(super) const ROOT: u16 = 0;

/// A position that has been evaluated. It is made again from its parent if it is expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// The reward, and the worth of the position.
    pub score: i32,
    /// What the locks on the way here were worth.
    pub reward: i32,
    pub parent: u16,
    pub choice: Choice,
}

/// A position that has been expanded.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    /// The pieces placed since the root.
    pub depth: usize,
    /// How it was reached. The root has none.
    origin: Option<Candidate>,
    /// The index of the root's move that it descends from.
    branch: usize,
    best_child: Option<Candidate>,
}

/// One of the root's moves, and the best that has come of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub choice: Choice,
    pub depth: usize,
    pub leaf: Candidate,
}

#[derive(Clone)]
pub(super) struct Tree {
    /// A parent comes before its children.
    nodes: Vec<Node>,
    branches: Vec<Branch>,
    /// The candidates at each depth.
    frontiers: [BinaryHeap<Candidate>; MOST_KNOWN + 1],
    /// The number of nodes at each depth.
    widths: [usize; MOST_KNOWN + 1],
    /// The transposition table: the best reward with which each position has been expanded.
    seen: HashMap<u64, i32, FxBuildHasher>,
    /// Room for [`keep_branch`](Self::keep_branch) to work in.
    new_indices: Vec<Option<u16>>,
}

impl Node {
    pub fn reward(&self) -> i32 {
        self.origin.map_or(0, |origin| origin.reward)
    }
}

impl Tree {
    /// A tree that can grow this wide and this deep without allocating.
    pub fn new(width: usize, depth: usize) -> Self {
        let nodes = width * depth + 1;
        let candidates = |own_depth| {
            if (1..=depth).contains(&own_depth) {
                width * CANDIDATES_PER_NODE + MOST_MOVES
            } else {
                0
            }
        };
        Self {
            nodes: Vec::with_capacity(nodes),
            branches: Vec::with_capacity(MOST_MOVES),
            frontiers: std::array::from_fn(|depth| BinaryHeap::with_capacity(candidates(depth))),
            widths: [0; _],
            seen: HashMap::with_capacity_and_hasher(nodes, FxBuildHasher),
            new_indices: Vec::with_capacity(nodes),
        }
    }

    /// Starts again from one position.
    pub fn plant(&mut self, position: Position) {
        self.nodes.clear();
        self.branches.clear();
        for frontier in &mut self.frontiers {
            frontier.clear();
        }
        self.widths = [0; _];
        self.seen.clear();
        self.nodes.push(Node {
            position,
            depth: 0,
            origin: None,
            branch: 0,
            best_child: None,
        });
    }

    pub fn node(&self, index: u16) -> &Node {
        &self.nodes[usize::from(index)]
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn width_at(&self, depth: usize) -> usize {
        self.widths[depth]
    }

    pub fn take_best_at(&mut self, depth: usize) -> Option<Candidate> {
        self.frontiers[depth].pop()
    }

    /// Whether a position has been expanded already, by a way that was at least as good.
    pub fn has_twin(&self, position: &Position, reward: i32) -> bool {
        self.seen
            .get(&position.key())
            .is_some_and(|best| *best >= reward)
    }

    /// Makes a node of a candidate, and returns its index.
    pub fn add_node(&mut self, origin: Candidate, position: Position) -> u16 {
        let depth = self.node(origin.parent).depth + 1;
        let branch = self.branch_of(origin);
        self.widths[depth] += 1;
        self.seen.insert(position.key(), origin.reward);
        self.nodes.push(Node {
            position,
            depth,
            origin: Some(origin),
            branch,
            best_child: None,
        });
        (self.nodes.len() - 1) as u16
    }

    /// Takes in the evaluated moves of one node.
    pub fn add_candidates(&mut self, parent: u16, candidates: &mut [Candidate]) {
        let mut kept = candidates.len();
        if parent == ROOT {
            for candidate in &*candidates {
                self.branch_of(*candidate);
            }
        } else if kept > CANDIDATES_PER_NODE {
            kept = CANDIDATES_PER_NODE;
            candidates.select_nth_unstable_by(kept, |one, other| other.cmp(one));
        }
        let node = &mut self.nodes[usize::from(parent)];
        node.best_child = candidates[..kept].iter().max().copied();
        for candidate in &candidates[..kept] {
            self.frontiers[node.depth + 1].push(*candidate);
        }
        self.back_up(parent);
    }

    /// The index of the branch that a candidate is on. One of the root's own moves may start it.
    fn branch_of(&mut self, candidate: Candidate) -> usize {
        if candidate.parent != ROOT {
            return self.node(candidate.parent).branch;
        }
        let is_its_own = |branch: &Branch| branch.choice == candidate.choice;
        self.branches
            .iter()
            .position(is_its_own)
            .unwrap_or_else(|| {
                self.branches.push(Branch {
                    choice: candidate.choice,
                    depth: 1,
                    leaf: candidate,
                });
                self.branches.len() - 1
            })
    }

    /// Lets a node's best child stand for its branch, if it is the best that the branch has seen.
    fn back_up(&mut self, index: u16) {
        let node = *self.node(index);
        if index != ROOT
            && let Some(leaf) = node.best_child
        {
            let branch = &mut self.branches[node.branch];
            if (node.depth + 1, leaf.score) > (branch.depth, branch.leaf.score) {
                branch.depth = node.depth + 1;
                branch.leaf = leaf;
            }
        }
    }

    /// The moves from the root to a candidate, last first.
    pub fn way_back(&self, leaf: Candidate) -> impl Iterator<Item = Choice> {
        std::iter::successors(Some(leaf), |step| self.node(step.parent).origin)
            .map(|step| step.choice)
    }

    /// Makes the position after one of the root's moves the root, and forgets the other branches.
    /// `restate` turns what was gained since that position into a value as seen from there.
    /// It returns false, and changes nothing, if that position has not been expanded.
    pub fn keep_branch(&mut self, choice: Choice, restate: impl Fn(i32) -> i32) -> bool {
        let follows_choice = |node: &Node| {
            node.depth == 1 && node.origin.is_some_and(|origin| origin.choice == choice)
        };
        let Some(root_index) = self.nodes.iter().position(follows_choice) else {
            return false;
        };
        let root = self.nodes[root_index];
        let mut new_indices = std::mem::take(&mut self.new_indices);
        new_indices.clear();
        new_indices.resize(self.nodes.len(), None);
        new_indices[root_index] = Some(ROOT);
        let rebase = |candidate: Candidate, new_indices: &[Option<u16>]| {
            Some(Candidate {
                parent: new_indices[usize::from(candidate.parent)]?,
                score: restate(candidate.score - root.reward()),
                reward: restate(candidate.reward - root.reward()),
                choice: candidate.choice,
            })
        };

        let mut kept = 0;
        for index in root_index..self.nodes.len() {
            let mut node = self.nodes[index];
            node.origin = node.origin.and_then(|origin| rebase(origin, &new_indices));
            if node.origin.is_none() && index != root_index {
                continue;
            }
            new_indices[index] = Some(kept as u16);
            node.best_child = node
                .best_child
                .and_then(|child| rebase(child, &new_indices));
            node.depth -= 1;
            node.position.used -= root.position.used;
            self.nodes[kept] = node;
            kept += 1;
        }
        self.nodes.truncate(kept);

        self.frontiers[1].clear();
        for depth in 2..self.frontiers.len() {
            let [shallower, deeper] = &mut self.frontiers[depth - 1..=depth] else {
                continue;
            };
            shallower.extend(
                deeper
                    .drain()
                    .filter_map(|candidate| rebase(candidate, &new_indices)),
            );
        }
        self.new_indices = new_indices;
        self.index_nodes();
        true
    }

    /// Works out the branches, the widths and the transposition table from the nodes.
    fn index_nodes(&mut self) {
        self.branches.clear();
        self.widths = [0; _];
        self.seen.clear();
        for index in 1..self.nodes.len() {
            let node = self.nodes[index];
            if let Some(origin) = node.origin {
                self.nodes[index].branch = self.branch_of(origin);
                self.widths[node.depth] += 1;
                self.seen.insert(node.position.key(), origin.reward);
                self.back_up(index as u16);
            }
        }
        let unexpanded = std::mem::take(&mut self.frontiers[1]);
        for candidate in &unexpanded {
            self.branch_of(*candidate);
        }
        self.frontiers[1] = unexpanded;
    }
}
