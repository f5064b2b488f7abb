//! Keeps a run's replay file up to date while it is played.

use std::sync::{Arc, Mutex};

use afterglow_core::host::{Entry, Replay};

use crate::error::Error;
use crate::storage::{Disk, Storage};
use crate::store::ReplayName;

/// Twice a second, so that a crash costs under a second even when a write is slow.
const WRITE_EVERY_SECONDS: f32 = 0.5;

/// Keeps other copies of the program from a replay, until it is dropped.
pub(crate) struct Claim {
    disk: Disk,
    name: ReplayName,
}

impl Claim {
    /// The claim itself is made by the first job that reads or writes the file.
    pub fn new(disk: &Disk, name: ReplayName) -> Self {
        Self {
            disk: disk.clone(),
            name,
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let path = self.name.path();
        self.disk.save(&self.name.path(), move |storage| {
            storage.release(&path);
            Ok(())
        });
    }
}

/// The whole file, as the jobs that write it see it.
#[derive(Default)]
struct FileImage {
    bytes: Vec<u8>,
    /// How many of those are on the disk. After a failure nobody knows, so it is all written again.
    written: Option<usize>,
}

impl FileImage {
    fn write_to(&mut self, storage: &mut dyn Storage, path: &str) -> Result<(), Error> {
        if !storage.claim(path)? {
            return Err(Error::file(
                storage.locate(path),
                "it is being played in another window",
            ));
        }
        match self.written.take() {
            Some(written) => storage.append(path, &self.bytes[written..])?,
            None => storage.write(path, &self.bytes)?,
        }
        self.written = Some(self.bytes.len());
        Ok(())
    }
}

enum FileState {
    /// Nothing is written until the first tick, so a run that is never played leaves no file.
    Unwritten(Box<Replay>),
    Open,
    Closed,
}

pub(crate) struct Recording {
    pub name: ReplayName,
    claim: Option<Claim>,
    state: FileState,
    seconds_since_write: f32,
    /// Only jobs lock this.
    image: Arc<Mutex<FileImage>>,
    length: u64,
}

impl Recording {
    /// `so_far` is how the run came to where it stands.
    pub fn new(claim: Claim, so_far: Replay) -> Self {
        Self {
            name: claim.name.clone(),
            claim: Some(claim),
            state: FileState::Unwritten(Box::new(so_far)),
            seconds_since_write: 0.0,
            image: Arc::default(),
            length: 0,
        }
    }

    /// Makes sure that no file is ever written.
    pub fn cancel(&mut self) {
        self.state = FileState::Closed;
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.state, FileState::Unwritten(_))
    }

    /// The file's length in bytes.
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn begin(&mut self) {
        if let FileState::Unwritten(so_far) = &self.state {
            self.add(so_far.encode());
            self.state = FileState::Open;
        }
    }

    pub fn update(&mut self, seconds: f32, journal: &mut Vec<Entry>) {
        self.seconds_since_write += seconds;
        if self.seconds_since_write >= WRITE_EVERY_SECONDS {
            self.write(journal);
        }
    }

    /// Moves what has happened since the last write from the journal to the file.
    pub fn write(&mut self, journal: &mut Vec<Entry>) {
        self.seconds_since_write = 0.0;
        match self.state {
            FileState::Unwritten(_) => return,
            FileState::Open if !journal.is_empty() => self.add(Replay::encode_entries(journal)),
            FileState::Open | FileState::Closed => {}
        }
        journal.clear();
    }

    pub fn close(&mut self, journal: &mut Vec<Entry>) {
        if matches!(self.state, FileState::Open) {
            self.write(journal);
            self.state = FileState::Closed;
        }
        self.claim = None;
    }

    fn add(&mut self, mut bytes: Vec<u8>) {
        let Some(claim) = &self.claim else {
            return;
        };
        self.length += bytes.len() as u64;
        let image = Arc::clone(&self.image);
        let path = self.name.path();
        claim.disk.save(&self.name.path(), move |storage| {
            let mut image = image.lock().map_err(|cause| Error::file(&path, cause))?;
            // A second try finds the bytes already moved.
            image.bytes.extend(std::mem::take(&mut bytes));
            image.write_to(storage, &path)
        });
    }
}
