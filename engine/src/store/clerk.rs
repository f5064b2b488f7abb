//! The thread that writes, so that a slow disk never costs a frame.

use std::fs::{self, File};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use crate::Error;

type Job = Box<dyn FnOnce(&Path) -> Result<(), Error> + Send>;

pub(super) struct Clerk {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
    troubles: Receiver<Error>,
    pub complaints: Sender<Error>,
}

impl Clerk {
    pub fn start(folder: &Path) -> Self {
        let ((jobs, inbox), (complaints, troubles)) = (mpsc::channel::<Job>(), mpsc::channel());
        let (folder, complain) = (folder.to_owned(), complaints.clone());
        let thread = std::thread::spawn(move || {
            for job in inbox {
                if let Err(error) = lock(&folder).and_then(|_held| job(&folder)) {
                    log::warn!("not saved: {error}");
                    complain.send(error).ok();
                }
            }
        });
        Self {
            jobs: Some(jobs),
            thread: Some(thread),
            troubles,
            complaints,
        }
    }

    pub fn ask(&self, job: impl FnOnce(&Path) -> Result<(), Error> + Send + 'static) {
        self.jobs
            .as_ref()
            .and_then(|jobs| jobs.send(Box::new(job)).ok());
    }

    pub fn trouble(&self) -> Option<Error> {
        self.troubles.try_recv().ok()
    }
}

/// Keeps other copies of the program out of the folder until the file is dropped.
fn lock(folder: &Path) -> Result<File, Error> {
    let locked = || {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(".lock"))?;
        file.lock().map(|()| file)
    };
    locked().map_err(|cause| Error::file(folder, cause))
}

impl Drop for Clerk {
    /// Waits until all is written.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}
