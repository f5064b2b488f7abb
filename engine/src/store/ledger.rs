//! A versioned JSON file that several copies of the program can change at once.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::clerk::Clerk;
use super::files;
use crate::Error;

const MAX_BYTES: u64 = 64 << 20;

pub(crate) trait Contents: Default + Serialize + DeserializeOwned + 'static {
    const FILE: &str;
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

pub(super) struct Ledger<T> {
    pub contents: T,
}

impl<T: Contents> Ledger<T> {
    /// A file that cannot be read counts as empty, and is never written over.
    pub fn open(folder: &Path, problems: &mut Vec<Error>) -> Self {
        Self {
            contents: read(folder)
                .map_err(|error| problems.push(error))
                .unwrap_or_default(),
        }
    }

    /// Makes a change here, and again to the file as it then is.
    pub fn change(&mut self, clerk: &Clerk, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.contents);
        clerk.ask(move |folder| {
            let (path, mut contents) = (folder.join(T::FILE), read(folder)?);
            change(&mut contents);
            let text = serde_json::to_vec_pretty(&Versioned {
                version: T::VERSION,
                contents,
            });
            files::write_file(&path, &text.map_err(|cause| Error::file(&path, cause))?)
        });
    }
}

pub(super) fn read<T: Contents>(folder: &Path) -> Result<T, Error> {
    let path = folder.join(T::FILE);
    let Some(text) = files::read_own(&path, MAX_BYTES)? else {
        return Ok(T::default());
    };
    let text = text.trim_start_matches('\u{feff}');
    let refuse = |cause: String| Error::file(&path, format!("{cause}; it is left as it is"));
    match serde_json::from_str(text).map_err(|cause| refuse(cause.to_string()))? {
        Versioned {
            version,
            contents: (),
        } if version > T::VERSION => Err(refuse(format!(
            "it is from a newer Afterglow (version {version})"
        ))),
        _ => serde_json::from_str(text)
            .map(|file: Versioned<T>| file.contents)
            .map_err(|cause| refuse(cause.to_string())),
    }
}
