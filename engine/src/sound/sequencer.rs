//! The soundtrack, sequenced on the sample clock so that no slow frame can drag it.

use afterglow_core::Music;
use afterglow_shell::Cue;

use super::instruments::{Drums, Echo, Frame, Lead, Pad, Pluck};

/// Sixteenths in a bar.
const BAR: usize = 16;
/// The intensity from which the bass, the drums, the arpeggio and the lead are heard. The pad always is.
const ENTRIES: [f32; 4] = [0.04, 0.12, 0.2, 0.69];
// The intensities from which the bass and the hi-hat play their extra sixteenths.
const BUSY_BASS: f32 = 0.55;
const BUSY_HAT: f32 = 0.8;
const OCTAVE: i32 = 12;
/// The pad's lowest note, which is G3.
const PAD_FLOOR: i32 = 55;
const ARPEGGIO: [usize; 8] = [0, 1, 2, 3, 4, 3, 2, 1];

/// A chord's notes from its root upward, by MIDI number. The root is from E2 to D#3.
fn notes(chord: &str) -> [i32; 6] {
    let letter = chord
        .chars()
        .next()
        .and_then(|letter| "EF.G.A.BC.D".find(letter))
        .unwrap_or(0) as i32;
    let root = 40
        + (letter + i32::from(chord.contains('#')) - i32::from(chord.contains('b'))).rem_euclid(12);
    let third = if chord.ends_with('m') { 3 } else { 4 };
    [0, third, 7, 12, 12 + third, 19].map(|interval| root + interval)
}

pub(super) struct Sequencer {
    rate: f32,
    pub cue: Cue,
    music: &'static Music,
    /// It falls to nothing before another piece begins.
    fader: f32,
    intensity: f32,
    layers: [f32; 4],
    step: usize,
    /// Samples until the next sixteenth.
    wait: usize,
    pad: Pad,
    bass: Pluck,
    drums: Drums,
    arpeggio: Pluck,
    echo: Echo,
    lead: Lead,
}

impl Sequencer {
    pub fn new(rate: f32) -> Self {
        let cue = Cue::default();
        Self {
            rate,
            cue,
            music: cue.music,
            fader: 0.0,
            intensity: 0.0,
            layers: [0.0; 4],
            step: 0,
            wait: 0,
            pad: Pad::new(rate),
            bass: Pluck::new(0.17, rate),
            drums: Drums::new(rate),
            arpeggio: Pluck::new(0.075, rate),
            echo: Echo::new(rate),
            lead: Lead::new(rate),
        }
    }

    fn step_length(&self) -> usize {
        (self.rate * 15.0 / self.music.tempo.clamp(40, 240) as f32).max(1.0) as usize
    }

    /// In cycles a sample.
    fn pitch(&self, midi_note: i32) -> f32 {
        440.0 * ((midi_note - 69) as f32 / 12.0).exp2() / self.rate
    }

    /// Strikes whatever falls on this sixteenth.
    fn play_step(&mut self) {
        let bar = self.step / BAR;
        let sixteenth = self.step % BAR;
        let chords = self.music.chords;
        let chord = notes(chords.get(bar % chords.len().max(1)).unwrap_or(&"Am"));

        if sixteenth == 0 {
            // Each note is folded into one octave, so that the chords move by small steps.
            let folded = |note: i32| PAD_FLOOR + (note - PAD_FLOOR).rem_euclid(OCTAVE);
            self.pad
                .play([0, 1, 2].map(|index| self.pitch(folded(chord[index]))));
        }
        if sixteenth.is_multiple_of(2) || (self.intensity > BUSY_BASS && sixteenth % 4 == 3) {
            let note = if sixteenth % 8 == 6 {
                chord[0]
            } else {
                chord[0] - OCTAVE
            };
            self.bass.pitch = self.pitch(note);
            self.bass.envelope.strike();
        }
        // Every other four bars, the arpeggio starts three notes further on.
        let shift = bar / 4 % 2 * 3;
        let note = chord[ARPEGGIO[(self.step + shift) % ARPEGGIO.len()]];
        self.arpeggio.pitch = self.pitch(note + 2 * OCTAVE);
        self.arpeggio.envelope.strike();

        self.play_drums(bar, sixteenth);
        if self.step.is_multiple_of(2) {
            self.play_tune(&chord);
        }
        self.step += 1;
    }

    fn play_drums(&mut self, bar: usize, sixteenth: usize) {
        let drums = &mut self.drums;
        if sixteenth.is_multiple_of(4) {
            drums.kick.strike();
        }
        if sixteenth % 4 == 2 || (self.intensity > BUSY_HAT && sixteenth % 4 == 3) {
            drums.hat.strike();
        }
        let is_fill = bar % 8 == 7 && sixteenth >= 13;
        if sixteenth % 8 == 4 || is_fill {
            drums.snare.strike();
            drums.gate.strike();
        }
        drums.gate.held = f32::from(matches!(sixteenth % 8, 4 | 5));
    }

    /// The tune has one letter for each eighth.
    fn play_tune(&mut self, chord: &[i32; 6]) {
        let mut tune = self.music.tune.chars().filter(|letter| *letter != ' ');
        let length = tune.clone().count().max(1);
        match tune.nth(self.step / 2 % length) {
            Some(digit @ '0'..='5') => {
                self.lead.pitch = self.pitch(chord[digit as usize - '0' as usize] + 2 * OCTAVE);
                self.lead.envelope.held = 0.7;
                self.lead.envelope.strike();
            }
            Some('.') => self.lead.envelope.held = 0.0,
            _ => {}
        }
    }

