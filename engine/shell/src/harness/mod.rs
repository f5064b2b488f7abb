//! Plays the whole arcade inside a test: no window, no disk, and no waiting.
//!
//! A test presses what a player would press and reads what a player would read:
//! `arcade.choose("RESTART")`, then `arcade.shows("PAUSED")`.

mod browser;
mod clipboard;
mod driver;
mod layout;
mod monkey;
mod network;
mod platform;

pub use browser::TestBrowser;
pub use driver::Harness;
pub use monkey::Monkey;
pub use network::{TEST_SERVER, TestNetwork};
