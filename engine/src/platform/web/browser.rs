//! What the shell may ask of a browser.

use std::rc::Rc;

use afterglow_core::{Cabinet, Launcher, Shelf, ShelfItem};
use afterglow_net::{Dialer, ServerAddress};
use afterglow_shell::{Browser, Clipboard, Hosting, PickedFile, Platform};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use js_sys::Math;
use web_sys::Url;

use super::clipboard::WebClipboard;
use super::dom;
use super::files::{self, FilePicker, Inbox};
use super::sockets::WebDialer;

pub(super) struct WebPlatform {
    dialer: Rc<WebDialer>,
    picker: FilePicker,
    dropped: Inbox,
    clipboard: WebClipboard,
    own_server: Option<ServerAddress>,
}

impl WebPlatform {
    pub fn new() -> Self {
        Self {
            dialer: Rc::new(WebDialer::new()),
            picker: FilePicker::new(),
            dropped: files::listen_for_drops(),
            clipboard: WebClipboard::new(),
            own_server: own_server(),
        }
    }
}

/// The page's loader has found out whether it came from a server of ours.
fn own_server() -> Option<ServerAddress> {
    dom::document().body()?.dataset().get("server")?;
    let page = dom::window().location().href().ok()?;
    Url::new_with_base(".", &page).ok()?.href().parse().ok()
}

fn time_at(offset: Offset) -> DateTime {
    let now = Timestamp::from_millisecond(js_sys::Date::now() as i64);
    offset.to_datetime(now.unwrap_or_default())
}

impl Platform for WebPlatform {
    fn local_time(&self) -> DateTime {
        let minutes_behind = js_sys::Date::new_0().get_timezone_offset() as i32;
        time_at(Offset::from_seconds(-60 * minutes_behind).unwrap_or(Offset::UTC))
    }

    fn utc_date(&self) -> Date {
        time_at(Offset::UTC).date()
    }

    fn random_seed(&self) -> u64 {
        let half = || (Math::random() * f64::from(u32::MAX)) as u64;
        half() << 32 | half()
    }

    fn launcher(&self) -> Option<&dyn Launcher> {
        None
    }

    fn dialer(&self) -> Rc<dyn Dialer> {
        self.dialer.clone()
    }

    fn host(&self, _games: &'static [Cabinet]) -> Result<Hosting, String> {
        Err("a browser cannot be a server".into())
    }

    fn list_shelf(&self, _shelf: &Shelf) -> Vec<ShelfItem> {
        Vec::new()
    }

    fn clipboard(&self) -> &dyn Clipboard {
        &self.clipboard
    }

    fn browser(&self) -> Option<&dyn Browser> {
        Some(self)
    }
}

impl Browser for WebPlatform {
    fn own_server(&self) -> Option<&ServerAddress> {
        self.own_server.as_ref()
    }

    fn page_address(&self) -> String {
        let location = dom::window().location();
        location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default()
    }

    fn can_fill_screen(&self) -> bool {
        dom::document().fullscreen_enabled()
    }

    fn pick_files(&self, limit: u64) {
        self.picker.open(limit);
    }

    fn take_picked_file(&self) -> Option<PickedFile> {
        self.picker.take()
    }

    fn take_dropped_file(&self) -> Option<PickedFile> {
        self.dropped.borrow_mut().pop_front()
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        if let Err(thrown) = files::download(name, bytes) {
            log::warn!("{name} cannot be downloaded: {}", dom::describe(&thrown));
        }
    }
}
