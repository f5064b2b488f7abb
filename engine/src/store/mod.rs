//! The data folder. `docs/formats.md` describes what is in it.

mod clerk;
mod edit;
mod files;
mod ledger;
mod logbook;
pub(crate) mod options;
mod recorder;
mod replays;
mod scores;
mod settings;
mod state;
#[cfg(test)]
mod tests;

use afterglow_core::host::prelude::*;
use std::path::{Path, PathBuf};

use afterglow_core::host::Value;
use afterglow_core::{Cabinet, Opt};
use etcetera::BaseStrategy;

use clerk::Clerk;
pub(crate) use edit::Edit;
pub use files::{read_replay, read_scenario, write_file};
use ledger::Ledger;
pub(crate) use logbook::start_log;
pub(crate) use recorder::Recorder;
pub(crate) use replays::ReplayName;
pub(crate) use scores::{Score, Scores, level_key};
pub(crate) use settings::{Profile, Settings};
pub(crate) use state::{State, Suspended};

use crate::Error;

/// The folder that the player named, or else the platform's place for such things.
pub(crate) fn folder(chosen: Option<&Path>) -> PathBuf {
    let usual = || {
        etcetera::base_strategy::choose_native_strategy()
            .map(|base| base.data_dir())
            .unwrap_or_default()
    };
    chosen.map_or_else(|| usual().join("afterglow"), PathBuf::from)
}

/// Everything that is kept. A change shows at once, and reaches the disk off the frame's thread.
pub(crate) struct Store {
    pub folder: PathBuf,
    pub settings: Settings,
    games: &'static [Cabinet],
    settings_text: String,
    /// From the command line. Each holds until the player changes that setting.
    overrides: Vec<(Opt, Value)>,
    scores: Ledger<Scores>,
    state: Ledger<State>,
    clerk: Clerk,
}

impl Store {
    /// Reads what is there, and says what is wrong with any of it.
    pub fn open(folder: PathBuf, games: &'static [Cabinet]) -> (Self, Vec<Error>) {
        let path = folder.join(Settings::FILE);
        let mut problems = Vec::new();
        let text = edit::read_settings(&path)
            .map_err(|error| problems.push(error))
            .unwrap_or_default();
        let (settings, faults) = Settings::parse(&text, games);
        problems.extend(faults.into_iter().map(|fault| Error::file(&path, fault)));

        let (scores, state) = (
            Ledger::open(&folder, &mut problems),
            Ledger::open(&folder, &mut problems),
        );
        let clerk = Clerk::start(&folder);
        (
            Self {
                folder,
                settings,
                games,
                settings_text: text,
                overrides: Vec::new(),
                scores,
                state,
                clerk,
            },
            problems,
        )
    }

    pub fn scores(&self) -> &Scores {
        &self.scores.contents
    }

    pub fn state(&self) -> &State {
        &self.state.contents
    }

    pub fn change_scores(&mut self, change: impl Fn(&mut Scores) + Send + 'static) {
        self.scores.change(&self.clerk, change);
    }

    pub fn change_state(&mut self, change: impl Fn(&mut State) + Send + 'static) {
        self.state.change(&self.clerk, change);
    }

    /// Changes one of the arcade's own settings, for good.
    pub fn set(&mut self, opt: Opt, value: Value) {
        self.overrides.retain(|(other, _)| *other != opt);
        self.change_settings(Edit::general(opt, value));
    }

    pub fn switch(&mut self, opt: Opt) {
        self.set(opt, Value::Switch(!self.settings.general.switch(opt)));
    }

    /// Changes one of them until the program ends.
    pub fn set_for_now(&mut self, opt: Opt, value: Value) {
        self.overrides.push((opt, value));
        self.read_text_again();
    }

    fn read_text_again(&mut self) {
        self.settings = Settings::parse(&self.settings_text, self.games).0;
        for (opt, value) in &self.overrides {
            self.settings.general.set(&[*opt], opt.key, value).ok();
        }
    }

    pub fn change_settings(&mut self, edit: Edit) {
        if let Ok(text) = edit.apply(&self.settings_text) {
            self.settings_text = text;
            self.read_text_again();
        }
        // From the file as it is now, so that nothing typed into it meanwhile is lost.
        self.clerk.ask(move |folder| {
            let path = folder.join(Settings::FILE);
            let text = edit
                .apply(&edit::read_settings(&path)?)
                .map_err(|cause| Error::file(&path, cause))?;
            write_file(&path, text.as_bytes())
        });
    }

    /// Does some work on the folder, off the frame's thread.
    pub fn in_background(&self, job: impl FnOnce(&Path) -> Result<(), Error> + Send + 'static) {
        self.clerk.ask(job);
    }

    /// A write that has failed since the last call.
    pub fn trouble(&self) -> Option<Error> {
        self.clerk.trouble()
    }
}
