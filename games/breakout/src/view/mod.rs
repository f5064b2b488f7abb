//! The picture of Breakout: a synthwave record sleeve with a ball in it.

mod backdrop;
mod bricks;
mod capsules;
mod colors;
mod field;
pub mod guide;
mod hud;
mod marks;
mod react;
mod screen;
mod sounds;
mod state;
mod summary;
mod units;

pub use colors::PALETTE;
pub use state::View;
pub use summary::{intensity, report};
