//! From the names that players give to the paths of their files, and back.

use crate::Files;

/// The one hidden file that pages are shown. They keep their own notes in it.
pub const NOTES_FILE: &str = ".afterglow";

/// A file's name without its folder and its extension.
pub fn name_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The path for a name that a player has given, less what some system would refuse.
pub fn path_for(files: &dyn Files, name: &str, extension: &str) -> String {
    let mut stem = name
        .replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|', '.'], "_")
        .trim()
        .to_owned();
    let device = stem.to_lowercase();
    let device = device.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device) {
        stem.push('_');
    }
    format!("{}/{stem}.{extension}", files.own_folder())
}

/// The same, with a number added if another file has that name or it is reserved.
pub fn free_path(files: &dyn Files, name: &str, extension: &str, reserved: &[String]) -> String {
    let taken = [&files.paths(), reserved].concat();
    let mut path = path_for(files, name, extension);
    let mut number = 1;
    while taken
        .iter()
        .any(|other| other.to_lowercase() == path.to_lowercase())
    {
        number += 1;
        path = path_for(files, &format!("{name} {number}"), extension);
    }
    path
}
