//! What is drawn over every screen.

mod frame_times;
mod toasts;
mod toolbar;

pub(crate) use frame_times::FrameTimes;
pub(crate) use toasts::Toasts;
pub(crate) use toolbar::{Tool, Toolbar, ToolbarState};
