//! One run of any game: its state, its effects and the record of what was pressed.

use serde::{Deserialize, Serialize};

use super::machine::DynGame;
use super::{Entry, Header, Rumble, Value};
use crate::{
    Action, Cabinet, Canvas, Effects, Input, Json, Look, MAX_SEATS, Mode, Outcome, Progress, Scene,
    Seat, Seating, Setup, SetupError, Summary, TICK_RATE, Tone, Vec2, json,
};

/// A change to a run that is not an input. Replays store these, so new variants go last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Changes a live option of the run, or of one seat.
    Set {
        /// Whose option it is.
        seat: Option<u8>,
        /// Its key.
        key: String,
        /// Its new value.
        value: Value,
    },
    /// A person takes the next seat.
    Join(Seat),
    /// The last seat is given up.
    Leave,
}

/// Names the controls that a game's prompts show.
pub trait Prompts {
    /// The control for an action on the device that the seat last used.
    fn prompt(&self, seat: usize, action: Action) -> Option<&str>;
}

/// What the engine adds to a game's [`Scene`].
#[derive(Clone, Copy, Default)]
pub struct DrawParams<'a> {
    /// See [`Scene::blend`].
    pub blend: f32,
    /// See [`Scene::look`].
    pub look: Look,
    /// See [`Scene::best`].
    pub best: Option<u64>,
    /// See [`Scene::touch`].
    pub touch: bool,
    /// The seat that the mouse steers, and where it is in pixels.
    pub pointer: Option<(usize, Vec2)>,
    /// None while nobody is playing.
    pub prompts: Option<&'a dyn Prompts>,
}

/// A game in progress.
pub struct Run {
    cabinet: Cabinet,
    mode: &'static Mode,
    first_setup: Setup,
    setup: Setup,
    machine: Box<dyn DynGame>,
    tick: u32,
    inputs: [Input; MAX_SEATS],
    effects: Effects,
    watched: bool,
    /// What has happened since the recorder last took it, while recording.
    journal: Option<Vec<Entry>>,
}

impl Run {
    /// Checks the set-up and starts the game, for a player with no progress.
    pub fn new(cabinet: Cabinet, setup: &Setup) -> Result<Self, SetupError> {
        Self::with_progress(cabinet, setup, &Progress::new())
    }

    /// Checks the set-up and starts the game.
    pub fn with_progress(
        cabinet: Cabinet,
        setup: &Setup,
        progress: &Progress,
    ) -> Result<Self, SetupError> {
        Self::of_prepared(cabinet, &setup.prepared(cabinet, progress)?)
    }

    /// Starts from the set-up of an earlier run, and so reads no file.
    pub(super) fn of_prepared(cabinet: Cabinet, setup: &Setup) -> Result<Self, SetupError> {
        let setup = setup.completed(cabinet.info)?;
        let mut run = Self {
            cabinet,
            mode: cabinet.info.mode(&setup.mode)?,
            machine: (cabinet.start)(&setup)?,
            tick: 0,
            inputs: Default::default(),
            effects: Effects::new(setup.seed),
            watched: true,
            journal: None,
            first_setup: setup.clone(),
            setup,
        };
        // The view sees the opening position before anything is drawn.
        run.machine.show(&mut run.effects);
        Ok(run)
    }

    /// Keeps a journal, for [`journal`](Self::journal) to hand over. Call it before the first tick.
    #[must_use]
    pub fn recorded(self) -> Self {
        Self {
            journal: Some(Vec::with_capacity(1024)),
            ..self
        }
    }

    /// A copy that can only be stepped exactly, and is not recorded.
    pub(super) fn snapshot(&self) -> Self {
        let (first_setup, setup, effects) = (
            self.first_setup.clone(),
            self.setup.clone(),
            self.effects.clone(),
        );
        Self {
            first_setup,
            setup,
            effects,
            machine: self.machine.snapshot(),
            journal: None,
            ..*self
        }
    }

    /// Hands a CPU's seat to another program.
    pub fn seat_outside_bot(&mut self, seat: usize, command: &str) -> Result<(), SetupError> {
        self.machine.seat_outside_bot(seat, command)
    }

    /// Hands a CPU's seat to a person.
    pub fn dismiss_bot(&mut self, seat: usize) {
        self.machine.dismiss_bot(seat);
    }

    /// Hands over something that a bot has to tell the players.
    pub fn take_notice(&mut self) -> Option<String> {
        self.machine.notice()
    }

    /// How far the run has come, and under what name.
    pub fn progress(&self) -> Option<(&str, u32)> {
        self.machine.progress()
    }

    /// Lets a finished run change the set-up of the next.
    pub fn rematch(&self, next: &mut Setup) {
        if self.outcome().is_some() {
            self.machine.rematch(next);
        }
    }

    /// Whether to keep the view and effects up. A run that nobody sees is faster without.
    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// Sets the share of particles that are thrown.
    pub fn set_particle_share(&mut self, share: f32) {
        self.effects.particles.share = share;
    }

    /// Lets every flash through, so that a test can see what the limiter prevents.
    pub fn lift_flash_limit(&mut self) {
        self.effects.flash_gap = 0.0;
    }

    /// The game.
    pub fn cabinet(&self) -> Cabinet {
        self.cabinet
    }

