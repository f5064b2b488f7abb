//! The game's end of the sound.

use std::sync::{Arc, Mutex};

use afterglow_core::Tone;
use afterglow_shell::Levels;

use super::output::{self, Line};
use crate::sound::Message;

/// It never waits for the device, and with none it does nothing.
#[derive(Default)]
pub(crate) struct Speaker {
    line: Arc<Mutex<Line>>,
}

impl Speaker {
    /// Starts looking for a sound device, and goes on doing so whenever there is none.
    pub fn connect(&self, buffer_frames: u32) {
        let line = Arc::downgrade(&self.line);
        std::thread::spawn(move || output::keep_open(&line, buffer_frames));
    }

    pub fn play(&self, tones: impl IntoIterator<Item = Tone>) {
        if let Ok(line) = self.line.lock() {
            for tone in tones {
                line.send(Message::Tone(tone));
            }
        }
    }

    pub fn set_levels(&self, levels: Levels) {
        if let Ok(mut line) = self.line.lock()
            && line.levels != levels
        {
            line.levels = levels;
            line.send(Message::Levels(levels));
        }
    }
}
