//! The search behind the CPU player, the hint and the review.
//!
//! It is a beam search over the pieces in view that widens pass by pass, so it has an answer early
//! and a better one later. It works a slice at a time, and allocates only when made.

use afterglow_core::Random;
use arrayvec::ArrayVec;

use super::forecast::MOST_KNOWN;
use super::judge::{Judge, UNDISCOUNTED};
use super::moves;
use super::network::ROW;
use super::position::{Choice, Position};
use super::situation::Situation;
use super::tree::{Branch, Candidate, MOST_MOVES, ROOT, Tree};

/// How hard an analyser looks.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The positions that its first pass expands at each depth.
    pub width: usize,
    /// Later passes widen the beam up to this.
    pub widest: usize,
    /// The pieces that it plans for.
    pub depth: usize,
    /// The most that it misjudges a move by.
    pub noise: u32,
    /// Whether it finds the places that only a half turn reaches.
    pub half_turns: bool,
}

impl Effort {
    /// One careful pass, as far ahead as the player sees.
    pub const fn of_width(width: usize) -> Self {
        Self {
            width,
            widest: width,
            depth: MOST_KNOWN,
            noise: 0,
            half_turns: true,
        }
    }
}

/// A move, and what the analyser makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub choice: Choice,
    /// The worth of the best play that was found after it. A row of attack is about [`ROW`].
    pub value: i32,
    /// The pieces placed in that play. A move that stops short loses, or was too poor to follow.
    pub depth: usize,
}

/// Some moves in a row.
pub type Line = ArrayVec<Choice, MOST_KNOWN>;

/// The thinking about one well.
#[derive(Clone)]
pub struct Analyser {
    /// What it values.
    pub judge: Judge,
    effort: Effort,
    random: Random,
    situation: Option<Situation>,
    tree: Tree,
    /// The width that this pass brings each depth up to, and the depth that it has come to.
    quota: usize,
    depth: usize,
    has_finished_a_pass: bool,
    is_done: bool,
}

impl Analyser {
    /// An analyser with nothing to think about yet. The seed is for its noise.
    pub fn new(judge: Judge, effort: Effort, seed: u64) -> Self {
        Self {
            judge,
            effort,
            random: Random::new(seed, 0),
            situation: None,
            tree: Tree::new(effort.widest, effort.depth),
            quota: 0,
            depth: 0,
            has_finished_a_pass: false,
            is_done: true,
        }
    }

    /// Starts again on a situation.
    pub fn begin(&mut self, situation: Situation) {
        self.tree.plant(situation.position);
        self.start_passes(situation, 0);
    }

    /// Starts again on only what follows one move. It tries the rest of the line first, so the
    /// move is valued at no less than the line shows it to be worth.
    pub fn begin_with(&mut self, situation: Situation, line: &[Choice]) {
        self.tree.plant(situation.position);
        self.start_passes(situation.clone(), 1);
        let horizon = self.horizon();
        let mut parent = ROOT;
        for choice in line.iter().take(horizon) {
            let Some((candidate, position)) = self.evaluate(&situation, parent, *choice) else {
                break;
            };
            if parent == ROOT {
                self.tree.add_candidates(ROOT, &mut [candidate]);
            }
            if self.tree.node(parent).depth + 1 == horizon {
                break;
            }
            parent = self.tree.add_node(candidate, position);
            self.expand(&situation, parent);
        }
    }

    /// Goes on with the tree that it has, if that grew from this situation, and otherwise starts again.
    pub fn resume(&mut self, situation: Situation) {
        let foresaw_it = self.situation.as_ref().is_some_and(|foreseen| {
            foreseen.position == situation.position
                && foreseen.versus == situation.versus
                && foreseen.descent == situation.descent
                && foreseen.can_hold_now == situation.can_hold_now
                && situation
                    .forecast
                    .known()
                    .starts_with(foreseen.forecast.known())
        });
        if foresaw_it && !self.tree.branches().is_empty() {
            self.start_passes(situation, 1);
        } else {
            self.begin(situation);
        }
    }

    /// Takes a move as made, and thinks on from there with all that it has found below that move.
    pub fn advance(&mut self, choice: Choice) {
        let discount = self.judge.discount();
        let is_kept = self
            .tree
            .keep_branch(choice, |gain| gain * UNDISCOUNTED / discount);
        self.is_done = true;
        let Some(mut situation) = self.situation.take() else {
            return;
        };
        if !is_kept {
            return;
        }
        let used = 1 + u8::from(choice.hold && situation.position.held.is_none());
        situation.position = self.tree.node(ROOT).position;
        situation.forecast.drop_first(used);
        situation.start = None;
        situation.can_hold_now = situation.can_hold_later;
        self.start_passes(situation, 1);
    }

    fn start_passes(&mut self, situation: Situation, depth: usize) {
        self.situation = Some(situation);
        self.quota = self.effort.width;
        self.depth = depth;
        self.has_finished_a_pass = false;
        self.is_done = false;
    }

    /// The number of pieces that it plans for now.
    pub fn horizon(&self) -> usize {
        let in_view = self.situation.as_ref().map_or(0, Situation::horizon);
        in_view.min(self.effort.depth)
    }

    /// Whether it has looked all the way ahead, however narrowly.
    pub fn has_answer(&self) -> bool {
        self.has_finished_a_pass
    }

