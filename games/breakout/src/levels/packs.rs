//! The packs that a player can choose from.

use std::path::Path;

use afterglow_core::Files;
use afterglow_core::file_names::NOTES_FILE;

use super::built_in::{ENCORE, ENCORE_NAME};
use super::file::{LevelFile, read};

/// The player's own folder, and then the places where LBreakoutHD and LBreakout2 keep their sets.
pub const FOLDERS: &[&str] = &[
    "levels",
    "~/.lbreakouthd/levels",
    "~/.lgames/lbreakout2-levels",
    "/usr/share/games/lbreakouthd/levels",
    "/usr/share/games/lbreakout2/levels",
    "/usr/share/lbreakouthd/levels",
    "/usr/share/lbreakout2/levels",
    "/usr/local/share/lbreakouthd/levels",
    "/usr/local/share/lbreakout2/levels",
];

pub struct Pack {
    pub name: String,
    /// The built-in pack's path is empty.
    pub path: String,
}

impl Pack {
    /// Its levels, or what is wrong with its file.
    pub fn read(&self, files: &dyn Files) -> Result<LevelFile, String> {
        read(&self.bytes(files)?)
    }

    pub fn bytes(&self, files: &dyn Files) -> Result<Vec<u8>, String> {
        if self.path.is_empty() {
            return Ok(ENCORE.into());
        }
        files.read(&self.path).map_err(|cause| cause.to_string())
    }

    /// Whether it is in the player's own folder.
    pub fn is_own(&self, files: &dyn Files) -> bool {
        self.path == format!("{}/{}", files.own_folder(), self.name)
    }
}

/// A pack is named by its whole file name.
pub fn pack_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// The built-in pack, and then one for each file.
pub fn list_packs(files: &dyn Files) -> Vec<Pack> {
    let mut packs = vec![Pack {
        name: ENCORE_NAME.into(),
        path: String::new(),
    }];
    for path in files.paths() {
        let name = pack_name(path.as_ref());
        if name != NOTES_FILE {
            packs.push(Pack { name, path });
        }
    }
    packs
}
