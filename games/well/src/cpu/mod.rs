//! The CPU player: [`moves`] lists resting places, [`Search`] picks one, and a [`Pilot`] presses the buttons.

pub mod moves;
mod pilot;
mod search;
mod taste;

pub use pilot::{Pilot, Skill};
pub use search::{Choice, Search};
pub use taste::Taste;
