//! Level files, for `afterglow levels`.

use std::path::Path;
use std::sync::Arc;

use afterglow_core::{Bot, Game, Input, TICK_RATE};

pub use crate::levels::Level;
pub use crate::levels::shelf::{files_in, name_of};
use crate::modes::Rules;
use crate::{Breakout, Course, cpu, levels};

/// A level that has not ended after this long is given up.
const LONGEST_TRIAL: u32 = 60 * 60 * TICK_RATE;

/// The levels of a file, or what is wrong with it.
pub fn read(path: &Path) -> Result<Vec<Level>, String> {
    levels::parse(&levels::read(path)?)
}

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
    let course = Course {
        name: String::new(),
        levels: vec![level.clone()],
        endless: false,
        seed: 0,
    };
    let mut game = Breakout::start(Arc::new(course), &Rules::NORMAL, 1, 1);
    let (mut player, mut input, mut events) =
        (cpu::Player::new(0, 10, 0), Input::default(), Vec::new());
    while game.outcome().is_none() && game.tick < LONGEST_TRIAL {
        (game.lives, input) = (2, player.input(&game).after(input));
        game.tick(&[input], &mut events);
        events.clear();
    }
    Trial {
        cleared: game.won,
        ticks: game.tick,
        struck: game.help.struck,
    }
}
