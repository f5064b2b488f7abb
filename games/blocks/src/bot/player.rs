//! The CPU player, with weights that suit the mode.

use afterglow_core::{Bot, Input};
use afterglow_well::cpu::{CpuPlayer, Judge, Rivalry, Skill};

use crate::game::Blocks;

pub struct BlocksBot {
    cpu: CpuPlayer,
}

impl BlocksBot {
    pub fn new(game: &Blocks, level: u8, seed: u64) -> Self {
        Self {
            cpu: CpuPlayer::new(Skill::of_level(level), judge(game), seed),
        }
    }
}

impl Bot<Blocks> for BlocksBot {
    fn input(&mut self, game: &Blocks) -> Input {
        self.cpu.analyser.judge = judge(game);
        self.cpu.input(&game.well, |_| Rivalry::default())
    }
}

fn judge(game: &Blocks) -> Judge {
    Judge::Weights(game.goal.weights(&game.well))
}
