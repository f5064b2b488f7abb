//! Finding the packs that are on this machine.

use std::path::{Path, PathBuf};

use afterglow_core::ShelfItem;

use super::{ENCORE, parse, read};

pub const BUILT_IN: &str = "Encore";

/// Where LBreakoutHD and LBreakout2 keep their sets, for everyone and under the home folder.
const SHARED: [&str; 3] = ["/usr/share/games", "/usr/share", "/usr/local/share"];
const AT_HOME: [&str; 2] = [".lbreakouthd/levels", ".lgames/lbreakout2-levels"];

/// A pack is named by its whole file name.
pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// A folder's files in the order of their names, less the hidden ones.
pub fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = std::fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.is_file() && !name_of(path).starts_with('.'))
        .collect();
    files.sort_by_cached_key(|path| (name_of(path).to_lowercase(), path.clone()));
    Ok(files)
}

/// The built-in pack, the player's own, and then LBreakout's.
pub fn list(own: &Path) -> Vec<ShelfItem> {
    let home = std::env::home_dir()
        .into_iter()
        .flat_map(|home| AT_HOME.map(|folder| home.join(folder)));
    let shared = SHARED.into_iter().flat_map(|root| {
        ["lbreakouthd", "lbreakout2"].map(|game| Path::new(root).join(game).join("levels"))
    });
    let files = [own.into()]
        .into_iter()
        .chain(home)
        .chain(shared)
        .flat_map(|folder| files_in(&folder).unwrap_or_default());
    let item = |name: String, path: String, bytes: Result<Vec<u8>, String>| {
        let levels = bytes.and_then(|bytes| parse(&bytes));
        ShelfItem {
            name,
            path,
            levels: levels.map(|all| {
                all.into_iter()
                    .map(|level| [level.title, level.author])
                    .collect()
            }),
        }
    };
    let found = files.map(|path| item(name_of(&path), path.to_string_lossy().into(), read(&path)));
    [item(BUILT_IN.into(), String::new(), Ok(ENCORE.into()))]
        .into_iter()
        .chain(found)
        .collect()
}
