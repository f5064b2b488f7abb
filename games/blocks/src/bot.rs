//! The CPU player, with weights that suit the mode.

use afterglow_core::{Bot, Input};
use afterglow_well::cpu::{CpuPlayer, Skill};

use crate::game::Blocks;

pub struct BlocksBot {
    cpu: CpuPlayer,
}

impl BlocksBot {
    pub fn new(game: &Blocks, level: u8, seed: u64) -> Self {
        Self {
            cpu: CpuPlayer::new(Skill::of_level(level), game.goal.weights(&game.well), seed),
        }
    }
}

impl Bot<Blocks> for BlocksBot {
    fn input(&mut self, game: &Blocks) -> Input {
        self.cpu.search.weights = game.goal.weights(&game.well);
        self.cpu.input(&game.well, 0)
    }
}
