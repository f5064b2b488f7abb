//! One run of any game: a simulation, its presenter, its bots and its journal, kept in step.

use super::cabinet::Cabinet;
use super::command::Command;
use super::drivers::Drivers;
use super::dyn_game::DynGame;
use super::journal::{Entry, Header, Journal};
use super::presenter::Presenter;
use super::setup::complete;
use super::simulation::Simulation;
use crate::effects::Rumble;
use crate::info::ModeExt;
use crate::input::Inputs;
use crate::scene::DrawParams;
use crate::{
    Canvas, Files, Input, Json, Launcher, MAX_SEATS, MemoryFiles, Mode, Outcome, Progress, Ranking,
    SeatResult, Setup, SetupError, Summary, TICK_RATE, Tone,
};

/// Checks a set-up, and lets the game ready it for a new run.
pub fn load_setup(
    cabinet: Cabinet,
    setup: &Setup,
    progress: &Progress,
    files: &dyn Files,
) -> Result<Setup, SetupError> {
    let mut setup = complete(setup, cabinet.info, cabinet.best_cpu)?;
    (cabinet.load)(&mut setup, progress, files)?;
    complete(&setup, cabinet.info, cabinet.best_cpu)
}

/// A game in progress.
pub struct Run {
    cabinet: Cabinet,
    first_setup: Setup,
    simulation: Simulation,
    presenter: Presenter,
    drivers: Drivers,
    /// There is none unless the run is recorded.
    journal: Option<Journal>,
    watched: bool,
}

impl Run {
    /// Starts a new run, for a player with no progress and no files.
    pub fn new(cabinet: Cabinet, setup: &Setup) -> Result<Self, SetupError> {
        Self::load(cabinet, setup, &Progress::new(), &MemoryFiles::default())
    }

    /// Starts a new run, under today's rules.
    pub fn load(
        cabinet: Cabinet,
        setup: &Setup,
        progress: &Progress,
        files: &dyn Files,
    ) -> Result<Self, SetupError> {
        let setup = load_setup(cabinet, setup, progress, files)?;
        Self::with_rules(cabinet, &setup, cabinet.info.rules_version)
    }

    /// Starts from a set-up that has been loaded before, and so reads no file.
    pub fn with_rules(
        cabinet: Cabinet,
        setup: &Setup,
        rules_version: u32,
    ) -> Result<Self, SetupError> {
        let simulation = Simulation::new(cabinet, setup, rules_version)?;
        let Simulation { setup, game, .. } = &simulation;
        let mut drivers = Drivers::new((cabinet.new_bot_factory)());
        drivers.follow(setup, game.as_ref())?;
        Ok(Self {
            cabinet,
            first_setup: setup.clone(),
            presenter: Presenter::new((cabinet.new_view)(), game.as_ref(), setup.seed),
            simulation,
            drivers,
            journal: None,
            watched: true,
        })
    }

    /// Keeps a journal. Call it before the first tick.
    #[must_use]
    pub fn recorded(self) -> Self {
        Self {
            journal: Some(Journal::new()),
            ..self
        }
    }

    /// A copy for a replay to go back to. It has no bots and no journal.
    pub(super) fn snapshot(&self) -> Self {
        Self {
            cabinet: self.cabinet,
            first_setup: self.first_setup.clone(),
            simulation: self.simulation.clone(),
            presenter: self.presenter.clone(),
            drivers: Drivers::new((self.cabinet.new_bot_factory)()),
            journal: None,
            watched: self.watched,
        }
    }

    /// Which game it is.
    pub fn cabinet(&self) -> Cabinet {
        self.cabinet
    }

    /// The game's state.
    pub fn game(&self) -> &dyn DynGame {
        self.simulation.game.as_ref()
    }

