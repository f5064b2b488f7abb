//! The log file, and what is said after a panic.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// A log longer than this is set aside at the next start.
const MAX_BYTES: u64 = 1 << 20;

struct LogWriter {
    file: Option<File>,
    echoes_to_stderr: bool,
}

impl Write for LogWriter {
    /// It never fails, because a log that cannot be written must not stop the game.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if let Some(file) = &mut self.file {
            file.write_all(line).ok();
        }
        if self.echoes_to_stderr {
            io::stderr().write_all(line).ok();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Logs to the data folder, and to standard error as well if `RUST_LOG` is set.
pub(crate) fn start_log(folder: &Path) {
    let path = folder.join("afterglow.log");
    fs::create_dir_all(folder).ok();
    if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_BYTES) {
        fs::rename(&path, folder.join("afterglow.old.log")).ok();
    }
    let writer = LogWriter {
        file: File::options().create(true).append(true).open(&path).ok(),
        echoes_to_stderr: std::env::var_os("RUST_LOG").is_some(),
    };
    let filter = env_logger::Env::default().default_filter_or("warn,afterglow=info");
    env_logger::Builder::from_env(filter)
        .target(env_logger::Target::Pipe(Box::new(writer)))
        .try_init()
        .ok();

    let usual_hook = std::panic::take_hook();
    let replays = folder.join("replays");
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        usual_hook(panic);
        eprintln!(
            "Afterglow has crashed. The log is {}, and the run's replay is in {}.",
            path.display(),
            replays.display()
        );
    }));
}
