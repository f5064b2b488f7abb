//! What the pages remember: lines of `key: value` in a hidden file among the levels.

use afterglow_core::Files;
use afterglow_core::file_names::NOTES_FILE;

const VERSION_LINE: &str = "version: 1";

/// There is a line with this key for each starred pack.
pub const STAR: &str = "star";
pub const SORT: &str = "sort";
/// The name of the file that the editor last had.
pub const EDITING: &str = "editing";

/// Lines that mean nothing here are kept.
pub struct Notes(Vec<String>);

fn path(files: &dyn Files) -> String {
    format!("{}/{NOTES_FILE}", files.own_folder())
}

fn value_in<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (own, value) = line.split_once(':')?;
    own.trim().eq_ignore_ascii_case(key).then_some(value.trim())
}

impl Notes {
    pub fn read(files: &dyn Files) -> Self {
        let bytes = files.read(&path(files)).unwrap_or(VERSION_LINE.into());
        Self(
            String::from_utf8_lossy(&bytes)
                .lines()
                .map(String::from)
                .collect(),
        )
    }

    pub fn values(&self, key: &'static str) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(move |line| value_in(line, key))
    }

    /// Gives a key these values, in place of those it had.
    pub fn write<'a>(files: &mut dyn Files, key: &str, values: impl IntoIterator<Item = &'a str>) {
        let Self(mut lines) = Self::read(files);
        lines.retain(|line| value_in(line, key).is_none());
        lines.extend(values.into_iter().map(|value| format!("{key}: {value}")));
        // The path is in the game's folder, and the text is far under the limit of a file.
        files
            .write(&path(files), (lines.join("\n") + "\n").as_bytes())
            .ok();
    }
}
