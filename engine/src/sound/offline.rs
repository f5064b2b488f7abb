//! A run's sound with no device, for tests and benchmarks.

use afterglow_core::TICK_RATE;
use afterglow_core::host::Run;
use afterglow_shell::{Cue, Levels};

use super::mixer::{Message, Mixer};

/// Records what a player would hear with every slider where it starts.
pub struct OfflineMixer {
    mixer: Mixer,
    ticks: usize,
    /// Left and right, at [`RATE`](Self::RATE).
    pub frames: Vec<[f32; 2]>,
}

impl OfflineMixer {
    /// Frames a second.
    pub const RATE: u32 = 48_000;

    /// With room for this many seconds.
    pub fn new(seconds: u32) -> Self {
        Self {
            mixer: Mixer::new(Self::RATE),
            ticks: 0,
            frames: Vec::with_capacity(((seconds + 1) * Self::RATE) as usize),
        }
    }

    /// Records a tick's worth of a run's music, and of its effects if they are wanted.
    pub fn listen(&mut self, run: &mut Run, effects: bool) {
        let cue = Cue::new(run.game().music(), run.intensity());
        self.mixer.take(Message::Levels(Levels {
            effects: Levels::FULL_EFFECTS,
            music: 1.0,
            cue,
        }));
        for tone in run.take_tones() {
            if effects {
                self.mixer.take(Message::Tone(tone));
            }
        }
        self.ticks += 1;
        while self.frames.len() < self.ticks * (Self::RATE / TICK_RATE) as usize {
            self.frames.extend(self.mixer.render());
        }
    }
}
