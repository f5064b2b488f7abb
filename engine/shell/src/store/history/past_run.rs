//! What the history keeps of one player's run.

use afterglow_core::host::Run;
use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Outcome, Setup};
use serde::{Deserialize, Serialize};

use crate::store::replay_name::ReplayName;
use crate::store::scores::Score;
use crate::store::table_key::TableKey;

pub(super) const VERSION: u32 = 1;

/// A line of the file. What a run does not have is left out of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastRun {
    pub(super) version: u32,
    /// The player's own date and time, in a form that sorts: `2026-03-14T15:00:00.000`.
    pub started: String,
    /// The guest's is empty.
    pub player: String,
    /// The key of its score table, with no day. Without a table it is the game and the mode.
    pub table: String,
    /// Points or ticks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
    /// In percent, if it was played at less than full speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<u32>,
}

/// Which runs one with this set-up is compared with.
pub(crate) fn table_of(info: &Info, setup: &Setup) -> TableKey {
    TableKey::of(info, setup, None)
        .unwrap_or_else(|| TableKey::from(format!("{} {}", info.id, setup.mode)))
}

/// When a replay's run began, if its name says.
pub(crate) fn stamp_of(replay: &ReplayName) -> Option<String> {
    match replay {
        ReplayName::Stamped { started, .. } => Some(format!("{started:.3}")),
        ReplayName::Renamed(_) => None,
    }
}

impl PastRun {
    /// A line for each of some seats, which come with their players' handles. A puzzle has none.
    pub fn of_players<'a>(
        run: &Run,
        outcome: Outcome,
        replay: &ReplayName,
        players: impl Iterator<Item = (usize, &'a str)>,
    ) -> Vec<Self> {
        let info = run.cabinet().info;
        let setup = run.setup();
        let Some(started) = stamp_of(replay) else {
            return Vec::new();
        };
        if setup.is_puzzle(info) {
            return Vec::new();
        }
        let has_table = setup.score_table(info).is_some();
        let standings = run.standings();
        let line = |(seat, handle): (usize, &str)| {
            let totals = run.game().totals(seat);
            Self {
                version: VERSION,
                started: started.clone(),
                player: handle.into(),
                table: table_of(info, setup).to_string(),
                score: if has_table { outcome.score } else { None },
                won: standings.get(seat).map(|result| result.place == 0),
                ticks: Some(totals.map_or(run.tick(), |totals| totals.ticks)),
                pieces: totals.map(|totals| totals.pieces),
                faults: totals.map(|totals| totals.faults),
                lines: totals.map(|totals| totals.lines),
                speed: None,
            }
        };
        players.map(line).collect()
    }

    /// Takes on what a score table says of it, which outlasts a replay and a change of handle.
    pub fn with_score(self, table: &TableKey, score: &Score) -> Option<Self> {
        let mut table = table.clone();
        table.day = None;
        let mut run = Self {
            version: VERSION,
            started: stamp_of(&score.replay)?,
            player: score.name.clone(),
            table: table.to_string(),
            score: Some(score.score),
            ..self
        };
        run.set_speed(score.speed);
        Some(run)
    }

    pub fn set_speed(&mut self, percent: u32) {
        self.speed = (percent < 100).then_some(percent);
    }
}
