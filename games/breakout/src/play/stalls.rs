//! Carrying out the help that a stalled level is due.

use crate::ball::RADIUS;
use crate::brick::Brick;
use crate::capsule::{Falling, Power};
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;

/// Looking for a clear line is costly, so only the first few balls are bent.
const MAX_BENT_BALLS: usize = 3;
/// How far above the first paddle a free capsule appears.
const GIFT_HEIGHT: Point = Point::units(0, 170);

impl Breakout {
    pub(super) fn assist_if_stalled(&mut self, events: &mut Vec<Event>) {
        if self.balls.iter().all(|ball| ball.rest.is_some()) {
            return;
        }
        self.assist.tick(&self.wall, self.balls[0].at);
        self.bend_balls();
        if !self.rules.extras {
            return;
        }
        if let Some(capsule) = self.assist.due_gift(&mut self.random) {
            let at = self.paddles[0].at - GIFT_HEIGHT;
            self.capsules.push(Falling { capsule, at });
        }
        if self.assist.is_strike_due() {
            self.strike_lowest_brick(events);
        }
    }

    fn strike_lowest_brick(&mut self, events: &mut Vec<Event>) {
        let lowest = self.wall.bricks().rfind(|(_, brick)| brick.is_breakable());
        if let Some((index, brick)) = lowest {
            self.wall.set(index, None);
            self.assist.note_strike();
            events.push(Event::Struck(index));
            events.push(Event::Broke(index, brick, 0));
        }
    }

    fn bend_balls(&mut self) {
        let Some(target) = self.assist.target() else {
            return;
        };
        let goal = self.wall.area(target).centre();
        let strength = self.assist.bend_strength();
        for index in 0..self.balls.len().min(MAX_BENT_BALLS) {
            let ball = self.balls[index];
            let toward = (goal - ball.at).normalised();
            // A ball on its way down must stay predictable.
            let is_going_that_way = ball.heading.dot(toward) > ONE / 5;
            if ball.rest.is_none() && is_going_that_way && self.has_line_of_sight(ball.at, goal) {
                self.balls[index].steer(ball.heading + toward.scaled(strength));
            }
        }
    }

    /// Whether no wall that would stop a ball stands between two points.
    fn has_line_of_sight(&self, from: Point, to: Point) -> bool {
        let steps = (to - from).length() / (2 * RADIUS);
        let is_piercing = self.powers.has(Power::Pierce);
        let gives_way = |brick: Brick| brick.is_breakable() || is_piercing && brick.is_pierceable();
        (1..steps).all(|step| {
            let point = from + (to - from).scaled(ONE * step / steps);
            self.wall
                .contact(point, RADIUS / 2)
                .is_none_or(|contact| gives_way(contact.brick))
        })
    }
}
