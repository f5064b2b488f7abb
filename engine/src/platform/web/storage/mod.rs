//! The data folder in IndexedDB.
//!
//! The shell's jobs cannot wait, so they work on a mirror of the folder in memory. They run in
//! batches, each inside one transaction that first takes in what other tabs have changed and then
//! stores what the jobs have. A browser runs such transactions one at a time, so that is the lock.

mod claims;
mod database;
mod mirror;
mod queue;

pub(super) use queue::BrowserStorage;
