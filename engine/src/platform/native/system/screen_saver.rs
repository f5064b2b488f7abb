//! Holds off the screen saver, which takes no notice of pads.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::quirks;

const RESET_PERIOD: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct ScreenSaver {
    /// Asking the desktop may block, so a thread does it. That lets go when this is dropped.
    holder: Option<Sender<()>>,
}

impl ScreenSaver {
    pub fn hold_off(&mut self, is_wanted: bool) {
        if !is_wanted {
            self.holder = None;
        } else if self.holder.is_none() {
            let (holder, dropped) = mpsc::channel();
            std::thread::spawn(move || hold_off_until(&dropped));
            self.holder = Some(holder);
        }
    }
}

fn hold_off_until(dropped: &Receiver<()>) {
    let _request = keepawake::Builder::default()
        .display(true)
        .reason("A game is being played")
        .app_name("Afterglow")
        .app_reverse_domain("afterglow")
        .create()
        .inspect_err(|cause| log::debug!("the desktop has no screen saver to hold off: {cause}"));
    let reset = quirks::idle_timer_reset();
    loop {
        if let Some(reset) = &reset {
            reset();
        }
        if dropped.recv_timeout(RESET_PERIOD) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}