    /// The mode.
    pub fn mode(&self) -> &'static Mode {
        self.simulation.mode
    }

    /// How it compares with other runs.
    pub fn ranking(&self) -> Ranking {
        self.mode().ranking_with(&self.setup().options)
    }

    /// The set-up as the commands have left it.
    pub fn setup(&self) -> &Setup {
        &self.simulation.setup
    }

    /// How the run started.
    pub fn header(&self) -> Header {
        Header {
            game: self.cabinet.info.id.into(),
            rules_version: self.simulation.rules_version,
            setup: self.first_setup.clone(),
        }
    }

    /// The number of ticks played.
    pub fn tick(&self) -> u32 {
        self.simulation.tick
    }

    /// How the run ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game().outcome()
    }

    /// Each seat's result. There are none until someone has won.
    pub fn standings(&self) -> Vec<SeatResult> {
        self.simulation.standings()
    }

    /// What a seat held in the latest tick.
    pub fn input_of(&self, seat: usize) -> Input {
        self.simulation.inputs[seat]
    }

    /// Whether its replay can be reviewed.
    pub fn has_review(&self) -> bool {
        self.game().reviewer(self.setup()).is_some()
    }

    /// Its state and rules, without the picture and the bots.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The fingerprint of the game's state.
    pub fn checksum(&self) -> u64 {
        self.simulation.checksum()
    }

    /// The JSON end state.
    pub fn report(&self) -> Json {
        self.simulation.report()
    }

    /// Plays a tick, with the bots filling their own seats.
    pub fn step(&mut self, mut inputs: Inputs) {
        if self.outcome().is_none() {
            self.drivers
                .think(self.simulation.game.as_ref(), &mut inputs);
        }
        self.step_exactly(inputs);
    }

    /// Plays a tick with these inputs for every seat. After the outcome only the picture moves.
    pub fn step_exactly(&mut self, inputs: Inputs) {
        let is_live = self.outcome().is_none();
        if is_live {
            self.simulate(inputs);
        }
        if self.watched {
            self.presenter.step(self.simulation.game.as_ref(), is_live);
        }
    }

    fn simulate(&mut self, inputs: Inputs) {
        if let Some(journal) = &mut self.journal {
            let seats = self.simulation.setup.seats.len();
            journal.record_tick(&self.simulation.inputs[..seats], &inputs);
        }
        self.simulation.step(inputs);
        let has_ended = self.outcome().is_some();
        if has_ended {
            self.drivers.finish();
        }
        if has_ended || self.tick().is_multiple_of(TICK_RATE) {
            self.record_checksum();
        }
    }

    /// Applies a command before the next tick, and records it. A refused command changes nothing.
    pub fn command(&mut self, command: Command) -> Result<(), SetupError> {
        if command.is_a_referees() {
            self.simulation.apply(&command)?;
            self.react();
        } else {
            self.change_setup(&command)?;
        }
        if let Some(journal) = &mut self.journal {
            journal.entries.push(Entry::Command(command));
        }
        Ok(())
    }

    fn change_setup(&mut self, command: &Command) -> Result<(), SetupError> {
        let setup = self.simulation.setup_after(command)?;
        // A bot is made from the game that has its seat, so the change is tried on a copy.
        let mut adjusted = self.simulation.clone();
        adjusted.adjust(setup.clone());
        self.drivers.follow(&setup, adjusted.game.as_ref())?;
        self.simulation.adjust(setup);
        Ok(())
    }

    fn react(&mut self) {
        if self.watched {
            self.presenter
                .view
                .react(self.simulation.game.as_ref(), &mut self.presenter.effects);
        }
    }

    /// Plays a tick of one seat, and returns the size of its attack. It is not recorded, and the
    /// picture moves on only with [`animate`](Self::animate).
    pub fn tick_seat(&mut self, seat: usize, input: Input) -> u32 {
        let attack = self.simulation.tick_seat(seat, input);
        self.react();
        attack
    }

    /// Moves the picture on by a tick.
    pub fn animate(&mut self) {
        if self.watched {
            self.presenter.step(self.simulation.game.as_ref(), false);
        }
    }

    /// What a seat's bot would hold in its next tick, if it has one.
    pub fn bot_input(&mut self, seat: usize) -> Option<Input> {
        self.drivers.think_for(self.simulation.game.as_ref(), seat)
    }

    /// Takes on the state of another copy of this run.
    pub fn jump_to(&mut self, other: &Simulation) {
        self.simulation = other.clone();
    }

    /// The same, for one whose last tick ended a round. It shows what happened in that tick.
    pub fn show_end_of(&mut self, other: &Simulation) {
        self.jump_to(other);
        if self.watched {
            self.presenter
                .view
                .react(other.game.as_ref(), &mut self.presenter.effects);
        }
    }

    /// Hands a CPU's seat to another program.
    pub fn connect_bot(
        &mut self,
        seat: usize,
        command: &str,
        launcher: &dyn Launcher,
    ) -> Result<(), SetupError> {
        self.drivers
            .connect(self.simulation.game.as_ref(), seat, command, launcher)
    }

    /// Tells the bots that no tick is coming for now.
    pub fn pause_bots(&mut self) {
        self.drivers.pause();
    }

    /// Hands over something that a bot has to tell the players.
    pub fn take_notice(&mut self) -> Option<String> {
        self.drivers.take_notice()
    }

    /// Records a checksum of the present state.
    pub fn record_checksum(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal
                .entries
                .push(Entry::Checksum(self.simulation.checksum()));
        }
    }

    /// What has been recorded and not yet taken away.
    pub fn journal(&mut self) -> &mut Vec<Entry> {
        &mut self.journal.get_or_insert_with(Journal::new).entries
    }

    /// Sets whether the picture and the sound are kept up. A run that nobody sees is faster without.
    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// Sets the share of particles that are thrown.
    pub fn set_particle_share(&mut self, share: f32) {
        self.presenter.effects.particles.share = share;
    }

    /// Lets every flash through, so that a test can see what the limiter prevents.
    pub fn lift_flash_limit(&mut self) {
        self.presenter.effects.flash_gap = 0.0;
    }

    /// Draws the game into the canvas's viewport.
    pub fn draw(&self, canvas: &mut Canvas, params: &DrawParams) {
        self.presenter
            .draw(self.game(), self.setup(), canvas, params);
    }

    /// How tense play is, from 0 to 1, while it goes on.
    pub fn intensity(&self) -> Option<f32> {
        if self.outcome().is_some() {
            return None;
        }
        Some(self.presenter.view.intensity(self.game()).clamp(0.0, 1.0))
    }

    /// What the results screen shows.
    pub fn summary(&self) -> Summary {
        self.presenter.view.summary(self.game())
    }

    /// Hands over the tones that the game has asked for.
    pub fn take_tones(&mut self) -> impl Iterator<Item = Tone> {
        // Four players should be no louder than two.
        let share = (2.0 / self.setup().seats.len() as f32).min(1.0).powf(0.7);
        self.presenter
            .effects
            .tones
            .drain(..)
            .map(move |tone| Tone {
                gain: tone.gain * share,
                ..tone
            })
    }

    /// Hands over each seat's strongest rumble.
    pub fn take_rumbles(&mut self) -> [Rumble; MAX_SEATS] {
        std::mem::take(&mut self.presenter.effects.rumbles)
    }
}
