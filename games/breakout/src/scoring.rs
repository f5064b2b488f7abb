//! Points, the multiplier and lives.

use serde::Serialize;

use crate::event::Event;

pub const TOP_MULTIPLIER: u32 = 10;
pub const LEVEL_BONUS: u32 = 1000;
const STARTING_LIVES: u32 = 3;
const POINTS_PER_LIFE: u64 = 25_000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Scoring {
    pub score: u64,
    /// It rises with each brick, until a paddle touches a ball.
    pub multiplier: u32,
    pub lives: u32,
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            score: 0,
            multiplier: 1,
            lives: STARTING_LIVES,
        }
    }
}

impl Scoring {
    pub fn earn(&mut self, points: u32, events: &mut Vec<Event>) {
        let lives_earned = self.score / POINTS_PER_LIFE;
        self.score += u64::from(points);
        if self.score / POINTS_PER_LIFE > lives_earned {
            self.lives += 1;
            events.push(Event::EarnedLife);
        }
    }

    pub fn raise_multiplier(&mut self) {
        self.multiplier = (self.multiplier + 1).min(TOP_MULTIPLIER);
    }

    pub fn reset_multiplier(&mut self) {
        self.multiplier = 1;
    }
}
