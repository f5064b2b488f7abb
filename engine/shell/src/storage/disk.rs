//! The shell's way to the storage. Work is queued, and what fails to be saved is tried again.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use super::backend::{Durability, JobQueue, Storage};
use crate::error::Error;

/// The result of a job, which may not be there yet.
pub(crate) struct Task<T>(Receiver<T>);

impl<T> Task<T> {
    /// Hands over the result, once.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

/// One change to a file. It is run again until it works, so a failed try must use nothing up.
type Save = Box<dyn FnMut(&mut dyn Storage) -> Result<(), Error> + Send>;

/// What a job has to tell the frames.
enum Report {
    Saved(String),
    Failed(String, Error),
}

/// The saves that are not done yet, in order for each file. A file that fails holds up no other.
struct Backlog {
    saves: BTreeMap<String, VecDeque<Save>>,
    reports: Sender<Report>,
}

impl Backlog {
    fn work_off(&mut self, path: &str, storage: &mut dyn Storage) {
        let Some(saves) = self.saves.get_mut(path) else {
            return;
        };
        while let Some(save) = saves.front_mut() {
            if let Err(error) = save(storage) {
                self.reports.send(Report::Failed(path.into(), error)).ok();
                return;
            }
            saves.pop_front();
            self.reports.send(Report::Saved(path.into())).ok();
        }
        self.saves.remove(path);
    }
}

/// A file whose latest changes are not on the disk.
#[derive(Default)]
struct Unsaved {
    changes: usize,
    failure: Option<Error>,
}

struct Shared {
    queue: Rc<dyn JobQueue>,
    /// Only jobs lock this, so no frame waits for it.
    backlog: Arc<Mutex<Backlog>>,
    reports: Receiver<Report>,
    unsaved: RefCell<BTreeMap<String, Unsaved>>,
    notice_sender: Sender<String>,
    notices: Receiver<String>,
}

/// A handle on the job queue. Its clones share one queue.
#[derive(Clone)]
pub(crate) struct Disk(Rc<Shared>);

impl Disk {
    pub fn new(queue: Rc<dyn JobQueue>) -> Self {
        let (report_sender, reports) = mpsc::channel();
        let (notice_sender, notices) = mpsc::channel();
        let backlog = Backlog {
            saves: BTreeMap::new(),
            reports: report_sender,
        };
        Self(Rc::new(Shared {
            queue,
            backlog: Arc::new(Mutex::new(backlog)),
            reports,
            unsaved: RefCell::default(),
            notice_sender,
            notices,
        }))
    }

    /// Queues a job that has a result.
    pub fn fetch<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut dyn Storage) -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, receiver) = mpsc::channel();
        self.0.queue.submit(Box::new(move |storage| {
            // Whoever asked may have lost interest.
            sender.send(job(storage)).ok();
        }));
        Task(receiver)
    }

    /// Queues a change to a file. If it fails, it and the file's later changes wait for a retry.
    pub fn save(
        &self,
        path: &str,
        save: impl FnMut(&mut dyn Storage) -> Result<(), Error> + Send + 'static,
    ) {
        let path = path.to_owned();
        self.0
            .unsaved
            .borrow_mut()
            .entry(path.clone())
            .or_default()
            .changes += 1;
        self.with_backlog(move |backlog, storage| {
            backlog
                .saves
                .entry(path.clone())
                .or_default()
                .push_back(Box::new(save));
            backlog.work_off(&path, storage);
        });
    }

    /// Tries again whatever has failed.
    pub fn retry(&self) {
        self.with_backlog(|backlog, storage| {
            let paths: Vec<_> = backlog.saves.keys().cloned().collect();
            for path in paths {
                backlog.work_off(&path, storage);
            }
        });
    }

    fn with_backlog(&self, work: impl FnOnce(&mut Backlog, &mut dyn Storage) + Send + 'static) {
        let backlog = Arc::clone(&self.0.backlog);
        self.0.queue.submit(Box::new(move |storage| {
            if let Ok(mut backlog) = backlog.lock() {
                work(&mut backlog, storage);
            }
        }));
    }

    /// Waits for every job. No frame may do this.
    pub fn flush(&self) {
        self.0.queue.flush();
    }

    /// Whether every change that was queued for a file has reached the disk.
    pub fn is_saved(&self, path: &str) -> bool {
        self.take_reports();
        !self.0.unsaved.borrow().contains_key(path)
            && self.0.queue.durability() == Durability::Stored
    }

    /// Whether there is nowhere to save anything.
    pub fn is_refused(&self) -> bool {
        self.0.queue.durability() == Durability::Refused
    }

    /// Whether the last try to save a file failed.
    pub fn is_failing(&self, path: &str) -> bool {
        self.take_reports();
        self.0
            .unsaved
            .borrow()
            .get(path)
            .is_some_and(|file| file.failure.is_some())
    }

    /// Why something is not saved, for as long as that lasts.
    pub fn failure(&self) -> Option<Error> {
        if let Durability::Failed(error) = self.0.queue.durability() {
            return Some(error);
        }
        self.take_reports();
        self.0
            .unsaved
            .borrow()
            .values()
            .find_map(|file| file.failure.clone())
    }

    fn take_reports(&self) {
        let mut unsaved = self.0.unsaved.borrow_mut();
        for report in self.0.reports.try_iter() {
            match report {
                Report::Failed(path, error) => {
                    unsaved.entry(path).or_default().failure = Some(error)
                }
                Report::Saved(path) => {
                    let file = unsaved.entry(path.clone()).or_default();
                    file.changes = file.changes.saturating_sub(1);
                    if file.changes == 0 {
                        unsaved.remove(&path);
                    }
                }
            }
        }
    }

    /// The way for a job to tell the player what it has done.
    pub fn notice_sender(&self) -> Sender<String> {
        self.0.notice_sender.clone()
    }

    pub fn take_notice(&self) -> Option<String> {
        self.0.notices.try_recv().ok()
    }
}
