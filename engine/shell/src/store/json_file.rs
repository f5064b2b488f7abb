//! A versioned JSON file that several copies of the program can change at once.

use std::sync::mpsc::Sender;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::backup;
use crate::error::Error;
use crate::storage::{Disk, Storage};

const MAX_BYTES: u64 = 64 << 20;

/// What such a file holds. Every earlier version has to parse as this one.
pub(crate) trait Format: Default + Serialize + DeserializeOwned + 'static {
    const PATH: &str;
    const VERSION: u32;
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

pub(super) struct JsonFile<T> {
    contents: T,
}

impl<T: Format> JsonFile<T> {
    /// Takes what was found at the start. A damaged file is mended, and a good one is backed up.
    pub fn open(disk: &Disk, found: Found<T>) -> Self {
        let mut file = Self {
            contents: found.contents,
        };
        match found.condition {
            Condition::Missing => {}
            Condition::Damaged { .. } | Condition::Deleted { .. } => {
                file.change(disk, |_| {});
                disk.flush();
            }
            Condition::Good(bytes) => {
                disk.fetch(move |storage| backup::keep(storage, T::PATH, &bytes));
            }
        }
        file
    }

    pub fn contents(&self) -> &T {
        &self.contents
    }

    /// Makes a change here, and again to the file as it then is.
    pub fn change(&mut self, disk: &Disk, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.contents);
        let notices = disk.notice_sender();
        disk.save(T::PATH, move |storage| {
            storage.lock()?;
            let mut found = read(storage)?;
            change(&mut found.contents);
            found.write(storage, &notices)
        });
    }
}

/// A file as it was read. The contents of a damaged one are those of its last good copy.
#[derive(Default)]
pub(super) struct Found<T> {
    pub contents: T,
    condition: Condition,
}

#[derive(Default)]
enum Condition {
    #[default]
    Missing,
    /// It has gone, and its last good copy is still there. That is how a player starts afresh.
    Deleted {
        copy: Vec<u8>,
    },
    Good(Vec<u8>),
    Damaged {
        bytes: Vec<u8>,
        has_backup: bool,
    },
}

impl<T: Format> Found<T> {
    /// Whether the file is there and whole.
    pub fn is_good(&self) -> bool {
        matches!(self.condition, Condition::Good(_))
    }

    /// Writes the contents back, after setting a damaged file aside.
    pub fn write(&self, storage: &mut dyn Storage, notices: &Sender<String>) -> Result<(), Error> {
        let file = Versioned {
            version: T::VERSION,
            contents: &self.contents,
        };
        let json = serde_json::to_vec_pretty(&file);
        let json = json.map_err(|cause| Error::file(storage.locate(T::PATH), cause))?;
        match &self.condition {
            Condition::Good(bytes) if *bytes == json => return Ok(()),
            Condition::Good(_) | Condition::Missing => storage.write(T::PATH, &json)?,
            Condition::Deleted { copy } => {
                let notice = backup::outlive(storage, T::PATH, copy)?;
                storage.write(T::PATH, &json)?;
                notices.send(notice).ok();
            }
            Condition::Damaged { bytes, has_backup } => {
                let aside = backup::set_aside(storage, T::PATH, bytes)?;
                storage.write(T::PATH, &json)?;
                let next = if *has_backup {
                    "its last good copy is in use"
                } else {
                    "a new one is begun"
                };
                notices
                    .send(format!(
                        "{} was damaged. It is set aside as {aside}, and {next}.",
                        T::PATH
                    ))
                    .ok();
            }
        }
        backup::keep(storage, T::PATH, &json);
        Ok(())
    }
}

/// A file that cannot be opened, or is from a newer version, is an error. It is never written over.
pub(super) fn read<T: Format>(storage: &dyn Storage) -> Result<Found<T>, Error> {
    let Some(bytes) = storage.read(T::PATH, MAX_BYTES)? else {
        let condition = match backup::read(storage, T::PATH, MAX_BYTES) {
            Some(copy) => Condition::Deleted { copy },
            None => Condition::Missing,
        };
        return Ok(Found {
            contents: T::default(),
            condition,
        });
    };
    match parse(&bytes) {
        Ok(contents) => Ok(Found {
            contents,
            condition: Condition::Good(bytes),
        }),
        Err(Unreadable::Newer(version)) => {
            let cause =
                format!("it is from a newer Afterglow (version {version}), and is left as it is");
            Err(Error::file(storage.locate(T::PATH), cause))
        }
        Err(Unreadable::Damaged(cause)) => {
            log::warn!("{} is damaged: {cause}", T::PATH);
            let copy = backup::read(storage, T::PATH, MAX_BYTES).and_then(|copy| parse(&copy).ok());
            let condition = Condition::Damaged {
                bytes,
                has_backup: copy.is_some(),
            };
            Ok(Found {
                contents: copy.unwrap_or_default(),
                condition,
            })
        }
    }
}

enum Unreadable {
    Newer(u32),
    Damaged(serde_json::Error),
}

fn parse<T: Format>(bytes: &[u8]) -> Result<T, Unreadable> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // The version is read alone first, since a newer file may have any shape.
    let Version { version } = serde_json::from_slice(json).map_err(Unreadable::Damaged)?;
    if version > T::VERSION {
        return Err(Unreadable::Newer(version));
    }
    serde_json::from_slice(json).map_err(Unreadable::Damaged)
}
