//! What the shell asks of the speakers and the pads' motors. The platform carries it out.

use afterglow_core::host::Rumble;
use afterglow_core::{Music, Tone};

use crate::input::PadId;
use crate::store::{Settings, options};

/// Sounds and rumbles that are waiting to be played.
#[derive(Debug, Default)]
pub struct Feedback {
    /// Sound effects.
    pub tones: Vec<Tone>,
    /// Each is for one pad.
    pub rumbles: Vec<(PadId, Rumble)>,
}

impl Feedback {
    pub(crate) fn play(&mut self, sound: &[Tone]) {
        self.tones.extend_from_slice(sound);
    }
}

/// Which music plays, and how fully.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The piece.
    pub music: &'static Music,
    /// From 0 in the menus to 1 when play is at its most tense.
    pub intensity: f32,
}

impl Cue {
    /// `playing` is the game's own intensity. In the menus there is none.
    pub fn new(music: &'static Music, playing: Option<f32>) -> Self {
        // It goes in ten steps, so that a new cue need not be sent every frame.
        let intensity = playing.map_or(0.0, |intensity| 0.3 + 0.07 * (intensity * 10.0).floor());
        Self { music, intensity }
    }
}

impl Default for Cue {
    fn default() -> Self {
        Self::new(&Music::ARCADE, None)
    }
}

/// How loud things are, as gains.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels {
    /// The volume of the sound effects.
    pub effects: f32,
    /// The volume of the music.
    pub music: f32,
    /// What the music is.
    pub cue: Cue,
}

impl Levels {
    /// The gain of the effects at full volume, which sets them against the music.
    pub const FULL_EFFECTS: f32 = 0.62;

    pub(crate) fn new(settings: &Settings, cue: Cue) -> Self {
        let mut levels = Self {
            cue,
            ..Self::default()
        };
        if settings.general.switch(options::MUTE) {
            return levels;
        }
        // A gain is squared, so that each step of a slider sounds about as large as the last.
        let gain = |opt| (settings.share(options::VOLUME) * settings.share(opt)).powi(2);
        levels.effects = Self::FULL_EFFECTS * gain(options::EFFECTS);
        if settings.general.switch(options::MUSIC) {
            levels.music = gain(options::MUSIC_VOLUME);
        }
        levels
    }
}
