//! A platform whose calendar and luck are the same in every test.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use afterglow_core::{Launcher, Shelf, ShelfItem};
use jiff::civil::{Date, DateTime, datetime};

use crate::platform::Platform;

const START: DateTime = datetime(2026, 3, 14, 15, 0, 0, 0);

/// Its clones share one clock, which only the harness moves.
#[derive(Clone, Default)]
pub(super) struct TestPlatform {
    elapsed: Rc<Cell<Duration>>,
    seeds_given: Rc<Cell<u64>>,
}

impl TestPlatform {
    pub fn advance(&self, time: Duration) {
        self.elapsed.set(self.elapsed.get() + time);
    }
}

impl Platform for TestPlatform {
    fn local_time(&self) -> DateTime {
        START + self.elapsed.get()
    }

    fn utc_date(&self) -> Date {
        self.local_time().date()
    }

    fn random_seed(&self) -> u64 {
        self.seeds_given.set(self.seeds_given.get() + 1);
        self.seeds_given.get()
    }

    fn launcher(&self) -> Option<&dyn Launcher> {
        None
    }

    fn list_shelf(&self, shelf: &Shelf) -> Vec<ShelfItem> {
        (shelf.list)(Path::new("levels"))
    }
}
