//! What a run earns: a place in a score table, progress, and wins.

use afterglow_core::host::Run;
use afterglow_core::{Outcome, Seating, Setup};

use super::config::RunConfig;
use crate::roster::{Driver, Roster};
use crate::store::{
    MatchResult, Opponents, ReplayName, Score, Store, TableKey, game_files, level_key,
    renamed_progress,
};

/// How a finished run compares with those before it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placing {
    /// Its place in its table, from 0.
    pub place: Option<usize>,
    pub is_personal_best: bool,
}

pub(super) struct ScoreKeeper {
    /// The table that the run competes in.
    pub table: Option<TableKey>,
    /// The player's best in that table when the run began.
    pub best: Option<Score>,
    /// In percent. A score that was played at less than full speed says so.
    pub slowest_speed: u32,
    earns_progress: bool,
    stored_progress: Option<(String, u32)>,
}

/// A checksum of the file that a run is played on, which is the same however its text was saved.
fn file_checksum(config: &RunConfig, setup: &Setup) -> Option<u32> {
    if setup.data.is_empty() || game_files::named_paths(config.mode, &setup.options).is_empty() {
        return None;
    }
    let visible: Vec<_> = setup
        .data
        .iter()
        .copied()
        .filter(u8::is_ascii_graphic)
        .collect();
    Some(crc32fast::hash(&visible))
}

impl ScoreKeeper {
    pub const FULL_SPEED: u32 = 100;

    pub fn new(earns_progress: bool) -> Self {
        Self {
            table: None,
            best: None,
            slowest_speed: Self::FULL_SPEED,
            earns_progress,
            stored_progress: None,
        }
    }

    /// The table for a run's set-up. Two files of one name do not share one.
    pub fn table_for(config: &RunConfig, setup: &Setup, store: &Store) -> Option<TableKey> {
        let table = config.score_table(setup)?;
        match file_checksum(config, setup) {
            Some(checksum) => Some(store.scores().edition(&table, checksum)),
            None => Some(table),
        }
    }

    /// Ties the run's table to the file that it is played on.
    pub fn note_file(config: &RunConfig, setup: &Setup, store: &mut Store) {
        if let Some(table) = config.score_table(setup)
            && let Some(checksum) = file_checksum(config, setup)
        {
            store.change_scores(move |scores| scores.note_edition(&table, checksum));
        }
    }

    pub fn compete_in(&mut self, table: Option<TableKey>, config: &RunConfig, store: &Store) {
        let best = table.as_ref().and_then(|table| {
            store
                .scores()
                .best_of(table, config.ranking(), config.roster.first_handle())
        });
        self.best = best.cloned();
        self.table = table;
    }

    /// Stores how far the run has come, whenever that changes.
    pub fn store_progress(&mut self, run: &Run, store: &mut Store) {
        if !self.earns_progress {
            return;
        }
        let Some((name, reached)) = run.game().progress() else {
            return;
        };
        let stored = self.stored_progress.as_ref();
        if stored.is_some_and(|stored| stored.0 == name && stored.1 == reached) {
            return;
        }
        self.stored_progress = Some((name.into(), reached));
        let info = run.cabinet().info;
        let mode = run.mode();
        // The levels on a shelf can be played in any order, so each is noted by itself.
        let (mut name, reached) = match mode.shelf {
            Some(_) => (level_key(name, reached as usize), 1),
            None => (name.into(), reached),
        };
        if mode.seating == Seating::Rivals {
            // The profile may have been renamed while the run was suspended.
            let first_name = &run.header().setup.seats[0].name;
            name = renamed_progress(&name, first_name, &run.setup().seats[0].name).unwrap_or(name);
        }
        store.change_scores(move |scores| scores.advance(info, mode.id, &name, reached));
    }

    /// Stores the result of a finished run. The replay of a score that is kept is kept too.
    pub fn store_result(
        &self,
        run: &Run,
        outcome: Outcome,
        roster: &Roster,
        replay: &ReplayName,
        store: &mut Store,
    ) -> Placing {
        if outcome.winner.is_some() {
            let results = match_results(run, roster);
            let replay = replay.clone();
            store.change_scores(move |scores| scores.note_match(&replay, &results));
        }
        let (Some(table), Some(score @ 1..)) = (self.table.clone(), outcome.score) else {
            return Placing::default();
        };
        let ranking = run.ranking();
        let entry = Score {
            score,
            name: roster.first_handle().into(),
            replay: replay.clone(),
            speed: self.slowest_speed,
            pace: pace_of(run),
        };
        let placing = Placing {
            place: store.scores().place(&table, ranking, score),
            is_personal_best: store.scores().is_personal_best(&table, ranking, &entry),
        };
        if placing.place.is_some() || placing.is_personal_best {
            store.change_scores(move |scores| scores.enter(&table, ranking, entry.clone()));
            let replay = replay.clone();
            store.change_state(move |state| state.keep(&replay));
        }
        placing
    }
}

/// What a match means for each profile that played it to the end.
pub(super) fn match_results(run: &Run, roster: &Roster) -> Vec<MatchResult> {
    let is_person = |seat: usize| match &roster.entrants[seat].driver {
        Driver::Remote => run.setup().seats[seat].cpu.is_none(),
        driver => driver.source().is_some(),
    };
    let standings = run.standings();
    let seats = || roster.entrants.iter().zip(&standings);
    let mut results = Vec::new();
    for (entrant, result) in seats() {
        let (Some(handle), None) = (entrant.driver.profile(), entrant.stand_in) else {
            continue;
        };
        let has_person_against = seats()
            .enumerate()
            .any(|(seat, (_, others))| is_person(seat) && others.place != result.place);
        let opponents = if run.mode().seating == Seating::Rivals {
            Opponents::Ladder
        } else if has_person_against {
            Opponents::People
        } else {
            Opponents::Cpus
        };
        results.push(MatchResult {
            handle: handle.into(),
            opponents,
            has_won: result.place == 0,
        });
    }
    results
}

fn pace_of(run: &Run) -> Vec<f32> {
    let last_curve = run.summary().graph.and_then(|mut graph| graph.curves.pop());
    let values = last_curve.map(|(_, values)| values).unwrap_or_default();
    // JSON has no way to write the others, so one of them would spoil the whole file.
    values
        .into_iter()
        .map(|value| if value.is_finite() { value } else { 0.0 })
        .collect()
}
