//! The picture of Blocks.

mod backdrop;
mod coach;
mod colors;
mod figures;
mod hud;
mod layout;
mod sounds;
mod state;

pub use colors::{DARK, LIGHT};
pub use state::View;
