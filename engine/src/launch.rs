//! Starting the arcade, on its front screen or straight into a run.

use afterglow_core::host::prelude::*;
use std::path::PathBuf;

use afterglow_core::host::{Replay, Scenario, Value, one_of};
use afterglow_core::{Cabinet, Seat, SetupError};

use crate::arcade::Arcade;
use crate::context::Context;
use crate::controls::Player;
use crate::devices::Pads;
use crate::plan::{Plan, outside_seat};
use crate::screens::{CheckIn, Front, Modes, Play, Screen, Viewer};
use crate::{Controller, Error, Quality, store, window};

/// Choices that hold for one start, over those in the settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The quality of the picture.
    pub quality: Option<Quality>,
    /// The window's size in pixels.
    pub size: Option<[u32; 2]>,
    /// Fill the screen.
    pub fullscreen: bool,
    /// Do not wait for the display.
    pub no_vsync: bool,
    /// The data folder.
    pub data_dir: Option<PathBuf>,
}

/// What the window opens on.
#[non_exhaustive]
pub enum Start {
    /// The front screen.
    Front,
    /// A run, with no menus before it.
    Game(Request),
    /// Play from where a scenario ends.
    Scenario(Scenario),
    /// The replay viewer, standing at a tick.
    Replay(Replay, u32),
}

/// A run as the command line asks for it.
#[non_exhaustive]
pub struct Request {
    /// Which game.
    pub cabinet: Cabinet,
    /// The id of a mode, or nothing for the default.
    pub mode: String,
    /// Without one, each run has its own.
    pub seed: Option<u64>,
    /// Keys and values of the mode's options, or of every seat's.
    pub options: Vec<(String, String)>,
    /// Who plays. With nobody, a versus game opens its check-in.
    pub players: Vec<Contender>,
}

/// Who takes a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contender {
    /// A person, on these devices.
    Person(Controller),
    /// The game's own CPU player, at a level from 1 to 10.
    Cpu(u8),
    /// An outside bot, started by this command.
    Outside(String),
}

impl Request {
    /// The game's default mode.
    pub fn new(cabinet: Cabinet) -> Self {
        Self {
            cabinet,
            mode: String::new(),
            seed: None,
            options: Vec::new(),
            players: Vec::new(),
        }
    }

    fn screens(self, context: &Context) -> Result<[Box<dyn Screen>; 2], Error> {
        let (info, mode) = (self.cabinet.info, self.cabinet.info.mode(&self.mode)?);
        let mut plan = Plan::solo(context, self.cabinet, mode);
        // The same command gives the same run, whatever was last chosen in the menus.
        (plan.setup.options, plan.seed) = (Default::default(), self.seed);
        if !self.players.is_empty() {
            let people = self
                .players
                .iter()
                .filter(|player| matches!(player, Contender::Person(_)))
                .count();
            let seated = |controller| {
                self.players
                    .iter()
                    .filter(|player| **player == Contender::Person(controller))
                    .count()
            };
            if seated(Controller::Keys) + seated(Controller::Wasd).max(seated(Controller::Arrows))
                > 1
            {
                return Err(SetupError::new(
                    "two seats have the same keys: share them as `wasd,arrows`",
                )
                .into());
            }
            let profile = context
                .store
                .settings
                .player
                .clone()
                .filter(|_| people == 1);
            let seats = self.players.iter().map(|contender| match contender {
                Contender::Person(controller) => (
                    Player {
                        profile: profile.clone(),
                        ..Player::guest(*controller)
                    },
                    Seat::default(),
                ),
                Contender::Cpu(level) => (Player::guest(Controller::Cpu), Seat::cpu(*level)),
                Contender::Outside(command) => (
                    Player {
                        command: Some(command.clone()),
                        ..Player::guest(Controller::Cpu)
                    },
                    outside_seat("BOT"),
                ),
            });
            plan.seat(context, seats);
        }
        for (key, value) in self.options {
            let is_in = |known: &[afterglow_core::Opt]| {
                known.iter().any(|opt| opt.key.eq_ignore_ascii_case(&key))
            };
            let value = Value::Text(value);
            if is_in(mode.options) {
                plan.setup
                    .options
                    .set(mode.options, &key, &value)
                    .map_err(SetupError::new)?;
            } else if is_in(info.seat_options) {
                plan.seat_overrides.push((key, value));
            } else {
                let known = one_of(
                    mode.options
                        .iter()
                        .chain(info.seat_options)
                        .map(|opt| opt.key),
                );
                return Err(
                    SetupError::new(format!("unknown option `{key}`: expected {known}")).into(),
                );
            }
        }
        plan.start(context)?;
        let check_in = self.players.is_empty() && mode.has_check_in();
        let last: Box<dyn Screen> = if check_in {
            Box::new(CheckIn::new(plan))
        } else {
            Box::new(Play::new(context, plan)?)
        };
        Ok([
            Box::new(Modes::new(context, self.cabinet, Some(mode))),
            last,
        ])
    }
}

/// Opens the arcade's window on its front screen, and returns when it is closed.
pub fn play(games: &'static [Cabinet], options: &Options) -> Result<(), Error> {
    launch(games, options, Start::Front)
}

/// The same, on any screen.
pub fn launch(games: &'static [Cabinet], options: &Options, start: Start) -> Result<(), Error> {
    if games.is_empty() {
        return Err(SetupError::new("an arcade needs a game").into());
    }
    let folder = store::folder(options.data_dir.as_deref());
    // Past a limit on the size of files, a write should fail rather than end the program.
    #[cfg(unix)]
    signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    )
    .ok();
    store::start_log(&folder);
    let context = Context::new(games, folder, options);
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Front::new(&context))];
    match start {
        Start::Front => {}
        Start::Game(request) => screens.extend(request.screens(&context)?),
        Start::Scenario(scenario) => screens.push(Box::new(Play::new(
            &context,
            Plan::after_scenario(&context, &scenario),
        )?)),
        Start::Replay(replay, tick) => screens.push(Box::new(
            Viewer::new(&context, replay, tick).map_err(SetupError::new)?,
        )),
    }
    context.store.prune_replays();
    let mut arcade = Arcade::new(context, screens);
    window::run(options.size, &mut arcade, |arcade, inbox| {
        let context = &mut arcade.context;
        context.pads = Some(Pads::watch(move |event| inbox.send(event)));
        context.speaker.connect(
            context
                .store
                .settings
                .general
                .text(store::options::BUFFER)
                .parse()
                .unwrap_or(512),
        );
    })
}
