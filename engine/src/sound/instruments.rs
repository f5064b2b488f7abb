//! The band's synthesisers. No note resets a phase or jumps in level, so none can click.

use std::f32::consts::PI;

use afterglow_core::Wave;

use super::voice::Oscillator;

/// Left and right.
pub(super) type Frame = [f32; 2];

/// The share of the way to a goal that is gone in a sample, for a time constant in seconds.
pub(super) fn share(seconds: f32, rate: f32) -> f32 {
    (1.0 / (seconds * rate)).min(1.0)
}

/// Rises when it is struck, and then falls to a level that can be held.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    level: f32,
    rising: bool,
    pub held: f32,
    attack: f32,
    decay: f32,
}

impl Envelope {
    fn new(attack: f32, decay: f32, rate: f32) -> Self {
        Self {
            level: 0.0,
            rising: false,
            held: 0.0,
            attack: share(attack, rate),
            decay: share(decay, rate),
        }
    }

    pub fn strike(&mut self) {
        self.rising = true;
    }

    fn next(&mut self) -> f32 {
        // It never quite reaches nothing, because subnormal numbers are slow.
        self.level += if self.rising {
            self.attack
        } else {
            (self.held.max(1e-6) - self.level) * self.decay
        };
        self.rising &= self.level < 1.0;
        self.level
    }
}

/// A resonant two-pole low-pass.
#[derive(Clone, Copy, Default)]
struct Filter([f32; 2]);

impl Filter {
    /// `cutoff` is in cycles a sample. Less `damping` rings more.
    fn pass(&mut self, input: f32, cutoff: f32, damping: f32) -> f32 {
        let [band, low] = self.0;
        let gain = PI * cutoff.min(0.3);
        let new_band = (band + gain * (input - low)) / (1.0 + gain * (gain + damping));
        let new_low = low + gain * new_band;
        self.0 = [2.0 * new_band - band, 2.0 * new_low - low];
        new_low
    }
}

struct Delay {
    line: Vec<f32>,
    place: usize,
}

impl Delay {
    fn new(seconds: f32, rate: f32) -> Self {
        Self {
            line: vec![0.0; (seconds * rate) as usize + 1],
            place: 0,
        }
    }

    /// Returns what went in `samples` ago, of which a share goes round again.
    fn pass(&mut self, input: f32, samples: usize, feedback: f32) -> f32 {
        self.place = if self.place + 1 < samples.min(self.line.len()) {
            self.place + 1
        } else {
            0
        };
        let delayed = self.line[self.place];
        self.line[self.place] = input + delayed * feedback;
        delayed
    }
}

/// Three saws a few cents apart, spread from left to right.
#[derive(Clone, Copy)]
struct Saws([Oscillator; 3]);

impl Saws {
    fn new(seed: u32) -> Self {
        Self([1, 2, 3].map(|index| Oscillator::new((3 * seed + index).wrapping_mul(0x9e37_79b9))))
    }

    fn next(&mut self, pitch: f32, detune: f32) -> Frame {
        let [left, middle, right] = std::array::from_fn(|index| {
            self.0[index].next(Wave::Saw, pitch * (1.0 + detune * (index as f32 - 1.0)))
        });
        [
            left + 0.8 * middle + 0.3 * right,
            right + 0.8 * middle + 0.3 * left,
        ]
    }
}

/// Two chords, so that one can swell while the other dies away.
pub(super) struct Pad {
    chords: [([(Saws, f32); 3], Envelope); 2],
    filters: [Filter; 2],
}

impl Pad {
    pub fn new(rate: f32) -> Self {
        let chord = |first: u32| {
            (
                [0, 1, 2].map(|note| (Saws::new(first + note), 0.0)),
                Envelope::new(0.4, 0.13, rate),
            )
        };
        Self {
            chords: [chord(0), chord(3)],
            filters: Default::default(),
        }
    }

    pub fn play(&mut self, pitches: [f32; 3]) {
        self.chords.swap(0, 1);
        let [(notes, new), (_, old)] = &mut self.chords;
        for ((_, own), pitch) in notes.iter_mut().zip(pitches) {
            *own = pitch;
        }
        old.held = 0.0;
        old.rising = false;
        new.held = 1.0;
        new.strike();
    }

    pub fn next(&mut self, cutoff: f32) -> Frame {
        let mut sum = [0.0; 2];
        for (notes, envelope) in &mut self.chords {
            let level = envelope.next();
            if level <= 1e-3 {
                continue;
            }
            for (saws, pitch) in notes {
                let frame = saws.next(*pitch, 0.004);
                sum = [0, 1].map(|side| sum[side] + frame[side] * level);
            }
        }
        [0, 1].map(|side| self.filters[side].pass(sum[side], cutoff, 1.3))
    }
}

