//! `state.json`: where the player left off, and what is known of this machine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ReplayName;
use super::ledger::Contents;
use crate::controls::Player;
use crate::quality::LearnedQuality;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    /// At most one for each mode, the latest last.
    pub suspended: Vec<Suspended>,
    /// By adapter.
    pub quality: BTreeMap<String, LearnedQuality>,
    /// The mode last played, by game.
    pub modes: BTreeMap<String, String>,
}

impl Contents for State {
    const FILE: &str = "state.json";
    const VERSION: u32 = 1;
}

/// A run that has begun and not ended. It is noted at the start, so that a crash leaves it here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suspended {
    pub game: String,
    pub mode: String,
    pub replay: ReplayName,
    pub players: Vec<Player>,
    /// The score table that it competes in.
    pub table: Option<String>,
    /// The slowest game speed used, in percent.
    pub speed: u32,
}

impl State {
    pub fn suspend(&mut self, run: Suspended) {
        self.suspended
            .retain(|other| (&other.game, &other.mode) != (&run.game, &run.mode));
        self.modes.insert(run.game.clone(), run.mode.clone());
        self.suspended.push(run);
    }

    pub fn end(&mut self, replay: &ReplayName) {
        self.suspended.retain(|run| run.replay != *replay);
    }
}
