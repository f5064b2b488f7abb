//! A well's picture, sounds and particles.
//!
//! Everything is drawn with (0, 0) at the top left of the visible rows, and [`CELL`] units to a cell.

mod button;
mod callout;
mod diagram;
mod draw;
mod geometry;
pub mod lesson;
mod skin;
mod sounds;
mod state;

pub use button::draw_button;
pub use callout::Column;
pub(crate) use diagram::draw_move;
pub use geometry::{CELL, area, cell_area};
pub use skin::{CellStyle, Skin};
pub use state::WellView;
