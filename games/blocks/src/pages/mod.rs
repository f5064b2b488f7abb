//! The screens of Blocks' own: the board editor and the list of drills.

mod boards;
mod controls;
mod document;
mod drill_list;
mod editor;
mod picker;
mod picture;

pub use boards::is_position;
pub use drill_list::DrillList;
pub use editor::Editor;
