//! The arcade on a desktop: window, renderer, devices, sound and the data folder.
//!
//! Hand [`play`] a list of games and it does the rest. Games are written against `afterglow-core`,
//! and never see this crate. The menus are in `afterglow-shell`.

mod app;
mod bench;
mod devices;
mod doctor;
mod error;
mod gpu;
mod join;
mod launch;
mod options;
mod platform;
mod sound;
mod window;

pub use afterglow_shell::{Preset, Quality};
pub use error::Error;
pub use launch::play;
pub use options::Options;

// What the `afterglow` program needs beside. It may change in any release.
#[doc(hidden)]
pub use {
    afterglow_shell::input::Source,
    afterglow_shell::{Contender, JoinRequest, PresetExt, RunRequest, Start},
    app::open_arcade,
    bench::{Bench, bench},
    doctor::doctor,
    gpu::{GifEncoder, OffscreenRenderer, Picture},
    join::join,
    launch::{alert, launch},
    platform::{DiskFiles, ProcessLauncher, ThreadDialer, read_replay, read_scenario, write_file},
    sound::OfflineMixer,
};
