//! The rules of attack and of rising garbage, as data.

use afterglow_core::ticks;

use crate::{Clear, Spin};

/// How wells attack each other.
#[derive(Debug, PartialEq, Eq)]
pub struct VersusRules {
    /// Rows for 0 to 4 lines, plain and with a full T-spin.
    plain: [u32; 5],
    spin: [u32; 5],
    back_to_back: u32,
    perfect_clear: u32,
    /// The bonus for each clear of a combo. The last entry holds for all later ones.
    combo: &'static [u32],
    /// Whether garbage rises even at a lock that clears lines.
    pub rises_on_clears: bool,
    /// The most rows that rise at one lock.
    pub cap: u32,
    /// Ticks that a volley waits before it can rise.
    pub delay: u32,
    /// A stack that garbage leaves higher than this is lost.
    pub ceiling: u32,
    /// Whether a round is played again when its last players go out together. If not, the lowest seat wins.
    pub replays_ties: bool,
}

impl VersusRules {
    /// The house rules: combos hit hard, and garbage never waits.
    pub const YARD: Self = Self {
        plain: [0, 0, 1, 2, 4],
        spin: [0, 0, 1, 2, 4],
        back_to_back: 0,
        perfect_clear: 0,
        combo: &[0, 1, 2, 3, 4],
        rises_on_clears: true,
        cap: u32::MAX,
        delay: 0,
        ceiling: 20,
        replays_ties: false,
    };

    /// The competitive rules: T-spins hit hard, and a clear holds garbage off.
    pub const TOURNAMENT: Self = Self {
        spin: [0, 2, 4, 6, 6],
        back_to_back: 1,
        perfect_clear: 10,
        combo: &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        rises_on_clears: false,
        cap: 8,
        delay: ticks(333),
        ceiling: 40,
        replays_ties: true,
        ..Self::YARD
    };

    /// The rows that a clear attacks with.
    pub fn attack(&self, clear: Clear) -> u32 {
        if clear.lines == 0 {
            return 0;
        }
        let table = if clear.spin == Spin::Full {
            self.spin
        } else {
            self.plain
        };
        table[clear.lines.min(4) as usize]
            + self.combo[(clear.combo as usize).min(self.combo.len() - 1)]
            + self.back_to_back * u32::from(clear.back_to_back)
            + self.perfect_clear * u32::from(clear.perfect_clear)
    }
}
