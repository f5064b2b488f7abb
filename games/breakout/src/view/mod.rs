//! The picture of Breakout: a synthwave record sleeve with a ball in it.

mod backdrop;
mod bosses;
pub mod bricks;
pub mod capsules;
mod colors;
mod field;
pub mod guide;
mod heading;
mod hud;
mod marks;
mod offer;
mod react;
mod scenery;
mod screen;
mod sounds;
mod state;
mod summary;
mod theme;
mod units;

pub use colors::PALETTE;
pub use state::View;
pub use summary::{intensity, report};
pub use theme::{STRIP_MUSIC, THEMES, Theme};
