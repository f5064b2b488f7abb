//! The browser client: its toolchain, its build and its tests.

pub mod client;
pub mod in_browser;
pub mod toolchain;
