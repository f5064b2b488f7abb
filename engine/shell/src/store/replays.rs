//! The `replays` folder: listing it, reading from it, and which of its files are kept.

use std::collections::HashSet;

use afterglow_core::host::Replay;

use super::json_file::{self, Format};
use super::replay_name::{EXTENSION, FOLDER, ReplayName};
use super::scores::Scores;
use super::state::State;
use crate::error::Error;
use crate::file_transfer;
use crate::storage::{Disk, FileStatus, Storage};

/// Every replay's name, the newest first.
pub(crate) fn list(storage: &dyn Storage) -> Vec<ReplayName> {
    let mut names = storage.list(FOLDER);
    names.retain(|name| name.ends_with(EXTENSION));
    names.sort_by(|a, b| b.cmp(a));
    names.into_iter().map(ReplayName::from).collect()
}

pub(crate) fn read(storage: &dyn Storage, name: &ReplayName) -> Result<Replay, Error> {
    let path = storage.locate(&name.path());
    let bytes = storage.read(&name.path(), Replay::MAX_BYTES)?;
    let bytes = bytes.ok_or_else(|| Error::file(&path, "it is no longer in the replays folder"))?;
    Replay::decode(&bytes).map_err(|cause| Error::file(path, cause))
}

/// Adds a file that the player has picked, if it is a replay. Nothing lists it, so it is kept.
pub(crate) fn import(disk: &Disk, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
    Replay::decode(&bytes).map_err(|cause| Error::file(name, cause))?;
    let name = format!("{}{EXTENSION}", name.trim_end_matches(EXTENSION));
    file_transfer::import(disk, FOLDER, &name, bytes);
    Ok(())
}

/// Deletes the replays that the state lists as unwanted. A file that it does not list is safe.
pub(super) fn prune(disk: &Disk) {
    let notices = disk.notice_sender();
    // It queues behind the changes to the state, so it never acts on an outdated list.
    disk.save(State::PATH, move |storage| {
        storage.lock()?;
        let mut state = json_file::read::<State>(storage)?;
        let unwanted = state.contents.unwanted();
        if unwanted.is_empty() || !state.is_good() {
            return Ok(());
        }
        // A crash can come between the entering of a score and the keeping of its replay.
        let Ok(scores) = json_file::read::<Scores>(storage) else {
            return Ok(());
        };
        let records: HashSet<_> = scores.contents.all().map(|score| &score.replay).collect();
        for name in &unwanted {
            let path = name.path();
            if records.contains(name) {
                state.contents.keep(name);
            } else if storage.status(&path) != FileStatus::ClaimedByAnother
                && storage.remove(&path).is_ok()
            {
                state.contents.forget(name);
            }
        }
        state.write(storage, &notices)
    });
}
