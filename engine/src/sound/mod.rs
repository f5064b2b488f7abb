//! One synthesiser and mixer, handed to rodio as a single source.

mod instruments;
mod mixer;
mod offline;
mod output;
mod sequencer;
mod voice;

use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};

use afterglow_core::Tone;

pub(crate) use mixer::Levels;
use mixer::Message;
pub use offline::OfflineMixer;
pub(crate) use output::device_name;
pub(crate) use sequencer::Cue;

/// Sets the effects against the music.
pub(crate) const EFFECTS_GAIN: f32 = 0.62;

/// The way to the mixer of the open device, while there is one.
#[derive(Default)]
struct Line {
    mixer: Option<SyncSender<Message>>,
    /// Kept so that a device which comes back starts where the last one stopped.
    levels: Levels,
}

/// The game's end of the sound. It never waits for the device, and with none it does nothing.
#[derive(Default)]
pub(crate) struct Speaker {
    line: Arc<Mutex<Line>>,
    levels: Levels,
}

impl Speaker {
    /// Starts looking for a sound device, and goes on doing so whenever there is none.
    pub fn connect(&self, buffer_frames: u32) {
        let line = Arc::downgrade(&self.line);
        std::thread::spawn(move || output::keep_open(&line, buffer_frames));
    }

    pub fn play(&self, tones: impl IntoIterator<Item = Tone>) {
        let Ok(line) = self.line.lock() else { return };
        for tone in tones {
            line.send(Message::Tone(tone));
        }
    }

    pub fn set_levels(&mut self, levels: Levels) {
        if std::mem::replace(&mut self.levels, levels) != levels
            && let Ok(mut line) = self.line.lock()
        {
            line.levels = levels;
            line.send(Message::Levels(levels));
        }
    }
}

impl Line {
    fn send(&self, message: Message) {
        // A full queue means a stalled device, and a late sound is worse than none.
        self.mixer
            .iter()
            .for_each(|mixer| _ = mixer.try_send(message));
    }
}