/// A saw and a square through a filter that snaps shut: the bass, and with an echo the arpeggio.
pub(super) struct Pluck {
    pub pitch: f32,
    pub envelope: Envelope,
    oscillators: [Oscillator; 2],
    filter: Filter,
}

impl Pluck {
    pub fn new(decay: f32, rate: f32) -> Self {
        let oscillators = [Oscillator::new(1); 2];
        Self {
            pitch: 0.001,
            envelope: Envelope::new(0.004, decay, rate),
            oscillators,
            filter: Filter::default(),
        }
    }

    /// The filter goes from the first cutoff to the second as the note dies.
    pub fn next(&mut self, [open, shut]: [f32; 2]) -> f32 {
        let level = self.envelope.next();
        let raw = self.oscillators[0].next(Wave::Saw, self.pitch)
            + 0.6 * self.oscillators[1].next(Wave::Square, self.pitch * 1.003);
        self.filter
            .pass(raw, shut + (open - shut) * level.powi(3), 0.6)
            * level
    }
}

pub(super) struct Echo(Delay);

impl Echo {
    pub fn new(rate: f32) -> Self {
        Self(Delay::new(0.6, rate))
    }

    /// The note stands a little to one side, and its echoes to the other.
    pub fn pass(&mut self, input: f32, samples: usize) -> Frame {
        let echo = self.0.pass(input / 3.0, samples, 1.0 / 3.0);
        [input + 0.4 * echo, 0.7 * input + 1.3 * echo]
    }
}

pub(super) struct Lead {
    pub pitch: f32,
    pub envelope: Envelope,
    glided: f32,
    saws: Saws,
    vibrato: Oscillator,
    filters: [Filter; 2],
}

impl Lead {
    pub fn new(rate: f32) -> Self {
        Self {
            pitch: 0.01,
            envelope: Envelope::new(0.02, 0.11, rate),
            glided: 0.01,
            saws: Saws::new(7),
            vibrato: Oscillator::new(1),
            filters: Default::default(),
        }
    }

    pub fn next(&mut self, rate: f32) -> Frame {
        self.glided += (self.pitch - self.glided) * share(0.012, rate);
        let level = self.envelope.next();
        let wobble = 1.0 + 0.004 * self.vibrato.next(Wave::Triangle, 5.5 / rate);
        let frame = self.saws.next(self.glided * wobble, 0.006);
        [0, 1].map(|side| {
            self.filters[side].pass(frame[side], (1500.0 + 2200.0 * level) / rate, 1.0) * level
        })
    }
}

pub(super) struct Drums {
    pub kick: Envelope,
    pub hat: Envelope,
    pub snare: Envelope,
    /// Open for as long as the snare's reverb is let through.
    pub gate: Envelope,
    oscillators: [Oscillator; 3],
    hiss: Filter,
    room: [Delay; 4],
}

impl Drums {
    pub fn new(rate: f32) -> Self {
        let [kick, hat, snare, gate] =
            [0.085, 0.022, 0.05, 0.015].map(|decay| Envelope::new(0.002, decay, rate));
        let room = [0.0297, 0.0371, 0.0411, 0.0437].map(|seconds| Delay::new(seconds, rate));
        Self {
            kick,
            hat,
            snare,
            gate,
            oscillators: [1, 3, 5].map(Oscillator::new),
            hiss: Filter::default(),
            room,
        }
    }

    /// Also returns the kick's level, for the pad to duck under.
    pub fn next(&mut self, rate: f32) -> (Frame, f32) {
        let [kick, hat, snare, gate] = [
            &mut self.kick,
            &mut self.hat,
            &mut self.snare,
            &mut self.gate,
        ]
        .map(Envelope::next);
        let thump =
            self.oscillators[0].next(Wave::Sine, (46.0 + 110.0 * kick.powi(4)) / rate) * kick;
        let noise = self.oscillators[1].next(Wave::Noise, 0.45);
        let dull = self.hiss.pass(noise, 6000.0 / rate, 1.4);
        let crack =
            (dull * 1.3 + 0.35 * self.oscillators[2].next(Wave::Triangle, 185.0 / rate)) * snare;
        let [a, b, c, d] = self
            .room
            .each_mut()
            .map(|wall| wall.pass(crack, usize::MAX, 0.78));
        let dry = thump + 0.55 * crack;
        let tick = (noise - dull) * hat;
        (
            [
                dry + 0.16 * tick + 0.22 * (a + c) * gate,
                dry + 0.24 * tick + 0.22 * (b + d) * gate,
            ],
            kick,
        )
    }
}
