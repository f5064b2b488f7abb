//! The arcade on a desktop.

mod app;
mod audio;
mod bench;
mod devices;
mod doctor;
mod graphics;
mod join;
mod launch;
mod system;
mod window;

pub use launch::play;

// What the `afterglow` program needs beside. It may change in any release.
#[doc(hidden)]
pub use {
    app::open_arcade,
    bench::{Bench, bench},
    doctor::doctor,
    graphics::{GifEncoder, OffscreenRenderer, PartialRenderer, Picture},
    join::join,
    launch::{alert, launch},
    system::{DiskFiles, ProcessLauncher, ThreadDialer, read_replay, read_scenario, write_file},
};
