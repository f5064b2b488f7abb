//! Breakout in neon.
//!
//! The field's origin is its top left corner, and y grows downward.

#![deny(clippy::float_arithmetic)]

mod ball;
mod cpu;
mod fixed;
mod modes;
mod paddle;
#[expect(clippy::float_arithmetic, reason = "drawing and reports are no part of play")]
mod view;
mod wall;

use afterglow_core::{
    Bot, Canvas, Effects, Game, Info, Input, Json, Outcome, Random, Scene, Setup, SetupError, Summary,
};
use serde::Serialize;

use ball::{Ball, Impact};
use fixed::Point;
use modes::FIRE;
use paddle::Paddle;
use wall::{Brick, Wall};

const STARTING_SPEED: i64 = 400;
const SPEED_A_BRICK: i64 = 2;
const TOP_SPEED: i64 = 780;
const LIVES: u8 = 3;

/// A game of Breakout.
#[derive(Clone, Debug, Serialize)]
pub struct Breakout {
    wall: Wall,
    paddle: Paddle,
    ball: Ball,
    /// Whether the ball rests on the paddle, waiting to be launched.
    serving: bool,
    /// In units a second.
    speed: i64,
    lives: u8,
    score: u64,
    tick: u32,
    random: Random,
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// The ball left the paddle.
    Launched,
    /// The ball met a side or the top, here.
    Rebounded(Point),
    /// The paddle returned the ball, here.
    Returned(Point),
    /// The brick with this index broke.
    Broke(usize, Brick),
    /// The ball fell out of the field, here.
    Missed(Point),
    /// The last brick broke.
    Won,
}

impl Game for Breakout {
    const INFO: &'static Info = &modes::INFO;
    type Event = Event;
    type View = view::View;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let wall = Wall::classic();
        let paddle = Paddle::new(wall.field);
        let (ball, random) = (Ball::resting_on(&paddle, wall.field), Random::new(setup.seed, 0));
        Ok(Self {
            wall,
            paddle,
            ball,
            serving: true,
            speed: STARTING_SPEED,
            lives: LIVES,
            score: 0,
            tick: 0,
            random,
        })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        self.paddle.steer(inputs[0], self.wall.field);
        if self.serving {
            self.ball = Ball::resting_on(&self.paddle, self.wall.field);
            if inputs[0].pressed(FIRE) {
                self.serving = false;
                events.push(Event::Launched);
            }
        } else {
            self.fly(events);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let headline = match (self.wall.remaining(), self.lives) {
            (0, _) => "WALL CLEARED!",
            (_, 0) => "GAME OVER",
            _ => return None,
        };
        Some(Outcome { headline, winner: None, score: Some(self.score) })
    }

    fn bot(&self, _seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(cpu::Player::new(level, seed)))
    }

    fn draw(&self, view: &Self::View, canvas: &mut Canvas, scene: &Scene) {
        view.draw(self, canvas, scene);
    }

    fn react(&self, event: &Event, view: &mut Self::View, effects: &mut Effects) {
        view.react(self, event, effects);
    }

    fn animate(&self, view: &mut Self::View, _effects: &mut Effects) {
        view.animate(self);
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn report(&self) -> Json {
        view::report(self)
    }
}

impl Breakout {
    fn fly(&mut self, events: &mut Vec<Event>) {
        self.ball.age();
        let (steps, stride) = ball::strides(self.speed);
        for _ in 0..steps {
            match self.ball.advance(stride, &self.wall, &self.paddle, &mut self.random) {
                None => {}
                Some(Impact::Edge) => events.push(Event::Rebounded(self.ball.at)),
                Some(Impact::Paddle) => events.push(Event::Returned(self.ball.at)),
                Some(Impact::Brick(index)) => self.strike(index, events),
            }
        }
        if self.ball.is_lost(self.wall.field) {
            events.push(Event::Missed(self.ball.at));
            self.lives -= 1;
            (self.ball, self.serving) = (Ball::resting_on(&self.paddle, self.wall.field), true);
        }
    }

    fn strike(&mut self, index: usize, events: &mut Vec<Event>) {
        let Some(brick) = self.wall.remove(index) else { return };
        self.score += u64::from(brick.points);
        self.speed = (self.speed + SPEED_A_BRICK).min(TOP_SPEED);
        events.push(Event::Broke(index, brick));
        events.extend((self.wall.remaining() == 0).then_some(Event::Won));
    }
}
