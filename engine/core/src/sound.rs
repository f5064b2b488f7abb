//! Sound effects, written as a few tones each, and music, written as chords and a tune.

/// The timbre of a [`Tone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Pure and round.
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Bright and rough.
    Saw,
    /// Hiss. The pitch is where it is cut off.
    Noise,
}

/// One struck note that dies away. An effect is a slice of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// The timbre.
    pub wave: Wave,
    /// The pitch at the start and at the end, in hertz.
    pub hertz: [f32; 2],
    /// Seconds of silence before it.
    pub delay: f32,
    /// Seconds that it sounds for.
    pub length: f32,
    /// Its peak, where 1 is full scale.
    pub gain: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
}

impl Tone {
    /// A tone of steady pitch.
    pub const fn new(wave: Wave, hertz: f32, milliseconds: u32, gain: f32) -> Self {
        Self {
            wave,
            hertz: [hertz; 2],
            delay: 0.0,
            length: milliseconds as f32 / 1000.0,
            gain,
            pan: 0.0,
        }
    }

    /// Slides to another pitch over its length.
    pub const fn slide(mut self, hertz: f32) -> Self {
        self.hertz[1] = hertz;
        self
    }

    /// Starts late.
    pub const fn after(self, milliseconds: u32) -> Self {
        Self {
            delay: milliseconds as f32 / 1000.0,
            ..self
        }
    }
}

/// What the engine's synthesisers play for a game. [`Game::intensity`](crate::Game::intensity) brings in their layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// Beats a minute.
    pub tempo: u32,
    /// A bar each, round and round: a root from `A` to `G`, perhaps `#` or `b`, and `m` for minor.
    pub chords: &'static [&'static str],
    /// The lead's part, a character to a quaver, round and round. `0` to `5` are the notes of the
    /// chord from its root upward, `-` holds, `.` rests, and spaces are for the eye.
    pub tune: &'static str,
}

impl Music {
    /// The arcade's own.
    pub const ARCADE: Self = Self {
        tempo: 96,
        chords: &["Dm", "Bb", "F", "C"],
        tune: "2---1-0- 1---.012 2---1-0- 1-----..",
    };
}
