//! Keeps a run's replay file up to date while it is played.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use afterglow_core::host::{Entry, Replay};

use crate::error::Error;
use crate::storage::{Disk, Storage};
use crate::store::ReplayName;

/// Twice a second, so that a crash costs under a second even when a write is slow.
const WRITE_EVERY_SECONDS: f32 = 0.5;

enum FileState {
    /// Nothing is written until the first tick, so a run that is never played leaves no file.
    Unwritten(Box<Replay>),
    Open,
    Closed,
}

pub(super) struct Recording {
    pub name: ReplayName,
    disk: Disk,
    state: FileState,
    seconds_since_write: f32,
    /// A file with a gap in it would play back wrongly, so nothing is written after a failure.
    has_failed: Arc<AtomicBool>,
}

impl Recording {
    /// `so_far` is how the run came to where it stands.
    pub fn new(disk: Disk, name: ReplayName, so_far: Replay) -> Self {
        Self {
            name,
            disk,
            state: FileState::Unwritten(Box::new(so_far)),
            seconds_since_write: 0.0,
            has_failed: Arc::default(),
        }
    }

    /// Makes sure that no file is ever written.
    pub fn cancel(&mut self) {
        self.state = FileState::Closed;
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.state, FileState::Unwritten(_))
    }

    /// Writes the file, and holds it open so that no other copy of the program continues the run.
    pub fn begin(&mut self) {
        let FileState::Unwritten(so_far) = &self.state else {
            return;
        };
        let bytes = so_far.encode();
        self.submit(move |storage, path| {
            storage.write(path, &bytes)?;
            storage.append(path, &[])
        });
        self.state = FileState::Open;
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
            FileState::Open if !journal.is_empty() => {
                let bytes = Replay::encode_entries(journal);
                self.submit(move |storage, path| storage.append(path, &bytes));
            }
            FileState::Open | FileState::Closed => {}
        }
        journal.clear();
    }

    pub fn close(&mut self, journal: &mut Vec<Entry>) {
        if !matches!(self.state, FileState::Open) {
            return;
        }
        self.write(journal);
        self.state = FileState::Closed;
        let path = self.name.path();
        self.disk.save(move |storage| {
            storage.release(&path);
            Ok(())
        });
    }

    fn submit(
        &self,
        write: impl FnOnce(&mut dyn Storage, &str) -> Result<(), Error> + Send + 'static,
    ) {
        let path = self.name.path();
        let has_failed = Arc::clone(&self.has_failed);
        self.disk.save(move |storage| {
            if has_failed.load(Ordering::Relaxed) {
                return Ok(());
            }
            let result = write(storage, &path);
            has_failed.store(result.is_err(), Ordering::Relaxed);
            result
        });
    }
}
