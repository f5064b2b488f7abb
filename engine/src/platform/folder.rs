//! The data folder on a real disk. `docs/formats.md` describes what is in it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use afterglow_shell::Error;
use afterglow_shell::storage::Storage;
use etcetera::BaseStrategy;

use super::files;

/// The system's place for programs' data folders.
pub(crate) fn data_home() -> PathBuf {
    let strategy = etcetera::base_strategy::choose_native_strategy();
    strategy.map(|places| places.data_dir()).unwrap_or_default()
}

pub(crate) struct DataFolder {
    root: PathBuf,
    /// Each of these is locked, which is how another copy of the program sees that it is in use.
    appending: HashMap<String, File>,
    lock: Option<File>,
}

impl DataFolder {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            appending: HashMap::new(),
            lock: None,
        }
    }

    /// Lets other copies of the program into the folder again.
    pub fn unlock(&mut self) {
        self.lock = None;
    }

    fn full_path(&self, path: &str) -> PathBuf {
        match path.strip_prefix("~/") {
            Some(in_home) => std::env::home_dir().unwrap_or_default().join(in_home),
            None => self.root.join(path),
        }
    }

    fn error(&self, path: &str, cause: io::Error) -> Error {
        Error::file(self.locate(path), cause)
    }

    fn try_append(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let full_path = self.full_path(path);
        let file = match self.appending.entry(path.into()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => {
                // Windows will lock only a file that is open for reading too.
                let file = File::options().read(true).append(true).open(full_path)?;
                file.lock()?;
                slot.insert(file)
            }
        };
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn try_lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.root)?;
        let file = File::create(self.root.join(".lock"))?;
        file.lock()?;
        Ok(file)
    }
}

impl Storage for DataFolder {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Error> {
        match files::read(&self.full_path(path), limit) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(cause) => Err(self.error(path, cause)),
        }
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        let full_path = self.full_path(path);
        let folder = full_path.parent().unwrap_or(&self.root);
        let written = fs::create_dir_all(folder).and_then(|()| files::replace(&full_path, bytes));
        written.map_err(|cause| self.error(path, cause))
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.try_append(path, bytes)
            .map_err(|cause| self.error(path, cause))
    }

    fn release(&mut self, path: &str) {
        self.appending.remove(path);
    }

    fn is_at_rest(&self, path: &str) -> bool {
        let Ok(file) = File::open(self.full_path(path)) else {
            return false;
        };
        !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
    }

    fn remove(&mut self, path: &str) -> Result<(), Error> {
        fs::remove_file(self.full_path(path)).map_err(|cause| self.error(path, cause))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(entries) = fs::read_dir(self.full_path(folder)) else {
            return Vec::new();
        };
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        files
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect()
    }

    fn make_folder(&mut self, folder: &str) {
        fs::create_dir_all(self.full_path(folder)).ok();
    }

    fn locate(&self, path: &str) -> String {
        self.full_path(path).display().to_string()
    }

    fn read_located(&self, path: &str, limit: u64) -> Result<Vec<u8>, Error> {
        files::read(Path::new(path), limit).map_err(|cause| Error::file(path, cause))
    }

    fn lock(&mut self) -> Result<(), Error> {
        if self.lock.is_none() {
            let locked = self
                .try_lock()
                .map_err(|cause| Error::file(self.root.display().to_string(), cause))?;
            self.lock = Some(locked);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_one_copy_adds_to_is_in_use_for_another() {
        let root = tempfile::tempdir().unwrap();
        let [mut writer, reader] = [0, 1].map(|_| DataFolder::new(root.path().join("new")));
        assert!(!reader.is_at_rest("replays/a"));
        writer.write("replays/a", b"one").unwrap();
        writer.append("replays/a", b" two").unwrap();
        assert!(!reader.is_at_rest("replays/a"));
        writer.release("replays/a");
        assert!(reader.is_at_rest("replays/a"));
        assert_eq!(reader.read("replays/a", 7).unwrap().unwrap(), b"one two");
        assert_eq!(reader.list("replays"), ["a"]);
    }

    #[test]
    fn a_missing_file_is_empty_and_a_large_one_is_refused() {
        let root = tempfile::tempdir().unwrap();
        let mut folder = DataFolder::new(root.path().into());
        assert_eq!(folder.read("none", 1).unwrap(), None);
        folder.write("large", &vec![0; (1 << 20) + 1]).unwrap();
        let refusal = folder.read("large", 1 << 20).unwrap_err();
        assert_eq!(
            refusal.briefly(),
            "large: it is larger than the limit of 1 MiB"
        );
    }

    #[test]
    fn the_lock_keeps_another_copy_out_until_it_is_undone() {
        let root = tempfile::tempdir().unwrap();
        let mut folder = DataFolder::new(root.path().into());
        folder.lock().unwrap();
        let other = File::open(root.path().join(".lock")).unwrap();
        assert!(other.try_lock().is_err());
        folder.unlock();
        assert!(other.try_lock().is_ok());
    }
}
