//! A game's state and rules, with no picture, no sound and no players.

use std::any::Any;

use super::command::Command;
use super::online::DynOnline;
use crate::info::InfoExt;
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

    /// Gives a game its type back and forgets its events, for something that has new ones to add.
    pub fn with_no_events(game: &mut dyn DynGame) -> &mut Self {
        let game: &mut dyn Any = game;
        let instance: &mut Self = game.downcast_mut().expect("a run has one type of game");
        instance.events.clear();
        instance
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
pub struct Simulation {
    pub(super) info: &'static Info,
    pub(super) mode: &'static Mode,
    pub(super) rules_version: u32,
    online: Option<&'static dyn DynOnline>,
    /// Whether a referee delivers its attacks.
    pub is_refereed: bool,
    /// The set-up as the commands have left it.
    pub setup: Setup,
    /// The game's state.
    pub game: Box<dyn DynGame>,
    pub(super) tick: u32,
    /// The inputs of the latest tick, from which presses are told from holds.
    pub(super) inputs: Inputs,
}
impl Simulation {
    /// Starts from a set-up that has been loaded before, and so reads no file.
    pub(super) fn of(
        game: Box<dyn DynGame>,
        info: &'static Info,
        online: Option<&'static dyn DynOnline>,
        setup: Setup,
        rules_version: u32,
    ) -> Result<Self, SetupError> {
        Ok(Self {
            info,
            mode: info.mode(&setup.mode)?,
            rules_version,
            online,
            is_refereed: false,
            setup,
            game,
            tick: 0,
            inputs: Inputs::default(),
        })
    }

    /// Applies a command before the next tick. A refused command changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), SetupError> {
        let seats = self.setup.seats.len();
        match (command, self.online) {
            (Command::Referee(seed), Some(online)) => {
                self.is_refereed = seed.is_some();
                online.set_referee(self.game.as_mut(), *seed);
            }
            (&Command::Receive { seat, from, size }, Some(online))
                if self.is_refereed && usize::from(seat.max(from)) < seats =>
            {
                online.receive(self.game.as_mut(), seat.into(), from.into(), size.into());
            }
            _ if command.is_a_referees() => {
                return Err(SetupError::new("no referee can do that here"));
            }
            _ => self.adjust(self.setup_after(command)?),
        }
        Ok(())
    }

    /// See [`Online::is_in_round`](crate::Online::is_in_round).
    pub fn is_in_round(&self) -> bool {
        self.online
            .is_some_and(|online| online.is_in_round(self.game.as_ref()))
    }

    /// See [`Online::is_standing`](crate::Online::is_standing).
    pub fn is_standing(&self, seat: usize) -> bool {
        self.online
            .is_some_and(|online| online.is_standing(self.game.as_ref(), seat))
    }

    /// See [`Online::target`](crate::Online::target).
    pub fn target(&self, seat: usize, last_target: usize) -> Option<usize> {
        self.online?.target(self.game.as_ref(), seat, last_target)
    }

    /// Plays a tick of one seat, and returns the size of its attack.
    pub fn tick_seat(&mut self, seat: usize, input: Input) -> u32 {
        self.inputs[seat] = input.after(self.inputs[seat]);
        self.online.map_or(0, |online| {
            online.tick_seat(self.game.as_mut(), seat, self.inputs[seat])
        })
    }

    /// The fingerprint of what one seat's timeline decides.
    pub fn seat_checksum(&self, seat: usize) -> u64 {
        let mut fingerprint = Fingerprint::new(self.rules_version);
        if let Some(online) = self.online {
            online.fingerprint_seat(self.game.as_ref(), seat, &mut fingerprint);
        }
        fingerprint.finish()
    }

    /// Each seat's result. There are none until someone has won.
    pub fn standings(&self) -> Vec<SeatResult> {
        let Some(winner) = self.game.outcome().and_then(|outcome| outcome.winner) else {
            return Vec::new();
        };
        let seats = self.setup.seats.len();
        let own = self.game.standings();
        if own.len() == seats {
            return own;
        }
        (0..seats)
            .map(|seat| SeatResult::new(usize::from(seat != winner), 0))
            .collect()
    }

    /// Plays a tick of every seat.
    pub fn step(&mut self, inputs: Inputs) {
        let seats = self.setup.seats.len();
        for (latest, input) in self.inputs[..seats].iter_mut().zip(inputs) {
            *latest = input.after(*latest);
        }
        self.game.tick(&self.inputs[..seats]);
        self.tick += 1;
    }

    /// The set-up that a command would leave, if the command is allowed.
    pub(super) fn setup_after(&self, command: &Command) -> Result<Setup, SetupError> {
        command.applied_to(&self.setup, self.info, self.mode)
    }

    pub(super) fn adjust(&mut self, setup: Setup) {
        self.game.adjust(&setup);
        self.setup = setup;
    }

    /// The fingerprint of the game's state.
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
