//! A versioned JSON file that several copies of the program can change at once.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::text::read_text;
use crate::error::Error;
use crate::storage::{Disk, Storage};

const MAX_BYTES: u64 = 64 << 20;

/// What such a file holds.
pub(crate) trait Format: Default + Serialize + DeserializeOwned + 'static {
    const PATH: &str;
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

pub(super) struct JsonFile<T> {
    contents: T,
}

impl<T: Format> JsonFile<T> {
    pub fn new(contents: T) -> Self {
        Self { contents }
    }

    pub fn contents(&self) -> &T {
        &self.contents
    }

    /// Makes a change here, and again to the file as it then is. A file that cannot be read is
    /// never written over.
    pub fn change(&mut self, disk: &Disk, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.contents);
        disk.save(move |storage| {
            storage.lock()?;
            let mut contents = read(storage)?;
            change(&mut contents);
            let file = Versioned {
                version: T::VERSION,
                contents,
            };
            let json = serde_json::to_vec_pretty(&file);
            let json = json.map_err(|cause| Error::file(storage.locate(T::PATH), cause))?;
            storage.write(T::PATH, &json)
        });
    }
}

pub(super) fn read<T: Format>(storage: &dyn Storage) -> Result<T, Error> {
    let Some(text) = read_text(storage, T::PATH, MAX_BYTES)? else {
        return Ok(T::default());
    };
    parse(text.trim_start_matches('\u{feff}')).map_err(|cause| {
        Error::file(
            storage.locate(T::PATH),
            format!("{cause}; it is left as it is"),
        )
    })
}

fn parse<T: Format>(text: &str) -> Result<T, String> {
    // The version is read alone first, since a newer file may have any shape.
    let head: Versioned<()> = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    if head.version > T::VERSION {
        return Err(format!(
            "it is from a newer Afterglow (version {})",
            head.version
        ));
    }
    let file: Versioned<T> = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    Ok(file.contents)
}
