//! The ball's flight: short strides, and one impact at a time.

use afterglow_core::{Random, TICK_RATE};
use serde::Serialize;

use crate::fixed::{ONE, Point};
use crate::paddle::Paddle;
use crate::wall::Wall;

pub const RADIUS: i64 = 7 * ONE;
/// Short enough that the ball's centre never enters a brick.
const LONGEST_STRIDE: i64 = RADIUS * 55 / 100;
/// A little over 18%, so that rounding never takes it under.
const LEAST_RISE: i64 = ONE * 181 / 1000;
/// A ball that has damaged nothing for this many ticks is nudged.
const PATIENCE: u32 = 10 * TICK_RATE;

#[derive(Clone, Debug, Serialize)]
pub struct Ball {
    pub at: Point,
    /// Of length one.
    pub heading: Point,
    /// Ticks since it last damaged a brick or was nudged.
    idle: u32,
    /// Its latest rebounds since it damaged a brick, each as a rough place and heading.
    rebounds: [u32; 8],
}

pub enum Impact {
    Edge,
    Paddle,
    Brick(usize),
}

/// The number of strides in a tick at this speed, and their length.
pub fn strides(speed: i64) -> (i64, i64) {
    let distance = speed * ONE / i64::from(TICK_RATE);
    let steps = distance / LONGEST_STRIDE + 1;
    (steps, distance / steps)
}

impl Ball {
    /// A new ball. It will leave leaning toward the wider side of the field.
    pub fn resting_on(paddle: &Paddle, field: Point) -> Self {
        let lean = if paddle.at.x > field.x / 2 { -20 } else { 20 };
        Self {
            at: paddle.at - Point { x: 0, y: RADIUS },
            heading: Point::heading(lean * ONE),
            idle: 0,
            rebounds: [0; 8],
        }
    }

    pub fn is_lost(&self, field: Point) -> bool {
        self.at.y > field.y + RADIUS
    }

    /// Counts a tick of flight.
    pub fn age(&mut self) {
        self.idle += 1;
    }

    pub fn advance(
        &mut self,
        stride: i64,
        wall: &Wall,
        paddle: &Paddle,
        random: &mut Random,
    ) -> Option<Impact> {
        self.at = self.at + self.heading.scaled(stride);
        let inside = Point { x: self.at.x.clamp(RADIUS, wall.field.x - RADIUS), y: self.at.y.max(RADIUS) };
        let outside = std::mem::replace(&mut self.at, inside) - inside;

        if self.meets(paddle) {
            // Always straight onto the top, never sideways: the paddle cannot ram or swallow the ball.
            self.at.y = paddle.at.y - RADIUS;
            self.heading = paddle.rebound(self.at.x);
            return Some(Impact::Paddle);
        }
        if outside != Point::default() {
            let inward = |heading: i64, outside: i64| {
                if outside == 0 { heading } else { -outside.signum() * heading.abs() }
            };
            self.heading =
                Point { x: inward(self.heading.x, outside.x), y: inward(self.heading.y, outside.y) };
            self.break_any_loop(outside, random);
            return Some(Impact::Edge);
        }
        let contact = wall.contact(self.at, RADIUS)?;
        let normal = contact.offset.normalised();
        self.at = self.at - contact.offset + normal.scaled(RADIUS);
        self.steer(self.heading - normal.scaled(2 * self.heading.dot(normal).min(0)));
        (self.idle, self.rebounds) = (0, [0; 8]);
        Some(Impact::Brick(contact.index))
    }

    fn meets(&self, paddle: &Paddle) -> bool {
        let area = paddle.area();
        self.heading.y > 0
            && (area.min.y - RADIUS..=area.max.y).contains(&self.at.y)
            && (self.at - area.nearest(self.at)).length() <= RADIUS
    }

    /// Takes a new heading, steepened if it is too flat.
    fn steer(&mut self, heading: Point) {
        self.heading = heading.normalised();
        if self.heading.y.abs() < LEAST_RISE {
            let sign = |value: i64| if value < 0 { -1 } else { 1 };
            let run = (ONE * ONE - LEAST_RISE * LEAST_RISE).isqrt();
            self.heading = Point { x: sign(self.heading.x) * run, y: sign(self.heading.y) * LEAST_RISE };
        }
    }

    /// After a rebound that damaged nothing: turns a ball that is repeating itself or getting nowhere.
    fn break_any_loop(&mut self, surface: Point, random: &mut Random) {
        let rough = [self.at.x >> 19, self.at.y >> 19, self.heading.x >> 10, self.heading.y >> 10];
        let rebound = rough.into_iter().fold(0, |bits, part| bits << 8 | u32::from(part as u8));
        if self.rebounds.contains(&rebound) || self.idle >= PATIENCE {
            let degrees = (6 + i64::from(random.below(9))) * ONE;
            let turns = if random.below(2) == 0 { [degrees, -degrees] } else { [-degrees, degrees] };
            let away = turns
                .map(|degrees| self.heading.turned(degrees))
                .into_iter()
                .find(|heading| heading.dot(surface) <= 0);
            self.steer(away.unwrap_or(self.heading));
            self.idle = 0;
        }
        self.rebounds.rotate_right(1);
        self.rebounds[0] = rebound;
    }

    /// Where its centre will be when it has come down to `y`, if only the sides are in its way.
    pub fn landing_x(&self, y: i64, field: Point) -> i64 {
        let fall = if self.heading.y > 0 { y - self.at.y } else { y + self.at.y - 2 * RADIUS };
        let span = field.x - 2 * RADIUS;
        let unfolded =
            (self.at.x - RADIUS + fall * self.heading.x / self.heading.y.abs()).rem_euclid(2 * span);
        RADIUS + unfolded.min(2 * span - unfolded)
    }
}
