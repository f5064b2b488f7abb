//! Voices into stereo samples, through a limiter. It needs no device, so tests render it offline.

use afterglow_core::Tone;

use afterglow_shell::Levels;

use super::sequencer::Sequencer;
use super::voice::Voice;

/// Frames rendered at a time.
pub(crate) const BLOCK: usize = 64;
type Block = [[f32; 2]; BLOCK];

const MAX_VOICES: usize = 96;
/// -2 dBFS, which leaves room for the peaks between samples.
const CEILING: f32 = 0.79;
/// Seconds for the limiter to let go.
const RELEASE: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Message {
    Tone(Tone),
    Levels(Levels),
}

pub(crate) struct Mixer {
    rate: f32,
    sequencer: Sequencer,
    voices: Vec<Voice>,
    tones_played: u32,
    wanted: Levels,
    /// These glide to the wanted ones, so that muting does not click.
    levels: Levels,
    limiter: Limiter,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        let rate = rate as f32;
        let limiter = Limiter {
            delayed: [[0.0; 2]; BLOCK],
            gain: 1.0,
            recovery: BLOCK as f32 / (RELEASE * rate),
        };
        Self {
            rate,
            sequencer: Sequencer::new(rate),
            voices: Vec::with_capacity(MAX_VOICES),
            tones_played: 0,
            wanted: Levels::default(),
            levels: Levels::default(),
            limiter,
        }
    }

    pub fn take(&mut self, message: Message) {
        match message {
            // In such a din one more is not missed, and cutting another short would click.
            Message::Tone(_) if self.voices.len() == MAX_VOICES => {}
            Message::Tone(tone) => {
                self.tones_played = self.tones_played.wrapping_add(0x9e37_79b9);
                self.voices
                    .push(Voice::new(tone, self.rate, self.tones_played));
            }
            Message::Levels(levels) => {
                self.wanted = levels;
                self.sequencer.cue = levels.cue;
            }
        }
    }

    pub fn render(&mut self) -> Block {
        let mut block = [[0.0; 2]; BLOCK];
        self.voices.retain_mut(|voice| voice.add_to(&mut block));
        glide(&mut block, &mut self.levels.effects, self.wanted.effects);
        if self.levels.music > 0.0 || self.wanted.music > 0.0 {
            let mut music = [[0.0; 2]; BLOCK];
            self.sequencer.render(&mut music);
            glide(&mut music, &mut self.levels.music, self.wanted.music);
            for (sum, sample) in block
                .as_flattened_mut()
                .iter_mut()
                .zip(music.as_flattened())
            {
                *sum += sample;
            }
        }
        self.limiter.pass(block)
    }
}

/// Applies a gain that moves a step toward the wanted one.
fn glide(block: &mut Block, gain: &mut f32, wanted: f32) {
    let next = *gain + (wanted - *gain).clamp(-0.1, 0.1);
    ramp(block, *gain, next);
    *gain = next;
}

fn ramp(block: &mut Block, from: f32, to: f32) {
    for (index, frame) in block.iter_mut().enumerate() {
        *frame = frame.map(|sample| sample * (from + (to - from) * index as f32 / BLOCK as f32));
    }
}

/// A look-ahead limiter. It holds sound back by a block, so that it can turn down smoothly before a peak arrives.
struct Limiter {
    delayed: Block,
    gain: f32,
    recovery: f32,
}

impl Limiter {
    fn pass(&mut self, next: Block) -> Block {
        let mut block = std::mem::replace(&mut self.delayed, next);
        let peak = [block, next]
            .as_flattened()
            .as_flattened()
            .iter()
            .fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let gain = (self.gain + (1.0 - self.gain) * self.recovery).min(CEILING / peak);
        ramp(&mut block, self.gain, gain);
        self.gain = gain;
        block
    }
}

#[cfg(test)]
mod tests {
    use afterglow_core::Wave;

    use super::*;

    fn render(tones: &[Tone]) -> Vec<[f32; 2]> {
        let mut mixer = Mixer::new(48_000);
        mixer.take(Message::Levels(Levels {
            effects: 1.0,
            ..Levels::default()
        }));
        for tone in tones {
            mixer.take(Message::Tone(*tone));
        }
        (0..48_000 / BLOCK).flat_map(|_| mixer.render()).collect()
    }

    fn peak(frames: &[[f32; 2]], side: usize) -> f32 {
        frames
            .iter()
            .fold(0.0, |peak, frame| frame[side].abs().max(peak))
    }

    #[test]
    fn a_tone_has_its_pitch_delay_length_and_side() {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw] {
            let frames = render(&[Tone {
                pan: -1.0,
                ..Tone::new(wave, 440.0, 500, 0.3).after(100)
            }]);
            let rises = frames
                .array_windows()
                .filter(|[before, now]| before[0] < 0.0 && now[0] >= 0.0)
                .count();
            assert!(rises.abs_diff(220) <= 1, "{wave:?}: {rises}");
            assert_eq!(
                [
                    peak(&frames[..4800], 0),
                    peak(&frames[28_900..], 0),
                    peak(&frames, 1)
                ],
                [0.0; 3]
            );
            assert!((0.35..0.45).contains(&peak(&frames, 0)), "{wave:?}");
        }
    }

    #[test]
    fn a_din_stays_under_the_ceiling_and_does_not_click() {
        let din: Vec<_> = (0..200)
            .map(|n| Tone::new(Wave::Sine, 100.0 + (n % 4) as f32, 300, 0.2).after(n % 8 * 10))
            .collect();
        let frames = render(&din);
        assert!(
            (0.7..=CEILING + 1e-4).contains(&peak(&frames, 0)),
            "{}",
            peak(&frames, 0)
        );
        let sharpest = frames
            .array_windows()
            .map(|[a, b, c]| (a[0] - 2.0 * b[0] + c[0]).abs())
            .fold(0.0, f32::max);
        assert!(sharpest < 0.02, "{sharpest}");
    }
}
