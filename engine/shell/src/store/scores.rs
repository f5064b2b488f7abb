//! `scores.json`: the best runs, each profile's record, and each game's progress.

use std::collections::BTreeMap;
use std::fmt;

use afterglow_core::{Info, Progress, Ranking};
use serde::{Deserialize, Serialize};

use super::json_file::Format;
use super::replay_name::ReplayName;
use super::table_key::TableKey;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    /// Each table has its best score first.
    pub tables: BTreeMap<TableKey, Vec<Score>>,
    /// The keys are the profiles' handles.
    pub records: BTreeMap<String, Record>,
    /// The keys are a game's id, and then a mode's.
    pub progress: BTreeMap<String, BTreeMap<String, Progress>>,
}

impl Format for Scores {
    const PATH: &str = "scores.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Points or ticks, as the mode's ranking says.
    pub score: u64,
    pub name: String,
    pub replay: ReplayName,
    /// The slowest game speed that was used, in percent.
    pub speed: u32,
    /// The run's graph, which is kept only while the run is the best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pace: Vec<f32>,
}

/// A profile's matches against other players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub won: u32,
    pub lost: u32,
}

impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} won, {} lost", self.won, self.lost)
    }
}

/// The name under which a shelf's level, counted from 1, is noted. No file's name has a slash.
pub(crate) fn level_key(item: &str, level: usize) -> String {
    format!("{item}/{level}")
}

impl Scores {
    /// How many scores a table holds.
    pub const PLACES: usize = 10;

    pub fn table(&self, key: &TableKey) -> &[Score] {
        self.tables.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn best(&self, key: Option<&TableKey>) -> Option<&Score> {
        self.table(key?).first()
    }

    /// The place from 0 that a score would take. Of two equal ones the earlier stays ahead.
    pub fn place(&self, key: &TableKey, ranking: Ranking, score: u64) -> Option<usize> {
        let is_ahead = |other: &&Score| match ranking {
            Ranking::LeastTime => other.score <= score,
            Ranking::MostPoints | Ranking::Unranked => other.score >= score,
        };
        let place = self.table(key).iter().take_while(is_ahead).count();
        (place < Self::PLACES).then_some(place)
    }

    pub fn enter(&mut self, key: &TableKey, ranking: Ranking, score: Score) {
        let Some(place) = self.place(key, ranking, score.score) else {
            return;
        };
        let table = self.tables.entry(key.clone()).or_default();
        table.insert(place, score);
        table.truncate(Self::PLACES);
        for beaten in &mut table[1..] {
            beaten.pace.clear();
        }
    }

    /// Each handle's record, the most wins first.
    pub fn standings(&self) -> Vec<(&String, &Record)> {
        let mut records: Vec<_> = self.records.iter().collect();
        records.sort_by_key(|(_, record)| std::cmp::Reverse(record.won));
        records
    }

    /// Adds a match to the record of each seat that has a profile.
    pub fn note_match(&mut self, handles: &[Option<String>], winner: usize) {
        for (seat, handle) in handles.iter().enumerate() {
            let Some(handle) = handle else {
                continue;
            };
            let record = self.records.entry(handle.clone()).or_default();
            if seat == winner {
                record.won = record.won.saturating_add(1);
            } else {
                record.lost = record.lost.saturating_add(1);
            }
        }
    }

    pub fn progress_in(&self, info: &Info, mode: &str) -> &Progress {
        static NONE: Progress = Progress::new();
        let modes = self.progress.get(info.id);
        modes.and_then(|modes| modes.get(mode)).unwrap_or(&NONE)
    }

    /// Notes how far a run has come under some name, unless an earlier one came further.
    pub fn advance(&mut self, info: &Info, mode: &str, name: &str, reached: u32) {
        let modes = self.progress.entry(info.id.into()).or_default();
        let progress = modes.entry(mode.into()).or_default();
        let furthest = progress.entry(name.into()).or_default();
        *furthest = reached.max(*furthest);
    }
}
