//! The CPU player's paddle. It points where a person with a mouse would.

use afterglow_core::{Bot, Input, Random, TICK_RATE};

use super::gauntlet::{dodge, worth};
use crate::actions::FIRE;
use crate::ball::{Ball, LONGEST_STRIDE, RADIUS};
use crate::capsule::Power;
use crate::fixed::ONE;
use crate::game::Breakout;
use crate::gauntlet::Offer;
use crate::paddle::{Paddle, TOP_SPEED};
use crate::play::CAPSULE_SPEED;

/// The places along the paddle that are tried for each return, one a tick.
const SHOTS: i64 = 25;
/// The strides that a shot is followed for.
const HORIZON: u32 = 420;
/// It aims at where a boss will be after this many ticks.
const LEAD: u32 = TICK_RATE;

pub struct CpuPlayer {
    seat: usize,
    level: i64,
    random: Random,
    aim: Aim,
    waited: u32,
    /// The card that it is going to take.
    pick: Option<usize>,
}

/// The search for the best way to return one ball.
#[derive(Default)]
struct Aim {
    ball: u8,
    landing: i64,
    tried: i64,
    best: Shot,
    /// How far this return will be misjudged.
    slip: i64,
}

/// A way to return a ball. The order of the fields makes the least of two the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shot {
    cost: u32,
    /// How far from the paddle's middle the ball is met.
    offset: i64,
}

/// The ticks until a ball that is coming down reaches a paddle's height, or the least that one going up could take.
fn arrival(ball: &Ball, paddle: &Paddle, speed: i64) -> i64 {
    let height = paddle.at.y - RADIUS - ball.at.y;
    if ball.heading.y < 0 {
        return (height + 60 * ONE) * i64::from(TICK_RATE) / (speed * ONE);
    }
    height * i64::from(TICK_RATE) / (speed * ball.heading.y)
}

/// The strides until a shot damages a brick, if it does before it comes back.
fn follow(game: &Breakout, mut ball: Ball) -> Option<u32> {
    let start = ball.at.y;
    let piercing = game.powers.has(Power::Pierce);
    let boss = game.boss().map(|boss| boss.body_at(boss.age + LEAD));
    for stride in 0..HORIZON {
        ball.at = ball.at + ball.heading.scaled(LONGEST_STRIDE);
        ball.keep_inside(game.field(), None);
        if boss.is_some_and(|boss| boss.touches(ball.at, 0)) {
            return Some(0);
        }
        match game.wall.contact(ball.at, RADIUS) {
            Some(contact)
                if contact.brick.is_breakable() || piercing && contact.brick.is_pierceable() =>
            {
                // A brick is only in the way of a boss.
                return Some(if boss.is_some() { HORIZON } else { stride });
            }
            Some(contact) => {
                ball.rebound(contact.offset);
            }
            None if ball.at.y > start => break,
            None => {}
        }
    }
    None
}

impl CpuPlayer {
    pub fn new(seat: usize, level: u8, seed: u64) -> Self {
        Self {
            seat,
            level: level.into(),
            random: Random::new(seed, 0),
            aim: Aim::default(),
            waited: 0,
            pick: None,
        }
    }

    /// How far it can move in a tick. The best is half as fast again as the keys.
    fn reach(&self) -> i64 {
        TOP_SPEED * (5 + self.level) / 10
    }

    fn move_toward(&self, from: i64, goal: i64) -> Input {
        let next_x = from + (goal - from).clamp(-self.reach(), self.reach());
        let mut input = Input::default();
        input.pointer = Some([((next_x + ONE / 2) / ONE) as i16, 0]);
        input
    }

    /// Goes under the card that it likes best, and takes it once an onlooker has had time to read.
    fn choose(&mut self, game: &Breakout, offer: Offer) -> Input {
        let whim = 4 + 6 * (10 - self.level as u32);
        let pick = *self.pick.get_or_insert_with(|| {
            let values = offer
                .upgrades
                .map(|upgrade| worth(upgrade) + self.random.below(whim));
            (0..values.len())
                .max_by_key(|card| values[*card])
                .unwrap_or(0)
        });
        let goal = game.field().x * (2 * pick as i64 + 1) / 6;
        let takes = offer.age.is_multiple_of(2 * TICK_RATE) && offer.age > 0;
        self.move_toward(game.paddles[self.seat].at.x, goal)
            .with(FIRE, takes)
    }

