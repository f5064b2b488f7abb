//! Points, the multiplier and lives.

use serde::Serialize;

use crate::course::Sequel;
use crate::event::Event;

pub const TOP_MULTIPLIER: u32 = 10;
pub const LEVEL_BONUS: u32 = 1000;
const STARTING_LIVES: u32 = 3;
const MOST_LIVES_IN_SECTORS: u32 = 9;
const MOST_LIVES_IN_THE_GAUNTLET: u32 = 5;
const POINTS_PER_LIFE: u64 = 25_000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Scoring {
    pub score: u64,
    /// It rises with each brick, until a paddle touches a ball.
    pub multiplier: u32,
    pub lives: u32,
    pub most_lives: u32,
    pub points_earn_lives: bool,
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            score: 0,
            multiplier: 1,
            lives: STARTING_LIVES,
            most_lives: u32::MAX,
            points_earn_lives: true,
        }
    }
}

impl Scoring {
    pub fn for_sequel(sequel: Sequel) -> Self {
        let mut scoring = Self::default();
        match sequel {
            Sequel::Sectors => scoring.most_lives = MOST_LIVES_IN_SECTORS,
            Sequel::Gauntlet => {
                scoring.most_lives = MOST_LIVES_IN_THE_GAUNTLET;
                scoring.points_earn_lives = false;
            }
            Sequel::None | Sequel::Endless => {}
        }
        scoring
    }

    pub fn earn(&mut self, points: u32, events: &mut Vec<Event>) {
        let lives_earned = self.score / POINTS_PER_LIFE;
        self.score += u64::from(points);
        if self.points_earn_lives && self.score / POINTS_PER_LIFE > lives_earned {
            self.earn_life(events);
        }
    }

    pub fn earn_life(&mut self, events: &mut Vec<Event>) {
        if self.add_life() {
            events.push(Event::EarnedLife);
        }
    }

    /// Returns whether there was room for it.
    pub fn add_life(&mut self) -> bool {
        let has_room = self.lives < self.most_lives;
        self.lives += u32::from(has_room);
        has_room
    }

    pub fn raise_multiplier(&mut self) {
        self.multiplier = (self.multiplier + 1).min(TOP_MULTIPLIER);
    }

    pub fn reset_multiplier(&mut self) {
        self.multiplier = 1;
    }
}
