//! The files that a game may read and write.

use std::collections::BTreeMap;

/// The largest file that a game can read or write.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// There is no file with that path.
    #[error("there is no such file")]
    NotFound,
    /// The file has more than 1 MiB.
    #[error("it is larger than the limit of {MAX_FILE_BYTES} bytes")]
    TooLarge,
    /// The path is not in [`Files::own_folder`].
    #[error("it is outside the game's own folder")]
    ReadOnly,
    /// What the system said.
    #[error("{0}")]
    System(String),
}

/// The files that a game can see. A [`Page`](crate::Page) gets those in the game's
/// [`FOLDERS`](crate::Game::FOLDERS), and [`Game::load`](crate::Game::load) those that the run's
/// options name.
///
/// No call waits for a disk while the arcade is running: the files were read beforehand, and
/// changes are saved in the background.
pub trait Files {
    /// The path of every file: folder by folder, and by name within each.
    fn paths(&self) -> Vec<String>;

    /// The contents of a file.
    fn read(&self, path: &str) -> Result<Vec<u8>, FileError>;

    /// The one folder whose files may be changed.
    fn own_folder(&self) -> &str;

    /// Makes or replaces a file in [`own_folder`](Self::own_folder).
    fn write(&mut self, path: &str, contents: &[u8]) -> Result<(), FileError>;

    /// Deletes a file in [`own_folder`](Self::own_folder).
    fn remove(&mut self, path: &str) -> Result<(), FileError>;
}

/// Files that are held in memory. Tests use them too.
///
/// ```
/// use afterglow_core::{Files, MemoryFiles};
///
/// let mut files = MemoryFiles::new("levels");
/// files.write("levels/first.txt", b"###").unwrap();
/// assert_eq!(files.read("levels/first.txt").unwrap(), b"###");
/// assert!(files.write("levels/../settings.toml", b"").is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    own_folder: String,
    files: Vec<(String, Result<Vec<u8>, FileError>)>,
    /// Each path's place in that list, so that ten thousand files are as quick as ten.
    positions: BTreeMap<String, usize>,
    /// The paths that were written or removed since the engine last asked.
    changed: Vec<String>,
}

impl MemoryFiles {
    /// No files, and this folder to write in.
    pub fn new(own_folder: impl Into<String>) -> Self {
        Self {
            own_folder: own_folder.into(),
            ..Self::default()
        }
    }

    /// Puts a file at any path, or the error that reading it gives.
    pub fn insert(&mut self, path: impl Into<String>, contents: Result<Vec<u8>, FileError>) {
        let path = path.into();
        match self.position(&path) {
            Some(index) => self.files[index].1 = contents,
            None => {
                self.positions.insert(path.clone(), self.files.len());
                self.files.push((path, contents));
            }
        }
    }

    /// Hands over the paths that have been written or removed.
    pub fn take_changes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed)
    }

    fn position(&self, path: &str) -> Option<usize> {
        self.positions.get(path).copied()
    }

    fn check_writable(&self, path: &str) -> Result<(), FileError> {
        let name = path
            .strip_prefix(&self.own_folder)
            .and_then(|rest| rest.strip_prefix('/'))
            .ok_or(FileError::ReadOnly)?;
        let leaves_folder = name.contains(['/', '\\', ':']) || matches!(name, "" | "." | "..");
        if self.own_folder.is_empty() || leaves_folder {
            return Err(FileError::ReadOnly);
        }
        Ok(())
    }
}

impl Files for MemoryFiles {
    fn paths(&self) -> Vec<String> {
        self.files.iter().map(|(path, _)| path.clone()).collect()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        let index = self.position(path).ok_or(FileError::NotFound)?;
        self.files[index].1.clone()
    }

    fn own_folder(&self) -> &str {
        &self.own_folder
    }

    fn write(&mut self, path: &str, contents: &[u8]) -> Result<(), FileError> {
        self.check_writable(path)?;
        if contents.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        self.insert(path, Ok(contents.to_vec()));
        self.changed.push(path.into());
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        self.check_writable(path)?;
        let index = self.position(path).ok_or(FileError::NotFound)?;
        drop(self.files.remove(index));
        self.positions.remove(path);
        for position in self.positions.values_mut() {
            if *position > index {
                *position -= 1;
            }
        }
        self.changed.push(path.into());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_own_folder_can_be_changed() {
        let mut files = MemoryFiles::new("data/levels");
        files.insert("system/a", Ok(Vec::new()));
        let outside = [
            "system/a",
            "data/levels2/a",
            "data/levels/../a",
            "data/levels/..",
            "data/levels/..\\a",
            "data/levels/",
        ];
        for path in outside {
            assert_eq!(files.write(path, b""), Err(FileError::ReadOnly), "{path}");
            assert_eq!(files.remove(path), Err(FileError::ReadOnly), "{path}");
        }
        let large = vec![0; MAX_FILE_BYTES + 1];
        assert_eq!(
            files.write("data/levels/a", &large),
            Err(FileError::TooLarge)
        );
        assert_eq!(files.take_changes(), [""; 0]);

        assert_eq!(files.write("data/levels/a", b"1"), Ok(()));
        assert_eq!(files.take_changes(), ["data/levels/a"]);
    }
}
