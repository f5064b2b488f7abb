//! The log, and panics, in the browser's console.

use log::{Level, LevelFilter, Log, Metadata, Record};
use web_sys::console;

use super::dom;

struct ConsoleLog;

impl Log for ConsoleLog {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn || metadata.target().starts_with("afterglow")
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let line = record.args().to_string().into();
        match record.level() {
            Level::Error => console::error_1(&line),
            Level::Warn => console::warn_1(&line),
            _ => console::debug_1(&line),
        }
    }

    fn flush(&self) {}
}

pub(super) fn start_log() {
    log::set_logger(&ConsoleLog).ok();
    log::set_max_level(LevelFilter::Info);
    std::panic::set_hook(Box::new(|panic| {
        log::error!("{panic}");
        dom::show_failure(
            "Afterglow has stopped because of a fault of its own. Reload the page to go on from where you were.",
        );
    }));
}
