//! The screens that Breakout owns.

mod catalog;
mod editor;
mod notes;
mod pack_list;
mod pack_menu;
mod pack_preview;

pub use editor::Editor;
pub use pack_list::PackPage;
