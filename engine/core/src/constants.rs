//! The numbers that every game and the engine agree on.

use std::ops::RangeInclusive;

/// Ticks in a second of play.
pub const TICK_RATE: u32 = 120;

/// The most players that one screen holds.
pub const MAX_SEATS: usize = 4;

/// The longest run that a replay or a scenario may describe: a day.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICK_RATE;

/// The levels that every game's CPU player has.
pub const CPU_LEVELS: RangeInclusive<u8> = 1..=10;

/// The whole number of ticks nearest to a time in milliseconds.
pub const fn ticks(milliseconds: u32) -> u32 {
    (milliseconds * TICK_RATE + 500) / 1000
}
