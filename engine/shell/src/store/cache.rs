//! The stored data as the screens see it. A change shows at once, and is saved in the background.

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Opt};

use super::edit::Edit;
use super::json_file::{self, JsonFile};
use super::replay_name::ReplayName;
use super::scores::Scores;
use super::settings::Settings;
use super::state::{State, Suspended};
use super::{settings_file, settings_reader};
use crate::error::Error;
use crate::storage::{Disk, Storage, Task};

pub(crate) struct Store {
    pub disk: Disk,
    games: &'static [Cabinet],
    settings: Settings,
    settings_text: String,
    /// These come from the command line. Each holds until the player changes that setting.
    overrides: Vec<(Opt, Value)>,
    scores: JsonFile<Scores>,
    state: JsonFile<State>,
    /// The suspended runs whose replays are gone, or are being written by another copy.
    unavailable: Vec<ReplayName>,
    unavailable_check: Option<Task<Vec<ReplayName>>>,
}

/// What is read at the start. A file that cannot be read counts as empty.
#[derive(Default)]
struct Contents {
    settings_path: String,
    settings_text: String,
    scores: Scores,
    state: State,
    unavailable: Vec<ReplayName>,
    problems: Vec<Error>,
}

impl Contents {
    fn read(storage: &mut dyn Storage) -> Self {
        let mut problems = Vec::new();
        let settings_text = or_empty(settings_file::read(storage), &mut problems);
        let scores = or_empty(json_file::read(storage), &mut problems);
        let state: State = or_empty(json_file::read(storage), &mut problems);
        Self {
            settings_path: storage.locate(settings_file::PATH),
            settings_text,
            scores,
            unavailable: unavailable(storage, &state.suspended),
            state,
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

fn unavailable(storage: &dyn Storage, runs: &[Suspended]) -> Vec<ReplayName> {
    let names = runs.iter().map(|run| run.replay.clone());
    names
        .filter(|name| !storage.is_at_rest(&name.path()))
        .collect()
}

impl Store {
    /// Reads what is there, and says what is wrong with any of it.
    pub fn open(disk: Disk, games: &'static [Cabinet]) -> (Self, Vec<Error>) {
        let reading = disk.fetch(Contents::read);
        disk.flush();
        let contents = reading.poll().unwrap_or_default();
        let (settings, faults) = settings_reader::parse(&contents.settings_text, games);
        let mut problems = contents.problems;
        for fault in faults {
            problems.push(Error::file(&contents.settings_path, fault));
        }
        let store = Self {
            disk,
            games,
            settings,
            settings_text: contents.settings_text,
            overrides: Vec::new(),
            scores: JsonFile::new(contents.scores),
            state: JsonFile::new(contents.state),
            unavailable: contents.unavailable,
            unavailable_check: None,
        };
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
        self.disk
            .save(move |storage| settings_file::change(storage, &edit));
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
        let runs = self.state().suspended.iter().rev();
        runs.filter(|run| {
            run.find_mode(self.games).is_some() && !self.unavailable.contains(&run.replay)
        })
    }

    /// Looks again at which suspended runs can be continued. The answer comes in a later frame.
    pub fn check_suspended_runs(&mut self) {
        let runs = self.state().suspended.clone();
        self.unavailable_check = Some(self.disk.fetch(move |storage| unavailable(storage, &runs)));
        self.poll();
    }

    /// Takes in what the background has found out.
    pub fn poll(&mut self) {
        if let Some(names) = self.unavailable_check.as_ref().and_then(Task::poll) {
            self.unavailable = names;
        }
    }
}
