//! The paddle, and the three ways to move it.

use afterglow_core::{Input, TICK_RATE};
use serde::Serialize;

use crate::actions::{LEFT, RIGHT};
use crate::fixed::{Area, ONE, Point};

/// How far the keys or a stick can move a paddle in a tick.
pub const TOP_SPEED: i64 = 1050 * ONE / TICK_RATE as i64;
/// A held key reaches top speed in this many ticks, so that a tap is precise.
const RAMP: i64 = 18;
const DEAD_ZONE: i64 = 15;

const THICKNESS: i64 = 14 * ONE;
/// From the paddle's top to the bottom of the field.
const CLEARANCE: i64 = 40 * ONE;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Paddle {
    /// The middle of its top edge.
    pub at: Point,
    pub width: i64,
    /// Ticks for which a key has been held: negative to the left.
    run_up: i64,
    /// Ticks until its cannons can fire again.
    pub reload: u32,
    /// Whether it is drawing the balls in.
    pub pulling: bool,
}

impl Paddle {
    pub fn new(field: Point, width: i64) -> Self {
        Self {
            at: Point {
                x: field.x / 2,
                y: field.y - CLEARANCE,
            },
            width,
            run_up: 0,
            reload: 0,
            pulling: false,
        }
    }

    pub fn area(&self) -> Area {
        Area {
            min: self.at
                - Point {
                    x: self.width / 2,
                    y: 0,
                },
            max: self.at
                + Point {
                    x: self.width / 2,
                    y: THICKNESS,
                },
        }
    }

    pub fn steer(&mut self, input: Input, field: Point) {
        let keys = i64::from(input.held(RIGHT)) - i64::from(input.held(LEFT));
        self.run_up = if keys == self.run_up.signum() {
            (self.run_up + keys).clamp(-RAMP, RAMP)
        } else {
            keys * 3
        };
        let tilt = i64::from(input.stick[0]).clamp(-100, 100);
        let x = if keys != 0 {
            self.at.x + TOP_SPEED * self.run_up / RAMP
        } else if let Some([x, _]) = input.pointer {
            i64::from(x) * ONE
        } else {
            let past_dead_zone = tilt.signum() * (tilt.abs() - DEAD_ZONE).max(0);
            self.at.x + TOP_SPEED * past_dead_zone / (100 - DEAD_ZONE)
        };
        self.at.x = x.clamp(self.width / 2, field.x - self.width / 2);
    }

    /// The direction that a ball leaves in from this `x`: up to 60 degrees from upright at the tips.
    pub fn rebound(&self, x: i64) -> Point {
        Point::heading(60 * ((x - self.at.x) * ONE / (self.width / 2)).clamp(-ONE, ONE))
    }
}
