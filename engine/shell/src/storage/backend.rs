//! What a platform provides so that things can be kept.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::error::Error;

/// The files of the data folder. A path is relative to that folder, with `/` between its parts.
///
/// These calls may be slow, so the shell makes them only inside a [`Job`].
pub trait Storage {
    /// A whole file, or `None` if it was never written. A file over `limit` bytes is an error.
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Error>;

    /// Replaces a file whole, or leaves it as it was.
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error>;

    /// Adds to the end of a file that is there. If it fails, a part of the bytes may be written.
    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error>;

    /// Makes a file this copy of the program's own, until it is released or the program ends. It
    /// returns false if another copy has it. Anyone can still read the file.
    fn claim(&mut self, path: &str) -> Result<bool, Error>;

    /// Gives up a claim, if there is one.
    fn release(&mut self, path: &str);

    /// Whether a file is there, and whether another copy of the program has claimed it.
    fn status(&mut self, path: &str) -> FileStatus;

    /// Deletes a file, if it is there.
    fn remove(&mut self, path: &str) -> Result<(), Error>;

    /// The names of the files in a folder, in no order. This folder may start with `/` or `~/`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// A number that changes when any file in a folder does.
    fn stamp(&self, folder: &str) -> u64 {
        let mut names = self.list(folder);
        names.sort();
        let mut hasher = DefaultHasher::new();
        for name in names {
            let contents = self.read(&format!("{folder}/{name}"), u64::MAX);
            (name, contents.ok()).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Makes an empty folder, so that a player who looks for it finds it.
    fn make_folder(&mut self, folder: &str);

    /// A path as the player would give it. It may start with `/` or `~/`.
    fn locate(&self, path: &str) -> String;

    /// Reads any file, by a path that the player gave or that [`locate`](Self::locate) made.
    fn read_located(&self, path: &str, limit: u64) -> Result<Vec<u8>, Error>;

    /// Keeps other copies of the program out of the folder until the present job ends.
    fn lock(&mut self) -> Result<(), Error>;
}

/// What [`Storage::status`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileStatus {
    /// There is no such file.
    Missing,
    /// Another copy of the program is writing it.
    ClaimedByAnother,
    /// It is there to be used.
    Free,
}

/// What has become of the writes that jobs have made. In a browser they are stored only afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Durability {
    /// They would outlast the program.
    Stored,
    /// They are on their way.
    Pending,
    /// They could not be stored, and are tried again with the next job.
    Failed(Error),
    /// Nothing will be stored before the program ends.
    Refused,
}

/// Some work on the storage.
pub type Job = Box<dyn FnOnce(&mut dyn Storage) + Send>;

/// Does jobs one at a time, in the order that they were given.
pub trait JobQueue {
    /// Adds a job, without waiting for a disk.
    fn submit(&self, job: Job);

    /// Waits until every job is done. The shell calls it only before its first frame.
    fn flush(&self);

    /// Whether the work of the jobs that are done is safe.
    fn durability(&self) -> Durability {
        Durability::Stored
    }
}
