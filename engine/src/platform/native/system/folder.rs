//! The data folder on a real disk. `docs/formats.md` describes what is in it.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use afterglow_shell::Error;
use afterglow_shell::storage::{FileStatus, Storage};
use etcetera::BaseStrategy;

use super::files;

const LOCK: &str = ".lock";

/// The system's place for programs' data folders.
pub(crate) fn data_home() -> PathBuf {
    let strategy = etcetera::base_strategy::choose_native_strategy();
    strategy.map(|places| places.data_dir()).unwrap_or_default()
}

pub(crate) struct DataFolder {
    root: PathBuf,
    /// The open lock file of each claim. A lock on the claimed file itself would be lost when that
    /// is replaced, and on Windows would keep others from reading it.
    claims: HashMap<String, File>,
    lock: Option<File>,
}

impl DataFolder {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            claims: HashMap::new(),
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

    fn try_append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().append(true).open(self.full_path(path))?;
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn open_lock_file(&self, path: &str) -> io::Result<File> {
        let full_path = self.full_path(path);
        fs::create_dir_all(full_path.parent().unwrap_or(&self.root))?;
        File::create(full_path)
    }
}

fn claim_path(path: &str) -> String {
    format!(".claims/{}", path.replace('/', "-"))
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

    fn claim(&mut self, path: &str) -> Result<bool, Error> {
        if self.claims.contains_key(path) {
            return Ok(true);
        }
        // Lock files come and go, so they are only touched under the folder's own lock.
        self.lock()?;
        let lock_path = claim_path(path);
        let file = self
            .open_lock_file(&lock_path)
            .map_err(|cause| self.error(&lock_path, cause))?;
        match file.try_lock() {
            Ok(()) => {
                self.claims.insert(path.into(), file);
                Ok(true)
            }
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(cause)) => Err(self.error(&lock_path, cause)),
        }
    }

    fn release(&mut self, path: &str) {
        if self.claims.remove(path).is_some()
            && self.lock().is_ok()
            && self.status(path) != FileStatus::ClaimedByAnother
        {
            fs::remove_file(self.full_path(&claim_path(path))).ok();
        }
    }

    fn status(&mut self, path: &str) -> FileStatus {
        if !self.full_path(path).is_file() {
            return FileStatus::Missing;
        }
        if !self.claims.contains_key(path)
            && let Ok(lock_file) = File::open(self.full_path(&claim_path(path)))
            && self.lock().is_ok()
            && matches!(lock_file.try_lock_shared(), Err(TryLockError::WouldBlock))
        {
            return FileStatus::ClaimedByAnother;
        }
        FileStatus::Free
    }

    fn remove(&mut self, path: &str) -> Result<(), Error> {
        // A crash leaves its lock file behind.
        fs::remove_file(self.full_path(&claim_path(path))).ok();
        match fs::remove_file(self.full_path(path)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(self.error(path, cause)),
            _ => Ok(()),
        }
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

    /// It reads no file, so that a large folder can be asked often.
    fn stamp(&self, folder: &str) -> u64 {
        let mut names = self.list(folder);
        names.sort();
        let mut hasher = DefaultHasher::new();
        for name in names {
            if let Ok(facts) = fs::metadata(self.full_path(folder).join(&name)) {
                (name, facts.len(), facts.modified().ok()).hash(&mut hasher);
            }
        }
        hasher.finish()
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
            let file = self
                .open_lock_file(LOCK)
                .map_err(|cause| self.error(LOCK, cause))?;
            file.lock().map_err(|cause| self.error(LOCK, cause))?;
            self.lock = Some(file);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_outlasts_the_replacing_of_its_file_and_leaves_it_readable() {
        let root = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [0, 1].map(|_| DataFolder::new(root.path().join("new")));
        assert_eq!(second.status("replays/a"), FileStatus::Missing);
        assert_eq!(first.claim("replays/a"), Ok(true));
        first.unlock();
        first.write("replays/a", b"one").unwrap();
        first.append("replays/a", b" two").unwrap();
        assert_eq!(second.claim("replays/a"), Ok(false));
        assert_eq!(second.status("replays/a"), FileStatus::ClaimedByAnother);
        assert_eq!(
            fs::read(root.path().join("new/replays/a")).unwrap(),
            b"one two"
        );
        second.unlock();
        first.release("replays/a");
        first.unlock();
        assert_eq!(second.status("replays/a"), FileStatus::Free);
        assert_eq!(second.list("replays"), ["a"]);
        assert_eq!(second.list(".claims"), [""; 0]);
    }

    #[test]
    fn a_lock_file_that_cannot_be_opened_is_named() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join(LOCK)).unwrap();
        let refusal = DataFolder::new(root.path().into()).lock().unwrap_err();
        assert!(refusal.briefly().starts_with(".lock: "), "{refusal}");
    }

    #[test]
    #[cfg(unix)]
    fn a_write_goes_through_a_link_and_spares_a_read_only_file() {
        let root = tempfile::tempdir().unwrap();
        let mut folder = DataFolder::new(root.path().into());
        let target = root.path().join("dotfiles/mine.toml");
        folder.make_folder("dotfiles");
        std::os::unix::fs::symlink("dotfiles/mine.toml", root.path().join("link")).unwrap();
        for bytes in [b"first", b"again"] {
            folder.write("link", bytes).unwrap();
            assert_eq!(fs::read(&target).unwrap(), bytes);
            assert!(root.path().join("link").is_symlink());
        }
        let mut permissions = target.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&target, permissions).unwrap();
        assert_eq!(
            folder.write("link", b"").unwrap_err().briefly(),
            "link: it is read-only"
        );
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
