//! The picture of Cellblock: a prison at night, on an old monitor.

mod cell;
mod colors;
mod flight;
mod layout;
mod prison;
mod screen;
mod sounds;
mod state;
mod summary;

pub use colors::PALETTE;
pub use prison::backdrop;
pub use state::View;
