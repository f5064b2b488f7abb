//! Capsules, and the powers that they give for a time.

use afterglow_core::{Random, TICK_RATE};
use serde::Serialize;

use crate::fixed::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Power {
    Wide,
    Laser,
    Slow,
    Catch,
    Pierce,
    Shield,
    Narrow,
    Overdrive,
}

impl Power {
    pub const ALL: [Self; 8] = [
        Self::Wide,
        Self::Laser,
        Self::Slow,
        Self::Catch,
        Self::Pierce,
        Self::Shield,
        Self::Narrow,
        Self::Overdrive,
    ];

    /// How many ticks it lasts.
    pub fn duration(self) -> u32 {
        let seconds = match self {
            Self::Wide => 18,
            Self::Catch | Self::Shield => 14,
            Self::Slow => 12,
            Self::Laser | Self::Narrow => 10,
            Self::Pierce | Self::Overdrive => 8,
        };
        seconds * TICK_RATE
    }

    fn opposite(self) -> Option<Self> {
        match self {
            Self::Wide => Some(Self::Narrow),
            Self::Narrow => Some(Self::Wide),
            Self::Slow => Some(Self::Overdrive),
            Self::Overdrive => Some(Self::Slow),
            _ => None,
        }
    }
}

/// The ticks that each power has left.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Powers([u32; Power::ALL.len()]);

impl Powers {
    pub fn left(&self, power: Power) -> u32 {
        self.0[power as usize]
    }

    pub fn has(&self, power: Power) -> bool {
        self.left(power) > 0
    }

    pub fn grant_for(&mut self, power: Power, ticks: u32) {
        self.0[power as usize] = ticks;
        if let Some(opposite) = power.opposite() {
            self.0[opposite as usize] = 0;
        }
    }

    pub fn count_down(&mut self) {
        self.0 = self.0.map(|ticks| ticks.saturating_sub(1));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Capsule {
    Power(Power),
    /// Each ball becomes three.
    Multiball,
    OneBall,
    Life,
    Points(u32),
}

impl Capsule {
    /// Any capsule, of which this many in a hundred are traps.
    pub fn any(random: &mut Random, traps: u32) -> Self {
        use Power::*;
        // Each gift, and its share in percent.
        const GIFTS: [(Capsule, u32); 9] = [
            (Capsule::Power(Wide), 16),
            (Capsule::Multiball, 17),
            (Capsule::Power(Laser), 13),
            (Capsule::Power(Slow), 9),
            (Capsule::Power(Catch), 9),
            (Capsule::Power(Pierce), 9),
            (Capsule::Power(Shield), 10),
            (Capsule::Points(500), 15),
            (Capsule::Life, 2),
        ];
        if random.below(100) < traps {
            return Self::Power([Narrow, Overdrive][random.below(2) as usize]);
        }
        let mut roll = random.below(100);
        for (gift, share) in GIFTS {
            if roll < share {
                return gift;
            }
            roll -= share;
        }
        Self::Life
    }

    pub fn is_trap(self) -> bool {
        matches!(self, Self::Power(Power::Narrow | Power::Overdrive))
    }
}

/// A capsule on its way down.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Falling {
    pub capsule: Capsule,
    pub at: Point,
}
