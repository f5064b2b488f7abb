//! The levels of the CPU player.

use super::analyser::Effort;

/// How well, and how fast, a CPU player plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The ticks that it likes to spend on a piece.
    pub pace: u32,
    /// How hard it looks.
    pub effort: Effort,
    /// The positions that it evaluates in a tick.
    pub nodes_per_tick: u32,
    /// Whether it thinks about the next piece while it places this one, keeps what it has found,
    /// and thinks again when garbage arrives.
    pub thinks_ahead: bool,
}

impl Skill {
    /// The level past the usual ten.
    pub const BONUS_LEVEL: u8 = 11;

    const BONUS: Self = Self {
        pace: 38,
        effort: Effort {
            widest: 400,
            ..Effort::of_width(12)
        },
        nodes_per_tick: 800,
        thinks_ahead: true,
    };

    /// The skill of a level from 1 to 11.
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
            10 => (38, 48, 6, 0),
            Self::BONUS_LEVEL.. => return Self::BONUS,
        };
        Self {
            pace,
            effort: Effort {
                depth,
                noise,
                half_turns: false,
                ..Effort::of_width(width)
            },
            // The deepest of these searches then takes about 13 ticks.
            nodes_per_tick: 1100,
            thinks_ahead: false,
        }
    }
}
