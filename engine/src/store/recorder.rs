//! Keeps a run's replay file up to date, on a thread of its own.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use afterglow_core::host::{Entry, Replay};

use super::{ReplayName, Store, files};
use crate::Error;

/// Twice a second, so that a crash costs under a second even when a write is slow.
const WRITE_EVERY: Duration = Duration::from_millis(500);
/// Entries that fit in the tray before it has to grow.
const TRAY: usize = 4096;

pub(crate) struct Recorder {
    tray: Arc<Mutex<Vec<Entry>>>,
    /// Dropping it tells the thread to finish.
    running: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Store {
    /// Writes what a run has done so far, and goes on from there.
    pub fn record(&self, name: &ReplayName, so_far: Replay) -> Recorder {
        let (tray, (running, stopped)) = (
            Arc::new(Mutex::new(Vec::with_capacity(TRAY))),
            mpsc::channel(),
        );
        let (path, shared, complaints) = (
            name.path(&self.folder),
            tray.clone(),
            self.clerk.complaints.clone(),
        );
        let thread = std::thread::spawn(move || {
            let appended =
                |()| append(&path, &shared, &stopped).map_err(|cause| Error::file(&path, cause));
            path.parent().map(fs::create_dir_all);
            if let Err(error) = files::write_file(&path, &so_far.encode()).and_then(appended) {
                log::warn!("the replay is not saved: {error}");
                complaints.send(error).ok();
            }
        });
        Recorder {
            tray,
            running: Some(running),
            thread: Some(thread),
        }
    }

    /// Whether a replay is there, and no copy of the program is still writing it.
    pub fn is_at_rest(&self, name: &ReplayName) -> bool {
        File::open(name.path(&self.folder))
            .is_ok_and(|file| !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

fn append(path: &Path, tray: &Mutex<Vec<Entry>>, stopped: &mpsc::Receiver<()>) -> io::Result<()> {
    // Windows will lock only a file that is open for reading too.
    let mut file = File::options().read(true).append(true).open(path)?;
    file.lock()?;
    let mut entries = Vec::with_capacity(TRAY);
    loop {
        let last = stopped.recv_timeout(WRITE_EVERY) != Err(RecvTimeoutError::Timeout);
        if let Ok(mut tray) = tray.lock() {
            std::mem::swap(&mut *tray, &mut entries);
        }
        if !entries.is_empty() {
            file.write_all(&Replay::encode_entries(&entries))?;
            file.sync_data()?;
            entries.clear();
        }
        if last {
            return Ok(());
        }
    }
}

impl Recorder {
    /// Takes what has happened since the last call.
    pub fn take(&self, journal: &mut Vec<Entry>) {
        let writing = self
            .thread
            .as_ref()
            .is_some_and(|thread| !thread.is_finished());
        if let Some(mut tray) = self.tray.lock().ok().filter(|_| writing) {
            for entry in journal.drain(..) {
                match (tray.last_mut(), entry) {
                    (Some(Entry::Ticks(count)), Entry::Ticks(more)) => *count += more,
                    (_, entry) => tray.push(entry),
                }
            }
        }
        journal.clear();
    }
}

impl Drop for Recorder {
    /// Waits until all is written, even on the way out of a panic.
    fn drop(&mut self) {
        self.running = None;
        self.thread.take().map(JoinHandle::join);
    }
}
