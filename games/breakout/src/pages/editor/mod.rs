//! The level editor.

mod appraisal;
mod brush;
mod controls;
mod document;
mod easel;
mod menu;
mod page;
mod picture;
mod workbench;

#[cfg(test)]
mod tests;

pub use page::Editor;
