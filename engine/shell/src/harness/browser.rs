//! A browser whose picker and downloads a test works.

use std::cell::RefCell;
use std::collections::VecDeque;

use afterglow_net::ServerAddress;

use crate::platform::{Browser, PickedFile};

/// The browser of a [`Harness`](super::Harness) that is in one.
#[derive(Default)]
pub struct TestBrowser {
    /// The server that the page came from.
    pub own_server: Option<ServerAddress>,
    /// The name and the bytes of each file that the player picks when they are next asked.
    pub to_pick: RefCell<Vec<(String, Vec<u8>)>>,
    /// The same for each file that they have been given.
    pub downloads: RefCell<Vec<(String, Vec<u8>)>>,
    /// The files that have been dropped on the page.
    pub dropped: RefCell<VecDeque<PickedFile>>,
    picked: RefCell<VecDeque<PickedFile>>,
}

impl TestBrowser {
    /// One whose page came from this server, or else from a static host.
    pub fn new(own_server: Option<&str>) -> Self {
        Self {
            own_server: own_server.map(|address| address.parse().expect("it is an address")),
            ..Self::default()
        }
    }
}

impl Browser for TestBrowser {
    fn own_server(&self) -> Option<&ServerAddress> {
        self.own_server.as_ref()
    }

    fn page_address(&self) -> String {
        "https://arcade.example/".into()
    }

    fn can_fill_screen(&self) -> bool {
        true
    }

    fn pick_files(&self, _limit: u64) {
        for (name, bytes) in self.to_pick.take() {
            self.picked.borrow_mut().push_back(PickedFile {
                name,
                contents: Ok(bytes),
            });
        }
    }

    fn take_picked_file(&self) -> Option<PickedFile> {
        self.picked.borrow_mut().pop_front()
    }

    fn take_dropped_file(&self) -> Option<PickedFile> {
        self.dropped.borrow_mut().pop_front()
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.downloads
            .borrow_mut()
            .push((name.into(), bytes.into()));
    }
}
