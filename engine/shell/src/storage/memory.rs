//! A data folder in memory, for tests and benchmarks.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use super::backend::{Job, JobQueue, Storage};
use crate::error::Error;

#[derive(Default)]
struct Folder {
    files: BTreeMap<String, Vec<u8>>,
    held_by_others: BTreeSet<String>,
    is_full: bool,
}

/// Storage that does each job at once, unless it is told to stall. Its clones share their files.
#[derive(Clone, Default)]
pub struct MemoryStorage {
    folder: Rc<RefCell<Folder>>,
    /// The jobs that are held up, while it stalls.
    stalled: Rc<RefCell<Option<VecDeque<Job>>>>,
}

impl MemoryStorage {
    /// Puts a file in, as a player would from outside.
    pub fn put(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.folder
            .borrow_mut()
            .files
            .insert(path.into(), contents.into());
    }

    /// A file's contents.
    pub fn get(&self, path: &str) -> Option<Vec<u8>> {
        self.folder.borrow().files.get(path).cloned()
    }

    /// The path of every file, in order.
    pub fn paths(&self) -> Vec<String> {
        self.folder.borrow().files.keys().cloned().collect()
    }

    /// A file's contents as text. A missing file has none.
    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.get(path).unwrap_or_default()).into()
    }

    /// Another folder with the same files, as a power cut now would leave them.
    #[must_use]
    pub fn copy(&self) -> Self {
        let copy = Self::default();
        copy.folder.borrow_mut().files = self.folder.borrow().files.clone();
        copy
    }

    /// Makes every write fail, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.folder.borrow_mut().is_full = is_full;
    }

    /// Acts as if another copy of the program were adding to a file.
    pub fn hold(&self, path: &str) {
        self.folder.borrow_mut().held_by_others.insert(path.into());
    }

    /// Holds up every job until [`flush`](JobQueue::flush), as a very slow disk would.
    pub fn stall(&self) {
        self.stalled.borrow_mut().get_or_insert_default();
    }
}

impl JobQueue for MemoryStorage {
    fn submit(&self, job: Job) {
        match &mut *self.stalled.borrow_mut() {
            Some(jobs) => jobs.push_back(job),
            None => job(&mut *self.folder.borrow_mut()),
        }
    }

    fn flush(&self) {
        for job in self.stalled.take().unwrap_or_default() {
            self.submit(job);
        }
    }
}

impl Folder {
    fn check_room(&self, path: &str) -> Result<(), Error> {
        if self.is_full {
            return Err(Error::file(path, "the disk is full"));
        }
        Ok(())
    }
}

impl Storage for Folder {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Error> {
        let file = self.files.get(path);
        if file.is_some_and(|file| file.len() as u64 > limit) {
            let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
            return Err(Error::file(path, cause));
        }
        Ok(file.cloned())
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.check_room(path)?;
        self.files.insert(path.into(), bytes.to_vec());
        Ok(())
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.check_room(path)?;
        self.files.entry(path.into()).or_default().extend(bytes);
        Ok(())
    }

    fn release(&mut self, _path: &str) {}

    fn is_at_rest(&self, path: &str) -> bool {
        self.files.contains_key(path) && !self.held_by_others.contains(path)
    }

    fn remove(&mut self, path: &str) -> Result<(), Error> {
        self.files.remove(path);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let name_of =
            |path: &String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        let names = self.files.keys().filter_map(name_of);
        names.filter(|name| !name.contains('/')).collect()
    }

    fn make_folder(&mut self, _folder: &str) {}

    fn locate(&self, path: &str) -> String {
        path.into()
    }

    fn read_located(&self, path: &str, limit: u64) -> Result<Vec<u8>, Error> {
        self.read(path, limit)?
            .ok_or_else(|| Error::file(path, "there is no such file"))
    }

    fn lock(&mut self) -> Result<(), Error> {
        Ok(())
    }
}
