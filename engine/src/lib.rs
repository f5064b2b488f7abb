//! The arcade on a desktop or in a page: window, renderer, devices, sound and the data folder.
//!
//! Hand [`play`] a list of games and it does the rest. Games are written against `afterglow-core`,
//! and never see this crate. The menus are in `afterglow-shell`.

mod devices;
mod error;
mod gpu;
mod options;
mod platform;
mod sound;

pub use afterglow_shell::{Preset, Quality};
pub use error::Error;
pub use options::Options;
pub use platform::*;

// What the `afterglow` program needs beside. It may change in any release.
#[doc(hidden)]
pub use {
    afterglow_shell::input::Source,
    afterglow_shell::{Contender, JoinRequest, PresetExt, RunRequest, Start},
    sound::OfflineMixer,
};
