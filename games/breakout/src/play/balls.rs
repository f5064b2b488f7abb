//! The balls' flight, in strides too short to pass through anything.

use afterglow_core::{Input, TICK_RATE};

use crate::actions::FIRE;
use crate::ball::{self, Ball, MAX_BALLS, RADIUS, Rest};
use crate::brick::Kind;
use crate::capsule::Power;
use crate::event::Event;
use crate::fixed::{ONE, Point};
use crate::game::Breakout;

/// How far the force field is above the bottom.
pub const SHIELD_HEIGHT: i64 = 10 * ONE;
/// A caught ball leaves by itself after this long.
const LONGEST_CATCH: u32 = 3 * TICK_RATE;
/// A ball that walls have kept from the paddle and from all bricks for this long is fetched back.
const LONGEST_ASTRAY: u32 = 20 * TICK_RATE;
/// A fetched ball sits off the paddle's middle, so that it does not leave straight up.
const RECALL_OFFSET: i64 = 8 * ONE;
/// How far pull bends a heading in a tick.
const PULL: i64 = ONE / 55;

impl Breakout {
    pub(super) fn move_balls(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for index in 0..self.balls.len() {
            let mut ball = self.balls[index];
            ball.age();
            match ball.rest {
                Some(Rest { seat, offset }) => {
                    ball.ride(&self.paddles[usize::from(seat)], offset, self.field());
                    let is_overdue = offset.is_some() && ball.astray > LONGEST_CATCH;
                    if inputs[usize::from(seat)].pressed(FIRE) || is_overdue {
                        ball.rest = None;
                        ball.astray = 0;
                        events.push(Event::Launched(ball.at));
                        if offset.is_none() {
                            self.after_serve(ball);
                        }
                    }
                }
                None if ball.astray > LONGEST_ASTRAY => {
                    events.push(Event::Recalled(ball.at));
                    ball.rest = Some(Rest {
                        seat: 0,
                        offset: Some(RECALL_OFFSET),
                    });
                    ball.astray = 0;
                    ball.ride(&self.paddles[0], Some(RECALL_OFFSET), self.field());
                }
                None => self.fly(&mut ball, events),
            }
            self.balls[index] = ball;
        }
        let bottom = self.field().y + RADIUS;
        while let Some(index) = self.balls.iter().position(|ball| ball.at.y > bottom) {
            let at = self.balls.remove(index).at;
            let was_last = self.balls.is_empty();
            events.push(Event::Missed { at, was_last });
        }
    }

    fn fly(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        let pulling = self.paddles.iter().filter(|paddle| paddle.pulling);
        if let Some(across) = pulling
            .map(|paddle| paddle.at.x - ball.at.x)
            .min_by_key(|across| across.abs())
        {
            ball.steer(
                ball.heading
                    + Point {
                        x: (across / 50).clamp(-ONE, ONE) * PULL / ONE,
                        y: 0,
                    },
            );
        }
        let (steps, stride) = ball::strides(self.speed_of(ball));
        for _ in 0..steps {
            ball.at = ball.at + ball.heading.scaled(stride);
            self.meet_edges(ball, events);
            self.meet_boss(ball, events);
            self.meet_bricks(ball, events);
            self.meet_paddles(ball, events);
            if ball.rest.is_some() {
                break;
            }
        }
    }

    fn meet_edges(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        let floor = self
            .powers
            .has(Power::Shield)
            .then_some(self.field().y - SHIELD_HEIGHT - RADIUS);
        if let Some(outside) = ball.keep_inside(self.field(), floor) {
            ball.break_any_loop(outside, &mut self.random);
            events.push(if outside.y > 0 {
                Event::Shielded(ball.at)
            } else {
                Event::Rebounded(ball.at)
            });
        }
    }

    /// The deepest overlap first. In a corner there is another after it.
    fn meet_bricks(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        for _ in 0..4 {
            let Some(contact) = self.wall.contact(ball.at, RADIUS) else {
                return;
            };
            let surface = Point::default() - contact.offset;
            let pierces = self.powers.has(Power::Pierce) && contact.brick.is_pierceable();
            if pierces || contact.brick.is_breakable() && self.use_drill(ball) {
                ball.note_damage();
                self.break_brick(contact.index, events);
            } else if ball.rebound(contact.offset) {
                match contact.brick.kind {
                    Kind::Scattering => ball.swerve(
                        10 + i64::from(self.random.below(50)),
                        surface,
                        &mut self.random,
                    ),
                    Kind::Solid | Kind::Armoured => ball.break_any_loop(surface, &mut self.random),
                    _ => ball.note_damage(),
                }
                self.hit_brick(contact.index, self.ball_damage(), ball.at, events);
            }
            ball.keep_inside(self.field(), None);
        }
    }

    fn meet_paddles(&mut self, ball: &mut Ball, events: &mut Vec<Event>) {
        let met = self
            .paddles
            .iter()
            .enumerate()
            .filter(|(_, paddle)| ball.meets(paddle));
        let Some((seat, paddle)) = met.min_by_key(|(_, paddle)| (paddle.at.x - ball.at.x).abs())
        else {
            return;
        };
        // Always straight onto the top, never sideways: the paddle cannot ram or swallow the ball.
        ball.at.y = paddle.at.y - RADIUS;
        ball.heading = paddle.rebound(ball.at.x);
        ball.astray = 0;
        if self.powers.has(Power::Catch) {
            ball.rest = Some(Rest {
                seat: seat as u8,
                offset: Some(ball.at.x - paddle.at.x),
            });
        }
        self.scoring.reset_multiplier();
        events.push(Event::Returned(seat, ball.at));
        self.after_return(*ball, seat);
    }

    /// Adds a ball that leaves another at an angle, if there is room for one.
    pub(crate) fn split(&mut self, mut ball: Ball, degrees: i64) {
        let free = (0..MAX_BALLS as u8).find(|id| self.balls.iter().all(|other| other.id != *id));
        if let Some(id) = free {
            ball.id = id;
            ball.rest = None;
            ball.astray = 0;
            ball.steer(ball.heading.turned(degrees * ONE));
            self.balls.push(ball);
        }
    }
}
