//! The picture of Blocks.

mod backdrop;
mod coach;
mod colors;
mod figures;
mod frame;
mod guide;
mod hud;
mod layout;
mod sounds;
mod state;
mod training;

pub use colors::{DARK, LIGHT, skin};
pub use guide::draw as draw_guide;
pub use state::View;
pub use training::{describe_goal, draw_outline};
