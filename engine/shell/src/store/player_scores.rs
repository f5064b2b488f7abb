//! All that `scores.json` holds of one player, moved, copied or removed together.

use afterglow_core::host::find_game;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Progress, Ranking, Seating};

use super::scores::{Score, Scores};
use super::table_key::TableKey;

/// The same progress under another player's name, if it is this player's. In a mode for rivals,
/// such as a ladder, progress is named after the player, with anything else after a comma.
pub(crate) fn renamed_progress(key: &str, old: &str, new: &str) -> Option<String> {
    let owner = key.rsplit_once(", ").map_or(key, |(owner, _)| owner);
    (owner == old).then(|| format!("{new}{}", &key[old.len()..]))
}

fn ranking_of(table: &TableKey, games: &[Cabinet]) -> Option<Ranking> {
    Some(table.ranking(find_game(games, &table.game).ok()?.info))
}

impl Scores {
    pub fn rename_player(&mut self, old: &str, new: &str, games: &[Cabinet]) {
        for score in self
            .tables
            .values_mut()
            .chain(self.bests.values_mut())
            .flatten()
        {
            if score.name == old {
                score.name = new.into();
            }
        }
        self.copy_standing(old, new, games);
        self.remove_player(old, games);
    }

    /// The copy gets the same bests, but no place in a table: that would push another player out.
    pub fn copy_player(&mut self, original: &str, copy: &str, games: &[Cabinet]) {
        let tables: Vec<_> = self.tables.keys().cloned().collect();
        for table in tables {
            let ranking = ranking_of(&table, games).unwrap_or(Ranking::MostPoints);
            if let Some(best) = self.best_of(&table, ranking, original) {
                let best = Score {
                    name: copy.into(),
                    ..best.clone()
                };
                self.bests.entry(table).or_default().push(best);
            }
        }
        self.copy_standing(original, copy, games);
    }

    pub fn remove_player(&mut self, handle: &str, games: &[Cabinet]) {
        for scores in self.tables.values_mut().chain(self.bests.values_mut()) {
            scores.retain(|score| score.name != handle);
        }
        self.records.remove(handle);
        for progress in self.personal_progress(games) {
            progress.retain(|key, _| renamed_progress(key, handle, handle).is_none());
        }
    }

    /// Adds one player's wins, losses and progress to whatever stands under another handle.
    fn copy_standing(&mut self, from: &str, to: &str, games: &[Cabinet]) {
        if let Some(record) = self.records.get(from).copied() {
            self.records.entry(to.into()).or_default().add(record);
        }
        for progress in self.personal_progress(games) {
            for (key, reached) in progress.clone() {
                if let Some(new_key) = renamed_progress(&key, from, to) {
                    let furthest = progress.entry(new_key).or_default();
                    *furthest = reached.max(*furthest);
                }
            }
        }
    }

    /// The progress of every mode in which each player has their own.
    fn personal_progress(&mut self, games: &[Cabinet]) -> Vec<&mut Progress> {
        let mut personal = Vec::new();
        for (game, modes) in &mut self.progress {
            for (mode, progress) in modes {
                let mode = find_game(games, game).and_then(|cabinet| cabinet.info.mode(mode));
                if mode.is_ok_and(|mode| mode.seating == Seating::Rivals) {
                    personal.push(progress);
                }
            }
        }
        personal
    }
}
