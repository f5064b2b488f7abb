//! Blocks: falling blocks for one player.

#![deny(clippy::float_arithmetic)]

mod goal;
mod modes;
mod undo;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod view;

use afterglow_core::{
    Bot, Canvas, Effects, Game, Info, Input, Json, Outcome, Scene, Setup, SetupError, Summary, json,
};
use afterglow_well::cpu::{CpuPlayer, Skill};
use afterglow_well::{Handling, Well, options};
use serde::Serialize;

use goal::Goal;
use modes::{HINT, REDO, UNDO};
use undo::UndoHistory;

/// A game of Blocks.
#[derive(Clone, Debug, Serialize)]
pub struct Blocks {
    well: Well,
    goal: Goal,
    tick: u32,
    #[serde(skip)]
    title: &'static str,
    /// Only in practice. The inputs decide it, so the checksum need not cover it.
    #[serde(skip)]
    history: Option<UndoHistory>,
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// In the well.
    Well(afterglow_well::Event),
    /// The goal was reached.
    Finished,
    /// Undo, redo or a fresh start changed the whole position.
    Jumped,
    /// The hint was switched on or off.
    HintSwitched,
}

impl Game for Blocks {
    const INFO: &'static Info = &modes::INFO;
    type Event = Event;
    type View = view::View;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let (rules, speed, mut goal) = modes::plan(setup);
        let mut well = Well::new(rules, speed, setup, 0)?;
        goal.prepare(&mut well, &mut |_| {});
        well.spawn(&mut |_| {});
        if matches!(goal, Goal::Practice) && well.loss().is_some() {
            well.start_afresh(&mut |_| {});
        }
        let history = matches!(goal, Goal::Practice).then(|| UndoHistory::new(&well));
        Ok(Self {
            well,
            goal,
            tick: 0,
            title: modes::title(&setup.mode),
            history,
        })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        let emit = &mut |event| events.push(Event::Well(event));
        let locked = self.well.tick(inputs[0], emit).is_some();
        let finished = self.goal.is_reached(&self.well, self.tick);
        if locked && !finished {
            self.goal.prepare(&mut self.well, emit);
            self.well.spawn(emit);
        }
        events.extend(finished.then_some(Event::Finished));
        self.practise(inputs[0], locked, events);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.goal.outcome(&self.well, self.tick)
    }

    fn adjust(&mut self, setup: &Setup) {
        self.well.handling = Handling::of(&setup.seats[0]);
        self.well.gravity = setup.options.switch(options::GRAVITY);
    }

    fn bot(&self, _seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Player(CpuPlayer::new(
            Skill::of_level(level),
            self.goal.weights(&self.well),
            seed,
        ))))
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

    fn report(&self) -> Json {
        json!({ "won": self.goal.is_reached(&self.well, self.tick), "players": [self.well.report()] })
    }
}

impl Blocks {
    /// What only practice has: no end, undo, redo and the hint.
    fn practise(&mut self, input: Input, locked: bool, events: &mut Vec<Event>) {
        let Some(history) = &mut self.history else {
            return;
        };
        let topped_out = self.well.loss().is_some();
        if topped_out {
            self.well.start_afresh(&mut |_| {});
            events.push(Event::Jumped);
        }
        if locked || topped_out {
            history.record(&self.well);
        }
        for (action, steps) in [(UNDO, -1), (REDO, 1)] {
            if let Some(position) = input.pressed(action).then(|| history.go(steps)).flatten() {
                self.well.jump_to(position);
                events.push(Event::Jumped);
            }
        }
        events.extend(input.pressed(HINT).then_some(Event::HintSwitched));
    }
}

struct Player(CpuPlayer);

impl Bot<Blocks> for Player {
    fn input(&mut self, game: &Blocks) -> Input {
        self.0.search.weights = game.goal.weights(&game.well);
        self.0.input(&game.well, 0)
    }
}
