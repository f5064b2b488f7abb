//! The window and its loop: wait for a frame, read the devices, let the program draw, present.

mod event_loop;
mod fullscreen;
mod limiter;
mod open_window;
mod program;
mod size;

pub(crate) use event_loop::run;
pub(crate) use program::{Inbox, Program};
