//! The ten levels of the CPU player.

/// How well, and how fast, a CPU player plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The ticks that it likes to spend on a piece.
    pub pace: u32,
    /// Positions kept at each step of the search.
    pub width: usize,
    /// Pieces that it plans for.
    pub depth: usize,
    /// The most that it misjudges a move by.
    pub noise: u32,
}

impl Skill {
    /// The skill of a level from 1 to 10.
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
            10.. => (38, 48, 6, 0),
        };
        Self {
            pace,
            width,
            depth,
            noise,
        }
    }
}
