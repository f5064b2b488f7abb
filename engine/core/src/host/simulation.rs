//! A game's state and rules, with no picture, no sound and no players.

use std::any::Any;

use super::command::Command;
use crate::input::Inputs;
use crate::{
    Fingerprint, Game, Info, Input, Json, Mode, Outcome, SeatResult, Setup, SetupError, json,
};

/// The part of [`Game`] that decides a run, for a game whose type is not known.
#[expect(missing_docs, reason = "`Game` describes each method")]
pub trait DynGame: Any {
    fn tick(&mut self, inputs: &[Input]);
    fn adjust(&mut self, setup: &Setup);
    fn outcome(&self) -> Option<Outcome>;
    fn score_so_far(&self) -> Option<u64>;
    fn milestones(&self) -> u32;
    fn standings(&self) -> Vec<SeatResult>;
    fn is_out(&self, seat: usize) -> bool;
    fn progress(&self) -> Option<(&str, u32)>;
    fn rematch(&self, next: &mut Setup);
    fn report(&self) -> Json;
    fn fingerprint(&self, fingerprint: &mut Fingerprint);
    fn clone_boxed(&self) -> Box<dyn DynGame>;
}

/// A game, and the events of its latest tick.
pub(crate) struct GameInstance<G: Game> {
    pub game: G,
    pub events: Vec<G::Event>,
}

impl<G: Game> GameInstance<G> {
    /// Room for the busiest tick, so that play allocates nothing.
    const EVENT_CAPACITY: usize = 256;

    pub fn boxed(setup: &Setup, rules_version: u32) -> Result<Box<dyn DynGame>, SetupError> {
        Ok(Box::new(Self {
            game: G::with_rules(setup, rules_version)?,
            events: Vec::with_capacity(Self::EVENT_CAPACITY),
        }))
    }

    /// Gives a game its type back. A run's game, view and bots all come from one cabinet.
    pub fn of(game: &dyn DynGame) -> &Self {
        let game: &dyn Any = game;
        game.downcast_ref().expect("a run has one type of game")
    }
}

impl<G: Game> DynGame for GameInstance<G> {
    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.game.tick(inputs, &mut self.events);
    }

    fn adjust(&mut self, setup: &Setup) {
        self.game.adjust(setup);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn score_so_far(&self) -> Option<u64> {
        self.game.score_so_far()
    }

    fn milestones(&self) -> u32 {
        self.game.milestones()
    }

    fn standings(&self) -> Vec<SeatResult> {
        self.game.standings()
    }

    fn is_out(&self, seat: usize) -> bool {
        self.game.is_out(seat)
    }

    fn progress(&self) -> Option<(&str, u32)> {
        self.game.progress()
    }

    fn rematch(&self, next: &mut Setup) {
        self.game.rematch(next);
    }

    fn report(&self) -> Json {
        self.game.report()
    }

    fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        self.game.fingerprint(fingerprint);
    }

    fn clone_boxed(&self) -> Box<dyn DynGame> {
        Box::new(Self {
            game: self.game.clone(),
            events: Vec::new(),
        })
    }
}

/// All that the set-up, the inputs and the commands decide.
pub(super) struct Simulation {
    pub info: &'static Info,
    pub mode: &'static Mode,
    pub rules_version: u32,
    /// The set-up as the commands have left it.
    pub setup: Setup,
    pub game: Box<dyn DynGame>,
    pub tick: u32,
    /// The inputs of the latest tick, from which presses are told from holds.
    pub inputs: Inputs,
}

impl Simulation {
    pub fn step(&mut self, inputs: Inputs) {
        let seats = self.setup.seats.len();
        for (latest, input) in self.inputs[..seats].iter_mut().zip(inputs) {
            *latest = input.after(*latest);
        }
        self.game.tick(&self.inputs[..seats]);
        self.tick += 1;
    }

    /// The set-up that a command would leave, if the command is allowed.
    pub fn setup_after(&self, command: &Command) -> Result<Setup, SetupError> {
        command.applied_to(&self.setup, self.info, self.mode)
    }

    pub fn adjust(&mut self, setup: Setup) {
        self.game.adjust(&setup);
        self.setup = setup;
    }

    pub fn checksum(&self) -> u64 {
        let mut fingerprint = Fingerprint::new(self.rules_version);
        self.game.fingerprint(&mut fingerprint);
        fingerprint.finish()
    }

    /// The JSON end state: the engine's keys, and then the game's.
    pub fn report(&self) -> Json {
        let outcome = self.game.outcome();
        let mut report = json!({
            "game": self.info.id,
            "mode": self.mode.id,
            "tick": self.tick,
            "over": outcome.is_some(),
            "winner": outcome.and_then(|outcome| outcome.winner),
            "checksum": format!("{:016x}", self.checksum()),
            "players": vec![json!({}); self.setup.seats.len()],
        });
        if let (Some(all), Json::Object(own)) = (report.as_object_mut(), self.game.report()) {
            all.extend(own);
        }
        report
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            game: self.game.clone_boxed(),
            ..*self
        }
    }
}
