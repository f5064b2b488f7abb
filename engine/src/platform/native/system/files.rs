//! Whole files in and out: reads with a limit, and writes that are all or nothing.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use afterglow_core::MAX_FILE_BYTES;
use afterglow_core::host::{Replay, Scenario};
use afterglow_core::{Cabinet, FileError, Files};
use atomic_write_file::AtomicWriteFile;

use crate::error::Error;

pub(super) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            limit >> 20
        )));
    }
    Ok(bytes)
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path);
    // A file is replaced by renaming another over it, which asks for no leave of the file itself.
    if let Ok(old) = path.metadata() {
        if !old.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Where a symbolic link leads, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 16;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

/// Reads and checks a scenario for one of these games.
pub fn read_scenario(path: &Path, games: &[Cabinet]) -> Result<Scenario, Error> {
    let bytes = read(path, Scenario::MAX_BYTES).map_err(|cause| Error::file(path, cause))?;
    let text = String::from_utf8(bytes).map_err(|_| Error::file(path, "it is not UTF-8 text"))?;
    Scenario::load(&text, games, &DiskFiles).map_err(|cause| Error::file(path, cause))
}

/// Reads a replay, without playing it.
pub fn read_replay(path: &Path) -> Result<Replay, Error> {
    let bytes = read(path, Replay::MAX_BYTES).map_err(|cause| Error::file(path, cause))?;
    Replay::decode(&bytes).map_err(|cause| Error::file(path, cause))
}

/// Replaces a file whole, or leaves it as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|cause| Error::file(path, cause))
}

/// Lets a game read the files that its options name, in a run that has no window.
pub struct DiskFiles;

impl Files for DiskFiles {
    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        read(Path::new(path), MAX_FILE_BYTES as u64)
            .map_err(|cause| FileError::System(cause.to_string()))
    }

    fn own_folder(&self) -> &str {
        ""
    }

    fn write(&mut self, _path: &str, _contents: &[u8]) -> Result<(), FileError> {
        Err(FileError::ReadOnly)
    }

    fn remove(&mut self, _path: &str) -> Result<(), FileError> {
        Err(FileError::ReadOnly)
    }
}
