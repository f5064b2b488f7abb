//! The CPU player: [`moves`] lists resting places, [`Search`] picks one, and a [`Pilot`] presses the buttons.
//! An [`OutsideBot`] leaves the picking to another program.

mod hands;
pub mod moves;
mod outside;
mod pilot;
mod search;
mod taste;
mod tbp;

pub use outside::OutsideBot;
pub use pilot::{Pilot, Skill};
pub use search::{Choice, Search};
pub use taste::Taste;
