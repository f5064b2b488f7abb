//! What a player or a scenario can choose about a run.

use afterglow_core::Opt;

use crate::ball::MAX_BALLS;
use crate::levels::MAX_LEVELS;

pub const DIFFICULTY: Opt = Opt::choice("difficulty", "Difficulty", &["normal", "hard", "easy"])
    .help("It sets the ball's speed, the paddle's width and how many capsules are traps.");
pub const LEVEL: Opt = Opt::number("level", "First level", [1, MAX_LEVELS as u32], 1)
    .help("Start further in. Each start has a score table of its own.");
/// The balls in play at the first tick.
pub const BALLS: Opt = Opt::number("balls", "Balls", [1, MAX_BALLS as u32], 1).puzzle();
pub const PACK: Opt = Opt::file("pack");
