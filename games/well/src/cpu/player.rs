//! A CPU player of some skill: a search, and hands to carry it out.

use afterglow_core::{Input, Random};

use super::executor::MoveExecutor;
use super::{Search, Weights};
use crate::{Field, Well};

/// How well, and how fast, a CPU player plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The ticks that it likes to spend on a piece.
    pub pace: u32,
    /// Positions kept at each step of the search.
    pub width: usize,
    /// Pieces that it plans for.
    pub depth: usize,
    /// The most that it misjudges a move by.
    pub noise: u32,
}

impl Skill {
    /// The skill of a level from 1 to 10.
    pub fn of_level(level: u8) -> Self {
        let (pace, width, depth, noise) = match level {
            ..=1 => (240, 1, 1, 420),
            2 => (190, 1, 1, 260),
            3 => (155, 3, 2, 220),
            4 => (125, 4, 2, 140),
            5 => (102, 6, 3, 100),
            6 => (84, 8, 3, 50),
            7 => (69, 12, 4, 20),
            8 => (57, 20, 4, 0),
            9 => (47, 32, 5, 0),
            10.. => (38, 48, 6, 0),
        };
        Self {
            pace,
            width,
            depth,
            noise,
        }
    }
}

/// Positions judged in one tick. The deepest search then takes about 15 ticks.
const NODES_PER_TICK: u32 = 1100;

/// A CPU player for one well.
#[derive(Clone)]
pub struct CpuPlayer {
    /// Its thinking.
    pub search: Search,
    pace: u32,
    /// The count of pieces and the stack that the plan was made for.
    planned_for: Option<(u32, Field)>,
    executor: MoveExecutor,
    random: Random,
}

impl CpuPlayer {
    /// A pilot with its own luck.
    pub fn new(skill: Skill, weights: Weights, seed: u64) -> Self {
        let search = Search::new(weights, skill.width, skill.depth, skill.noise, seed);
        Self {
            search,
            pace: skill.pace,
            planned_for: None,
            executor: MoveExecutor::default(),
            random: Random::new(seed, 1),
        }
    }

    /// What to hold in the coming tick, with `threat` rows of garbage on their way.
    pub fn input(&mut self, well: &Well, threat: u32) -> Input {
        self.executor.tick();
        let position = Some((well.stats.pieces, *well.field()));
        if well.piece().is_none() {
            return Input::default();
        } else if self.planned_for != position {
            self.planned_for = position;
            // An even beat looks mechanical, and two equal pilots would mirror each other for ever.
            self.executor
                .start_piece(self.pace * 7 / 8 + self.random.below(self.pace / 4 + 1));
            self.search.begin(well, threat);
        }
        self.search.think(NODES_PER_TICK);
        if !self.search.is_done() {
            return Input::default();
        }
        self.executor
            .work(well, self.search.best())
            .unwrap_or_else(|| {
                self.search.begin(well, threat);
                Input::default()
            })
    }
}
