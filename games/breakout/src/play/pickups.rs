//! Catching capsules, and firing the cannons that one of them brings.

use afterglow_core::{Input, TICK_RATE, ticks};

use crate::actions::FIRE;
use crate::ball::Ball;
use crate::capsule::{Capsule, Falling, Power};
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;

/// How far a capsule falls, and a bolt flies, in a tick.
pub const CAPSULE_SPEED: i64 = 165 * ONE / TICK_RATE as i64;
pub const BOLT_SPEED: i64 = 960 * ONE / TICK_RATE as i64;
/// Half a capsule's width and height. A trap is a little easier to dodge than a gift is to catch.
const GIFT: Point = Point::units(24, 12);
const TRAP: Point = Point::units(12, 10);
const SPLIT_DEGREES: i64 = 22;
const RELOAD: u32 = ticks(280);

impl Breakout {
    pub(super) fn move_capsules(&mut self, events: &mut Vec<Event>) {
        for index in (0..self.capsules.len()).rev() {
            self.capsules[index].at.y += CAPSULE_SPEED;
            let Falling { capsule, at } = self.capsules[index];
            let reach = if capsule.is_trap() { TRAP } else { GIFT };
            let catcher = self.paddles.iter().position(|paddle| {
                let gap = at - paddle.area().nearest(at);
                gap.x.abs() <= reach.x && gap.y.abs() <= reach.y
            });
            if catcher.is_some() || at.y > self.field().y + GIFT.y {
                self.capsules.remove(index);
            }
            if let Some(seat) = catcher {
                self.collect(seat, capsule, events);
            }
        }
    }

    pub(crate) fn collect(&mut self, seat: usize, capsule: Capsule, events: &mut Vec<Event>) {
        events.push(Event::Caught(seat, capsule));
        match capsule {
            Capsule::Power(power) => self.grant(power),
            Capsule::Life => {
                self.scoring.add_life();
            }
            Capsule::Points(points) => self.scoring.earn(points, events),
            Capsule::OneBall => {
                let mut ball = Ball::default();
                let offset = (i64::from(self.random.below(41)) - 20) * ONE;
                ball.ride(&self.paddles[seat], Some(offset), self.field());
                self.split(ball, 0);
            }
            Capsule::Multiball => self.split_every_ball(),
        }
    }

    pub(super) fn split_every_ball(&mut self) {
        for index in 0..self.balls.len() {
            self.split(self.balls[index], -SPLIT_DEGREES);
            self.split(self.balls[index], SPLIT_DEGREES);
        }
    }

    pub(super) fn fire_cannons(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for (seat, (paddle, input)) in self.paddles.iter_mut().zip(inputs).enumerate() {
            paddle.reload = paddle.reload.saturating_sub(1);
            if self.powers.has(Power::Laser) && input.held(FIRE) && paddle.reload == 0 {
                paddle.reload = RELOAD;
                self.bolts.extend([-1, 1].map(|side| {
                    paddle.at
                        + Point {
                            x: side * (paddle.width / 2 - 9 * ONE),
                            y: 0,
                        }
                }));
                events.push(Event::Fired(seat));
            }
        }
    }

    pub(super) fn move_bolts(&mut self, events: &mut Vec<Event>) {
        for index in (0..self.bolts.len()).rev() {
            self.bolts[index].y -= BOLT_SPEED;
            let at = self.bolts[index];
            let contact = self.wall.contact(self.bolts[index], 3 * ONE);
            if contact.is_some() || at.y < 0 || self.bolt_meets_boss(at, events) {
                self.bolts.remove(index);
            }
            if let Some(contact) = contact {
                self.hit_brick(contact.index, 1, at, events);
            }
        }
    }
}
