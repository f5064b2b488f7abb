//! What a command prints, and how it ends.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use afterglow_engine::Error;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How a command went. Each is the exit status that it stands for, and the worst of several counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    CheckFailed = 1,
    Refused = 2,
}

impl Status {
    /// Says why on standard error.
    pub fn because(self, cause: impl Display) -> Self {
        warn(cause);
        self
    }

    pub fn of(result: Result<Self, Error>) -> Self {
        result.unwrap_or_else(|error| Self::Refused.because(error))
    }
}

/// Prints a line. A reader that has stopped listening, such as `head`, is no failure.
pub fn say(line: impl Display) -> Result<(), Error> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::file(Path::new("standard output"), cause))
        }
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub fn warn(line: impl Display) {
    writeln!(std::io::stderr(), "afterglow: {line}").ok();
}

/// A bar on standard error, if that is a terminal.
pub fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left {msg:24!}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// A Windows program with no console of its own has to ask for the one that started it.
#[cfg_attr(
    windows,
    expect(unsafe_code, reason = "the standard library cannot attach a console")
)]
pub fn attach() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes no pointer, and with no console to attach to it only returns an error.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}
