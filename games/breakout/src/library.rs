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

/// The best CPU player in a level, with as many lives as it needs.
pub(crate) struct TrialRun {
    game: Breakout,
    player: CpuPlayer,
    input: Input,
}

impl TrialRun {
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            game: Breakout::start(Course::single(level, seed), &Rules::NORMAL, 1, 1),
            player: CpuPlayer::new(0, BEST_CPU, seed),
            input: Input::default(),
        }
    }

    /// Plays some more ticks. It returns the result, once there is one.
    pub fn advance(&mut self, ticks: u32) -> Option<Trial> {
        let game = &mut self.game;
        let mut events = Vec::new();
        for _ in 0..ticks {
            if game.outcome().is_some() || game.tick == LONGEST_TRIAL {
                return Some(Trial {
                    cleared: game.levels.won,
                    ticks: game.tick,
                    struck: game.assist.struck,
                });
            }
            self.input = self.player.input(game).after(self.input);
            game.scoring.lives = 2;
            game.tick(&[self.input], &mut events);
            events.clear();
        }
        None
    }
}

/// Has the best CPU player play a level, with as many lives as it needs.
pub fn play_through(level: &Level) -> Trial {
    TrialRun::new(level.clone(), 0)
        .advance(LONGEST_TRIAL + 1)
        .expect("a trial is given up by then")
}

/// The name of each of the gauntlet's upgrades, and how many times it can be taken.
pub fn upgrade_limits() -> impl Iterator<Item = (&'static str, u8)> {
    Upgrade::all().map(|upgrade| (upgrade.card().name, upgrade.card().most))
}
