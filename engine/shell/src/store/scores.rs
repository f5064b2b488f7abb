//! `scores.json`: the best runs, each profile's record, and each game's progress.

use std::collections::BTreeMap;

use afterglow_core::{Info, Progress, Ranking};
use serde::{Deserialize, Serialize};

use super::json_file::Format;
use super::profile::Profile;
use super::records::{MatchResult, Record};
use super::replay_name::ReplayName;
use super::table_key::TableKey;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    /// Each table has its best score first.
    pub tables: BTreeMap<TableKey, Vec<Score>>,
    /// The personal bests that have no place in their table.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) bests: BTreeMap<TableKey, Vec<Score>>,
    /// For a table that is named after a file, a checksum of each file that has had that name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    editions: BTreeMap<TableKey, Vec<u32>>,
    /// The match that was counted last. After a crash it can come to its end a second time.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_match: Option<ReplayName>,
    /// The keys are the profiles' handles.
    pub records: BTreeMap<String, Record>,
    /// The keys are a game's id, and then a mode's.
    pub progress: BTreeMap<String, BTreeMap<String, Progress>>,
}

impl Format for Scores {
    const PATH: &str = "scores.json";
    const VERSION: u32 = 2;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Points or ticks, as the mode's ranking says.
    pub score: u64,
    pub name: String,
    pub replay: ReplayName,
    /// The slowest game speed that was used, in percent.
    pub speed: u32,
    /// The run's graph, which is kept only while the run is its player's best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pace: Vec<f32>,
}

impl Score {
    /// Who made it, as the menus say it.
    pub fn player(&self) -> &str {
        if self.name.is_empty() {
            Profile::GUEST
        } else {
            &self.name
        }
    }
}

/// The name under which a shelf's level, counted from 1, is noted. No file's name has a slash.
pub(crate) fn level_key(item: &str, level: usize) -> String {
    format!("{item}/{level}")
}

/// A number that is lower for a better score.
fn rank(ranking: Ranking, score: u64) -> u64 {
    match ranking {
        Ranking::LeastTime => score,
        Ranking::MostPoints | Ranking::Unranked => u64::MAX - score,
    }
}

impl Scores {
    /// How many scores a table holds.
    pub const PLACES: usize = 10;

    pub fn table(&self, key: &TableKey) -> &[Score] {
        self.tables.get(key).map_or(&[], Vec::as_slice)
    }

    /// Every score that is stored.
    pub fn all(&self) -> impl Iterator<Item = &Score> {
        self.tables.values().chain(self.bests.values()).flatten()
    }

    /// The same, each with its table.
    pub fn all_with_tables(&self) -> impl Iterator<Item = (&TableKey, &Score)> {
        let tables = self.tables.iter().chain(&self.bests);
        tables.flat_map(|(table, scores)| scores.iter().map(move |score| (table, score)))
    }

    /// One player's best. The guest's name is empty.
    pub fn best_of(&self, key: &TableKey, ranking: Ranking, name: &str) -> Option<&Score> {
        let scores = self
            .table(key)
            .iter()
            .chain(self.bests.get(key).into_iter().flatten());
        scores
            .filter(|score| score.name == name)
            .min_by_key(|score| rank(ranking, score.score))
    }

    /// Whether a score would beat all that its player has done in a table.
    pub fn is_personal_best(&self, key: &TableKey, ranking: Ranking, score: &Score) -> bool {
        let best = self.best_of(key, ranking, &score.name);
        best.is_none_or(|best| rank(ranking, score.score) < rank(ranking, best.score))
    }

    /// The place from 0 that a score would take. Of two equal ones the earlier stays ahead.
    pub fn place(&self, key: &TableKey, ranking: Ranking, score: u64) -> Option<usize> {
        let is_ahead = |other: &&Score| rank(ranking, other.score) <= rank(ranking, score);
        let place = self.table(key).iter().take_while(is_ahead).count();
        (place < Self::PLACES).then_some(place)
    }

    /// Enters a score, unless that run's is there already.
    pub fn enter(&mut self, key: &TableKey, ranking: Ranking, score: Score) {
        if self
            .table(key)
            .iter()
            .any(|other| other.replay == score.replay)
        {
            return;
        }
        let place = self
            .place(key, ranking, score.score)
            .unwrap_or(Self::PLACES);
        let table = self.tables.entry(key.clone()).or_default();
        table.insert(place.min(table.len()), score);
        let mut outside = self.bests.remove(key).unwrap_or_default();
        outside.extend(table.drain(Self::PLACES.min(table.len())..));
        outside.sort_by_key(|score| rank(ranking, score.score));

        let mut best_ranks = BTreeMap::new();
        for score in table {
            if best_ranks.contains_key(&score.name) {
                score.pace.clear();
            } else {
                best_ranks.insert(score.name.clone(), rank(ranking, score.score));
            }
        }
        for score in outside {
            let own_rank = rank(ranking, score.score);
            if best_ranks
                .get(&score.name)
                .is_none_or(|best| own_rank < *best)
            {
                best_ranks.insert(score.name.clone(), own_rank);
                self.bests.entry(key.clone()).or_default().push(score);
            }
        }
    }

    /// The table for runs on a file with this checksum. The first file of a name has the plain
    /// table, and each different one after it a numbered edition.
    pub fn edition(&self, key: &TableKey, checksum: u32) -> TableKey {
        let known = self.editions.get(key).map_or(&[][..], Vec::as_slice);
        let index = known
            .iter()
            .position(|other| *other == checksum)
            .unwrap_or(known.len());
        let mut edition = key.clone();
        if index > 0 {
            edition
                .options
                .get_or_insert_default()
                .push_str(&format!(" edition={}", index + 1));
        }
        edition
    }

    pub fn note_edition(&mut self, key: &TableKey, checksum: u32) {
        let known = self.editions.entry(key.clone()).or_default();
        if !known.contains(&checksum) {
            known.push(checksum);
        }
    }

    /// Each handle's record, the most wins first.
    pub fn standings(&self) -> Vec<(&String, &Record)> {
        let mut records: Vec<_> = self.records.iter().collect();
        records.sort_by_key(|(_, record)| std::cmp::Reverse((record.people.won, record.cpus.won)));
        records
    }

    /// Adds a match to the record of each seat that has a profile.
    pub fn note_match(&mut self, replay: &ReplayName, results: &[MatchResult]) {
        if self.last_match.replace(replay.clone()).as_ref() == Some(replay) {
            return;
        }
        for result in results {
            self.records
                .entry(result.handle.clone())
                .or_default()
                .note(result);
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
