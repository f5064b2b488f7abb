//! The CPU player: [`moves`] lists resting places, [`Search`] picks one, and a [`CpuPlayer`] presses the buttons.
//! An [`OutsideBot`] leaves the picking to another program.

mod executor;
pub mod moves;
mod outside;
mod player;
mod search;
mod skill;
mod tbp;
mod weights;

pub use outside::OutsideBot;
pub use player::CpuPlayer;
pub use search::{Choice, Search};
pub use skill::Skill;
pub use weights::Weights;
