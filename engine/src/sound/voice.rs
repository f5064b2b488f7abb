//! One sounding tone, and the oscillators that it is made of.

use std::f32::consts::{FRAC_PI_4, TAU};

use afterglow_core::{Tone, Wave};

/// Seconds to reach full strength: long enough not to click, short enough to sound struck.
const ATTACK: f32 = 0.002;
/// In cycles a sample. It is just under the Nyquist limit.
const HIGHEST_PITCH: f32 = 0.45;

#[derive(Clone, Copy, Debug)]
pub(super) struct Oscillator {
    phase: f32,
    noise: u32,
    smoothed: f32,
}

impl Oscillator {
    pub const fn new(seed: u32) -> Self {
        Self {
            phase: (seed >> 8) as f32 / (1 << 24) as f32,
            noise: seed | 1,
            smoothed: 0.0,
        }
    }

    /// The next sample at a pitch in cycles a sample.
    #[inline]
    pub fn next(&mut self, wave: Wave, pitch: f32) -> f32 {
        let phase = self.phase;
        let pitch = pitch.min(HIGHEST_PITCH);
        self.phase = wrap(phase + pitch);
        match wave {
            Wave::Sine => (phase * TAU).sin(),
            Wave::Triangle => 1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs(),
            Wave::Saw => saw(phase, pitch),
            Wave::Square => saw(wrap(phase + 0.5), pitch) - saw(phase, pitch),
            Wave::Noise => {
                self.noise = self
                    .noise
                    .wrapping_mul(1_664_525)
                    .wrapping_add(1_013_904_223);
                let share = (pitch * TAU).min(1.0);
                self.smoothed +=
                    (self.noise as i32 as f32 / i32::MAX as f32 - self.smoothed) * share;
                // Makes up what the filter takes, so that a rumble is as strong as a hiss.
                self.smoothed * ((2.0 - share) / share).sqrt() * 0.7
            }
        }
    }
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// PolyBLEP: a ramp whose jump is rounded over two samples, which takes away most of its aliasing.
fn saw(phase: f32, pitch: f32) -> f32 {
    let rounding = if phase < pitch {
        (1.0 - phase / pitch).powi(2)
    } else if phase > 1.0 - pitch {
        -(1.0 + (phase - 1.0) / pitch).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 + rounding
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Voice {
    wave: Wave,
    oscillator: Oscillator,
    pitch: f32,
    /// What the pitch is multiplied by at each sample.
    slide: f32,
    gains: [f32; 2],
    /// In samples. The age starts under zero if the tone is delayed.
    age: f32,
    attack: f32,
    length: f32,
}

impl Voice {
    pub fn new(tone: Tone, rate: f32, seed: u32) -> Self {
        let length = (tone.length * rate).max(1.0);
        let [from, to] = tone.hertz.map(|hertz| hertz.max(1.0));
        let (right, left) = ((tone.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        Self {
            wave: tone.wave,
            oscillator: Oscillator {
                phase: 0.0,
                ..Oscillator::new(seed)
            },
            pitch: from / rate,
            slide: (to / from).powf(1.0 / length),
            gains: [left, right].map(|side| side * tone.gain * std::f32::consts::SQRT_2),
            age: -(tone.delay * rate).round(),
            attack: ATTACK * rate,
            length,
        }
    }

    /// Adds itself to a block, and returns whether there is more to come.
    pub fn add_to(&mut self, block: &mut [[f32; 2]]) -> bool {
        for frame in block {
            if (0.0..self.length).contains(&self.age) {
                let envelope =
                    (self.age / self.attack).min(1.0) * (1.0 - self.age / self.length).powi(2);
                let sample = self.oscillator.next(self.wave, self.pitch) * envelope;
                *frame = [0, 1].map(|side| frame[side] + sample * self.gains[side]);
                self.pitch *= self.slide;
            }
            self.age += 1.0;
        }
        self.age < self.length
    }
}
