//! The arcade round the games, with no window, GPU, thread, clock or file in it.
//!
//! A platform hands an [`Arcade`] events and time, shows the canvas that it draws, and runs its
//! jobs against some [`Storage`](storage::Storage). `afterglow-engine` does that on a desktop, and
//! [`harness::Harness`] in a test. This crate serves those two, and may change in any release.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]

mod arcade;
mod audio;
mod context;
mod error;
mod file_transfer;
pub mod harness;
pub mod input;
mod join;
mod link;
mod overlays;
mod party;
mod platform;
mod quality;
mod return_point;
mod roster;
mod run;
mod screens;
mod start;
pub mod storage;
mod store;
#[cfg(test)]
mod test_game;
mod window;

pub use arcade::{Arcade, HeadlessJoin, JoinResult};
pub use audio::{Cue, Feedback, Levels};
pub use error::Error;
pub use join::JoinRequest;
pub use link::Link;
pub use platform::{Browser, Clipboard, ClipboardNews, Hosting, PickedFile, Platform};
pub use quality::{Preset, PresetExt, Quality};
pub use roster::Contender;
pub use start::{Overrides, RunRequest, Start};
pub use window::{FrameStats, GpuChoice, Pointer, PostSettings, WindowRequest, WindowShape};
