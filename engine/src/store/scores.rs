//! `scores.json`: the best runs, each profile's record, and each game's progress.

use std::collections::BTreeMap;

use afterglow_core::{Info, Progress, Ranking};
use serde::{Deserialize, Serialize};

use super::ReplayName;
use super::ledger::Contents;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    /// Best first, by the name that `Setup::score_table` gives.
    pub tables: BTreeMap<String, Vec<Score>>,
    /// By handle.
    pub records: BTreeMap<String, Record>,
    /// By game, then by mode.
    pub progress: BTreeMap<String, BTreeMap<String, Progress>>,
}

impl Contents for Scores {
    const FILE: &str = "scores.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Points or ticks.
    pub score: u64,
    pub name: String,
    pub replay: ReplayName,
    /// The slowest game speed used, in percent.
    pub speed: u32,
    /// The run's graph, kept while it is the best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pace: Vec<f32>,
}

/// Matches against other players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub won: u32,
    pub lost: u32,
}

impl std::fmt::Display for Record {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} won, {} lost", self.won, self.lost)
    }
}

/// The name in a mode's progress of a pack's level, from 1. No file's name has a slash.
pub(crate) fn level_key(pack: &str, level: usize) -> String {
    format!("{pack}/{level}")
}

impl Scores {
    pub const PLACES: usize = 10;

    pub fn table(&self, name: Option<&str>) -> &[Score] {
        name.and_then(|name| self.tables.get(name))
            .map_or(&[], Vec::as_slice)
    }

    /// The place from 0 that a score would take. Of two equal ones the earlier stays ahead.
    pub fn place(&self, table: &str, ranking: Ranking, score: u64) -> Option<usize> {
        let ahead = |other: &&Score| {
            if ranking == Ranking::LeastTime {
                other.score <= score
            } else {
                other.score >= score
            }
        };
        Some(self.table(Some(table)).iter().take_while(ahead).count())
            .filter(|place| *place < Self::PLACES)
    }

    /// Each handle's record, the most wins first.
    pub fn standings(&self) -> Vec<(&String, &Record)> {
        let mut records: Vec<_> = self.records.iter().collect();
        records.sort_by_key(|(_, record)| std::cmp::Reverse(record.won));
        records
    }

    pub fn progress_in(&self, info: &Info, mode: &str) -> &Progress {
        static NONE: Progress = Progress::new();
        self.progress
            .get(info.id)
            .and_then(|modes| modes.get(mode))
            .unwrap_or(&NONE)
    }

    pub fn advance(&mut self, info: &Info, mode: &str, name: &str, reached: u32) {
        let progress = self
            .progress
            .entry(info.id.into())
            .or_default()
            .entry(mode.into())
            .or_default();
        let kept = progress.entry(name.into()).or_default();
        *kept = reached.max(*kept);
    }

    /// Adds a match to the record of each seat that has a profile.
    pub fn note_match(&mut self, handles: &[Option<String>], winner: usize) {
        for (seat, handle) in handles
            .iter()
            .enumerate()
            .filter_map(|(seat, handle)| Some((seat, handle.clone()?)))
        {
            let record = self.records.entry(handle).or_default();
            let count = if seat == winner {
                &mut record.won
            } else {
                &mut record.lost
            };
            *count = count.saturating_add(1);
        }
    }

    pub fn enter(&mut self, table: &str, ranking: Ranking, score: Score) {
        if let Some(place) = self.place(table, ranking, score.score) {
            let table = self.tables.entry(table.into()).or_default();
            table.insert(place, score);
            table.truncate(Self::PLACES);
            table[1..].iter_mut().for_each(|score| score.pace.clear());
        }
    }
}
