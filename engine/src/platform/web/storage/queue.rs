//! Runs the shell's jobs in batches, each inside a transaction.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use afterglow_shell::Error;
use afterglow_shell::storage::{Durability, Job, JobQueue};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{DomException, IdbDatabase};

use super::claims::Claims;
use super::database::{self, Transaction};
use super::mirror::Mirror;
use crate::platform::web::dom;

/// Its clones share one queue.
#[derive(Clone)]
pub(crate) struct BrowserStorage(Rc<Shared>);

struct Shared {
    name: String,
    /// It is dropped after a failure, since a browser may have closed it.
    database: RefCell<Option<IdbDatabase>>,
    mirror: RefCell<Mirror>,
    jobs: RefCell<VecDeque<Job>>,
    is_working: Cell<bool>,
    /// The folder could not be read at the start, so nothing may be written over it.
    is_refused: Cell<bool>,
    failure: RefCell<Option<Error>>,
}

fn explain(thrown: &JsValue) -> Error {
    let is_full = thrown
        .dyn_ref::<DomException>()
        .is_some_and(|error| error.name() == "QuotaExceededError");
    Error::Notice(if is_full {
        "The browser's storage is full".into()
    } else {
        format!(
            "The browser's storage has failed: {}",
            dom::describe(thrown)
        )
    })
}

impl BrowserStorage {
    pub fn new(name: &str) -> Self {
        Self(Rc::new(Shared {
            name: name.into(),
            database: RefCell::default(),
            mirror: RefCell::new(Mirror::new(Claims::new(name))),
            jobs: RefCell::default(),
            is_working: Cell::new(true),
            is_refused: Cell::new(false),
            failure: RefCell::default(),
        }))
    }

    /// Reads the folder, and calls `start` as the first batch. That may wait for its jobs.
    pub async fn open<T>(&self, start: impl FnOnce() -> T) -> T {
        let transaction = self.begin().await;
        if let Err(thrown) = &transaction {
            log::warn!("nothing will be saved: {}", dom::describe(thrown));
            self.0.is_refused.set(true);
        }
        let started = start();
        self.flush();
        if let Ok(transaction) = transaction {
            self.finish(Ok(transaction)).await;
        }
        spawn_local(self.clone().work());
        started
    }

    pub fn renew_claims(&self) {
        self.0.mirror.borrow_mut().claims.renew();
    }

    pub fn drop_claims(&self) {
        self.0.mirror.borrow_mut().claims.drop_leases();
    }

    async fn work(self) {
        while !self.0.jobs.borrow().is_empty() {
            if self.0.is_refused.get() {
                self.flush();
            } else {
                let transaction = self.begin().await;
                self.flush();
                self.finish(transaction).await;
            }
        }
        self.0.is_working.set(false);
    }

    /// Takes the lock, and brings the mirror up to date.
    async fn begin(&self) -> Result<Transaction, JsValue> {
        let database = match self.0.database.take() {
            Some(database) => database,
            None => database::open(&self.0.name).await?,
        };
        let mirror = &self.0.mirror;
        let transaction = Transaction::begin(&database)?;
        let revision = transaction.revision().await?;
        if revision != mirror.borrow().revision() {
            let listing = transaction.listing().await?;
            mirror.borrow_mut().set_listing(revision, listing);
        }
        let paths = mirror.borrow().paths_to_refresh();
        let contents = transaction.read(&paths).await?;
        for (path, bytes) in paths.into_iter().zip(contents) {
            mirror.borrow_mut().refresh(path, bytes);
        }
        self.0.database.replace(Some(database));
        Ok(transaction)
    }

    async fn finish(&self, transaction: Result<Transaction, JsValue>) {
        let stored = match transaction {
            Ok(transaction) => self.commit(transaction).await,
            Err(thrown) => Err(thrown),
        };
        let mirror = self.0.mirror.borrow();
        let failure = match (stored, mirror.conflict()) {
            _ if !mirror.has_changes() => None,
            (Err(thrown), _) => Some(explain(&thrown)),
            (Ok(()), Some(path)) => Some(Error::file(
                path,
                "another tab has changed it. Reload this one",
            )),
            (Ok(()), None) => return,
        };
        self.0.failure.replace(failure);
    }

    async fn commit(&self, transaction: Transaction) -> Result<(), JsValue> {
        let mirror = &self.0.mirror;
        let mut paths = mirror.borrow().storable_changes();
        if paths.is_empty() {
            return Ok(());
        }
        // In a full storage, removals go first and alone, or there would be no way to make room.
        let is_removed = |path: &String| !mirror.borrow().has_file(path);
        if self.0.failure.borrow().is_some() && paths.iter().any(is_removed) {
            paths.retain(is_removed);
        }
        if let Err(thrown) = mirror.borrow().store(&paths, &transaction) {
            transaction.abort();
            return Err(thrown);
        }
        transaction.commit().await?;
        mirror.borrow_mut().note_stored(paths);
        Ok(())
    }
}

impl JobQueue for BrowserStorage {
    fn submit(&self, job: Job) {
        self.0.jobs.borrow_mut().push_back(job);
        if !self.0.is_working.replace(true) {
            spawn_local(self.clone().work());
        }
    }

    fn flush(&self) {
        for job in self.0.jobs.take() {
            job(&mut *self.0.mirror.borrow_mut());
        }
    }

    fn durability(&self) -> Durability {
        if self.0.is_refused.get() {
            Durability::Refused
        } else if let Some(failure) = &*self.0.failure.borrow() {
            Durability::Failed(failure.clone())
        } else if self.0.mirror.borrow().has_changes() {
            Durability::Pending
        } else {
            Durability::Stored
        }
    }
}
