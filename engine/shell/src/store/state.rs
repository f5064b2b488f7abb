//! `state.json`: where the player left off, and what is known of this machine.

use std::collections::BTreeMap;

use afterglow_core::host::find_game;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Mode};
use serde::{Deserialize, Serialize};

use super::json_file::Format;
use super::replay_name::ReplayName;
use super::table_key::TableKey;
use crate::input::Source;
use crate::quality::LearnedQuality;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    /// There is at most one for each mode, and the latest is last.
    pub suspended: Vec<Suspended>,
    /// The keys are the names of graphics adapters.
    pub quality: BTreeMap<String, LearnedQuality>,
    /// The mode that was last played of each game.
    pub modes: BTreeMap<String, String>,
}

impl Format for State {
    const PATH: &str = "state.json";
    const VERSION: u32 = 1;
}

impl State {
    pub fn suspend(&mut self, run: Suspended) {
        self.suspended
            .retain(|other| other.game != run.game || other.mode != run.mode);
        self.modes.insert(run.game.clone(), run.mode.clone());
        self.suspended.push(run);
    }

    pub fn end(&mut self, replay: &ReplayName) {
        self.suspended.retain(|run| run.replay != *replay);
    }
}

/// A run that has begun and not ended. It is noted at the start, so that a crash leaves it here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suspended {
    pub game: String,
    pub mode: String,
    pub replay: ReplayName,
    pub players: Vec<StoredPlayer>,
    /// The score table that the run competes in.
    pub table: Option<TableKey>,
    /// The slowest game speed that was used, in percent.
    pub speed: u32,
}

impl Suspended {
    /// The run's game and mode, if this program has them.
    pub fn find_mode(&self, games: &[Cabinet]) -> Option<(Cabinet, &'static Mode)> {
        let cabinet = find_game(games, &self.game).ok()?;
        Some((cabinet, cabinet.info.mode(&self.mode).ok()?))
    }
}

/// Who sat in a seat, as the file has it.
///
/// A pad's number does not outlive the program, and no file but the settings may start an outside
/// bot. So neither is here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredPlayer {
    controller: StoredController,
    /// The handle of the player's profile. A guest has none.
    pub profile: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredController {
    Any,
    Keys,
    Wasd,
    Arrows,
    Pad,
    Spare,
    Cpu,
}

impl StoredPlayer {
    /// A person on some source, or with no source a bot.
    pub fn new(source: Option<Source>, profile: Option<String>) -> Self {
        let controller = match source {
            Some(Source::Any) => StoredController::Any,
            Some(Source::Keys) => StoredController::Keys,
            Some(Source::Wasd) => StoredController::Wasd,
            Some(Source::Arrows) => StoredController::Arrows,
            Some(Source::Pad(_) | Source::NextPad) => StoredController::Pad,
            Some(Source::SparePad) => StoredController::Spare,
            None => StoredController::Cpu,
        };
        Self {
            controller,
            profile,
        }
    }

    /// What the person played with. A bot has none.
    pub fn source(&self) -> Option<Source> {
        match self.controller {
            StoredController::Any => Some(Source::Any),
            StoredController::Keys => Some(Source::Keys),
            StoredController::Wasd => Some(Source::Wasd),
            StoredController::Arrows => Some(Source::Arrows),
            StoredController::Pad => Some(Source::NextPad),
            StoredController::Spare => Some(Source::SparePad),
            StoredController::Cpu => None,
        }
    }
}
