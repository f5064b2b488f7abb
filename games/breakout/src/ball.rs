//! One ball: how it moves and how it rebounds.

use afterglow_core::{Random, TICK_RATE};
use serde::Serialize;

use crate::fixed::{ONE, Point};
use crate::paddle::Paddle;

pub const RADIUS: i64 = 7 * ONE;
pub const MAX_BALLS: usize = 64;
/// Short enough that the ball's centre never enters a brick.
pub const LONGEST_STRIDE: i64 = RADIUS * 55 / 100;
/// No heading is flatter than 18%. This is a little more, so that rounding never takes it under.
const LEAST_RISE: i64 = ONE * 181 / 1000;
/// A ball that has damaged nothing for this many ticks is nudged.
const PATIENCE: u32 = 10 * TICK_RATE;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Ball {
    /// No other ball in play has it, and it is under `MAX_BALLS`.
    pub id: u8,
    pub at: Point,
    /// The direction of flight, as a unit vector.
    pub heading: Point,
    pub rest: Option<Rest>,
    /// Ticks since it last met a paddle or damaged a brick. While it rests, since it came to rest.
    pub astray: u32,
    /// Ticks since it last damaged a brick or was nudged.
    idle: u32,
    /// Its latest rebounds since it damaged a brick, each as a rough place and heading.
    rebounds: [u32; 8],
}

/// Where a ball sits on a paddle.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rest {
    pub seat: u8,
    /// From the paddle's middle, if it was caught. A new ball has none.
    pub offset: Option<i64>,
}

/// The number of strides in a tick at this speed, and their length.
pub fn strides(speed: i64) -> (i64, i64) {
    let distance = speed * ONE / i64::from(TICK_RATE);
    let steps = distance / LONGEST_STRIDE + 1;
    (steps, distance / steps)
}

impl Ball {
    /// Keeps a resting ball on its paddle, facing the way that it will leave.
    pub fn ride(&mut self, paddle: &Paddle, offset: Option<i64>, field: Point) {
        let x = paddle.at.x
            + offset
                .unwrap_or(0)
                .clamp(-paddle.width / 2, paddle.width / 2);
        self.at = Point {
            x: x.clamp(RADIUS, field.x - RADIUS),
            y: paddle.at.y - RADIUS,
        };
        // A new ball leans toward the wider side of the field.
        let slant = if paddle.at.x > field.x / 2 { -20 } else { 20 };
        self.heading = if offset.is_some() {
            paddle.rebound(x)
        } else {
            Point::heading(slant * ONE)
        };
    }

    pub fn is_unserved(&self) -> bool {
        self.rest.is_some_and(|rest| rest.offset.is_none())
    }

    pub fn age(&mut self) {
        if self.rest.is_none() {
            self.idle += 1;
        }
        self.astray += 1;
    }

    pub fn note_damage(&mut self) {
        self.idle = 0;
        self.astray = 0;
        self.rebounds = [0; 8];
    }

    /// Rebounds from the sides, the top and any floor. Returns the way out of the field, if it met one.
    pub fn keep_inside(&mut self, field: Point, floor: Option<i64>) -> Option<Point> {
        let inside = Point {
            x: self.at.x.clamp(RADIUS, field.x - RADIUS),
            y: self.at.y.clamp(RADIUS, floor.unwrap_or(i64::MAX)),
        };
        let outside = std::mem::replace(&mut self.at, inside) - inside;
        let inward = |heading: i64, outside: i64| {
            if outside == 0 {
                heading
            } else {
                -outside.signum() * heading.abs()
            }
        };
        self.heading = Point {
            x: inward(self.heading.x, outside.x),
            y: inward(self.heading.y, outside.y),
        };
        (outside != Point::default()).then_some(outside)
    }

    /// Backs out of a brick whose nearest point lies `offset` behind its centre. Returns whether it was going in.
    pub fn rebound(&mut self, offset: Point) -> bool {
        let normal = offset.normalised();
        let approach = self.heading.dot(normal).min(0);
        // A hair further than the radius, or rounding would leave it touching.
        self.at = self.at - offset + normal.scaled(RADIUS + 32);
        self.steer(self.heading - normal.scaled(2 * approach));
        approach < 0
    }

    pub fn meets(&self, paddle: &Paddle) -> bool {
        let area = paddle.area();
        self.heading.y > 0
            && (area.min.y - RADIUS..=area.max.y).contains(&self.at.y)
            && (self.at - area.nearest(self.at)).length() <= RADIUS
    }

    /// Takes a new heading, steepened if it is too flat.
    pub fn steer(&mut self, heading: Point) {
        self.heading = heading.normalised();
        if self.heading.y.abs() < LEAST_RISE {
            let sign = |value: i64| if value < 0 { -1 } else { 1 };
            let run = (ONE * ONE - LEAST_RISE * LEAST_RISE).isqrt();
            self.heading = Point {
                x: sign(self.heading.x) * run,
                y: sign(self.heading.y) * LEAST_RISE,
            };
        }
    }

    /// Turns by some degrees either way, but never into the surface that lies in a direction.
    pub fn swerve(&mut self, degrees: i64, surface: Point, random: &mut Random) {
        let degrees = if random.below(2) == 0 {
            degrees * ONE
        } else {
            -degrees * ONE
        };
        let turned = [degrees, -degrees].map(|degrees| self.heading.turned(degrees));
        self.steer(
            turned
                .into_iter()
                .find(|heading| heading.dot(surface.normalised()) <= 0)
                .unwrap_or(self.heading),
        );
    }

    /// After a rebound that damaged nothing: turns a ball that is repeating itself or getting nowhere.
    pub fn break_any_loop(&mut self, surface: Point, random: &mut Random) {
        let rough = [
            self.at.x >> 19,
            self.at.y >> 19,
            self.heading.x >> 10,
            self.heading.y >> 10,
        ];
        let rebound = rough
            .into_iter()
            .fold(0, |bits, part| bits << 8 | u32::from(part as u8));
        if self.rebounds.contains(&rebound) || self.idle >= PATIENCE {
            self.swerve(6 + i64::from(random.below(9)), surface, random);
            self.idle = 0;
        }
        self.rebounds.rotate_right(1);
        self.rebounds[0] = rebound;
    }

    /// Where the centre of a falling ball will be at `y`, if only the sides are in its way.
    pub fn landing_x(&self, y: i64, field: Point) -> i64 {
        let span = field.x - 2 * RADIUS;
        let unfolded = (self.at.x - RADIUS
            + (y - self.at.y) * self.heading.x / self.heading.y.abs())
        .rem_euclid(2 * span);
        RADIUS + unfolded.min(2 * span - unfolded)
    }
}
