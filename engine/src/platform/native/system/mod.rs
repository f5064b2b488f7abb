//! All that differs from one operating system to another, and all that touches its files, its
//! processes, its network or its calendar.

mod clipboard;
mod desktop;
mod files;
mod folder;
mod hosting;
mod keyboard_layout;
mod launcher;
mod log_file;
mod quirks;
mod screen_saver;
mod sockets;
mod writer;

pub(crate) use desktop::Desktop;
pub use files::{DiskFiles, read_replay, read_scenario, write_file};
pub(crate) use folder::{DataFolder, data_home};
pub(crate) use hosting::HostOptions;
pub(crate) use keyboard_layout::keyboard_layout;
pub use launcher::ProcessLauncher;
pub(crate) use log_file::start_log;
pub(crate) use quirks::{
    SDL_PLATFORM, device_path, keep_freed_memory, may_have_display, may_have_gpu,
    silence_sound_library, survive_file_size_limit, with_app_id,
};
pub(crate) use screen_saver::ScreenSaver;
pub use sockets::ThreadDialer;
pub(crate) use writer::BackgroundWriter;
