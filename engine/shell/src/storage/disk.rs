//! The shell's way to the storage. Work is queued, and results and failures come back later.

use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::backend::{JobQueue, Storage};
use crate::error::Error;

/// The result of a job, which may not be there yet.
pub(crate) struct Task<T>(Receiver<T>);

impl<T> Task<T> {
    /// Hands over the result, once.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

/// A handle on the job queue. Its clones share one queue.
#[derive(Clone)]
pub(crate) struct Disk {
    queue: Rc<dyn JobQueue>,
    failure_sender: Sender<Error>,
    failures: Rc<Receiver<Error>>,
}

impl Disk {
    pub fn new(queue: Rc<dyn JobQueue>) -> Self {
        let (failure_sender, failures) = mpsc::channel();
        Self {
            queue,
            failure_sender,
            failures: Rc::new(failures),
        }
    }

    /// Queues a job that has a result.
    pub fn fetch<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut dyn Storage) -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, receiver) = mpsc::channel();
        self.queue.submit(Box::new(move |storage| {
            // Whoever asked may have lost interest.
            sender.send(job(storage)).ok();
        }));
        Task(receiver)
    }

    /// Queues a job that saves something. If it fails, the player is told.
    pub fn save(&self, job: impl FnOnce(&mut dyn Storage) -> Result<(), Error> + Send + 'static) {
        let failures = self.failure_sender.clone();
        self.queue.submit(Box::new(move |storage| {
            if let Err(error) = job(storage) {
                log::warn!("not saved: {error}");
                failures.send(error).ok();
            }
        }));
    }

    /// Waits for every job. No frame may do this.
    pub fn flush(&self) {
        self.queue.flush();
    }

    /// Hands over a failure to save.
    pub fn take_failure(&self) -> Option<Error> {
        self.failures.try_recv().ok()
    }
}
