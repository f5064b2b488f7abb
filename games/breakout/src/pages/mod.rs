//! The screens that Breakout owns.

mod pack_list;

pub use pack_list::PackPage;
