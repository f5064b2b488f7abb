//! What sets the difficulties apart from each other, and from Classic.

use afterglow_core::Setup;

use crate::options::DIFFICULTY;

pub const RULES_VERSION: u32 = 2;
/// From this version on, a hidden brick takes four hits, and a healing one heals before it is hit.
pub const BRICKS_AS_IN_LBREAKOUT: u32 = 2;

#[derive(Debug)]
pub struct Rules {
    /// Capsules, the multiplier, pull, extra lives and the last resort.
    pub extras: bool,
    /// The paddle's width, in units.
    pub paddle_width: i64,
    /// The ball's speed, and the share of capsules that are traps, in percent.
    pub pace: i64,
    pub traps: u32,
}

impl Rules {
    pub const NORMAL: Self = Self {
        extras: true,
        paddle_width: 112,
        pace: 100,
        traps: 18,
    };
    const EASY: Self = Self {
        paddle_width: 140,
        pace: 80,
        traps: 8,
        ..Self::NORMAL
    };
    const HARD: Self = Self {
        paddle_width: 92,
        pace: 115,
        traps: 30,
        ..Self::NORMAL
    };
    const CLASSIC: Self = Self {
        extras: false,
        paddle_width: 96,
        ..Self::NORMAL
    };

    pub fn of(setup: &Setup) -> &'static Self {
        if setup.mode == "classic" {
            return &Self::CLASSIC;
        }
        match setup.options.text(DIFFICULTY) {
            "easy" => &Self::EASY,
            "hard" => &Self::HARD,
            _ => &Self::NORMAL,
        }
    }
}
