//! What stands between a damaged file and lost data: a last good copy, and a place to set it aside.

use crate::error::Error;
use crate::storage::Storage;

const FOLDER: &str = "backups";

/// The last good copy of a file, if there is one.
pub(super) fn read(storage: &dyn Storage, path: &str, limit: u64) -> Option<Vec<u8>> {
    storage.read(&format!("{FOLDER}/{path}"), limit).ok()?
}

/// Keeps a copy of contents that are known to be good.
pub(super) fn keep(storage: &mut dyn Storage, path: &str, bytes: &[u8]) {
    if read(storage, path, bytes.len() as u64).as_deref() == Some(bytes) {
        return;
    }
    // The file itself is safe, and its next change or the next start makes the copy again.
    if let Err(error) = storage.write(&format!("{FOLDER}/{path}"), bytes) {
        log::warn!("no copy was kept: {error}");
    }
}

/// Saves the copy of a file that has been deleted, before a new file's copy takes its place.
pub(super) fn outlive(storage: &mut dyn Storage, path: &str, copy: &[u8]) -> Result<String, Error> {
    let aside = store_beside(storage, path, "deleted", copy)?;
    Ok(format!(
        "{path} had gone, so a new one is begun. Its last copy is kept as {aside}."
    ))
}

/// Stores a damaged file's bytes, and returns the name that they have.
pub(super) fn set_aside(
    storage: &mut dyn Storage,
    path: &str,
    bytes: &[u8],
) -> Result<String, Error> {
    store_beside(storage, path, "damaged", bytes)
}

/// Stores bytes under a name that nothing else has, and returns that name.
fn store_beside(
    storage: &mut dyn Storage,
    path: &str,
    reason: &str,
    bytes: &[u8],
) -> Result<String, Error> {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    let mut number = 1;
    loop {
        let aside = format!("{stem}.{reason}-{number}.{extension}");
        match storage.read(&aside, u64::from(u32::MAX))? {
            // An earlier try came this far.
            Some(earlier) if earlier == bytes => return Ok(aside),
            Some(_) => number += 1,
            None => {
                storage.write(&aside, bytes)?;
                return Ok(aside);
            }
        }
    }
}
