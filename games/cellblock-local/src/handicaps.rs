//! What evens out a match between unequal players.

use afterglow_core::{Seat, Values};
use serde::Serialize;

use crate::options::{ASSIST, BALANCE, FALL_SPEED, GARBAGE, HANDICAP};

const LEAST: u32 = 25;
const MOST: u32 = 200;

/// Each is in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handicaps {
    /// Multiplies the rows that the seat sends.
    pub attack: u32,
    /// Multiplies the rows that it receives.
    pub garbage: u32,
    /// Multiplies the speed at which its pieces fall.
    pub fall_speed: u32,
}

impl Handicaps {
    pub const NONE: Self = Self {
        attack: 100,
        garbage: 100,
        fall_speed: 100,
    };

    pub fn of(seat: &Seat) -> Self {
        Self {
            attack: seat.options.number(HANDICAP),
            garbage: seat.options.number(GARBAGE),
            fall_speed: seat.options.number(FALL_SPEED),
        }
    }

    pub fn store_in(self, seat: &mut Seat) {
        seat.options.set_number(HANDICAP, self.attack);
        seat.options.set_number(GARBAGE, self.garbage);
        seat.options.set_number(FALL_SPEED, self.fall_speed);
    }

    /// Makes the next round harder for a winner, as far as the match's options ask for that.
    pub fn after_win(&mut self, options: &Values) {
        if options.switch(BALANCE) {
            self.attack = lowered(self.attack, 20);
        }
        if options.switch(ASSIST) {
            self.garbage = raised(self.garbage, 20);
            self.fall_speed = raised(self.fall_speed, 20);
        }
    }

    /// Makes it easier for one of several losers, who share the help.
    pub fn after_loss(&mut self, options: &Values, losers: u32) {
        if options.switch(BALANCE) {
            self.attack = raised(self.attack, 25 / losers);
        }
        if options.switch(ASSIST) {
            self.garbage = lowered(self.garbage, 16 / losers);
            self.fall_speed = lowered(self.fall_speed, 16 / losers);
        }
    }
}

/// To the nearest five percent, which reads well.
fn scaled(handicap: u32, percent: u32) -> u32 {
    (handicap * percent + 250) / 500 * 5
}

fn raised(handicap: u32, by_percent: u32) -> u32 {
    scaled(handicap, 100 + by_percent)
        .max(handicap + 5)
        .min(MOST)
}

fn lowered(handicap: u32, by_percent: u32) -> u32 {
    scaled(handicap, 100 - by_percent)
        .min(handicap - 5)
        .max(LEAST)
}

/// Multiplies whole rows by a percentage, and carries the fractions over to the next time.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct RowScaler {
    pub carried_hundredths: u32,
}

impl RowScaler {
    pub fn scale(&mut self, rows: u32, percent: u32) -> u32 {
        let hundredths = rows * percent + self.carried_hundredths;
        self.carried_hundredths = hundredths % 100;
        hundredths / 100
    }
}
