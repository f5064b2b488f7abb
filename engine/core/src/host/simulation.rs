//! A game's state and rules, with no picture, no sound and no players.

use super::command::Command;
use super::dyn_game::DynGame;
use super::online::DynOnline;
use super::setup::complete;
use crate::info::InfoExt;
use crate::input::Inputs;
use crate::{Fingerprint, Info, Input, Json, Mode, SeatResult, Setup, SetupError, json};

/// All that the set-up, the inputs and the commands decide.
pub struct Simulation {
    pub(super) info: &'static Info,
    pub(super) mode: &'static Mode,
    pub(super) rules_version: u32,
    best_cpu: u8,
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
        best_cpu: u8,
        online: Option<&'static dyn DynOnline>,
        setup: Setup,
        rules_version: u32,
    ) -> Result<Self, SetupError> {
        Ok(Self {
            info,
            mode: info.mode(&setup.mode)?,
            rules_version,
            best_cpu,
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
        let setup = command.applied_to(&self.setup, self.info, self.mode)?;
        complete(&setup, self.info, self.best_cpu)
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
