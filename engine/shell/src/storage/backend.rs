//! What a platform provides so that things can be kept.

use crate::error::Error;

/// The files of the data folder. A path is relative to that folder, with `/` between its parts.
///
/// These calls may be slow, so the shell makes them only inside a [`Job`].
pub trait Storage {
    /// A whole file, or `None` if it was never written. A file over `limit` bytes is an error.
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, Error>;

    /// Replaces a file whole, or leaves it as it was.
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error>;

    /// Adds to the end of a file, which then counts as in use until it is released.
    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error>;

    /// Says that nothing more will be added to a file.
    fn release(&mut self, path: &str);

    /// Whether a file is there, and no other copy of the program is adding to it.
    fn is_at_rest(&self, path: &str) -> bool;

    /// Deletes a file.
    fn remove(&mut self, path: &str) -> Result<(), Error>;

    /// The names of the files in a folder, in no order. This folder may start with `/` or `~/`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Makes an empty folder, so that a player who looks for it finds it.
    fn make_folder(&mut self, folder: &str);

    /// A path as the player would give it. It may start with `/` or `~/`.
    fn locate(&self, path: &str) -> String;

    /// Reads any file, by a path that the player gave or that [`locate`](Self::locate) made.
    fn read_located(&self, path: &str, limit: u64) -> Result<Vec<u8>, Error>;

    /// Keeps other copies of the program out of the folder until the present job ends.
    fn lock(&mut self) -> Result<(), Error>;
}

/// Some work on the storage.
pub type Job = Box<dyn FnOnce(&mut dyn Storage) + Send>;

/// Does jobs one at a time, in the order that they were given.
pub trait JobQueue {
    /// Adds a job, without waiting for a disk.
    fn submit(&self, job: Job);

    /// Waits until every job is done. The shell calls it only before its first frame.
    fn flush(&self);
}
