//! A beam search over the visible pieces, done a slice at a time.

use afterglow_core::Random;

use super::Weights;
use super::moves::{self, Descent};
use super::skill::Skill;
use crate::rules::TICK;
use crate::score::Streak;
use crate::{Field, Piece, Pose, Spin, Well};

/// What to do with the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Whether to hold first.
    pub hold: bool,
    /// Where the piece should lock.
    pub pose: Pose,
    /// The spin that it should lock with.
    pub spin: Spin,
}

#[derive(Clone, Copy)]
struct Node {
    field: Field,
    held: Option<Piece>,
    /// How many pieces of the queue are used.
    used: usize,
    streak: Streak,
    /// What the locks on the way here were worth.
    reward: i32,
    /// The reward, and the worth of the position.
    score: i32,
    first: Option<Choice>,
}

/// What does not change in the course of one search.
#[derive(Clone, Copy)]
struct Problem {
    start: Pose,
    /// The piece in play, then the previews.
    queue: [Option<Piece>; 7],
    can_hold_now: bool,
    can_hold_later: bool,
    descent: Descent,
    threat: u32,
}

/// The thinking about one piece. It sees only what a player sees, and allocates only when made.
#[derive(Clone)]
pub struct Search {
    /// What it values in a position.
    pub weights: Weights,
    skill: Skill,
    random: Random,
    problem: Option<Problem>,
    parents: Vec<Node>,
    children: Vec<Node>,
    /// The lowest score among the children, once there are `width` of them.
    threshold: i32,
    placed: usize,
    best: Option<Choice>,
}

/// Whether a well's pieces fall too fast to be steered on the way down.
pub(super) fn has_instant_gravity(well: &Well) -> bool {
    well.gravity && well.fall_time() < 8 * TICK
}

impl Search {
    /// A search as wide and as deep as a skill allows.
    pub fn new(weights: Weights, skill: Skill, seed: u64) -> Self {
        Self {
            weights,
            skill,
            random: Random::new(seed, 0),
            problem: None,
            parents: Vec::with_capacity(skill.width),
            children: Vec::with_capacity(skill.width),
            threshold: i32::MIN,
            placed: 0,
            best: None,
        }
    }

    /// Starts again from the well as it is, with `threat` rows of garbage on their way.
    pub fn begin(&mut self, well: &Well, threat: u32) {
        self.parents.clear();
        self.children.clear();
        self.threshold = i32::MIN;
        self.placed = 0;
        self.best = None;
        self.problem = well.piece().map(|start| {
            let mut pieces = [start.piece]
                .into_iter()
                .chain(well.previews().iter().copied());
            Problem {
                start,
                queue: std::array::from_fn(|_| pieces.next()),
                can_hold_now: well.can_hold(),
                can_hold_later: well.hold_allowed,
                descent: if has_instant_gravity(well) {
                    Descent::Instant
                } else {
                    Descent::Sinking
                },
                threat,
            }
        });
        let field = *well.field();
        let held = well.held();
        let streak = well.streak();
        self.parents.push(Node {
            field,
            held,
            used: 0,
            streak,
            reward: 0,
            score: 0,
            first: None,
        });
    }

    /// Whether there is no more to think about.
    pub fn is_done(&self) -> bool {
        self.problem.is_none()
    }

    /// The best move so far. There is none only if every move loses.
    pub fn best(&self) -> Option<Choice> {
        self.best
    }

    /// Evaluates about this many more positions.
    pub fn think(&mut self, budget: u32) {
        let mut evaluated = 0;
        while evaluated < budget
            && let Some(problem) = self.problem
        {
            if let Some(parent) = self.parents.pop() {
                evaluated += self.expand(&problem, &parent);
            }
            if self.parents.is_empty() {
                self.finish_layer();
            }
        }
    }

    fn finish_layer(&mut self) {
        self.placed += 1;
        let best = self
            .children
            .iter()
            .max_by_key(|node| node.score)
            .and_then(|node| node.first);
        self.best = best.or(self.best);
        // Once the whole beam agrees on the first move, deeper thought cannot change it.
        if self.placed == self.skill.depth || self.children.iter().all(|node| node.first == best) {
            self.problem = None;
        }
        std::mem::swap(&mut self.parents, &mut self.children);
        self.threshold = i32::MIN;
    }

    fn expand(&mut self, problem: &Problem, parent: &Node) -> u32 {
        let at_root = parent.first.is_none();
        let queued = |ahead: usize| problem.queue.get(parent.used + ahead).copied().flatten();
        let mut evaluated = 1;
        if let Some(piece) = queued(0) {
            let start = if at_root {
                Some(problem.start)
            } else {
                parent.field.enter(parent.field.rules.spawn_pose(piece))
            };
            let Some(start) = start else { return evaluated };
            evaluated += self.place(
                problem,
                &Node {
                    used: parent.used + 1,
                    ..*parent
                },
                start,
                false,
            );
        }
        let may_hold = if at_root {
            problem.can_hold_now
        } else {
            problem.can_hold_later
        };
        let swapped_in = parent
            .held
            .or(queued(1))
            .filter(|piece| may_hold && Some(*piece) != queued(0));
        if let Some(start) =
            swapped_in.and_then(|piece| parent.field.enter(parent.field.rules.spawn_pose(piece)))
        {
            let used = parent.used + if parent.held.is_some() { 1 } else { 2 };
            evaluated += self.place(
                problem,
                &Node {
                    used,
                    held: queued(0),
                    ..*parent
                },
                start,
                true,
            );
        }
        evaluated
    }

    fn place(&mut self, problem: &Problem, parent: &Node, start: Pose, hold: bool) -> u32 {
        let mut evaluated = 0;
        moves::each(&parent.field, start, problem.descent, |pose, spin| {
            evaluated += 1;
            let mut child = *parent;
            child.field.place(pose);
            let lines = child.field.clear();
            if child.field.rules.tops_out(pose, lines) {
                return;
            }
            let clear = child.streak.extend(lines, spin, child.field.height() == 0);
            child.reward += self.weights.reward(pose.piece, clear);
            if child.first.is_none() {
                child.first = Some(Choice { hold, pose, spin });
                child.reward += self.random.below(self.skill.noise) as i32;
            }
            let instant_gravity = problem.descent == Descent::Instant;
            child.score = child.reward
                + self.weights.evaluate(
                    &child.field,
                    child.streak,
                    problem.threat,
                    instant_gravity,
                );
            if child.score > self.threshold {
                self.keep(child);
            }
        });
        evaluated
    }

    /// Adds a node to the beam, in place of its twin or of the worst.
    fn keep(&mut self, node: Node) {
        let twin = |other: &Node| {
            other.held == node.held && other.used == node.used && other.field == node.field
        };
        let is_full = self.children.len() == self.skill.width;
        let mut replaced = self.children.iter().position(twin);
        if replaced.is_none() && is_full {
            replaced = self
                .children
                .iter()
                .position(|other| other.score == self.threshold);
        }
        match replaced {
            Some(index) if self.children[index].score >= node.score => return,
            Some(index) => self.children[index] = node,
            None => self.children.push(node),
        }
        if self.children.len() == self.skill.width {
            self.threshold = self
                .children
                .iter()
                .map(|node| node.score)
                .min()
                .unwrap_or(i32::MIN);
        }
    }
}
