//! A tick of play, and the way from level to level.

mod balls;
mod bricks;
mod help;
mod pickups;

use std::sync::Arc;

use afterglow_core::{Input, Random, TICK_RATE, ticks};

use crate::ball::{Ball, MOST_BALLS, Rest};
use crate::capsule::{Capsule, Power, Powers};
use crate::fixed::{ONE, Point};
use crate::modes::{PULL, Rules};
use crate::paddle::Paddle;
use crate::{Breakout, Course, Event};
pub use balls::SHIELD_HEIGHT;
pub use bricks::{TOP_MULTIPLIER, Timer};
pub use help::Help;
pub use pickups::{BOLT_SPEED, CAPSULE_SPEED};

const LIVES: u32 = 3;
const POINTS_A_LIFE: u64 = 25_000;
pub const LEVEL_BONUS: u32 = 1000;
pub const FULL_METER: u32 = 2 * TICK_RATE;
const INTERVAL: u32 = ticks(1700);

impl Breakout {
    pub(crate) fn start(
        course: Arc<Course>,
        rules: &'static Rules,
        level: u32,
        seats: usize,
    ) -> Self {
        let mut game = Self {
            rules,
            title: "".into(),
            level,
            wall: course.level(level).wall,
            paddles: Vec::with_capacity(2),
            balls: Vec::with_capacity(MOST_BALLS),
            capsules: Vec::with_capacity(256),
            bolts: Vec::with_capacity(32),
            fuses: Vec::with_capacity(256),
            healing: Vec::with_capacity(256),
            powers: Powers::default(),
            meter: FULL_METER,
            multiplier: 1,
            broken: 0,
            help: Help::default(),
            interval: 0,
            cleared: 0,
            lives: LIVES,
            score: 0,
            won: false,
            tick: 0,
            random: Random::new(course.seed, 0),
            course,
        };
        game.seat(seats);
        game.enter(level);
        game
    }

    pub(crate) fn field(&self) -> Point {
        self.wall.grid.field
    }

    /// Adds or takes away the second paddle.
    pub(crate) fn seat(&mut self, seats: usize) {
        self.paddles.truncate(seats);
        while self.paddles.len() < seats {
            let (field, mut paddle) =
                (self.field(), Paddle::new(self.field(), self.paddle_width()));
            if let Some(first) = self.paddles.first() {
                paddle.at.x = if first.at.x > field.x / 2 {
                    field.x / 4
                } else {
                    field.x * 3 / 4
                };
            }
            self.paddles.push(paddle);
        }
        for rest in self.balls.iter_mut().filter_map(|ball| ball.rest.as_mut()) {
            rest.seat = rest.seat.min(seats as u8 - 1);
        }
    }

    fn enter(&mut self, number: u32) {
        let level = self.course.level(number);
        (self.level, self.title, self.wall) = (number, level.title.into(), level.wall);
        (self.broken, self.meter) = (0, FULL_METER);
        self.help.relax();
        self.fuses.clear();
        self.healing.clear();
        self.serve();
    }

    /// Puts a new ball on a paddle. Two players take turns.
    fn serve(&mut self) {
        let seat = (self.level + self.lives) as usize % self.paddles.len();
        let mut ball = Ball::default();
        ball.rest = Some(Rest {
            seat: seat as u8,
            offset: None,
        });
        ball.ride(&self.paddles[seat], None, self.field());
        self.sweep();
        self.balls.push(ball);
    }

    fn sweep(&mut self) {
        (self.powers, self.multiplier) = (Powers::default(), 1);
        self.balls.clear();
        self.bolts.clear();
        self.capsules.clear();
    }

    /// In units a second.
    pub(crate) fn speed(&self) -> i64 {
        let speed = (400 + 14 * i64::from(self.level - 1) + 2 * i64::from(self.broken)).min(780);
        let out_of_780 = match [Power::Overdrive, Power::Slow].map(|power| self.powers.has(power)) {
            [true, _] => 947,
            [_, true] => 500,
            _ => 780,
        };
        speed * out_of_780 * self.rules.pace / (780 * 100)
    }

    fn paddle_width(&self) -> i64 {
        let [wide, narrow] =
            [Power::Wide, Power::Narrow].map(|power| i64::from(self.powers.has(power)));
        self.rules.paddle_width * ONE * (100 + 50 * wide - 35 * narrow) / 100
    }

    pub(crate) fn play(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        self.steer(inputs);
        if self.interval > 0 {
            self.interval -= 1;
            if self.interval == 0 {
                self.enter(self.level + 1);
                events.push(Event::NewLevel);
            }
            return;
        }
        self.powers.run_down();
        self.move_balls(inputs, events);
        self.fire_cannons(inputs, events);
        self.move_capsules(events);
        self.tend_bricks(events);
        self.lend_a_hand(events);
        if self.wall.remaining() == 0 {
            self.finish_level(events);
        } else if self.balls.is_empty() {
            self.lives -= 1;
            self.sweep();
            if self.lives > 0 {
                self.serve();
            }
        }
    }

    fn steer(&mut self, inputs: &[Input]) {
        let (field, width) = (self.field(), self.paddle_width());
        let may_pull = self.rules.extras
            && self.meter > 0
            && self.balls.iter().any(|ball| ball.rest.is_none());
        for (paddle, input) in self.paddles.iter_mut().zip(inputs) {
            paddle.width += (width - paddle.width).clamp(-2 * ONE, 2 * ONE);
            paddle.pulling = may_pull && input.held(PULL);
            paddle.steer(*input, field);
        }
        self.meter -= u32::from(self.paddles.iter().any(|paddle| paddle.pulling));
    }

    fn finish_level(&mut self, events: &mut Vec<Event>) {
        // Lives and points that were still falling would be a pity to lose.
        while let Some(falling) = self.capsules.pop() {
            if matches!(falling.capsule, Capsule::Life | Capsule::Points(_)) {
                self.collect(0, falling.capsule, events);
            }
        }
        self.earn(if self.rules.extras { LEVEL_BONUS } else { 0 }, events);
        self.sweep();
        (self.cleared, self.won, self.interval) =
            (self.level, !self.course.has(self.level + 1), INTERVAL);
        events.push(Event::Cleared);
    }

    fn earn(&mut self, points: u32, events: &mut Vec<Event>) {
        let before = self.score / POINTS_A_LIFE;
        self.score += u64::from(points);
        if self.score / POINTS_A_LIFE > before {
            self.lives += 1;
            events.push(Event::EarnedLife);
        }
    }
}
