//! The screens that Breakout owns.

mod editor;
mod notes;
mod pack_list;

pub use editor::Editor;
pub use pack_list::PackPage;
