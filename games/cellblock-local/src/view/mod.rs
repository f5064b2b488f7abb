//! The picture of Cellblock: a prison at night, on an old monitor.

mod cell;
mod colors;
mod flight;
mod guide;
mod ladder_page;
mod layout;
mod mugshot;
mod plate;
mod prison;
mod scoreboard;
mod screen;
mod sounds;
mod state;
mod summary;
mod thumbs;

pub use colors::{PALETTE, skin};
pub use guide::draw as draw_guide;
pub use ladder_page::LadderPage;
pub use prison::backdrop;
pub use state::View;
