//! Keeps a sound device open, through unplugging and plugging in.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::time::Duration;

use afterglow_shell::Levels;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use crate::platform::native::system;
use crate::sound::{BLOCK, Message, Mixer};

pub(crate) const DEFAULT_BUFFER_FRAMES: u32 = 512;
const CHECK_EVERY: Duration = Duration::from_millis(250);
/// A device that has asked for no sound in this many checks is gone. Its errors are no guide:
/// healthy devices report some, and a lost one may report them without end.
const SILENT_CHECKS: u32 = 4;
const RETRY_AFTER: Duration = Duration::from_secs(2);

pub(crate) fn device_name() -> Result<String, String> {
    open(DEFAULT_BUFFER_FRAMES)?;
    let device = cpal::default_host()
        .default_output_device()
        .and_then(|device| device.description().ok());
    Ok(device.map_or("the default device".into(), |description| {
        description.name().into()
    }))
}

fn open(buffer_frames: u32) -> Result<MixerDeviceSink, String> {
    system::silence_sound_library();
    let with = |size| {
        DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(size)
            .with_error_callback(|_| {})
            .open_stream()
    };
    let sink = with(BufferSize::Fixed(buffer_frames))
        .or_else(|_| with(BufferSize::Fixed(buffer_frames * 2)));
    let mut sink = sink
        .or_else(|_| with(BufferSize::Default))
        .map_err(|error| error.to_string())?;
    sink.log_on_drop(false);
    Ok(sink)
}

/// The way to the mixer of the open device, while there is one.
#[derive(Default)]
pub(super) struct Line {
    mixer: Option<mpsc::SyncSender<Message>>,
    /// They are kept so that a device which comes back starts where the last one stopped.
    pub levels: Levels,
}

impl Line {
    pub fn send(&self, message: Message) {
        if let Some(mixer) = &self.mixer {
            // A full queue means a stalled device, and a late sound is worse than none.
            mixer.try_send(message).ok();
        }
    }
}

/// Runs until the speaker is dropped.
pub(super) fn keep_open(line: &Weak<Mutex<Line>>, buffer_frames: u32) {
    let mut told = false;
    while line.strong_count() > 0 {
        match open(buffer_frames) {
            Ok(sink) => {
                log::info!("sound is on at {} Hz", sink.config().sample_rate());
                play_while_it_lasts(&sink, line);
                log::warn!("the sound device has gone; playing in silence");
            }
            Err(cause) if !told => log::warn!("no sound device; playing in silence: {cause}"),
            Err(_) => {}
        }
        told = true;
        std::thread::sleep(RETRY_AFTER);
    }
}

fn play_while_it_lasts(sink: &MixerDeviceSink, line: &Weak<Mutex<Line>>) {
    let (sender, messages) = mpsc::sync_channel(256);
    let rate = sink.config().sample_rate();
    let blocks = Arc::new(AtomicU32::new(0));
    if let Some(Ok(mut line)) = line.upgrade().as_deref().map(Mutex::lock) {
        line.mixer = Some(sender);
        line.send(Message::Levels(line.levels));
    }
    let is_mono = sink.config().channel_count().get() == 1;
    sink.mixer()
        .add(Stream::new(messages, rate, is_mono, blocks.clone()));

    let mut silent = 0;
    while silent < SILENT_CHECKS && line.strong_count() > 0 {
        std::thread::sleep(CHECK_EVERY);
        silent = if blocks.swap(0, Ordering::Relaxed) == 0 {
            silent + 1
        } else {
            0
        };
    }
}

/// The endless source. It runs in the device's callback, so it takes no lock and allocates nothing.
struct Stream {
    mixer: Mixer,
    messages: mpsc::Receiver<Message>,
    rate: NonZero<u32>,
    /// For such a device rodio would keep the left channel and drop the right.
    is_mono: bool,
    blocks: Arc<AtomicU32>,
    block: [[f32; 2]; BLOCK],
    sent: usize,
}

impl Stream {
    fn new(
        messages: mpsc::Receiver<Message>,
        rate: NonZero<u32>,
        is_mono: bool,
        blocks: Arc<AtomicU32>,
    ) -> Self {
        Self {
            mixer: Mixer::new(rate.get()),
            messages,
            rate,
            is_mono,
            blocks,
            block: [[0.0; 2]; BLOCK],
            sent: 2 * BLOCK,
        }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.sent == 2 * BLOCK {
            for message in self.messages.try_iter() {
                self.mixer.take(message);
            }
            self.block = self.mixer.render();
            if self.is_mono {
                self.block = self.block.map(|[left, right]| [left.midpoint(right); 2]);
            }
            self.sent = 0;
            self.blocks.fetch_add(1, Ordering::Relaxed);
        }
        self.sent += 1;
        Some(self.block.as_flattened()[self.sent - 1])
    }
}

impl rodio::Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        rodio::nz!(2)
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use afterglow_core::{Tone, Wave};

    use super::*;

    #[test]
    fn a_mono_device_plays_what_is_on_the_right() {
        let loudest_on_the_left = |is_mono| {
            let (sender, messages) = mpsc::channel();
            let levels = Levels {
                effects: 1.0,
                ..Levels::default()
            };
            sender.send(Message::Levels(levels)).unwrap();
            sender
                .send(Message::Tone(Tone {
                    pan: 1.0,
                    ..Tone::new(Wave::Sine, 440.0, 200, 0.5)
                }))
                .unwrap();
            let stream = Stream::new(messages, rodio::nz!(48_000), is_mono, Arc::default());
            stream.step_by(2).take(4800).fold(0.0, f32::max)
        };
        assert!(loudest_on_the_left(true) > 0.05);
        assert!(loudest_on_the_left(true) > 2.0 * loudest_on_the_left(false));
    }
}
