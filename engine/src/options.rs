//! What a program can choose when it starts the arcade.

use std::path::PathBuf;

use afterglow_shell::{Overrides, Quality};

/// Choices that hold for one start, over those in the settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The quality of the picture.
    pub quality: Option<Quality>,
    /// The window's size in pixels.
    pub size: Option<[u32; 2]>,
    /// Fill the screen.
    pub fullscreen: bool,
    /// Do not wait for the display.
    pub no_vsync: bool,
    /// The data folder.
    pub data_dir: Option<PathBuf>,
    /// Without a `data_dir`, the name of the data folder in the system's place for such things.
    ///
    /// A program that names none shares Afterglow's own folder, and with it the settings.
    pub folder_name: Option<String>,
    /// Where HOST listens: `HOST:PORT`, or `:PORT` for every address.
    pub host_address: Option<String>,
    /// The folder of a browser client for HOST to serve.
    pub web_dir: Option<PathBuf>,
}

impl Options {
    pub(crate) fn folder_name(&self) -> &str {
        self.folder_name.as_deref().unwrap_or("afterglow")
    }

    pub(crate) fn overrides(&self) -> Overrides {
        Overrides {
            quality: self.quality,
            fullscreen: self.fullscreen,
            no_vsync: self.no_vsync,
        }
    }
}
