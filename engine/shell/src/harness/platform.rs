//! A platform whose calendar and luck are the same in every test.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use afterglow_core::{Cabinet, Launcher, Shelf, ShelfItem};
use afterglow_net::{Counters, Dialer, Millis, ServerAddress};
use jiff::civil::{Date, DateTime, datetime};

use super::browser::TestBrowser;
use super::clipboard::TestClipboard;
use super::network::{TEST_SERVER, TestNetwork};
use crate::platform::{Browser, Clipboard, Hosting, Platform};

const START: DateTime = datetime(2026, 3, 14, 15, 0, 0, 0);

/// Its clones share one clock, which only the harness moves.
#[derive(Clone, Default)]
pub(super) struct TestPlatform {
    elapsed: Rc<Cell<Duration>>,
    seeds_given: Rc<Cell<u64>>,
    pub network: TestNetwork,
    pub browser: Option<Rc<TestBrowser>>,
    pub clipboard: Rc<TestClipboard>,
}

impl TestPlatform {
    pub fn advance(&self, time: Duration) {
        self.elapsed.set(self.elapsed.get() + time);
        self.network
            .advance_to(self.elapsed.get().as_millis() as Millis);
    }

    /// Another machine on the same network, whose clock shows the same time.
    pub fn neighbour(&self) -> Self {
        Self {
            elapsed: Rc::new(Cell::new(self.elapsed.get())),
            seeds_given: Rc::default(),
            network: self.network.clone(),
            browser: None,
            clipboard: Rc::default(),
        }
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

    fn dialer(&self) -> Rc<dyn Dialer> {
        Rc::new(self.network.clone())
    }

    fn host(&self, games: &'static [Cabinet]) -> Result<Hosting, String> {
        let address: ServerAddress = TEST_SERVER.parse().expect("it is an address");
        if !self.network.serve(games) {
            return Err("the address is in use".into());
        }
        let server = HostedServer(self.network.clone());
        Ok(Hosting {
            own_address: address.clone(),
            addresses: vec![address],
            has_browser_client: true,
            counters: Box::new(move || server.counters()),
        })
    }

    fn list_shelf(&self, shelf: &Shelf) -> Vec<ShelfItem> {
        (shelf.list)(Path::new("levels"))
    }

    fn clipboard(&self) -> &dyn Clipboard {
        self.clipboard.as_ref()
    }

    fn browser(&self) -> Option<&dyn Browser> {
        Some(self.browser.as_deref()?)
    }
}

struct HostedServer(TestNetwork);

impl HostedServer {
    fn counters(&self) -> Counters {
        self.0.counters()
    }
}

impl Drop for HostedServer {
    fn drop(&mut self) {
        self.0.close_server();
    }
}
