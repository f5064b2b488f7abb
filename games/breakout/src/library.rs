//! What tools need: level files for `afterglow levels`, and the names of the upgrades.

use afterglow_core::{Bot, Game, Input, TICK_RATE};

use crate::course::Course;
use crate::cpu::CpuPlayer;
use crate::game::Breakout;
use crate::gauntlet::Upgrade;
pub use crate::levels::{Level, LevelFile, pack_name, read};
use crate::rules::Rules;

/// A level that has not ended after this long is given up.
const LONGEST_TRIAL: u32 = 60 * 60 * TICK_RATE;
const BEST_CPU: u8 = 10;

/// How the CPU player fared in a level.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// Whether the level came to an end.
    pub cleared: bool,
    /// How long it was played.
    pub ticks: u32,
    /// The bricks that the last resort removed.
    pub struck: u32,
}

/// Has the best CPU player play a level, with as many lives as it needs.
pub fn play_through(level: &Level) -> Trial {
    let mut game = Breakout::start(Course::single(level.clone(), 0), &Rules::NORMAL, 1, 1);
    let mut player = CpuPlayer::new(0, BEST_CPU, 0);
    let mut input = Input::default();
    let mut events = Vec::new();
    while game.outcome().is_none() && game.tick < LONGEST_TRIAL {
        input = player.input(&game).after(input);
        game.scoring.lives = 2;
        game.tick(&[input], &mut events);
        events.clear();
    }
    Trial {
        cleared: game.levels.won,
        ticks: game.tick,
        struck: game.assist.struck,
    }
}

/// The name of each of the gauntlet's upgrades, and how many times it can be taken.
pub fn upgrade_limits() -> impl Iterator<Item = (&'static str, u8)> {
    Upgrade::all().map(|upgrade| (upgrade.card().name, upgrade.card().most))
}
