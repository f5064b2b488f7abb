//! The arcade in a browser. `games/arcade/web` has the page that it runs in.

mod app;
mod browser;
mod clipboard;
mod console;
mod dom;
mod files;
mod history;
mod input;
mod launch;
mod pads;
mod return_point;
mod screen;
mod sockets;
mod speaker;
mod storage;
mod tab;
mod text_field;
mod wake_lock;

pub use launch::play;
