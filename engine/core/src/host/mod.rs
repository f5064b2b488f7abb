//! The engine's side of a game: running, recording and replaying it.
//!
//! Games never need this module, and it may change in any release.

mod access;
mod expect;
pub(crate) mod machine;
mod options;
mod playback;
mod replay;
mod run;
mod scenario;
mod script;
mod setup;

pub use access::DrawList;
pub use playback::Playback;
pub use replay::{Entry, Header, Replay, ReplayError};
pub use run::{Command, DrawParams, Prompts, Run};
pub use scenario::{Scenario, ScenarioError};
pub use setup::{find_game, one_of};

pub use crate::canvas::atlas::Atlas;
pub use crate::canvas::sprite::Sprite;
pub use crate::canvas::{InputRegions, Layer, Space};
pub use crate::effects::Rumble;
pub use crate::options::Value;

/// The longest run that a replay or a scenario may describe: a day.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * crate::TICK_RATE;

/// The levels of CPU players.
pub const CPU_LEVELS: std::ops::RangeInclusive<u8> = 1..=10;
