//! What is drawn over every screen.

mod frame_times;
mod loading;
mod menu_owner;
mod save_status;
mod toasts;
mod toolbar;

pub(crate) use frame_times::FrameTimes;
pub(crate) use loading::draw_loading;
pub(crate) use menu_owner::draw_menu_owner;
pub(crate) use save_status::SaveStatus;
pub(crate) use toasts::Toasts;
pub(crate) use toolbar::{Tool, Toolbar, ToolbarState};
