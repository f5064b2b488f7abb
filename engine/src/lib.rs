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
mod quality;
mod screens;
mod session;
mod sound;
mod store;
#[cfg(test)]
mod test_game;
mod ui;
mod window;

pub use bench::{Bench, bench};
pub use controls::Controller;
pub use doctor::doctor;
pub use error::Error;
pub use gpu::{Camera, Film, Picture};
pub use launch::{Contender, Options, Request, Start, play};
pub use quality::{Preset, Quality};
#[doc(hidden)]
pub use sound::Studio;
pub use store::{read_replay, read_scenario, write_file};
