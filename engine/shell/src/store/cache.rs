//! The stored data as the screens see it. A change shows at once, and is saved in the background.

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Info, Mode, Opt};

use super::edit::Edit;
use super::json_file::{self, Format, JsonFile};
use super::replay_name::ReplayName;
use super::replay_status::ReplayStatus;
use super::scores::Scores;
use super::settings::Settings;
use super::state::{State, Suspended};
use super::{replays, settings_file, settings_reader};
use crate::error::Error;
use crate::storage::{Disk, FileStatus, Storage};

pub(crate) struct Store {
    pub disk: Disk,
    pub(super) games: &'static [Cabinet],
    settings: Settings,
    settings_text: String,
    /// These come from the command line. Each holds until the player changes that setting.
    overrides: Vec<(Opt, Value)>,
    scores: JsonFile<Scores>,
    state: JsonFile<State>,
    replay_status: ReplayStatus,
}

/// What is read at the start. A file that cannot be read counts as empty.
#[derive(Default)]
struct Contents {
    settings_path: String,
    settings: settings_file::Found,
    scores: json_file::Found<Scores>,
    state: json_file::Found<State>,
    problems: Vec<Error>,
}

impl Contents {
    fn read(storage: &mut dyn Storage) -> Self {
        let mut problems = Vec::new();
        Self {
            settings_path: storage.locate(settings_file::PATH),
            settings: or_empty(settings_file::open(storage), &mut problems),
            scores: or_empty(json_file::read(storage), &mut problems),
            state: or_empty(json_file::read(storage), &mut problems),
            problems,
        }
    }
}

fn or_empty<T: Default>(read: Result<T, Error>, problems: &mut Vec<Error>) -> T {
    read.unwrap_or_else(|error| {
        problems.push(error);
        T::default()
    })
}

impl Store {
    /// Reads what is there, and says what is wrong with any of it.
    pub fn open(disk: Disk, games: &'static [Cabinet]) -> (Self, Vec<Error>) {
        let reading = disk.fetch(Contents::read);
        disk.flush();
        let contents = reading.poll().unwrap_or_default();
        let (settings, mut faults) = settings_reader::parse(&contents.settings.text, games);
        if let Some(damage) = contents.settings.damage {
            // The other faults would name the lines of a text that is not the player's.
            faults = vec![damage.message];
        }
        let mut problems = contents.problems;
        for fault in faults {
            problems.push(Error::file(&contents.settings_path, fault));
        }
        let store = Self {
            games,
            settings,
            settings_text: contents.settings.text,
            overrides: Vec::new(),
            scores: JsonFile::open(&disk, contents.scores),
            state: JsonFile::open(&disk, contents.state),
            replay_status: ReplayStatus::default(),
            disk,
        };
        while let Some(notice) = store.disk.take_notice() {
            problems.push(Error::Notice(notice));
        }
        (store, problems)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn scores(&self) -> &Scores {
        self.scores.contents()
    }

    pub fn state(&self) -> &State {
        self.state.contents()
    }

    pub fn change_scores(&mut self, change: impl Fn(&mut Scores) + Send + 'static) {
        self.scores.change(&self.disk, change);
    }

    pub fn change_state(&mut self, change: impl Fn(&mut State) + Send + 'static) {
        self.state.change(&self.disk, change);
    }

    pub fn change_settings(&mut self, edit: Edit) {
        if let Ok(text) = edit.apply(&self.settings_text) {
            self.settings_text = text;
            self.parse_settings();
        }
        let notices = self.disk.notice_sender();
        self.disk.save(settings_file::PATH, move |storage| {
            settings_file::change(storage, &edit, &notices)
        });
    }

    /// Changes one of the arcade's own settings, for good.
    pub fn set(&mut self, opt: Opt, value: Value) {
        self.overrides.retain(|(other, _)| *other != opt);
        self.change_settings(Edit::general(opt, value));
    }

    /// Turns one of the arcade's own switches over.
    pub fn toggle(&mut self, opt: Opt) {
        self.set(opt, Value::Switch(!self.settings.general.switch(opt)));
    }

    /// Changes one of the arcade's own settings until the program ends.
    pub fn set_for_now(&mut self, opt: Opt, value: Value) {
        self.overrides.retain(|(other, _)| *other != opt);
        self.overrides.push((opt, value));
        self.parse_settings();
    }

    fn parse_settings(&mut self) {
        self.settings = settings_reader::parse(&self.settings_text, self.games).0;
        for (opt, value) in &self.overrides {
            self.settings.general.set(&[*opt], opt.key, value).ok();
        }
    }

    /// The runs that Continue can offer, the latest first. Those of unknown games are only kept.
    pub fn continuable(&self) -> impl Iterator<Item = &Suspended> {
        self.state()
            .suspended
            .iter()
            .rev()
            .filter(|run| self.can_continue(run))
    }

    /// The run that Continue offers in one mode.
    pub fn continuable_in(&self, info: &Info, mode: &Mode) -> Option<&Suspended> {
        self.continuable()
            .find(|run| run.game == info.id && run.mode == mode.id)
    }

    pub fn can_continue(&self, run: &Suspended) -> bool {
        run.find_mode(self.games).is_some()
            && self.has_replay(&run.replay)
            && self.replay_status.of(&run.replay, &self.disk) == FileStatus::Free
    }

    /// Whether a replay is on the disk, and whole.
    pub fn has_replay(&self, name: &ReplayName) -> bool {
        !self.disk.is_failing(&name.path())
            && self.replay_status.of(name, &self.disk) != FileStatus::Missing
    }

    /// Whether a run would be there to continue if the power went now.
    pub fn is_run_saved(&self, name: &ReplayName) -> bool {
        self.disk.is_saved(&name.path()) && self.disk.is_saved(State::PATH)
    }

    /// Has the replays looked at again. The answers come in a later frame.
    pub fn check_replays(&mut self) {
        self.replay_status.expire();
    }

    /// Deletes the oldest ordinary replays, if there are too many.
    pub fn prune_replays(&mut self) {
        replays::prune(&self.disk);
    }

    /// Deletes a replay that the player does not want.
    pub fn delete_replay(&mut self, name: &ReplayName) {
        let path = name.path();
        self.disk.save(&name.path(), move |storage| {
            if storage.status(&path) == FileStatus::ClaimedByAnother {
                return Ok(());
            }
            storage.remove(&path)
        });
        let name = name.clone();
        self.change_state(move |state| state.forget(&name));
        self.check_replays();
    }

    /// A job that reads a suspended run's replay, and keeps other copies of the program from it.
    pub fn claim_job(
        &self,
        name: &ReplayName,
    ) -> impl FnOnce(&mut dyn Storage) -> Result<afterglow_core::host::Replay, Error> + use<> {
        let name = name.clone();
        let is_state_current = !self.disk.is_failing(State::PATH);
        move |storage| {
            // Where no claim can be made, nothing can be written either, and play goes on unsaved.
            if storage.claim(&name.path()) == Ok(false) {
                return Err(Error::Notice(
                    "That run is being played in another window".into(),
                ));
            }
            if is_state_current
                && let Ok(state) = json_file::read::<State>(storage)
                && state.is_good()
                && state.contents.unfinished(&name).is_none()
            {
                return Err(Error::Notice("That run was ended in another window".into()));
            }
            replays::read(storage, &name)
        }
    }
}
