//! What a run earns: a place in a score table, progress, and wins.

use afterglow_core::host::Run;

use super::roster::Roster;
use crate::store::{ReplayName, Score, Store, TableKey, level_key};

pub(super) struct ScoreKeeper {
    /// The table that the run competes in.
    pub table: Option<TableKey>,
    /// The best of that table when the run began.
    pub best: Option<Score>,
    /// In percent. A score that was played at less than full speed says so.
    pub slowest_speed: u32,
    earns_progress: bool,
    stored_progress: Option<(String, u32)>,
}

impl ScoreKeeper {
    pub const FULL_SPEED: u32 = 100;

    pub fn new(table: Option<TableKey>, earns_progress: bool, store: &Store) -> Self {
        Self {
            best: store.scores().best(table.as_ref()).cloned(),
            table,
            slowest_speed: Self::FULL_SPEED,
            earns_progress,
            stored_progress: None,
        }
    }

    /// Moves the run to another table. One that competes in none goes on that way.
    pub fn change_table(&mut self, table: Option<TableKey>, store: &Store) {
        if self.table.is_some() {
            self.best = store.scores().best(table.as_ref()).cloned();
            self.table = table;
        }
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
        let (name, reached) = match mode.shelf {
            Some(_) => (level_key(name, reached as usize), 1),
            None => (name.into(), reached),
        };
        store.change_scores(move |scores| scores.advance(info, mode.id, &name, reached));
    }

    /// Stores the result of a finished run, and returns its place in its table.
    pub fn store_result(
        &self,
        run: &Run,
        roster: &Roster,
        replay: &ReplayName,
        store: &mut Store,
    ) -> Option<usize> {
        let outcome = run.outcome()?;
        let profiles = roster
            .entrants
            .iter()
            .map(|entrant| entrant.profile().map(String::from));
        let handles: Vec<_> = profiles.collect();
        let name = handles.first().cloned().flatten().unwrap_or_default();
        if let Some(winner) = outcome.winner {
            store.change_scores(move |scores| scores.note_match(&handles, winner));
        }

        let table = self.table.clone()?;
        let score = outcome.score.filter(|score| *score > 0)?;
        let ranking = run.mode().ranking;
        let place = store.scores().place(&table, ranking, score);
        let last_curve = run.summary().graph.and_then(|mut graph| graph.curves.pop());
        let entry = Score {
            score,
            name,
            replay: replay.clone(),
            speed: self.slowest_speed,
            pace: last_curve.map(|(_, values)| values).unwrap_or_default(),
        };
        store.change_scores(move |scores| scores.enter(&table, ranking, entry.clone()));
        place
    }
}
