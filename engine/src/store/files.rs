//! Whole files in and out: reads with a limit, and writes that are all or nothing.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use afterglow_core::Cabinet;
use afterglow_core::host::{Replay, Scenario};
use atomic_write_file::AtomicWriteFile;

use crate::Error;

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

pub(super) fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    String::from_utf8(read(path, limit)?).map_err(|_| io::Error::other("it is not UTF-8 text"))
}

/// The text of a file of ours, or `None` if it has never been written.
pub(super) fn read_own(path: &Path, limit: u64) -> Result<Option<String>, Error> {
    match read_text(path, limit) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(None)
        }
        read => read.map(Some).map_err(|cause| Error::file(path, cause)),
    }
}

/// Reads and checks a scenario for one of these games.
pub fn read_scenario(path: &Path, games: &[Cabinet]) -> Result<Scenario, Error> {
    let text = read_text(path, Scenario::MAX_BYTES).map_err(|cause| Error::file(path, cause))?;
    Scenario::parse(&text, games).map_err(|cause| Error::file(path, cause))
}

/// Reads a replay, without playing it.
pub fn read_replay(path: &Path) -> Result<Replay, Error> {
    let bytes = read(path, Replay::MAX_BYTES).map_err(|cause| Error::file(path, cause))?;
    Replay::decode(&bytes).map_err(|cause| Error::file(path, cause))
}

/// Replaces a file whole, or leaves it as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| Error::file(path, cause))
}
