//! What can stop the arcade, in words for the person who started it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Why the engine could not do what it was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no desktop to open a window on.
    #[error(
        "cannot open a window: there is no display. Start Afterglow from a desktop, or set DISPLAY or \
         WAYLAND_DISPLAY. `afterglow run` and `afterglow replay --json` need neither"
    )]
    NoDisplay,
    /// No graphics adapter worked. The text says what was tried.
    #[error(
        "no usable graphics adapter ({0}). Install your GPU's Vulkan or OpenGL driver, or Mesa's software \
         ones (on Debian and Ubuntu: mesa-vulkan-drivers libgl1-mesa-dri libegl1). If WGPU_BACKEND is set, \
         it must be vulkan, gl, dx12 or metal"
    )]
    NoAdapter(String),
    /// A browser has neither WebGL2 nor WebGPU, or keeps losing them.
    #[error(
        "Afterglow needs WebGL2, and this browser does not offer it. Turn on hardware acceleration in \
         its settings, or try a recent Chrome, Firefox or Safari."
    )]
    NoWebGraphics,
    /// The window or the GPU failed past repair.
    #[error("cannot draw: {0}")]
    Graphics(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A run cannot start as asked.
    #[error(transparent)]
    Setup(#[from] afterglow_core::SetupError),
}

impl From<afterglow_shell::Error> for Error {
    fn from(error: afterglow_shell::Error) -> Self {
        match error {
            afterglow_shell::Error::File { path, cause } => Self::File {
                path: path.into(),
                cause,
            },
            afterglow_shell::Error::Notice(text) => {
                Self::Setup(afterglow_core::SetupError::new(text))
            }
            afterglow_shell::Error::Setup(cause) => Self::Setup(cause),
        }
    }
}

impl Error {
    /// An error about a file.
    #[doc(hidden)]
    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::File {
            path: path.into(),
            cause: cause.to_string(),
        }
    }

    /// An error of the window's or the GPU's.
    #[doc(hidden)]
    pub fn graphics(cause: impl Display) -> Self {
        Self::Graphics(cause.to_string())
    }
}
