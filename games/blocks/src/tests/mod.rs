//! Drills and perfect-clear practice, played with real presses.

mod drill_files;
mod shipped_drills;
mod training;

use std::sync::Arc;

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::{Action, Bot, Game, Input, MemoryFiles, Progress, Seat, Setup};
use afterglow_well::options::SDF;

use crate::bot::Pupil;
use crate::drill::Drill;
use crate::game::Blocks;
use crate::options::{DRILL, DRILLS};
use crate::training::{Course, Trainer, Verdict};

fn setup(mode: &str, seed: u64) -> Setup {
    let mut seat = Seat::default();
    let instant = Value::Text("instant".into());
    seat.options.set(&[SDF], SDF.key, &instant).unwrap();
    let mut setup = Setup {
        mode: mode.into(),
        seed,
        seats: vec![seat],
        ..Setup::default()
    };
    setup
        .options
        .set_switch(afterglow_well::options::GRAVITY, false);
    setup
}

/// A game, and the buttons that are held in it.
#[derive(Clone)]
struct Table {
    game: Blocks,
    held: Input,
}

impl Table {
    fn new(mut setup: Setup) -> Self {
        Blocks::load(&mut setup, &Progress::new(), &MemoryFiles::default()).unwrap();
        Self {
            game: Blocks::new(&setup).unwrap(),
            held: Input::default(),
        }
    }

    fn named(name: &str, seed: u64) -> Self {
        let mut setup = setup(DRILLS, seed);
        setup.options.set_text(DRILL, name);
        Self::new(setup)
    }

    /// The same table with another drill on it, unless that has no deal.
    fn with_drill(&self, drill: Drill) -> Option<Self> {
        let mut table = self.clone();
        let trainer = Trainer::new(Course::Drill(Arc::new(drill)), 0, &mut table.game.well);
        table.game.trainer = Some(Box::new(trainer.ok()?));
        Some(table)
    }

    fn trainer(&self) -> &Trainer {
        self.game.trainer.as_ref().unwrap()
    }

    fn tick(&mut self, input: Input) {
        self.held = input.after(self.held);
        self.game.tick(&[self.held], &mut Vec::new());
    }

    fn tap(&mut self, actions: &[Action]) {
        for action in actions {
            self.tick(Input::default().with(*action, true));
            self.tick(Input::default());
        }
    }

    /// Has the CPU player do what the outline says, until there is a verdict.
    fn follow_the_way(&mut self) -> Option<Verdict> {
        let mut pupil = Pupil::new(10, 0);
        for _ in 0..10_000 {
            self.tick(pupil.input(&self.game));
            if self.trainer().verdict().is_some() {
                break;
            }
        }
        self.trainer().verdict()
    }

    fn wait_for_the_next_try(&mut self) {
        while self.trainer().verdict().is_some() {
            self.tick(Input::default());
        }
    }
}
