//! What a player or a scenario can choose about a run.

use afterglow_core::Opt;

use crate::ball::MAX_BALLS;
use crate::levels::MAX_LEVELS;

pub const GAUNTLET: &str = "gauntlet";

pub const DIFFICULTY: Opt = Opt::choice("difficulty", "Difficulty", &["normal", "hard", "easy"])
    .help("It sets the ball's speed, the paddle's width and how many capsules are traps.");
pub const LEVEL: Opt = Opt::number("level", "First level", [1, MAX_LEVELS as u32], 1)
    .help("Start further in. Each start has a score table of its own.");
/// The balls in play at the first tick.
pub const BALLS: Opt = Opt::number("balls", "Balls", [1, MAX_BALLS as u32], 1).puzzle();
pub const PACK: Opt = Opt::file("pack");
pub const SECTORS: Opt = Opt::switch("sectors", "Sectors", false).help(
    "After level 10 come new places and every brick, and lives stop at 9. It has its own scores.",
);

/// The gauntlet's first level.
pub const STAGE: Opt = Opt::number(LEVEL.key, LEVEL.label, [1, 20], 1).puzzle();
/// The upgrades that a gauntlet starts with, by their names.
pub const UPGRADES: Opt = Opt::text("upgrades");
pub const OFFERS: Opt = Opt::switch("offers", "Offers", true).puzzle();
