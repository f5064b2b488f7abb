//! Nobody is ever stuck on a level. The longer nothing breaks, the more is done about it:
//! balls bend toward a brick, it weakens, capsules fall for free, and at last bricks are struck down.
//!
//! This file decides what is due, and `play/stalls.rs` carries it out.

use afterglow_core::{Random, TICK_RATE};
use serde::Serialize;

use crate::brick::Brick;
use crate::capsule::{Capsule, Power};
use crate::fixed::{ONE, Point};
use crate::wall::{MAX_CELLS, Wall};

const SECOND: u32 = TICK_RATE;
/// With no more bricks than this in reach, a level is nearly over, and help comes sooner.
const FEW_BRICKS: u32 = 8;
/// The most that a heading is bent in a tick, and the time in which that builds up.
const MAX_BEND: i64 = ONE / 30;
const BEND_RAMP: u32 = 4 * SECOND;
const LAST_RESORT: u32 = 60 * SECOND;
const GIFTS: [Capsule; 5] = [
    Capsule::Power(Power::Wide),
    Capsule::Power(Power::Slow),
    Capsule::Power(Power::Laser),
    Capsule::Multiball,
    Capsule::Power(Power::Pierce),
];

/// How the bricks that are left can be got at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
enum Reach {
    #[default]
    Open,
    ByPiercing,
    Sealed,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct StallAssist {
    /// Only ticks with a ball in flight count.
    ticks_since_break: u32,
    reach: Reach,
    bricks_in_reach: u32,
    /// The cell of the brick that balls bend toward.
    target: Option<u8>,
    /// Bricks removed by the last resort, in the whole run.
    pub struck: u32,
}

impl StallAssist {
    /// A brick has broken, so the help starts again from nothing.
    pub fn reset(&mut self) {
        *self = Self {
            struck: self.struck,
            ..Self::default()
        };
    }

    /// Counts a tick of flight, with the first ball at a place.
    pub fn tick(&mut self, wall: &Wall, ball: Point) {
        self.ticks_since_break += 1;
        if self.is_due(SECOND, SECOND / 4) {
            self.survey(wall, ball);
        }
    }

    /// The ticks for which balls have been bent.
    pub fn bending(&self) -> u32 {
        let grace_seconds = match self.bricks_in_reach {
            ..=3 => 2,
            4..=FEW_BRICKS => 4,
            _ => 10,
        };
        self.ticks_since_break
            .saturating_sub(grace_seconds * SECOND)
    }

    /// How far a heading is bent in a tick.
    pub fn bend_strength(&self) -> i64 {
        MAX_BEND * i64::from(self.bending().min(BEND_RAMP)) / i64::from(BEND_RAMP)
    }

    /// The cell that balls are being bent toward.
    pub fn target(&self) -> Option<usize> {
        if self.bending() == 0 {
            return None;
        }
        self.target.map(usize::from)
    }

    /// Whether a brick has been the target for so long that one hit will do.
    pub fn has_weakened(&self, cell: usize) -> bool {
        self.target() == Some(cell) && self.bending() >= 2 * SECOND
    }

    /// The free capsule that falls in this tick, if any.
    pub fn due_gift(&self, random: &mut Random) -> Option<Capsule> {
        let first_gift = if self.bricks_in_reach <= FEW_BRICKS {
            18 * SECOND
        } else {
            24 * SECOND
        };
        match self.reach {
            Reach::Open if self.is_due(first_gift, 12 * SECOND) => {
                Some(GIFTS[random.below(GIFTS.len() as u32) as usize])
            }
            Reach::ByPiercing if self.is_due(3 * SECOND, 9 * SECOND) => {
                Some(Capsule::Power(Power::Pierce))
            }
            _ => None,
        }
    }

    /// Whether the last resort removes a brick in this tick. It starts slowly, as a warning.
    pub fn is_strike_due(&self) -> bool {
        if self.reach == Reach::Sealed {
            self.is_due(2 * SECOND, SECOND / 6)
        } else if self.ticks_since_break < LAST_RESORT + 6 * SECOND {
            self.is_due(LAST_RESORT, 2 * SECOND)
        } else {
            self.is_due(LAST_RESORT, SECOND / 3)
        }
    }

    pub fn note_strike(&mut self) {
        self.struck += 1;
        self.target = None;
    }

    fn is_due(&self, first: u32, period: u32) -> bool {
        self.ticks_since_break >= first && (self.ticks_since_break - first).is_multiple_of(period)
    }

    /// Works out what can be reached, and picks such a brick: the same as before, or else the nearest.
    fn survey(&mut self, wall: &Wall, ball: Point) {
        self.reach = Reach::Open;
        let mut reached = wall.flood_fill(Brick::is_breakable);
        if breakable_cells(wall, &reached).next().is_none() {
            self.reach = Reach::ByPiercing;
            reached = wall.flood_fill(Brick::is_pierceable);
        }
        self.bricks_in_reach = breakable_cells(wall, &reached).count() as u32;
        if self.bricks_in_reach == 0 {
            self.reach = Reach::Sealed;
        }
        let cost = |cell: &usize| {
            let is_new = self.target != Some(*cell as u8);
            (is_new, (wall.area(*cell).centre() - ball).length())
        };
        self.target = breakable_cells(wall, &reached)
            .min_by_key(cost)
            .map(|cell| cell as u8);
    }
}

fn breakable_cells(wall: &Wall, reached: &[bool; MAX_CELLS]) -> impl Iterator<Item = usize> {
    wall.bricks()
        .filter(|(cell, brick)| brick.is_breakable() && reached[*cell])
        .map(|(cell, _)| cell)
}
