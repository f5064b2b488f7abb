//! What the menus and the command line decide before a run.

use std::rc::Rc;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Replay, Run};
use afterglow_core::{Cabinet, Mode, Ranking, Setup, SetupError, Values};
use jiff::civil::Date;

use crate::roster::Roster;
use crate::store::{Settings, TableKey};

/// All that is needed to start a run, and to start it again.
#[derive(Clone)]
pub(crate) struct RunConfig {
    pub cabinet: Cabinet,
    pub mode: &'static Mode,
    pub options: Values,
    /// What one of the game's pages has put in the set-up, such as a level to test.
    pub data: Vec<u8>,
    pub roster: Roster,
    /// Without one, each run has its own.
    pub seed: Option<u64>,
    pub kind: RunKind,
}

#[derive(Clone)]
pub(crate) enum RunKind {
    Normal,
    /// It competes only with the other runs of this date.
    Daily(String),
    /// This earlier run plays beside it.
    Race(Rc<Replay>),
    /// This is played first, and then the people take over.
    Practice(Rc<Replay>),
    /// A try of something that is being made, such as a level.
    Test,
    /// A run of a mode for training.
    Training,
}

impl RunKind {
    fn usual_for(mode: &Mode) -> Self {
        if mode.is_training {
            Self::Training
        } else {
            Self::Normal
        }
    }

    /// Whether such a run earns scores and a place in the history, and can be continued.
    pub fn counts(&self) -> bool {
        !matches!(self, Self::Practice(_) | Self::Test | Self::Training)
    }

    pub fn earns_progress(&self) -> bool {
        self.counts() || matches!(self, Self::Training)
    }

    /// Whether it has no countdown and no replay, and restarts at a tap.
    pub fn is_quick(&self) -> bool {
        matches!(self, Self::Test | Self::Training)
    }
}

impl RunConfig {
    /// The chosen player alone, with the options that were last picked.
    pub fn solo(cabinet: Cabinet, mode: &'static Mode, settings: &Settings) -> Self {
        Self {
            cabinet,
            mode,
            options: settings.options_of(cabinet.info, mode),
            data: Vec::new(),
            roster: Roster::solo(settings),
            seed: None,
            kind: RunKind::usual_for(mode),
        }
    }

    /// A set-up's mode, options and data. Its seats and its seed are left out.
    pub fn from_setup(cabinet: Cabinet, setup: &Setup, roster: Roster) -> Result<Self, SetupError> {
        let mode = cabinet.info.mode(&setup.mode)?;
        Ok(Self {
            cabinet,
            mode,
            options: setup.options.clone(),
            data: setup.data.clone(),
            roster,
            seed: None,
            kind: RunKind::usual_for(mode),
        })
    }

    /// Carries on from the end of a replay. `run` stands at that point.
    pub fn practice(run: &Run, replay: Replay, settings: &Settings) -> Result<Self, SetupError> {
        let cabinet = run.cabinet();
        let roster = Roster::taking_over(&run.setup().seats, settings);
        let config = Self::from_setup(cabinet, &replay.header.setup, roster)?;
        Ok(Self {
            kind: RunKind::Practice(Rc::new(replay)),
            ..config
        })
    }

    /// With the date as the seed, so that everyone plays the same run that day.
    pub fn daily(self, today: Date) -> Self {
        let day = today.to_string();
        Self {
            seed: day.replace('-', "").parse().ok(),
            kind: RunKind::Daily(day),
            ..self
        }
    }

    /// With the seed of an earlier run, and that run beside it.
    pub fn racing(self, ghost: Replay) -> Self {
        Self {
            seed: Some(ghost.header.setup.seed),
            kind: RunKind::Race(Rc::new(ghost)),
            ..self
        }
    }

    /// The set-up that the game is handed. Its seed is 0 unless one is fixed.
    pub fn to_setup(&self, settings: &Settings) -> Setup {
        Setup {
            mode: self.mode.id.into(),
            seed: self.seed.unwrap_or(0),
            options: self.options.clone(),
            seats: self.roster.to_seats(self.cabinet.info, settings),
            data: self.data.clone(),
        }
    }

    /// Takes in what a game has changed in the set-up for a rematch.
    pub fn adopt(&mut self, setup: Setup) {
        self.mode = self.cabinet.info.mode(&setup.mode).unwrap_or(self.mode);
        self.roster.adopt(&setup.seats);
        self.options = setup.options;
        self.data = setup.data;
    }

    pub fn ranking(&self) -> Ranking {
        self.mode.ranking_with(&self.options)
    }

    /// The table that a run competes in, once the game has completed its set-up.
    pub fn score_table(&self, setup: &Setup) -> Option<TableKey> {
        let day = match &self.kind {
            RunKind::Normal | RunKind::Race(_) => None,
            RunKind::Daily(day) => Some(day.clone()),
            RunKind::Practice(_) | RunKind::Test | RunKind::Training => return None,
        };
        TableKey::of(self.cabinet.info, setup, day)
    }
}
