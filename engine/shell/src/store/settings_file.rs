//! `settings.toml` as a file: reading its text, and saving a change to it.

use super::edit::Edit;
use super::settings_reader::child;
use super::text::{line_of, read_text};
use crate::error::Error;
use crate::storage::Storage;

pub(super) const PATH: &str = "settings.toml";
const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// The file's text, if it is TOML that this version may change. No file reads as an empty one.
pub(super) fn read(storage: &dyn Storage) -> Result<String, Error> {
    let text = read_text(storage, PATH, MAX_BYTES)?.unwrap_or_default();
    if let Err(cause) = check(&text) {
        let cause = format!("{cause}; it is left as it is, and the defaults apply");
        return Err(Error::file(storage.locate(PATH), cause));
    }
    Ok(text)
}

fn check(text: &str) -> Result<(), String> {
    let document = toml_edit::Document::parse(text)
        .map_err(|error| format!("line {}: {}", line_of(text, error.span()), error.message()))?;
    match child(document.as_item(), "version").as_integer() {
        Some(version) if version > VERSION => {
            Err(format!("it is from a newer Afterglow (version {version})"))
        }
        _ => Ok(()),
    }
}

/// Changes the file as it is now, so that nothing typed into it meanwhile is lost.
pub(super) fn change(storage: &mut dyn Storage, edit: &Edit) -> Result<(), Error> {
    storage.lock()?;
    let text = edit.apply(&read(storage)?);
    let text = text.map_err(|cause| Error::file(storage.locate(PATH), cause))?;
    storage.write(PATH, text.as_bytes())
}
