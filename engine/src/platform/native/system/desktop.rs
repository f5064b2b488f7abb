//! What the shell may ask of a desktop.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;

use afterglow_core::{Cabinet, Launcher, Shelf, ShelfItem};
use afterglow_net::Dialer;
use afterglow_shell::{Clipboard, Hosting, Platform};
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use jiff::{Timestamp, ZonedDateTime};

use super::clipboard::DesktopClipboard;
use super::hosting::{self, HostOptions};
use super::launcher::ProcessLauncher;
use super::sockets::ThreadDialer;

pub(crate) struct Desktop {
    data_folder: PathBuf,
    host_options: HostOptions,
    dialer: Rc<ThreadDialer>,
    clipboard: DesktopClipboard,
}

impl Desktop {
    pub fn new(data_folder: PathBuf, host_options: HostOptions) -> Self {
        Self {
            data_folder,
            host_options,
            dialer: Rc::default(),
            clipboard: DesktopClipboard::default(),
        }
    }
}

impl Platform for Desktop {
    fn local_time(&self) -> DateTime {
        ZonedDateTime::now().datetime()
    }

    fn utc_date(&self) -> Date {
        Offset::UTC.to_datetime(Timestamp::now()).date()
    }

    fn random_seed(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn launcher(&self) -> Option<&dyn Launcher> {
        Some(&ProcessLauncher)
    }

    fn dialer(&self) -> Rc<dyn Dialer> {
        self.dialer.clone()
    }

    fn host(&self, games: &'static [Cabinet]) -> Result<Hosting, String> {
        hosting::host(games, &self.host_options)
    }

    fn clipboard(&self) -> &dyn Clipboard {
        &self.clipboard
    }

    fn list_shelf(&self, shelf: &Shelf) -> Vec<ShelfItem> {
        let folder = self.data_folder.join("levels");
        // It is made so that a player who looks for it finds it.
        std::fs::create_dir_all(&folder).ok();
        (shelf.list)(&folder)
    }
}
