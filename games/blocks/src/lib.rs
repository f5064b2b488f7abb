//! Blocks: falling blocks for one player.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]
#![deny(clippy::float_arithmetic)]

mod bot;
mod event;
mod game;
mod goal;
mod modes;
mod practice;
mod review;
mod undo;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod view;

use afterglow_core::review::{Headway, Reviewer};
use afterglow_core::{
    Bot, Canvas, Effects, Fingerprint, Game, Info, Input, Json, Outcome, Scene, Setup, SetupError,
    Summary, json,
};
use afterglow_well::review::Advice;
use afterglow_well::{Handling, Well, options};

pub use event::Event;
pub use game::Blocks;

impl Game for Blocks {
    const INFO: &'static Info = &modes::INFO;
    const HIDDEN_IN_PAUSE: bool = true;
    const MENU_ORDER: &'static [&'static str] = &["marathon", "sprint", "ultra", "dig", "practice"];
    type Event = Event;
    type View = view::View;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let (rules, speed, goal) = modes::plan(setup);
        let well = Well::new(rules, speed, setup, 0)?;
        let mut game = Self::start(well, goal, modes::title(&setup.mode));
        game.advice = Advice::read(&setup.data, &game.well);
        Ok(game)
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.play(inputs[0], events);
    }

    // Stored replays hold these values in this order. Hash a new one only while it is in use.
    fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        self.well.fingerprint(fingerprint);
        fingerprint.add(&self.goal);
        fingerprint.add(&self.tick);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.goal.outcome(&self.well, self.tick)
    }

    fn score_so_far(&self) -> Option<u64> {
        if self.goal.is_against_the_clock() {
            return None;
        }
        Some(self.well.stats.score)
    }

    fn milestones(&self) -> u32 {
        self.lines_toward_goal()
    }

    fn adjust(&mut self, setup: &Setup) {
        self.well.handling = Handling::of(&setup.seats[0]);
        self.well.gravity = setup.options.switch(options::GRAVITY);
    }

    fn bot(&self, _seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::BlocksBot::new(self, level, seed)))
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

    fn intensity(&self, view: &Self::View) -> f32 {
        view.intensity(self)
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn headway(&self, seat: usize) -> Option<Headway> {
        (seat == 0).then_some(Headway {
            pieces: self.well.stats.pieces,
            lines: Some(if self.goal.is_against_the_clock() {
                self.lines_toward_goal()
            } else {
                self.well.stats.lines
            }),
        })
    }

    fn reviewer(&self, setup: &Setup) -> Option<Box<dyn Reviewer<Self, Event>>> {
        if !self.well.rules().is_modern() {
            return None;
        }
        let is_a_person = setup.seats[0].cpu.is_none();
        Some(Box::new(review::BlocksReviewer::new(self, is_a_person)))
    }

    fn report(&self) -> Json {
        json!({ "won": self.goal.is_reached(&self.well, self.tick), "players": [self.well.report()] })
    }
}