    /// Tries one more shot, and returns where to stand for the best so far.
    fn stand_for(&mut self, game: &Breakout, ball: &Ball) -> i64 {
        let paddle = game.paddles[self.seat];
        let field = game.field();
        let landing = ball.landing_x(paddle.at.y - RADIUS, field);
        if self.aim.ball != ball.id || (self.aim.landing - landing).abs() > 6 * ONE {
            let most = (10 - self.level) * 6;
            let slip = (i64::from(self.random.below(2 * most as u32 + 1)) - most) * ONE;
            self.aim = Aim {
                ball: ball.id,
                landing,
                tried: 0,
                best: Shot {
                    cost: u32::MAX,
                    offset: 0,
                },
                slip,
            };
        }
        if self.aim.tried < SHOTS {
            // Seven shares no factor with their number, so the early shots are spread over the paddle.
            let offset = (self.aim.tried * 7 % SHOTS - SHOTS / 2) * paddle.width * 8 / (10 * SHOTS);
            let x = (landing - offset).clamp(paddle.width / 2, field.x - paddle.width / 2);
            let mut shot = *ball;
            let mut moved = paddle;
            moved.at.x = x;
            shot.ride(&moved, Some(landing - x), field);
            let cost = follow(game, shot).unwrap_or(HORIZON + 40) + self.random.below(40);
            self.aim.best = self.aim.best.min(Shot {
                cost,
                offset: landing - x,
            });
            self.aim.tried += 1;
        }
        landing - self.aim.best.offset + self.aim.slip
    }

    /// The nearest gift that can be fetched with time left to get back to `post`.
    fn gift_to_fetch(&self, game: &Breakout, post: i64, ticks: i64) -> Option<i64> {
        let paddle = &game.paddles[self.seat];
        let gifts = game
            .capsules
            .iter()
            .filter(|falling| !falling.capsule.is_trap() && falling.at.y < paddle.at.y);
        let timed =
            gifts.map(|falling| ((paddle.at.y - falling.at.y) / CAPSULE_SPEED, falling.at.x));
        let is_in_time = |(due, x): &(i64, i64)| {
            (x - paddle.at.x).abs() - paddle.width / 2 < due * self.reach()
                && due + (x - post).abs() / self.reach() + 10 < ticks
        };
        timed.filter(is_in_time).min().map(|(_, x)| x)
    }
}

impl Bot<Breakout> for CpuPlayer {
    fn input(&mut self, game: &Breakout) -> Input {
        if let Some(offer) = game.offer() {
            return self.choose(game, offer);
        }
        self.pick = None;
        let paddle = &game.paddles[self.seat];
        let speed = game.speed();
        let seats = game.paddles.len() as i64;
        let x = paddle.at.x;
        let home = game.field().x * (2 * self.seat as i64 + 1) / (2 * seats);
        let is_mine = |ball: &&Ball| {
            let landing = if ball.heading.y > 0 {
                ball.landing_x(paddle.at.y, game.field())
            } else {
                ball.at.x
            };
            let in_time = (landing - x).abs() - paddle.width
                < arrival(ball, paddle, speed).max(0) * self.reach();
            ball.rest.is_none()
                && ball.at.y < paddle.at.y
                && in_time
                && (landing * seats / game.field().x) as usize == self.seat
        };
        let (post, ticks) = match game
            .balls
            .iter()
            .filter(is_mine)
            .min_by_key(|ball| arrival(ball, paddle, speed))
        {
            Some(ball) if ball.heading.y > 0 => {
                (self.stand_for(game, ball), arrival(ball, paddle, speed))
            }
            Some(ball) => (
                (ball.at.x * 3 + home) / 4,
                arrival(ball, paddle, speed) + 20,
            ),
            None => (home, i64::MAX),
        };
        let goal = self.gift_to_fetch(game, post, ticks).unwrap_or(post);
        let goal = dodge(game, paddle, goal, ticks, self.reach());

        let holds_a_ball = game.balls.iter().any(|ball| {
            ball.rest
                .is_some_and(|rest| usize::from(rest.seat) == self.seat)
        });
        self.waited = if holds_a_ball { self.waited + 1 } else { 0 };
        let fires = if holds_a_ball {
            self.waited % (TICK_RATE / 2) > TICK_RATE / 3
        } else {
            game.powers.has(Power::Laser)
        };
        self.move_toward(x, goal).with(FIRE, fires)
    }
}
