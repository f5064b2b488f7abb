//! The `replays` folder: its files' names, and which of them are kept.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::{Scores, State, Store, ledger};
use crate::Error;

/// Replays kept beside those of records and suspended runs.
pub(super) const KEPT: usize = 200;
const STAMP: &str = "%Y-%m-%d_%H-%M-%S%.3f";

/// The name of a file in `replays`: when the run began, its game and its mode.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ReplayName(pub String);

impl ReplayName {
    pub fn now(game: &str, mode: &str) -> Self {
        Self(format!(
            "{}_{game}_{mode}.replay",
            jiff::ZonedDateTime::now().strftime(STAMP)
        ))
    }

    /// The start, the game and the mode. A file that a player has renamed has none.
    pub fn parts(&self) -> Option<(DateTime, &str, &str)> {
        let (rest, mode) = self.0.strip_suffix(".replay")?.rsplit_once('_')?;
        let (stamp, game) = rest.rsplit_once('_')?;
        Some((DateTime::strptime(STAMP, stamp).ok()?, game, mode))
    }

    pub fn date(&self) -> String {
        self.parts()
            .map(|(start, ..)| start.date().to_string())
            .unwrap_or_default()
    }

    /// Whatever a stored name holds, the path stays inside the folder.
    pub fn path(&self, folder: &Path) -> PathBuf {
        folder
            .join("replays")
            .join(Path::new(&self.0).file_name().unwrap_or_default())
    }
}

/// The newest first.
fn list(folder: &Path) -> Vec<ReplayName> {
    let files = fs::read_dir(folder.join("replays"))
        .into_iter()
        .flatten()
        .flatten();
    let names = files
        .filter_map(|file| file.file_name().into_string().ok())
        .filter(|name| name.ends_with(".replay"));
    let mut names: Vec<_> = names.map(ReplayName).collect();
    names.sort_by(|a, b| b.cmp(a));
    names
}

impl Store {
    pub fn replays(&self) -> Vec<ReplayName> {
        list(&self.folder)
    }

    /// Deletes the oldest ordinary replays. It deletes none while it cannot tell which are records.
    pub fn prune_replays(&self) {
        self.in_background(|folder| {
            let (Ok(scores), Ok(state)) = (
                ledger::read::<Scores>(folder),
                ledger::read::<State>(folder),
            ) else {
                return Ok(());
            };
            let records = scores.tables.values().flatten().map(|score| &score.replay);
            let precious: Vec<_> = records
                .chain(state.suspended.iter().map(|run| &run.replay))
                .collect();
            let ordinary = list(folder)
                .into_iter()
                .filter(|name| name.parts().is_some() && !precious.contains(&name));
            ordinary
                .skip(KEPT)
                .map(|name| name.path(folder))
                .try_for_each(|path| {
                    fs::remove_file(&path).map_err(|cause| Error::file(&path, cause))
                })
        });
    }
}
