//! gilrs, on a thread of its own so that no hot-plug waits for a frame and a pad can wake the window.

mod ignored;
mod rumble;
mod watcher;
mod wiring;
#[cfg(test)]
mod wiring_tests;

use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use afterglow_core::host::Rumble;
use afterglow_shell::input::{Event, PadId};

use ignored::IgnoredPads;
use watcher::Watcher;

/// macOS and Windows announce the pads that are plugged in only after a moment.
const DISCOVERY_TIME: Duration = Duration::from_millis(300);

pub(crate) struct Pads {
    rumbles: SyncSender<(PadId, Rumble)>,
}

impl Pads {
    /// Starts passing on the events of every pad. Where the system has no pad support there are none.
    pub fn watch(emit: impl FnMut(Event) + Send + 'static) -> Self {
        let (rumbles, requests) = mpsc::sync_channel(16);
        std::thread::spawn(move || match watcher::open() {
            Ok(gilrs) => Watcher::new(gilrs, emit).run(&requests),
            Err(cause) => log::warn!("playing without pads: {cause}"),
        });
        Self { rumbles }
    }

    pub fn rumble(&self, pad: PadId, rumble: Rumble) {
        self.rumbles.try_send((pad, rumble)).ok();
    }
}

/// Each pad's name, and what keeps it from being played at once.
pub(crate) fn pad_names() -> Result<Vec<String>, String> {
    let mut gilrs = watcher::open()?;
    let deadline = Instant::now() + DISCOVERY_TIME;
    while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
        gilrs.next_event_blocking(Some(time_left));
    }

    let ignored = IgnoredPads::from_environment();
    let mut names = Vec::new();
    for (_, pad) in gilrs.gamepads() {
        let model = watcher::model_of(&pad);
        let remark = if ignored.contains(model) {
            " (ignored, as the environment asks)"
        } else if !model.is_mapped {
            " (unknown, so its first press opens a set-up)"
        } else {
            ""
        };
        names.push(format!("{}{remark}", pad.name()));
    }
    Ok(names)
}
