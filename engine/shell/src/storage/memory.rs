//! A data folder in memory, for tests and benchmarks.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::backend::{FileStatus, Job, JobQueue, Storage};
use crate::error::Error;

/// What can go wrong with a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It fails, and nothing is written.
    Refused,
    /// It fails half-way, as when the disk fills.
    CutShort,
    /// The power goes half-way through it, and nothing is written from then on.
    PowerCut,
}

#[derive(Default)]
struct Folder {
    files: BTreeMap<String, Vec<u8>>,
    /// Which copy of the program has claimed each file.
    claims: BTreeMap<String, usize>,
    copies: usize,
    is_full: bool,
    has_lost_power: bool,
    writes: usize,
    /// A fault, and the number of the write that it strikes.
    fault: Option<(usize, Fault)>,
}

/// Storage that does each job at once, unless it is told to stall. Its clones share their files.
#[derive(Clone, Default)]
pub struct MemoryStorage {
    folder: Rc<RefCell<Folder>>,
    /// Which copy of the program this is.
    owner: usize,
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

    /// Takes a file out, as a player would from outside.
    pub fn take(&self, path: &str) -> Option<Vec<u8>> {
        self.folder.borrow_mut().files.remove(path)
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

    /// The same folder, for another copy of the program that runs at the same time.
    #[must_use]
    pub fn shared(&self) -> Self {
        let mut folder = self.folder.borrow_mut();
        folder.copies += 1;
        Self {
            folder: Rc::clone(&self.folder),
            owner: folder.copies,
            stalled: Rc::default(),
        }
    }

    /// Makes every write fail, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.folder.borrow_mut().is_full = is_full;
    }

    /// Makes one write go wrong. Writes, appends and removals are counted together, from 0.
    pub fn plan_fault(&self, write: usize, fault: Fault) {
        self.folder.borrow_mut().fault = Some((write, fault));
    }

    /// How many writes have been tried.
    pub fn writes(&self) -> usize {
        self.folder.borrow().writes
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
            None => job(&mut self.clone()),
        }
    }

    fn flush(&self) {
        for job in self.stalled.take().unwrap_or_default() {
            self.submit(job);
        }
    }
}

impl Folder {
    /// Counts a write, and says what goes wrong with it.
    fn next_fault(&mut self) -> Option<Fault> {
        let number = self.writes;
        self.writes += 1;
        if self.is_full || self.has_lost_power {
            return Some(Fault::Refused);
        }
        let (_, fault) = self.fault.take_if(|(write, _)| *write == number)?;
        self.has_lost_power = fault == Fault::PowerCut;
        Some(fault)
    }
}

fn disk_is_full(path: &str) -> Result<(), Error> {
    Err(Error::file(path, "the disk is full"))
}

impl Storage for MemoryStorage {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Error> {
        let file = self.get(path);
        if file.as_ref().is_some_and(|file| file.len() as u64 > limit) {
            let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
            return Err(Error::file(path, cause));
        }
        Ok(file)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        let fault = self.folder.borrow_mut().next_fault();
        let Some(fault) = fault else {
            self.put(path, bytes);
            return Ok(());
        };
        // A write is all or nothing, but some drives break that promise when the power goes. The
        // JSON files can tell, and have to survive it.
        if fault == Fault::PowerCut && path.ends_with(".json") {
            self.put(path, &bytes[..bytes.len() / 2]);
        }
        disk_is_full(path)
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut folder = self.folder.borrow_mut();
        let fault = folder.next_fault();
        let file = folder
            .files
            .get_mut(path)
            .ok_or_else(|| Error::file(path, "there is no such file"))?;
        match fault {
            None => {
                file.extend(bytes);
                Ok(())
            }
            Some(Fault::Refused) => disk_is_full(path),
            Some(Fault::CutShort | Fault::PowerCut) => {
                file.extend(&bytes[..bytes.len() / 2]);
                disk_is_full(path)
            }
        }
    }

    fn claim(&mut self, path: &str) -> Result<bool, Error> {
        let mut folder = self.folder.borrow_mut();
        Ok(*folder.claims.entry(path.into()).or_insert(self.owner) == self.owner)
    }

    fn release(&mut self, path: &str) {
        let claims = &mut self.folder.borrow_mut().claims;
        if claims.get(path) == Some(&self.owner) {
            claims.remove(path);
        }
    }

    fn status(&mut self, path: &str) -> FileStatus {
        let folder = self.folder.borrow();
        if !folder.files.contains_key(path) {
            FileStatus::Missing
        } else if folder
            .claims
            .get(path)
            .is_some_and(|owner| *owner != self.owner)
        {
            FileStatus::ClaimedByAnother
        } else {
            FileStatus::Free
        }
    }

    fn remove(&mut self, path: &str) -> Result<(), Error> {
        if self.folder.borrow_mut().next_fault().is_some() {
            return disk_is_full(path);
        }
        self.take(path);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let name_of =
            |path: &String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        let contents = self.folder.borrow();
        let names = contents.files.keys().filter_map(name_of);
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
