//! Breakout in neon.
//!
//! The field's origin is its top left corner, and y grows downward.

#![deny(clippy::float_arithmetic)]

mod ball;
mod brick;
mod capsule;
mod cpu;
mod fixed;
mod levels;
pub mod library;
mod modes;
mod paddle;
mod play;
#[cfg(test)]
mod tests;
#[expect(
    clippy::float_arithmetic,
    reason = "drawing and reports are no part of play"
)]
mod view;
mod wall;

use std::path::Path;
use std::sync::Arc;

use afterglow_core::{
    Bot, Canvas, Effects, Game, Info, Input, Json, Outcome, Progress, Random, Scene, Setup,
    SetupError, Summary,
};
use serde::Serialize;

use ball::Ball;
use brick::Brick;
use capsule::{Capsule, Falling, Powers};
use fixed::Point;
use levels::{Level, shelf};
use modes::{BALLS, LEVEL, PACK, Rules};
use paddle::Paddle;
use play::{Help, Timer};
use wall::Wall;

/// The levels of a run.
#[derive(Debug)]
struct Course {
    /// A pack's name, under which progress is kept.
    name: String,
    levels: Vec<Level>,
    /// Whether generated levels follow.
    endless: bool,
    seed: u64,
}

impl Course {
    /// Counted from 1.
    fn level(&self, number: u32) -> Level {
        self.levels
            .get(number as usize - 1)
            .cloned()
            .unwrap_or_else(|| levels::generate::level(self.seed, number))
    }

    fn has(&self, number: u32) -> bool {
        self.endless || number as usize <= self.levels.len()
    }
}

/// A game of Breakout.
#[derive(Clone, Debug, Serialize)]
pub struct Breakout {
    #[serde(skip)]
    rules: &'static Rules,
    #[serde(skip)]
    course: Arc<Course>,
    #[serde(skip)]
    title: Arc<str>,
    level: u32,
    wall: Wall,
    paddles: Vec<Paddle>,
    balls: Vec<Ball>,
    capsules: Vec<Falling>,
    /// Shots of the laser cannons.
    bolts: Vec<Point>,
    /// Explosives that are about to go off, and bricks that are about to heal.
    fuses: Vec<Timer>,
    healing: Vec<Timer>,
    powers: Powers,
    /// Ticks of pull that are left.
    meter: u32,
    multiplier: u32,
    /// Bricks broken in this level.
    broken: u32,
    help: Help,
    /// Ticks until the next level, once this one is cleared.
    interval: u32,
    /// The number of the last level that was cleared.
    cleared: u32,
    lives: u32,
    score: u64,
    won: bool,
    tick: u32,
    random: Random,
}

/// Something that happened in a tick. Bricks are named by their cells.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A ball left a paddle, here.
    Launched(Point),
    /// A ball met a side or the top.
    Rebounded(Point),
    /// The force field returned a ball.
    Shielded(Point),
    /// This seat's paddle returned a ball.
    Returned(usize, Point),
    /// A ball or a bolt met a wall of the level.
    Clanged(usize, Point),
    /// A brick was hit and still stands.
    Cracked(usize),
    /// A brick broke, and paid these points.
    Broke(usize, Brick, u32),
    /// A brick grew, or regained a hit.
    Mended(usize),
    /// The last resort removed a brick.
    Struck(usize),
    /// This seat fired its cannons.
    Fired(usize),
    /// This seat caught a capsule.
    Caught(usize, Capsule),
    /// A stray ball was fetched back from here.
    Recalled(Point),
    /// A ball fell out of the field, and whether it was the last.
    Missed(Point, bool),
    /// The score earned a life.
    EarnedLife,
    /// The last brick broke.
    Cleared,
    /// The next level went up.
    NewLevel,
}

impl Game for Breakout {
    const INFO: &'static Info = &modes::INFO;
    type Event = Event;
    type View = view::View;

    fn prepare(setup: &mut Setup, _: &Progress) -> Result<(), SetupError> {
        let path = Path::new(setup.options.text(PACK)).to_owned();
        if setup.data.is_empty() && path != Path::new("") {
            let read = levels::read(&path).and_then(|bytes| levels::parse(&bytes).map(|_| bytes));
            setup.data = read.map_err(|cause| {
                SetupError::in_option(PACK, None, format!("{}: {cause}", path.display()))
            })?;
            // A replay and a score table need the pack's name, but not where this machine keeps it.
            setup.options.set_text(PACK, shelf::name_of(&path));
        }
        Ok(())
    }

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let (name, levels) = match setup.mode.as_str() {
            "classic" => ("", Ok(vec![Level::classic()])),
            "pack" if setup.data.is_empty() => (shelf::BUILT_IN, levels::parse(levels::ENCORE)),
            "pack" => (setup.options.text(PACK), levels::parse(&setup.data)),
            _ => ("", levels::parse(levels::CAMPAIGN)),
        };
        let levels = levels.map_err(|cause| SetupError::in_option(PACK, None, cause))?;
        let course = Course {
            name: name.into(),
            levels,
            endless: setup.mode == "campaign",
            seed: setup.seed,
        };
        let level = setup.options.number(LEVEL);
        if !course.has(level) {
            return Err(SetupError::in_option(
                LEVEL,
                None,
                format!("{name} ends at level {}", course.levels.len()),
            ));
        }
        let mut game = Self::start(Arc::new(course), Rules::of(setup), level, setup.seats.len());
        for extra in 1..i64::from(setup.options.number(BALLS)) {
            game.split(game.balls[0], extra * 37 % 110 - 75);
        }
        Ok(game)
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.play(inputs, events);
    }

    fn outcome(&self) -> Option<Outcome> {
        let headline = match self.won {
            true if self.rules.extras => "PACK CLEARED!",
            true => "WALL CLEARED!",
            false => (self.lives == 0).then_some("GAME OVER")?,
        };
        Some(Outcome {
            headline,
            winner: None,
            score: Some(self.score),
        })
    }

    fn adjust(&mut self, setup: &Setup) {
        self.seat(setup.seats.len());
    }

    fn bot(&self, seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(cpu::Player::new(seat, level, seed)))
    }

    fn progress(&self) -> Option<(&str, u32)> {
        (self.cleared > 0 && !self.course.name.is_empty())
            .then_some((&self.course.name, self.cleared))
    }

    fn draw(&self, view: &Self::View, canvas: &mut Canvas, scene: &Scene) {
        view.draw(self, canvas, scene);
    }

    fn react(&self, event: &Event, view: &mut Self::View, effects: &mut Effects) {
        view.react(self, event, effects);
    }

    fn animate(&self, view: &mut Self::View, effects: &mut Effects) {
        view.animate(self, effects);
    }

    fn intensity(&self, _: &Self::View) -> f32 {
        view::intensity(self)
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn report(&self) -> Json {
        view::report(self)
    }
}
