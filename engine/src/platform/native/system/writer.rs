//! The thread that reads and writes the data folder, so that a slow disk never costs a frame.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use afterglow_shell::storage::{Job, JobQueue};

use super::folder::DataFolder;

pub(crate) struct BackgroundWriter {
    jobs: Sender<Job>,
}

impl BackgroundWriter {
    pub fn start(root: PathBuf) -> Self {
        let (jobs, waiting) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut folder = DataFolder::new(root);
            for job in waiting {
                job(&mut folder);
                folder.unlock();
            }
        });
        Self { jobs }
    }
}

impl JobQueue for BackgroundWriter {
    fn submit(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    fn flush(&self) {
        // Nothing is ever sent. The wait ends when the job has run, or has been dropped.
        let (last_job, done) = mpsc::channel::<()>();
        self.submit(Box::new(move |_| drop(last_job)));
        done.recv().ok();
    }
}

impl Drop for BackgroundWriter {
    /// Waits until all is written, even on the way out of a panic.
    fn drop(&mut self) {
        self.flush();
    }
}