    /// The mode.
    pub fn mode(&self) -> &'static Mode {
        self.mode
    }

    /// The set-up as it stands after any commands.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The start of this run's replay.
    pub fn header(&self) -> Header {
        let info = self.cabinet.info;
        Header {
            game: info.id.into(),
            rules_version: info.rules_version,
            setup: self.first_setup.clone(),
        }
    }

    /// Ticks played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How the run ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.machine.outcome()
    }

    /// A hash of the game's whole state.
    pub fn checksum(&self) -> u64 {
        self.machine.checksum()
    }

    /// How tense play is, from 0 to 1, while it goes on.
    pub fn intensity(&self) -> Option<f32> {
        self.outcome()
            .is_none()
            .then(|| self.machine.intensity().clamp(0.0, 1.0))
    }

    /// Whether a seat can only watch for now.
    pub fn is_out(&self, seat: usize) -> bool {
        self.machine.is_out(seat)
    }

    /// What the results screen shows.
    pub fn summary(&self) -> Summary {
        self.machine.summary()
    }

    /// Plays a tick, with CPU players filling their own seats. After the outcome only effects move.
    pub fn step(&mut self, mut inputs: [Input; MAX_SEATS]) {
        if self.outcome().is_none() {
            self.machine.think(&mut inputs);
        }
        self.step_exactly(inputs);
    }

    /// Plays a tick with these inputs for every seat, as a replay does.
    pub fn step_exactly(&mut self, inputs: [Input; MAX_SEATS]) {
        if self.outcome().is_none() {
            self.play(inputs);
        }
        if self.watched {
            self.effects.advance();
            self.machine.show(&mut self.effects);
        }
    }

    fn play(&mut self, inputs: [Input; MAX_SEATS]) {
        let seats = self.setup.seats.len();
        for (seat, input) in inputs.into_iter().enumerate().take(seats) {
            let previous = self.inputs[seat];
            self.inputs[seat] = input.after(previous);
            if input.after(input) != previous.after(previous) {
                self.note(Entry::Input(seat as u8, input.after(input)));
            }
        }
        self.machine.tick(&self.inputs[..seats]);
        self.tick += 1;

        let Some(journal) = &mut self.journal else {
            return;
        };
        match journal.last_mut() {
            Some(Entry::Ticks(count)) => *count += 1,
            _ => journal.push(Entry::Ticks(1)),
        }
        if self.tick.is_multiple_of(TICK_RATE) || self.outcome().is_some() {
            self.record_checksum();
        }
    }

    /// Applies a command before the next tick, and records it.
    pub fn command(&mut self, command: Command) -> Result<(), SetupError> {
        let mut setup = self.setup.clone();
        match &command {
            Command::Set { seat, key, value } => {
                let (values, known) = match seat {
                    None => (&mut setup.options, self.mode.options),
                    Some(seat) => {
                        let seat = setup
                            .seats
                            .get_mut(usize::from(*seat))
                            .ok_or(SetupError::new("no such seat"))?;
                        (&mut seat.options, self.cabinet.info.seat_options)
                    }
                };
                if !values
                    .set(known, key, value)
                    .map_err(SetupError::new)?
                    .is_live()
                {
                    return Err(SetupError::new(format!(
                        "`{key}` cannot change during a run"
                    )));
                }
            }
            _ if self.mode.seating != Seating::DropIn => {
                return Err(SetupError::new("nobody can join or leave this mode"));
            }
            Command::Join(seat) => setup.seats.push(seat.clone()),
            Command::Leave => _ = setup.seats.pop(),
        }
        self.setup = setup.completed(self.cabinet.info)?;
        self.machine.adjust(&self.setup);
        self.note(Entry::Command(command));
        Ok(())
    }

    fn note(&mut self, entry: Entry) {
        if let Some(journal) = &mut self.journal {
            journal.push(entry);
        }
    }

    /// Records a checksum of the present state.
    pub fn record_checksum(&mut self) {
        self.note(Entry::Checksum(self.checksum()));
    }

    /// What has been recorded and not yet taken away.
    pub fn journal(&mut self) -> &mut Vec<Entry> {
        self.journal.get_or_insert_default()
    }

    /// Hands over the tones that the game has asked for.
    pub fn take_tones(&mut self) -> impl Iterator<Item = Tone> {
        // Four players should be no louder than two.
        let share = (2.0 / self.setup.seats.len() as f32).min(1.0).powf(0.7);
        self.effects.tones.drain(..).map(move |tone| Tone {
            gain: tone.gain * share,
            ..tone
        })
    }

    /// Hands over each seat's strongest rumble.
    pub fn take_rumbles(&mut self) -> [Rumble; MAX_SEATS] {
        std::mem::take(&mut self.effects.rumbles)
    }

    /// Draws the game into the canvas's viewport.
    pub fn draw(&self, canvas: &mut Canvas, stage: &DrawParams) {
        let DrawParams {
            blend,
            look,
            best,
            touch,
            ..
        } = *stage;
        let time = self.effects.now() + blend / TICK_RATE as f32;
        let scene = Scene {
            blend,
            time,
            look,
            best,
            touch,
            stage,
            setup: &self.setup,
            effects: &self.effects,
        };
        // The game picks its own units, and the caller keeps theirs.
        canvas.moved(Vec2::ZERO, 1.0, |canvas| self.machine.draw(canvas, &scene));
        if look.flashes {
            let (color, strength) = self.effects.flash_at(time);
            canvas.light_up(color, strength);
        }
    }

    /// The JSON end state.
    pub fn report(&self) -> Json {
        let outcome = self.outcome();
        let mut report = json!({
            "game": self.cabinet.info.id,
            "mode": self.mode.id,
            "tick": self.tick,
            "over": outcome.is_some(),
            "winner": outcome.and_then(|outcome| outcome.winner),
            "checksum": format!("{:016x}", self.checksum()),
            "players": vec![json!({}); self.setup.seats.len()],
        });
        if let (Some(all), Json::Object(own)) = (report.as_object_mut(), self.machine.report()) {
            all.extend(own);
        }
        report
    }
}