    /// Moves the faders toward the cue, over some samples.
    fn follow_cue(&mut self, samples: f32) -> [f32; 5] {
        let seconds = samples / self.rate;
        let wanted = self.cue.intensity;
        // Play is picked up briskly, but a moment's danger fades slowly, so that the lead does not flutter.
        let fall = if wanted == 0.0 { 1.5 } else { 0.05 };
        self.intensity += (wanted - self.intensity).clamp(-fall * seconds, 0.14 * seconds);
        let fade_rate = if self.music == self.cue.music {
            4.0
        } else {
            -4.0
        };
        self.fader = (self.fader + fade_rate * seconds).clamp(0.0, 1.0);
        if self.fader == 0.0 {
            self.music = self.cue.music;
            self.step = 0;
            self.wait = 0;
        }
        for (layer, entry) in self.layers.iter_mut().zip(ENTRIES) {
            let fade_rate = if self.intensity > entry { 2.0 } else { -2.0 };
            *layer = (*layer + fade_rate * seconds).clamp(0.0, 1.0);
        }
        self.gains()
    }

    /// The gain of the pad and of each layer.
    fn gains(&self) -> [f32; 5] {
        let [bass, drums, arpeggio, lead] = self.layers;
        [
            0.035,
            0.11 * bass,
            0.26 * drums,
            0.047 * arpeggio,
            0.047 * lead,
        ]
        .map(|gain| gain * self.fader)
    }

    pub fn render(&mut self, block: &mut [Frame]) {
        let rate = self.rate;
        let length = block.len() as f32;
        let from = self.gains();
        let to = self.follow_cue(length);
        let step_length = self.step_length();
        // The filters' cutoff in hertz. They open as play gets tense.
        let open = 900.0 + 1400.0 * self.intensity;
        for (index, frame) in block.iter_mut().enumerate() {
            if self.wait == 0 {
                self.play_step();
                self.wait = step_length;
            }
            self.wait -= 1;
            let (drums, kick) = self.drums.next(rate);
            // Side-chain ducking: the pad makes room for each kick.
            let duck = 1.0 - 0.55 * kick * self.layers[1];
            let parts = [
                self.pad.next(open / rate).map(|side| side * duck),
                [self.bass.next([open / rate, 190.0 / rate]); 2],
                drums,
                self.echo.pass(
                    self.arpeggio.next([2.4 * open / rate, 1100.0 / rate]),
                    step_length * 3 / 2,
                ),
                self.lead.next(rate),
            ];
            let gain = |part: usize| from[part] + (to[part] - from[part]) * index as f32 / length;
            *frame = [0, 1].map(|side| (0..5).map(|part| parts[part][side] * gain(part)).sum());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHER: Music = Music {
        tempo: 120,
        chords: &["F#m", "Eb"],
        tune: "0.5.",
    };

    fn record(sequencer: &mut Sequencer, seconds: usize) -> Vec<f32> {
        let mut frames = vec![[0.0; 2]; 48_000 * seconds];
        for block in frames.chunks_mut(64) {
            sequencer.render(block);
        }
        frames.into_iter().map(|[left, _]| left).collect()
    }

    fn sharpest(samples: &[f32]) -> f32 {
        samples
            .array_windows()
            .map(|[a, b, c]| (a - 2.0 * b + c).abs())
            .fold(0.0, f32::max)
    }

    #[test]
    fn chords_are_read_by_name() {
        assert_eq!(
            ["Am", "F", "Bb", "F#m"].map(|chord| notes(chord)[..3].to_vec()),
            [[45, 48, 52], [41, 45, 48], [46, 50, 53], [42, 45, 49]]
        );
    }

    #[test]
    fn layers_follow_the_intensity() {
        let mut sequencer = Sequencer::new(48_000.0);
        let heard = [None, Some(0.0), Some(0.59), Some(0.6), None].map(|playing| {
            sequencer.cue = Cue::new(&OTHER, playing);
            record(&mut sequencer, 4);
            sequencer.gains().iter().filter(|gain| **gain > 0.0).count()
        });
        assert_eq!(heard, [1, 4, 4, 5, 1]);
    }

    /// A click is a corner in the wave, sharper than any that the filters let through.
    #[test]
    fn no_note_and_no_change_of_piece_clicks() {
        let mut sequencer = Sequencer::new(48_000.0);
        let mut samples = record(&mut sequencer, 3);
        sequencer.cue = Cue::new(&OTHER, None);
        samples.extend(record(&mut sequencer, 3));
        assert!(sharpest(&samples) < 0.004, "{}", sharpest(&samples));

        sequencer.cue = Cue::new(&OTHER, Some(1.0));
        record(&mut sequencer, 9);
        let (first, samples) = (sequencer.wait, record(&mut sequencer, 20));
        let around = |offset: usize| {
            samples[first + offset - 2..]
                .chunks_exact(6000)
                .map(|step| sharpest(&step[..4]))
                .fold(0.0, f32::max)
        };
        assert!(
            around(6000) < 1.5 * around(5990),
            "{} at the notes, {} just before",
            around(6000),
            around(5990)
        );
    }
}
