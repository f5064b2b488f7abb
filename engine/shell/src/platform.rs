//! The few things beside storage that the shell must ask of the system that it runs on.

use std::rc::Rc;

use afterglow_core::{Cabinet, Launcher, Shelf, ShelfItem};
use afterglow_net::{Counters, Dialer, ServerAddress};
use jiff::civil::{Date, DateTime};

/// A server that runs inside the game, until this is dropped.
pub struct Hosting {
    /// Where this machine reaches it.
    pub own_address: ServerAddress,
    /// Where other machines may, the likeliest first.
    pub addresses: Vec<ServerAddress>,
    /// Whether a browser that goes there gets a game to play.
    pub has_browser_client: bool,
    /// What it has and has done.
    pub counters: Box<dyn Fn() -> Counters>,
}

/// A file that the player has picked.
pub struct PickedFile {
    /// Its name, with no folder.
    pub name: String,
    /// Its bytes, or why they could not be read.
    pub contents: Result<Vec<u8>, String>,
}

/// What a page has in place of a data folder that players can open, and of a window of its own.
pub trait Browser {
    /// The server that the page came from, unless that serves only files.
    fn own_server(&self) -> Option<&ServerAddress>;

    /// The page's own address, with no query.
    fn page_address(&self) -> String;

    /// Whether the page may fill the screen.
    fn can_fill_screen(&self) -> bool;

    /// Asks the player for files of at most `limit` bytes each.
    fn pick_files(&self, limit: u64);

    /// Hands over the next of them that has been read.
    fn take_picked_file(&self) -> Option<PickedFile>;

    /// Hands over the next file that was dropped on the page.
    fn take_dropped_file(&self) -> Option<PickedFile>;

    /// Gives the player a file.
    fn download(&self, name: &str, bytes: &[u8]);
}

/// What a clipboard has to say, some frames after it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClipboardNews {
    /// The text is on it.
    Copied,
    /// This is its text.
    Pasted(String),
    /// Why it could not be read or written, in a player's words.
    Failed(String),
}

/// The system's clipboard. No call waits for it.
pub trait Clipboard {
    /// Puts a text on it.
    fn copy(&self, text: String);

    /// Asks for its text.
    fn paste(&self);

    /// Hands over the next answer. In a browser, a text may come unasked.
    fn take_news(&self) -> Option<ClipboardNews>;
}

/// The calendar, luck, the network and other programs.
pub trait Platform {
    /// The time on the player's own clock.
    fn local_time(&self) -> DateTime;

    /// Today's date in UTC, which is the same for all who play a daily run.
    fn utc_date(&self) -> Date;

    /// A number that nobody can foresee.
    fn random_seed(&self) -> u64;

    /// What starts outside bots, on a system that can.
    fn launcher(&self) -> Option<&dyn Launcher>;

    /// What opens sockets.
    fn dialer(&self) -> Rc<dyn Dialer>;

    /// Starts a server for these games, or says why it cannot.
    fn host(&self, games: &'static [Cabinet]) -> Result<Hosting, String>;

    /// Calls [`Shelf::list`], which reads files by itself, on a system that has them.
    fn list_shelf(&self, shelf: &Shelf) -> Vec<ShelfItem>;

    /// The clipboard.
    fn clipboard(&self) -> &dyn Clipboard;

    /// The browser, if the arcade is in one.
    fn browser(&self) -> Option<&dyn Browser> {
        None
    }
}
