//! The `replays` folder: listing it, reading from it, and which of its files are kept.

use afterglow_core::Cabinet;
use afterglow_core::host::Replay;
use afterglow_core::host::prelude::*;

use super::json_file;
use super::replay_name::{EXTENSION, FOLDER, ReplayName};
use super::scores::Scores;
use super::state::State;
use crate::error::Error;
use crate::storage::Storage;

/// How many replays are kept beside those of records and suspended runs.
pub(super) const KEPT: usize = 200;

/// Every replay's name, the newest first.
pub(crate) fn list(storage: &dyn Storage) -> Vec<ReplayName> {
    let mut names = storage.list(FOLDER);
    names.retain(|name| name.ends_with(EXTENSION));
    names.sort_by(|a, b| b.cmp(a));
    names.into_iter().map(ReplayName::from).collect()
}

pub(crate) fn read(storage: &dyn Storage, name: &ReplayName) -> Result<Replay, Error> {
    let path = storage.locate(&name.path());
    let bytes = storage.read_located(&path, Replay::MAX_BYTES)?;
    Replay::decode(&bytes).map_err(|cause| Error::file(path, cause))
}

/// Deletes the oldest ordinary replays of these games.
pub(crate) fn prune(storage: &mut dyn Storage, games: &[Cabinet]) -> Result<(), Error> {
    storage.lock()?;
    let (Ok(scores), Ok(state)) = (
        json_file::read::<Scores>(storage),
        json_file::read::<State>(storage),
    ) else {
        // Nothing tells which replays are those of records.
        return Ok(());
    };
    let records = scores.tables.values().flatten().map(|score| &score.replay);
    let suspended = state.suspended.iter().map(|run| &run.replay);
    let wanted: Vec<_> = records.chain(suspended).collect();

    let mut ordinary = list(storage);
    ordinary.retain(|name| is_ours(name, games) && !wanted.contains(&name));
    for name in ordinary.iter().skip(KEPT) {
        storage.remove(&name.path())?;
    }
    Ok(())
}

/// Whether this program named the file. Another program's games may share the folder.
fn is_ours(name: &ReplayName, games: &[Cabinet]) -> bool {
    let ReplayName::Stamped { game, mode, .. } = name else {
        return false;
    };
    let has_the_mode = |known: &Cabinet| known.info.id == game && known.info.mode(mode).is_ok();
    games.iter().any(has_the_mode)
}
