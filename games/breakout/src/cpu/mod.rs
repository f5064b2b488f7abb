//! The CPU player.

mod gauntlet;
mod player;

pub use player::CpuPlayer;
