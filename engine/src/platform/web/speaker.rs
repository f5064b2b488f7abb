//! The mixer through Web Audio. Each frame queues what is needed to last until the next.
//!
//! An audio worklet would have a thread of its own, but a page without TLS gets none.

use afterglow_core::Tone;
use afterglow_shell::Levels;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

use crate::sound::{BLOCK, Message, Mixer};

/// The least and the most sound that is kept queued, in seconds.
const LEAST_LEAD: f64 = 0.04;
const MOST_LEAD: f64 = 0.3;
/// The lead is this many times the longest recent wait between two frames.
const MARGIN: f64 = 1.5;
/// The share of a long wait that is still remembered a frame later.
const MEMORY: f64 = 0.995;

#[derive(Default)]
pub(super) struct Speaker {
    /// There is none before the first gesture.
    output: Option<Output>,
}

struct Output {
    context: AudioContext,
    mixer: Mixer,
    /// The sample frame at which the queued sound ends. Whole frames join with no click.
    queued_to: u64,
    filled_at: f64,
    longest_wait: f64,
}

impl Speaker {
    /// Call it inside a gesture. It also wakes a sound that the system has interrupted.
    pub fn start(&mut self) {
        if self.output.is_none()
            && let Ok(context) = AudioContext::new()
        {
            log::info!("sound is on at {} Hz", context.sample_rate());
            self.output = Some(Output {
                mixer: Mixer::new(context.sample_rate() as u32),
                context,
                queued_to: 0,
                filled_at: 0.0,
                longest_wait: 0.0,
            });
        }
        if let Some(output) = &self.output
            && output.context.state() != AudioContextState::Running
        {
            output.context.resume().ok();
        }
    }

    pub fn play(&mut self, levels: Levels, tones: impl Iterator<Item = Tone>) {
        let Some(output) = &mut self.output else {
            return;
        };
        if output.context.state() != AudioContextState::Running {
            return;
        }
        output.mixer.take(Message::Levels(levels));
        for tone in tones {
            output.mixer.take(Message::Tone(tone));
        }
        output.fill().ok();
    }
}

impl Output {
    fn fill(&mut self) -> Result<(), JsValue> {
        let rate = f64::from(self.context.sample_rate());
        let now = self.context.current_time();
        let wait = now - std::mem::replace(&mut self.filled_at, now);
        // A longer wait is a hidden tab or a stall, and says nothing of the next.
        if wait < MOST_LEAD {
            self.longest_wait = wait.max(self.longest_wait * MEMORY);
        }
        let lead = (self.longest_wait * MARGIN + LEAST_LEAD / 2.0).clamp(LEAST_LEAD, MOST_LEAD);
        if (self.queued_to as f64) < now * rate {
            self.queued_to = ((now + LEAST_LEAD / 2.0) * rate) as u64;
        }
        let wanted = (((now + lead) * rate) as u64).saturating_sub(self.queued_to);
        let blocks = (wanted as usize).div_ceil(BLOCK);
        if blocks == 0 {
            return Ok(());
        }

        let (left, right): (Vec<_>, Vec<_>) = (0..blocks)
            .flat_map(|_| self.mixer.render())
            .map(|[left, right]| (left, right))
            .unzip();
        let buffer = self
            .context
            .create_buffer(2, left.len() as u32, rate as f32)?;
        buffer.copy_to_channel(&left, 0)?;
        buffer.copy_to_channel(&right, 1)?;
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.queued_to as f64 / rate)?;
        self.queued_to += left.len() as u64;
        Ok(())
    }
}