    /// Whether there is no more to think about.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Evaluates about this many more positions, and returns how many it did.
    pub fn think(&mut self, budget: u32) -> u32 {
        let Some(situation) = self.situation.clone() else {
            return 0;
        };
        let horizon = self.horizon();
        let mut evaluated = 0;
        while evaluated < budget && !self.is_done {
            if self.depth == 0 {
                evaluated += self.expand(&situation, ROOT);
                self.depth = 1;
            }
            if self.depth >= horizon {
                self.finish_pass();
            } else if self.tree.width_at(self.depth) < self.quota
                && let Some(candidate) = self.tree.take_best_at(self.depth)
            {
                evaluated += self.follow(&situation, candidate);
            } else {
                self.depth += 1;
            }
        }
        evaluated
    }

    fn finish_pass(&mut self) {
        self.has_finished_a_pass = true;
        self.is_done = self.quota >= self.effort.widest;
        self.quota = (self.quota + self.quota.div_ceil(3)).min(self.effort.widest);
        self.depth = 1;
    }

    /// Expands a candidate, unless its position has been reached before.
    fn follow(&mut self, situation: &Situation, candidate: Candidate) -> u32 {
        let mut position = self.tree.node(candidate.parent).position;
        situation.play(&mut position, candidate.choice);
        if self.tree.has_twin(&position, candidate.reward) {
            return 1;
        }
        let index = self.tree.add_node(candidate, position);
        self.expand(situation, index)
    }

    /// Evaluates every move from a node, and returns how many positions that took.
    fn expand(&mut self, situation: &Situation, index: u16) -> u32 {
        let position = self.tree.node(index).position;
        let queue = situation.forecast.known();
        let queued = |ahead: usize| queue.get(usize::from(position.used) + ahead).copied();
        let (start, can_hold) = if index == ROOT {
            (situation.start, situation.can_hold_now)
        } else {
            (None, situation.can_hold_later)
        };
        // A piece with no room to appear ends the game, whatever is held.
        let Some(start) = start.or_else(|| position.enter(queued(0)?)) else {
            return 1;
        };
        let mut swapped = None;
        if can_hold
            && let Some(piece) = position.held.or(queued(1))
            && piece != start.piece
        {
            swapped = position.enter(piece);
        }

        // Moves that leave several gaps are a third of all, and almost never part of a plan.
        let prunes = index != ROOT && matches!(self.judge, Judge::Network(_));
        let mut candidates = ArrayVec::<Candidate, MOST_MOVES>::new();
        for (hold, start) in [(false, Some(start)), (true, swapped)] {
            let Some(start) = start else {
                continue;
            };
            let half_turns = self.effort.half_turns;
            moves::each(
                &position.field,
                start,
                situation.descent,
                half_turns,
                |pose, spin| {
                    if prunes && position.field.columns_left_hollow(pose) > 1 {
                        return;
                    }
                    let choice = Choice { hold, pose, spin };
                    if let Some((candidate, _)) = self.evaluate(situation, index, choice) {
                        candidates.try_push(candidate).ok();
                    }
                },
            );
        }
        if index == ROOT && self.effort.noise > 0 {
            for candidate in &mut candidates {
                let error = self.random.below(self.effort.noise) as i32;
                candidate.reward += error;
                candidate.score += error;
            }
        }
        self.tree.add_candidates(index, &mut candidates);
        candidates.len() as u32 + 1
    }

    /// Scores a move from a node, unless it loses.
    #[inline]
    fn evaluate(
        &self,
        situation: &Situation,
        parent: u16,
        choice: Choice,
    ) -> Option<(Candidate, Position)> {
        let node = self.tree.node(parent);
        let mut position = node.position;
        let lock = situation.play(&mut position, choice)?;
        let discount = self.judge.discount();
        let weight =
            (0..node.depth).fold(UNDISCOUNTED, |weight, _| weight * discount / UNDISCOUNTED);
        let gain = self.judge.reward(choice.pose.piece, &lock, situation);
        let worth = self.judge.evaluate(&position, situation) * discount / UNDISCOUNTED;
        let reward = node.reward() + gain * weight / UNDISCOUNTED;
        let candidate = Candidate {
            score: reward + worth * weight / UNDISCOUNTED,
            reward,
            parent,
            choice,
        };
        Some((candidate, position))
    }

    /// The moves that do not lose at once, best first.
    pub fn moves(&self) -> ArrayVec<RankedMove, MOST_MOVES> {
        let Some(situation) = &self.situation else {
            return ArrayVec::new();
        };
        let rank = |branch: &Branch| {
            let mut position = situation.position;
            let lock = situation
                .play(&mut position, branch.choice)
                .unwrap_or_default();
            RankedMove {
                choice: branch.choice,
                value: branch.leaf.score + finishing_bonus(situation.rival_rows, lock.sent),
                depth: branch.depth,
            }
        };
        let branches = self.tree.branches().iter().take(MOST_MOVES);
        let mut moves: ArrayVec<_, MOST_MOVES> = branches.map(rank).collect();
        moves.sort_unstable_by_key(|one| std::cmp::Reverse((one.depth, one.value, one.choice)));
        moves
    }

    /// The best move so far. There is none only if every move loses at once.
    pub fn best(&self) -> Option<RankedMove> {
        self.moves().first().copied()
    }

    /// The best play that it has found which begins with a move.
    pub fn line(&self, choice: Choice) -> Line {
        let mut line = Line::new();
        if let Some(branch) = self
            .tree
            .branches()
            .iter()
            .find(|branch| branch.choice == choice)
        {
            line.extend(self.tree.way_back(branch.leaf));
            line.reverse();
        }
        line
    }
}

/// Rows that are sent to a high stack are worth more, since they may end the round.
fn finishing_bonus(rival_rows: u32, sent: u32) -> i32 {
    let peril = |rows: u32| (rows.clamp(12, 24) as i32 - 12).pow(2);
    (peril(rival_rows.saturating_add(sent)) - peril(rival_rows)) * ROW / 48
}
