//! Files in and out of the data folder, where a player cannot open that folder.

use crate::error::Error;
use crate::platform::Browser;
use crate::storage::{Disk, Storage, Task};

/// A file that is being read, to be given to the player.
pub(crate) struct Export {
    name: String,
    reading: Task<Result<Vec<u8>, Error>>,
}

impl Export {
    pub fn start(disk: &Disk, path: String) -> Self {
        Self {
            name: path.rsplit('/').next().unwrap_or_default().into(),
            reading: disk.fetch(move |storage| storage.read_located(&path, u64::MAX)),
        }
    }

    /// Hands the file over once it has been read. Until then it returns nothing.
    pub fn poll(&self, browser: &dyn Browser) -> Option<Result<(), Error>> {
        let bytes = self.reading.poll()?;
        Some(bytes.map(|bytes| browser.download(&self.name, &bytes)))
    }
}

/// Adds a file to a folder. Another of the same name stays, and this one gets a number.
pub(crate) fn import(disk: &Disk, folder: &'static str, name: &str, bytes: Vec<u8>) {
    // The lists pass over a name that starts with a dot.
    let name = name.trim_start_matches('.').replace(['/', '\\', ':'], "_");
    let notices = disk.notice_sender();
    disk.save(&format!("{folder}/{name}"), move |storage| {
        notices.send(add(storage, folder, &name, &bytes)?).ok();
        Ok(())
    });
}

/// Returns what to tell the player.
fn add(
    storage: &mut dyn Storage,
    folder: &str,
    wanted: &str,
    bytes: &[u8],
) -> Result<String, Error> {
    storage.lock()?;
    let (stem, extension) = wanted.split_at(wanted.rfind('.').unwrap_or(wanted.len()));
    let mut name = wanted.to_owned();
    let mut number = 1;
    while let Some(other) = storage.read(&format!("{folder}/{name}"), u64::MAX)? {
        if other == bytes {
            return Ok(format!("{name} is here already"));
        }
        number += 1;
        name = format!("{stem} ({number}){extension}");
    }
    storage.write(&format!("{folder}/{name}"), bytes)?;
    Ok(format!("{name} is added"))
}
