//! Starting the arcade, on its front screen or straight into a run.

use std::io::IsTerminal;

use afterglow_core::Cabinet;
use afterglow_shell::Start;

use crate::error::Error;
use crate::options::Options;
use crate::platform::native::app::{App, open_arcade};
use crate::platform::native::{system, window};

/// Opens the arcade's window on its front screen, and returns when it is closed.
pub fn play(games: &'static [Cabinet], options: &Options) -> Result<(), Error> {
    launch(games, options, Start::Front)
}

/// The same, on any screen.
pub fn launch(games: &'static [Cabinet], options: &Options, start: Start) -> Result<(), Error> {
    system::survive_file_size_limit();
    system::start_log(&options.data_folder());
    let mut arcade = open_arcade(games, options);
    arcade.start(start)?;
    window::run(options.size, &mut App::new(arcade))
}

/// Says why the arcade cannot run in a box on the desktop, unless a terminal will show it.
pub fn alert(error: &Error) {
    if !std::io::stderr().is_terminal() && !matches!(error, Error::NoDisplay) {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Afterglow cannot run")
            .set_description(error.to_string())
            .show();
    }
}
