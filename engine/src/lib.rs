//! The arcade round the games: window, renderer, devices, sound, menus and storage.
//!
//! Hand [`play`] a list of games and it does the rest. Games are written against `afterglow-core`,
//! and never see this crate.

mod arcade;
mod bench;
mod clock;
mod context;
mod controls;
mod devices;
mod doctor;
mod error;
mod gpu;
mod launch;
mod plan;
mod platform;
mod quality;
mod screens;
mod session;
mod sound;
mod store;
#[cfg(test)]
mod test_game;
mod ui;
mod window;

pub use error::Error;
pub use launch::{Options, play};
pub use quality::{Preset, Quality};

// What the `afterglow` program needs beside. It may change in any release.
#[doc(hidden)]
pub use {
    bench::{Bench, bench},
    controls::Controller,
    doctor::doctor,
    gpu::{GifEncoder, OffscreenRenderer, Picture},
    launch::{Contender, Request, Start, launch},
    platform::native::launcher::ProcessLauncher,
    sound::OfflineMixer,
    store::{read_replay, read_scenario, write_file},
};
