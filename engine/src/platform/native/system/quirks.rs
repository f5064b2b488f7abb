//! What only some systems need. Outside this folder, the engine never asks which system it is on.

use std::path::{Path, PathBuf};
use std::process::Command;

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

/// Mesa's software rasteriser frees its lists after every frame. glibc would hand those pages back,
/// and the next frame would spend up to a sixth of its time on getting them again.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the standard library cannot tune C's allocator")]
    // SAFETY: it takes only numbers, and locks what it changes.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
    }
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

/// Linux names its display in the environment. The other systems always have one.
pub(crate) fn may_have_display() -> bool {
    let is_named = |variable| std::env::var_os(variable).is_some();
    !cfg!(target_os = "linux") || is_named("DISPLAY") || is_named("WAYLAND_DISPLAY")
}

/// Linux reaches a GPU through one of these files. With none, every driver there is a software one.
pub(crate) fn may_have_gpu() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0"];
    !cfg!(target_os = "linux") || devices.iter().any(|device| Path::new(device).exists())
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

/// On Windows a console program would open a window of its own, and take the focus from the game.
pub(super) fn without_console(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}

/// A function that tells a bare X server, which no other request reaches, that someone is there.
#[cfg(target_os = "linux")]
pub(super) fn idle_timer_reset() -> Option<impl Fn()> {
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

    if std::env::var_os("WAYLAND_DISPLAY").is_some() {
        return None;
    }
    let (connection, _) = x11rb::connect(None).ok()?;
    Some(move || {
        if let Ok(request) = connection.force_screen_saver(ScreenSaver::RESET) {
            request.check().ok();
        }
    })
}

/// Only an X server needs that.
#[cfg(not(target_os = "linux"))]
pub(super) fn idle_timer_reset() -> Option<fn()> {
    None
}
