//! The state of a run. The files in `play` move it on.

use afterglow_core::{Fingerprint, Random, TICK_RATE};
use serde::Serialize;

use crate::assist::StallAssist;
use crate::ball::Ball;
use crate::capsule::{Falling, Power, Powers};
use crate::course::LevelProgress;
use crate::fixed::{ONE, Point};
use crate::gauntlet::Gauntlet;
use crate::paddle::Paddle;
use crate::rules::Rules;
use crate::scoring::Scoring;
use crate::timers::BrickTimers;
use crate::wall::Wall;

/// The ticks of pull in a full meter.
pub const FULL_METER: u32 = 2 * TICK_RATE;

// Speeds are in units a second.
const FIRST_SPEED: i64 = 400;
const SPEED_PER_LEVEL: i64 = 14;
const SPEED_PER_BRICK: i64 = 2;
const MAX_SPEED: i64 = 780;
// What the two powers make of the highest speed. Lower speeds change in proportion.
const MAX_OVERDRIVE_SPEED: i64 = 947;
const MAX_SLOW_SPEED: i64 = 500;

/// A game of Breakout.
#[derive(Clone, Debug, Serialize)]
pub struct Breakout {
    #[serde(skip)]
    pub(crate) rules: &'static Rules,
    pub(crate) levels: LevelProgress,
    pub(crate) scoring: Scoring,
    pub(crate) wall: Wall,
    pub(crate) timers: BrickTimers,
    pub(crate) assist: StallAssist,
    pub(crate) paddles: Vec<Paddle>,
    pub(crate) balls: Vec<Ball>,
    pub(crate) capsules: Vec<Falling>,
    /// Shots of the laser cannons.
    pub(crate) bolts: Vec<Point>,
    pub(crate) powers: Powers,
    /// Ticks of pull that are left.
    pub(crate) pull_meter: u32,
    /// Bricks broken in this level.
    pub(crate) broken: u32,
    pub(crate) tick: u32,
    pub(crate) random: Random,
    pub(crate) gauntlet: Option<Gauntlet>,
}

impl Breakout {
    /// The size of the field.
    pub(crate) fn field(&self) -> Point {
        self.wall.grid.field
    }

    /// The balls' speed, in units a second.
    pub(crate) fn speed(&self) -> i64 {
        let gained = SPEED_PER_LEVEL * i64::from(self.levels.current - 1)
            + SPEED_PER_BRICK * i64::from(self.broken);
        let speed = (FIRST_SPEED + gained).min(MAX_SPEED);
        let top_speed = if self.powers.has(Power::Overdrive) {
            MAX_OVERDRIVE_SPEED
        } else if self.powers.has(Power::Slow) {
            MAX_SLOW_SPEED
        } else {
            MAX_SPEED
        };
        speed * top_speed * self.rules.pace / (MAX_SPEED * 100) * self.speed_percent() / 100
    }

    /// The width that the paddles grow or shrink toward.
    pub(crate) fn paddle_width(&self) -> i64 {
        let percent = if self.powers.has(Power::Wide) {
            150
        } else if self.powers.has(Power::Narrow) {
            65
        } else {
            100
        };
        self.rules.paddle_width * ONE * percent / 100 * self.width_percent() / 100
    }

    /// Stored replays hold these values in this order. Hash a new one only while it is in use.
    pub(crate) fn add_to(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(&self.levels.current);
        fingerprint.add(&self.wall);
        fingerprint.add(&self.paddles);
        fingerprint.add(&self.balls);
        fingerprint.add(&self.capsules);
        fingerprint.add(&self.bolts);
        self.timers.fingerprint(fingerprint);
        fingerprint.add(&self.powers);
        fingerprint.add(&self.pull_meter);
        fingerprint.add(&self.scoring.multiplier);
        fingerprint.add(&self.broken);
        fingerprint.add(&self.assist);
        fingerprint.add(&self.levels.intermission);
        fingerprint.add(&self.levels.last_cleared);
        fingerprint.add(&self.scoring.lives);
        fingerprint.add(&self.scoring.score);
        fingerprint.add(&self.levels.won);
        fingerprint.add(&self.tick);
        fingerprint.add(&self.random);
        if let Some(gauntlet) = &self.gauntlet {
            fingerprint.add(gauntlet);
        }
    }
}
