//! What a lock achieves, and what that pays.

use serde::Serialize;

/// Whether a T was turned into a tight place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Spin {
    /// No T-spin.
    #[default]
    None,
    /// Three corners, but not both of those beside the point.
    Mini,
    /// A full T-spin.
    Full,
}

/// What one lock did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    /// Rows cleared.
    pub lines: u32,
    /// The kind of T-spin.
    pub spin: Spin,
    /// A Quad or a T-spin clear that follows another.
    pub back_to_back: bool,
    /// How many clears came directly before this one.
    pub combo: u32,
    /// Whether it left the well empty.
    pub perfect_clear: bool,
}

impl Clear {
    /// Quads and T-spins that clear lines.
    pub fn is_difficult(&self) -> bool {
        self.lines >= 4 || self.lines > 0 && self.spin != Spin::None
    }
}

/// What earlier locks have built up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Streak {
    /// Locks in a row that cleared something.
    pub clears: u32,
    /// Whether the latest clear was difficult.
    pub difficult: bool,
}

impl Streak {
    pub fn extend(&mut self, lines: u32, spin: Spin, perfect_clear: bool) -> Clear {
        let mut clear = Clear {
            lines,
            spin,
            ..Clear::default()
        };
        if lines == 0 {
            self.clears = 0;
        } else {
            clear = Clear {
                back_to_back: self.difficult && clear.is_difficult(),
                combo: self.clears,
                perfect_clear,
                ..clear
            };
            *self = Self {
                clears: self.clears + 1,
                difficult: clear.is_difficult(),
            };
        }
        clear
    }
}

/// The points for 0 to 4 lines.
type ByLines = [u32; 5];

#[derive(Debug)]
pub(crate) struct Scoring {
    plain: ByLines,
    /// Spins, streaks and empty wells, in rules that know of them.
    bonuses: Option<Bonuses>,
    times_level: bool,
    /// For each row of a soft drop and of a hard drop.
    pub drops: [u32; 2],
}

#[derive(Debug)]
struct Bonuses {
    mini: ByLines,
    spin: ByLines,
    perfect_clear: ByLines,
    back_to_back_perfect_quad: u32,
    combo: u32,
}

impl Scoring {
    pub const WIDE: Self = Self {
        plain: [0, 100, 300, 500, 800],
        bonuses: None,
        times_level: true,
        drops: [1, 2],
    };

    pub const RETRO: Self = Self {
        plain: [0, 100, 200, 300, 400],
        bonuses: None,
        times_level: false,
        drops: [0, 0],
    };

    // A T spans three rows at most. The last entries serve puzzles that start with rows already full.
    pub const MODERN: Self = Self {
        bonuses: Some(Bonuses {
            mini: [100, 200, 400, 1600, 1600],
            spin: [400, 800, 1200, 1600, 1600],
            perfect_clear: [0, 800, 1200, 1800, 2000],
            back_to_back_perfect_quad: 3200,
            combo: 50,
        }),
        ..Self::WIDE
    };

    pub fn has_spins(&self) -> bool {
        self.bonuses.is_some()
    }

    pub fn points(&self, clear: Clear, level: u32) -> u64 {
        let lines = clear.lines.min(4) as usize;
        let points = self.bonuses.as_ref().map_or(self.plain[lines], |bonuses| {
            let base = match clear.spin {
                Spin::None => self.plain[lines],
                Spin::Mini => bonuses.mini[lines],
                Spin::Full => bonuses.spin[lines],
            };
            let perfect_clear = match clear {
                Clear {
                    perfect_clear: false,
                    ..
                } => 0,
                Clear {
                    back_to_back: true,
                    lines: 4..,
                    ..
                } => bonuses.back_to_back_perfect_quad,
                _ => bonuses.perfect_clear[lines],
            };
            (if clear.back_to_back {
                base * 3 / 2
            } else {
                base
            }) + perfect_clear
                + bonuses.combo * clear.combo
        });
        u64::from(points)
            * if self.times_level {
                u64::from(level)
            } else {
                1
            }
    }
}
