//! Blocks: falling blocks for one player.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]
#![deny(clippy::float_arithmetic)]

mod bot;
mod courses;
mod drill;
mod event;
mod game;
mod goal;
mod modes;
mod options;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod pages;
mod practice;
mod review;
#[cfg(test)]
mod tests;
mod training;
mod transcriber;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod view;

use afterglow_core::review::{Headway, Reviewer, Totals};
use afterglow_core::sharing::Transcriber;
use afterglow_core::{
    Bot, Canvas, Effects, Files, Fingerprint, Game, Info, Input, Json, Outcome, PageInfo, Progress,
    Scene, Setup, SetupError, Summary, json,
};
use afterglow_well::fumen::Transcript;
use afterglow_well::options::GRAVITY;
use afterglow_well::review::Advice;
use afterglow_well::{Handling, Snapshot, Well};

use options::{DRILLS, PERFECT};

pub use event::Event;
pub use game::Blocks;

impl Game for Blocks {
    const INFO: &'static Info = &modes::INFO;
    const HIDDEN_IN_PAUSE: bool = true;
    const MENU_ORDER: &'static [&'static str] = &[
        "marathon", "sprint", "ultra", "dig", "practice", DRILLS, PERFECT,
    ];
    const PAGES: &'static [PageInfo] = &[
        PageInfo::new::<pages::DrillList>("DRILLS", "").before_mode(DRILLS),
        PageInfo::new::<pages::Editor>(
            "BOARD EDITOR",
            "Paint a position or paste a fumen, and play it at once.",
        )
        .opening(pages::is_position),
    ];
    const FOLDERS: &'static [&'static str] = &["training"];
    type Event = Event;
    type View = view::View;

    fn load(setup: &mut Setup, progress: &Progress, files: &dyn Files) -> Result<(), SetupError> {
        courses::load_drill(setup, files)?;
        courses::load_record(setup, progress);
        Ok(())
    }

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let (rules, speed, goal) = modes::plan(setup);
        let well = Well::new(rules, speed, setup, 0)?;
        let mut game = Self::start(well, goal, modes::title(&setup.mode));
        game.trainer = courses::trainer(setup, &mut game.well)?;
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
        if let Some(trainer) = &self.trainer {
            trainer.fingerprint(fingerprint);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.goal.outcome(&self.well, self.tick, self.points())
    }

    fn score_so_far(&self) -> Option<u64> {
        if self.goal.is_against_the_clock() {
            return None;
        }
        Some(self.points())
    }

    fn progress(&self) -> Option<(&str, u32)> {
        let trainer = self.trainer.as_ref()?;
        let best = trainer.tally.best_streak;
        (best > 0).then_some((&trainer.name, best))
    }

    fn milestones(&self) -> u32 {
        self.lines_toward_goal()
    }

    fn adjust(&mut self, setup: &Setup) {
        self.well.handling = Handling::of(&setup.seats[0]);
        self.well.gravity = setup.options.switch(GRAVITY);
    }

    fn bot(&self, _seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        if self.trainer.is_some() {
            return Some(Box::new(bot::Pupil::new(level, seed)));
        }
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
            lines: Some(if self.goal.is_against_the_clock() || self.goal.is_dig() {
                self.lines_toward_goal()
            } else {
                self.well.stats.lines
            }),
        })
    }

    fn reviewer(&self, setup: &Setup) -> Option<Box<dyn Reviewer<Self, Event>>> {
        if !self.well.rules().is_modern() || self.trainer.is_some() {
            return None;
        }
        let is_a_person = setup.seats[0].cpu.is_none();
        Some(Box::new(review::BlocksReviewer::new(self, is_a_person)))
    }

    fn totals(&self, _seat: usize) -> Option<Totals> {
        let stats = self.well.stats;
        Some(Totals {
            ticks: self.tick,
            pieces: stats.pieces,
            faults: stats.faults,
            lines: stats.lines,
        })
    }

    fn position(&self, _seat: usize) -> Option<String> {
        Some(Snapshot::of(&self.well).to_scenario())
    }

    fn transcriber(&self, _seat: usize) -> Result<Box<dyn Transcriber<Self, Event>>, &'static str> {
        let transcript = Transcript::new(&self.well)?;
        Ok(Box::new(transcriber::BlocksTranscriber(transcript)))
    }

    fn report(&self) -> Json {
        let won = self.goal.is_reached(&self.well, self.tick);
        let mut report = json!({ "won": won, "players": [self.well.report()] });
        if let Some(trainer) = &self.trainer {
            trainer.report(&mut report);
        }
        report
    }
}
