//! A CPU player of some skill: a search, and the presses that carry it out.

use afterglow_core::{Input, Random};

use super::executor::MoveExecutor;
use super::{Search, Skill, Weights};
use crate::{Field, Well};

/// Positions evaluated in one tick. The deepest search then takes about 15 ticks.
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
    /// A player whose mistakes and timing come from a seed of its own.
    pub fn new(skill: Skill, weights: Weights, seed: u64) -> Self {
        let search = Search::new(weights, skill, seed);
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
        }
        if self.planned_for != position {
            self.planned_for = position;
            // An even beat looks mechanical, and two equal players would mirror each other for ever.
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
