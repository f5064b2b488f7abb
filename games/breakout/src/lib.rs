//! Breakout in neon.
//!
//! The field's origin is its top left corner, and y grows downward.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]
#![deny(clippy::float_arithmetic)]

mod actions;
mod assist;
mod ball;
mod brick;
mod capsule;
mod course;
mod cpu;
mod event;
mod fixed;
mod game;
mod gauntlet;
mod levels;
pub mod library;
mod modes;
mod options;
mod paddle;
#[expect(clippy::float_arithmetic, reason = "a page is no part of play")]
mod pages;
mod play;
mod rules;
mod scoring;
mod sector;
#[cfg(test)]
mod tests;
mod timers;
#[expect(
    clippy::float_arithmetic,
    reason = "drawing and reports are no part of play"
)]
mod view;
mod wall;

use afterglow_core::{
    Bot, Canvas, Effects, Files, Fingerprint, Game, Info, Input, Json, Music, Outcome, PageInfo,
    Progress, Scene, Setup, SetupError, Summary,
};

use course::Course;
pub use event::Event;
pub use game::Breakout;
use gauntlet::{Gauntlet, Upgrades};
use options::{BALLS, GAUNTLET, LEVEL, OFFERS, PACK, UPGRADES};
use pages::{Editor, PackPage};
use rules::Rules;

impl Game for Breakout {
    const INFO: &'static Info = &modes::INFO;
    const MENU_ORDER: &'static [&'static str] = &["campaign", GAUNTLET];
    const PAGES: &'static [PageInfo] = &[
        PageInfo::new::<PackPage>("CHOOSE A PACK", "")
            .before_mode("pack")
            .opening(levels::is_level_file),
        PageInfo::new::<Editor>(
            "LEVEL EDITOR",
            "Make levels of your own, try them at once, and share them.",
        )
        .opening(levels::code::is_in),
    ];
    const FOLDERS: &'static [&'static str] = levels::FOLDERS;
    type Event = Event;
    type View = view::View;

    fn load(setup: &mut Setup, _: &Progress, files: &dyn Files) -> Result<(), SetupError> {
        let path = setup.options.text(PACK).to_owned();
        if path.is_empty() || !setup.data.is_empty() {
            return Ok(());
        }
        let refuse = |cause: String| SetupError::in_option(PACK, None, format!("{path}: {cause}"));
        let bytes = files
            .read(&path)
            .map_err(|cause| refuse(cause.to_string()))?;
        levels::parse(&bytes).map_err(refuse)?;
        setup.data = bytes;
        // A replay and a score table need the pack's name, but not where this machine keeps it.
        setup
            .options
            .set_text(PACK, levels::pack_name(path.as_ref()));
        Ok(())
    }

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        Self::with_rules(setup, rules::RULES_VERSION)
    }

    fn with_rules(setup: &Setup, version: u32) -> Result<Self, SetupError> {
        let course = Course::of(setup, version)?;
        let level = setup.options.number(LEVEL);
        if !course.has(level) {
            let cause = format!("{} ends at level {}", course.name, course.levels.len());
            return Err(SetupError::in_option(LEVEL, None, cause));
        }
        let mut game = Self::start(course, Rules::of(setup), level, setup.seats.len());
        if setup.mode == GAUNTLET {
            let upgrades = Upgrades::parse(setup.options.text(UPGRADES))
                .map_err(|cause| SetupError::in_option(UPGRADES, None, cause))?;
            game.start_gauntlet(Gauntlet::new(
                setup.seed,
                upgrades,
                setup.options.switch(OFFERS),
            ));
        }
        for extra in 1..i64::from(setup.options.number(BALLS)) {
            // The two numbers share no factor, so no two balls leave at the same angle.
            let degrees = extra * 37 % 110 - 75;
            game.split(game.balls[0], degrees);
        }
        Ok(game)
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.play(inputs, events);
    }

    fn outcome(&self) -> Option<Outcome> {
        let headline = if self.levels.won && self.gauntlet.is_some() {
            "VICTORY!"
        } else if self.levels.won && self.rules.extras {
            "PACK CLEARED!"
        } else if self.levels.won {
            "WALL CLEARED!"
        } else if self.scoring.lives == 0 {
            "GAME OVER"
        } else if self.is_out_of_time() {
            "OUT OF TIME"
        } else {
            return None;
        };
        Some(Outcome {
            headline,
            winner: None,
            score: Some(self.scoring.score),
        })
    }

    fn score_so_far(&self) -> Option<u64> {
        Some(self.scoring.score)
    }

    fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        self.add_to(fingerprint);
    }

    fn adjust(&mut self, setup: &Setup) {
        self.set_seats(setup.seats.len());
    }

    fn bot(&self, seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(cpu::CpuPlayer::new(seat, level, seed)))
    }

    fn progress(&self) -> Option<(&str, u32)> {
        Some((self.levels.cleared_key.as_deref()?, 1))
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

    fn music(&self) -> &'static Music {
        &view::Theme::of(self).music
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn report(&self) -> Json {
        view::report(self)
    }
}
