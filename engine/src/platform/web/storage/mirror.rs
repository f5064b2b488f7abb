//! The data folder in memory, and how it differs from the database.

use std::collections::BTreeMap;

use afterglow_shell::Error;
use afterglow_shell::storage::{FileStatus, Storage};
use wasm_bindgen::JsValue;

use super::claims::Claims;
use super::database::{Revision, Transaction};

pub(super) struct Mirror {
    pub claims: Claims,
    files: BTreeMap<String, Vec<u8>>,
    /// The stored revision that each of those files is, or has grown from.
    bases: BTreeMap<String, Revision>,
    /// The paths whose changes are not stored, each with its first changed byte.
    changes: BTreeMap<String, usize>,
    /// What the database had at the last look.
    revision: Revision,
    stored: BTreeMap<String, Revision>,
}

impl Mirror {
    pub fn new(claims: Claims) -> Self {
        Self {
            claims,
            files: BTreeMap::new(),
            bases: BTreeMap::new(),
            changes: BTreeMap::new(),
            revision: 0,
            stored: BTreeMap::new(),
        }
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn set_listing(&mut self, revision: Revision, stored: BTreeMap<String, Revision>) {
        self.revision = revision;
        self.stored = stored;
    }

    fn is_outdated(&self, path: &str) -> bool {
        self.bases.get(path) != self.stored.get(path)
    }

    /// The paths that another tab has written or removed, but for those that this one is at work on.
    pub fn paths_to_refresh(&self) -> Vec<String> {
        let removed = self
            .bases
            .keys()
            .filter(|path| !self.stored.contains_key(*path));
        let known = self.stored.keys().chain(removed);
        known
            .filter(|path| {
                self.is_outdated(path)
                    && !self.changes.contains_key(*path)
                    && !self.claims.is_own(path)
            })
            .cloned()
            .collect()
    }

    pub fn refresh(&mut self, path: String, bytes: Vec<u8>) {
        if let Some(revision) = self.stored.get(&path) {
            self.bases.insert(path.clone(), *revision);
            self.files.insert(path, bytes);
        } else {
            self.bases.remove(&path);
            self.files.remove(&path);
        }
    }

    /// The changes that can be stored. One that would undo another tab's cannot.
    pub fn storable_changes(&self) -> Vec<String> {
        self.changes
            .keys()
            .filter(|path| !self.is_outdated(path))
            .cloned()
            .collect()
    }

    /// A change that would.
    pub fn conflict(&self) -> Option<&String> {
        self.changes.keys().find(|path| self.is_outdated(path))
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn store(&self, paths: &[String], transaction: &Transaction) -> Result<(), JsValue> {
        let revision = self.revision + 1;
        for path in paths {
            match self.files.get(path) {
                Some(bytes) => transaction.write(path, bytes, self.changes[path], revision)?,
                None => transaction.remove(path)?,
            }
        }
        transaction.set_revision(revision)
    }

    /// The transaction that was given these paths has been committed.
    pub fn note_stored(&mut self, paths: Vec<String>) {
        self.revision += 1;
        for path in paths {
            self.changes.remove(&path);
            if self.files.contains_key(&path) {
                self.bases.insert(path.clone(), self.revision);
                self.stored.insert(path, self.revision);
            } else {
                self.bases.remove(&path);
                self.stored.remove(&path);
            }
        }
    }
}

fn missing(path: &str) -> Error {
    Error::file(path, "there is no such file")
}

impl Storage for Mirror {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Error> {
        match self.files.get(path) {
            Some(file) if file.len() as u64 > limit => Err(Error::file(
                path,
                format!("it is larger than the limit of {} MiB", limit >> 20),
            )),
            file => Ok(file.cloned()),
        }
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.files.insert(path.into(), bytes.into());
        self.changes.insert(path.into(), 0);
        Ok(())
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        let file = self.files.get_mut(path).ok_or_else(|| missing(path))?;
        self.changes.entry(path.into()).or_insert(file.len());
        file.extend(bytes);
        Ok(())
    }

    fn claim(&mut self, path: &str) -> Result<bool, Error> {
        Ok(self.claims.claim(path))
    }

    fn release(&mut self, path: &str) {
        self.claims.release(path);
    }

    fn status(&mut self, path: &str) -> FileStatus {
        if !self.files.contains_key(path) {
            FileStatus::Missing
        } else if self.claims.is_anothers(path) {
            FileStatus::ClaimedByAnother
        } else {
            FileStatus::Free
        }
    }

    fn remove(&mut self, path: &str) -> Result<(), Error> {
        if self.files.remove(path).is_some() {
            self.changes.insert(path.into(), 0);
        }
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names = self
            .files
            .keys()
            .filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
        names
            .filter(|name| !name.contains('/'))
            .map(String::from)
            .collect()
    }

    fn make_folder(&mut self, _folder: &str) {}

    fn locate(&self, path: &str) -> String {
        path.into()
    }

    fn read_located(&self, path: &str, limit: u64) -> Result<Vec<u8>, Error> {
        self.read(path, limit)?.ok_or_else(|| missing(path))
    }

    /// The batch's transaction is the lock.
    fn lock(&mut self) -> Result<(), Error> {
        Ok(())
    }
}
