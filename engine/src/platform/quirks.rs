//! What only some systems need. Outside this folder, the engine never asks which system it is on.

use std::path::PathBuf;

use winit::window::WindowAttributes;

/// Past a limit on the size of files, a write should fail rather than end the program.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    )
    .ok();
}

/// ALSA would print its complaints on standard error at every attempt to open a device.
pub(crate) fn silence_sound_library() {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
}

/// A Linux desktop finds a window's icon and launcher by this name.
pub(crate) fn with_app_id(attributes: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes,
        "afterglow",
        "afterglow",
    );
    attributes
}

/// This system's name in SDL's pad mappings.
pub(crate) const SDL_PLATFORM: &str = if cfg!(windows) {
    "Windows"
} else if cfg!(target_os = "macos") {
    "Mac OS X"
} else {
    "Linux"
};

/// The file that a pad is read from.
#[cfg(target_os = "linux")]
pub(crate) fn device_path(pad: &gilrs::Gamepad) -> Option<PathBuf> {
    Some(gilrs::LinuxGamepadExt::devpath(pad).into())
}

/// Only Linux reads a pad from a file.
#[cfg(not(target_os = "linux"))]
pub(crate) fn device_path(_pad: &gilrs::Gamepad) -> Option<PathBuf> {
    None
}
