//! The files that belong to a game, such as its levels.

use std::collections::BTreeMap;

use afterglow_core::file_names::NOTES_FILE;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, FileError, Files, MemoryFiles};
use afterglow_core::{MAX_FILE_BYTES, Mode, Values};

use crate::error::Error;
use crate::storage::{Disk, Storage};

/// No more than this is read of all a game's folders together.
const MAX_TOTAL_BYTES: usize = 256 << 20;

/// The first of a game's folders that lies in the data folder.
pub(crate) fn own_folder(cabinet: Cabinet) -> Option<&'static str> {
    let mut folders = cabinet.folders().iter().copied();
    folders.find(|folder| !folder.starts_with(['/', '~']))
}

/// Reads every file in a game's folders, for one of its pages.
pub(crate) fn read_folders(storage: &mut dyn Storage, cabinet: Cabinet) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    if let Some(folder) = own_folder(cabinet) {
        storage.make_folder(folder);
        files = MemoryFiles::new(storage.locate(folder));
    }
    let mut total_bytes = 0;
    for folder in cabinet.folders() {
        let mut names = storage.list(folder);
        names.retain(|name| !name.starts_with('.') || name == NOTES_FILE);
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        for name in names {
            let path = format!("{}/{name}", storage.locate(folder));
            let contents = if total_bytes < MAX_TOTAL_BYTES {
                read(storage, &path)
            } else {
                let limit = MAX_TOTAL_BYTES >> 20;
                Err(FileError::System(format!(
                    "the files before it fill the limit of {limit} MiB"
                )))
            };
            total_bytes += contents.as_ref().map_or(0, Vec::len);
            files.insert(path, contents);
        }
    }
    files
}

/// The paths that a mode's file options hold, by the options' keys.
pub(crate) fn named_paths(mode: &Mode, options: &Values) -> BTreeMap<String, String> {
    let mut paths = BTreeMap::new();
    for opt in mode.options {
        if opt.is_file() && !options.text(*opt).is_empty() {
            paths.insert(opt.key.into(), options.text(*opt).into());
        }
    }
    paths
}

/// Reads some files, for the start of a run.
pub(crate) fn read_paths(storage: &dyn Storage, paths: &BTreeMap<String, String>) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    for path in paths.values() {
        files.insert(path, read(storage, path));
    }
    files
}

fn read(storage: &dyn Storage, path: &str) -> Result<Vec<u8>, FileError> {
    storage
        .read_located(path, MAX_FILE_BYTES as u64)
        .map_err(|error| match error {
            // The game names the file itself.
            Error::File { cause, .. } => FileError::System(cause),
            other => FileError::System(other.to_string()),
        })
}

/// Saves what a page has written or removed since the last call, and returns those paths.
pub(crate) fn save_changes(disk: &Disk, cabinet: Cabinet, files: &mut MemoryFiles) -> Vec<String> {
    let mut paths = Vec::new();
    let Some(folder) = own_folder(cabinet) else {
        return paths;
    };
    for located in files.take_changes() {
        let name = located.rsplit('/').next().unwrap_or_default();
        let path = format!("{folder}/{name}");
        let contents = files.read(&located);
        paths.push(path.clone());
        disk.save(&path.clone(), move |storage| match &contents {
            Ok(bytes) => storage.write(&path, bytes),
            Err(_) => storage.remove(&path),
        });
    }
    paths
}
