//! `settings.toml` as a file: reading its text, and saving a change to it.

use std::sync::mpsc::Sender;

use toml_edit::Document;

use super::backup;
use super::edit::Edit;
use super::settings_syntax::{explain, without_bad_values};
use super::toml_tree::child;
use crate::error::Error;
use crate::storage::Storage;

pub(super) const PATH: &str = "settings.toml";
const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// The file as it was read. No file reads as an empty one.
#[derive(Default)]
pub(super) struct Found {
    /// Valid TOML: the file's own, or what stands in for a damaged one.
    pub text: String,
    pub damage: Option<Damage>,
    /// The last good copy of a file that has been deleted.
    orphaned_copy: Option<Vec<u8>>,
}

pub(super) struct Damage {
    bytes: Vec<u8>,
    /// What is wrong and where, for the player.
    pub message: String,
}

/// Reads the file at the start. A damaged one stays where it is, for the player to mend.
pub(super) fn open(storage: &mut dyn Storage) -> Result<Found, Error> {
    let found = read(storage)?;
    if found.damage.is_none() && !found.text.trim().is_empty() {
        backup::keep(storage, PATH, found.text.as_bytes());
    }
    Ok(found)
}

fn read(storage: &dyn Storage) -> Result<Found, Error> {
    let last_good = || backup::read(storage, PATH, MAX_BYTES);
    let Some(bytes) = storage.read(PATH, MAX_BYTES)? else {
        return Ok(Found {
            orphaned_copy: last_good(),
            ..Found::default()
        });
    };
    let found = match check(&bytes) {
        // A power cut can leave a file with nothing in it.
        Ok(text) if text.is_empty() && last_good().is_some_and(|copy| !copy.is_empty()) => {
            stand_in(storage, bytes, "it is empty. To start afresh, delete it")
        }
        Ok(text) => Found {
            text,
            ..Found::default()
        },
        Err(cause) => stand_in(storage, bytes, &cause),
    };
    let version = Document::parse(&found.text)
        .ok()
        .and_then(|document| child(document.as_item(), "version").as_integer());
    if let Some(version) = version
        && version > VERSION
    {
        let cause =
            format!("it is from a newer Afterglow (version {version}), and is left as it is");
        return Err(Error::file(storage.locate(PATH), cause));
    }
    Ok(found)
}

/// The text, if it is TOML. If not, the line at fault and its likely cure.
fn check(bytes: &[u8]) -> Result<String, String> {
    let text = match str::from_utf8(bytes) {
        // Text in UTF-16 has a zero beside each Latin letter.
        Ok(text) if !text.contains('\0') => text,
        _ => return Err("it is not UTF-8 text, so save it as UTF-8".into()),
    };
    match Document::parse(text) {
        Ok(_) => Ok(text.into()),
        Err(error) => Err(explain(text, &error)),
    }
}

/// The settings to play on while the file is damaged.
fn stand_in(storage: &dyn Storage, bytes: Vec<u8>, cause: &str) -> Found {
    let last_good = backup::read(storage, PATH, MAX_BYTES).and_then(|copy| check(&copy).ok());
    let the_rest = || without_bad_values(str::from_utf8(&bytes).ok()?);
    let (text, meanwhile) = if let Some(text) = last_good {
        (text, "the last good settings apply")
    } else if let Some(text) = the_rest() {
        (text, "the other lines apply")
    } else {
        (String::new(), "the defaults apply")
    };
    let message = format!("{cause}. Nothing is lost, and {meanwhile} meanwhile.");
    Found {
        text,
        damage: Some(Damage { bytes, message }),
        orphaned_copy: None,
    }
}

/// Changes the file as it is now, so that nothing typed into it meanwhile is lost.
pub(super) fn change(
    storage: &mut dyn Storage,
    edit: &Edit,
    notices: &Sender<String>,
) -> Result<(), Error> {
    storage.lock()?;
    let found = read(storage)?;
    let text = match edit.apply(&found.text) {
        Ok(text) => text,
        Err(cause) => {
            // No retry would help, and the changes after this one may well fit.
            notices
                .send(format!("That change is not saved. {PATH}: {cause}"))
                .ok();
            return Ok(());
        }
    };
    if let Some(copy) = &found.orphaned_copy {
        notices.send(backup::outlive(storage, PATH, copy)?).ok();
    }
    let mut aside = None;
    if let Some(damage) = &found.damage {
        aside = Some(backup::set_aside(storage, PATH, &damage.bytes)?);
    }
    storage.write(PATH, text.as_bytes())?;
    backup::keep(storage, PATH, text.as_bytes());
    if let Some(aside) = aside {
        notices
            .send(format!(
                "{PATH} had a mistake in it. To save this change, it is set aside as {aside}."
            ))
            .ok();
    }
    Ok(())
}
