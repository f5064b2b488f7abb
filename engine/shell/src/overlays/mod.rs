//! What is drawn over every screen.

mod frame_times;
mod loading;
mod save_status;
mod toasts;
mod toolbar;

pub(crate) use frame_times::FrameTimes;
pub(crate) use loading::draw_loading;
pub(crate) use save_status::SaveStatus;
pub(crate) use toasts::Toasts;
pub(crate) use toolbar::{Tool, Toolbar, ToolbarState};
