//! What the arcade opens on.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{NamedOption, Replay, Scenario, Value};
use afterglow_core::{Cabinet, SetupError, Values};

use crate::context::Context;
use crate::join::JoinRequest;
use crate::link::Link;
use crate::quality::Quality;
use crate::roster::{Contender, Roster};
use crate::run::RunConfig;
use crate::screens::Route;
use crate::store::Settings;

/// Choices that hold for one start, over those in the settings.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// The quality of the picture.
    pub quality: Option<Quality>,
    /// Fill the screen.
    pub fullscreen: bool,
    /// Do not wait for the display.
    pub no_vsync: bool,
}

/// What the arcade opens on.
pub enum Start {
    /// The front screen.
    Front,
    /// A run, with no menus before it.
    Game(RunRequest),
    /// Play from where a scenario ends.
    Scenario(Scenario),
    /// The replay viewer, standing at a tick.
    Replay(Replay, u32),
    /// A server's queue, or one of its rooms.
    Join(JoinRequest),
    /// Whatever a page's address asks for. If that cannot be, it is the front screen with a notice.
    Link(Link),
}

/// A run as the command line asks for it.
pub struct RunRequest {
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

impl Start {
    /// The screens to open, from the bottom of the stack up.
    pub(crate) fn routes(self, context: &Context) -> Result<Vec<Route>, SetupError> {
        let settings = context.store.settings();
        let mut routes = vec![Route::Front];
        match self {
            Self::Front => {}
            Self::Link(link) => routes.extend(link.routes(context)?),
            Self::Game(request) => {
                let config = request.to_config(settings)?;
                routes.push(Route::Modes(config.cabinet, Some(config.mode)));
                if request.players.is_empty() && config.mode.has_check_in() {
                    routes.push(Route::CheckIn(config));
                } else {
                    routes.push(Route::Play(config));
                }
            }
            Self::Scenario(scenario) => {
                let mut run = scenario.start().recorded();
                scenario.finish(&mut run);
                let so_far = Replay::of(&mut run);
                routes.push(Route::Play(RunConfig::practice(&run, so_far, settings)?));
            }
            Self::Join(request) => {
                let config = request.to_config(settings)?;
                routes.push(Route::Modes(config.cabinet, Some(config.mode)));
                routes.push(Route::OnlineMenu(config.cabinet, config.mode));
                routes.push(Route::Online(config));
            }
            Self::Replay(replay, tick) => routes.push(Route::Viewer(Box::new(replay), tick)),
        }
        Ok(routes)
    }
}

impl RunRequest {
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

    fn to_config(&self, settings: &Settings) -> Result<RunConfig, SetupError> {
        let info = self.cabinet.info;
        let mode = info.mode(&self.mode)?;
        let mut config = RunConfig::solo(self.cabinet, mode, settings);
        // The same command gives the same run, whatever was last chosen in the menus.
        config.options = Values::default();
        config.seed = self.seed;
        if !self.players.is_empty() {
            config.roster = Roster::of_contenders(&self.players, settings)?;
        }
        for (key, text) in &self.options {
            let value = Value::Text(text.clone());
            match NamedOption::find(info, mode, key)? {
                NamedOption::OfMode(_) => {
                    config
                        .options
                        .set(mode.options, key, &value)
                        .map_err(SetupError::new)?;
                }
                NamedOption::OfSeats(opt) => {
                    let mut checked = Values::default();
                    checked.set(&[opt], key, &value).map_err(SetupError::new)?;
                    config.roster.overrides.push((opt, checked.get(opt)));
                }
            }
        }
        Ok(config)
    }
}
