//! `state.json`: where the player left off, and what is known of this machine.

use std::collections::BTreeMap;

use afterglow_core::host::find_game;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Mode};
use serde::{Deserialize, Serialize};

use super::json_file::Format;
use super::profile::Profile;
use super::replay_name::ReplayName;
use super::table_key::TableKey;
use crate::input::{PadLayout, Source};
use crate::quality::LearnedQuality;
use crate::window::WindowShape;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    /// There is at most one for each mode, and the latest is last.
    pub suspended: Vec<Suspended>,
    /// The runs that newer ones have pushed out of Continue. The replay list still offers them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    displaced: Vec<Suspended>,
    /// The only replays that may ever be pruned: those that this program made, and that nobody
    /// has a use for. The one that was played last is last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ordinary: Vec<ReplayName>,
    /// The keys are the names of graphics adapters.
    pub quality: BTreeMap<String, LearnedQuality>,
    /// The mode that was last played of each game.
    pub modes: BTreeMap<String, String>,
    /// The pads that have been set up, by their makers' and their own USB ids.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pads: BTreeMap<String, PadLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<WindowShape>,
    /// The addresses of servers. The one that was used last is first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub servers: Vec<String>,
}

impl Format for State {
    const PATH: &str = "state.json";
    const VERSION: u32 = 2;
}

impl State {
    /// How many ordinary replays are kept.
    pub const ORDINARY_REPLAYS: usize = 200;

    const MOST_SERVERS: usize = 8;

    pub fn remember_server(&mut self, address: &str) {
        self.servers.retain(|other| other != address);
        self.servers.insert(0, address.into());
        self.servers.truncate(Self::MOST_SERVERS);
    }

    pub fn suspend(&mut self, run: Suspended) {
        self.end(&run.replay);
        let is_same_mode = |other: &Suspended| other.game == run.game && other.mode == run.mode;
        if let Some(index) = self.suspended.iter().position(is_same_mode) {
            let older = self.suspended.remove(index);
            self.note_played(&older.replay);
            self.displaced.push(older);
        }
        self.note_played(&run.replay);
        self.modes.insert(run.game.clone(), run.mode.clone());
        self.suspended.push(run);
    }

    /// Takes a run that would not open out of Continue. The replay list still has it, for good.
    pub fn withdraw(&mut self, replay: &ReplayName) {
        let withdrawn = self.suspended.extract_if(.., |run| run.replay == *replay);
        self.displaced.extend(withdrawn);
        self.keep(replay);
    }

    pub fn end(&mut self, replay: &ReplayName) {
        self.suspended.retain(|run| run.replay != *replay);
        self.displaced.retain(|run| run.replay != *replay);
    }

    /// The run that a replay is of, if it can be played on.
    pub fn unfinished(&self, replay: &ReplayName) -> Option<&Suspended> {
        self.suspended
            .iter()
            .chain(&self.displaced)
            .find(|run| run.replay == *replay)
    }

    /// Lists a replay that has just been made.
    pub fn note_new(&mut self, replay: &ReplayName) {
        self.keep(replay);
        self.ordinary.push(replay.clone());
    }

    /// Makes an ordinary replay the last to be pruned.
    fn note_played(&mut self, replay: &ReplayName) {
        if !self.is_kept(replay) {
            self.note_new(replay);
        }
    }

    /// Makes sure that a replay is never pruned.
    pub fn keep(&mut self, replay: &ReplayName) {
        self.ordinary.retain(|other| other != replay);
    }

    pub fn is_kept(&self, replay: &ReplayName) -> bool {
        !self.ordinary.contains(replay)
    }

    /// Drops every mention of a replay that has been deleted.
    pub fn forget(&mut self, replay: &ReplayName) {
        self.end(replay);
        self.keep(replay);
    }

    /// The ordinary replays that are too old to keep. That of a suspended run never is.
    pub fn unwanted(&self) -> Vec<ReplayName> {
        let is_spare = |name: &&ReplayName| self.suspended.iter().all(|run| run.replay != **name);
        let latest_first = self.ordinary.iter().rev().filter(is_spare);
        latest_first.skip(Self::ORDINARY_REPLAYS).cloned().collect()
    }

    /// Gives a profile's seats in unfinished runs to another, or to the guest.
    pub fn rename_player(&mut self, old: &str, new: Option<&str>) {
        let runs = self.suspended.iter_mut().chain(&mut self.displaced);
        for player in runs.flat_map(|run| &mut run.players) {
            if player.profile.as_deref() == Some(old) {
                player.profile = new.map(String::from);
            }
        }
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
    /// The paths that its file options held, so that a restart reads those files again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

impl Suspended {
    /// Whose run it is, if one person played it who is not the chosen player.
    pub fn other_owner(&self, chosen: Option<&str>) -> Option<&str> {
        let mut people = self
            .players
            .iter()
            .filter(|player| player.source().is_some());
        let handle = people.next()?.profile.as_deref();
        if handle == chosen || people.next().is_some() {
            return None;
        }
        Some(handle.unwrap_or(Profile::GUEST))
    }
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
