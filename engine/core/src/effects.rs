//! What a game may do in answer to an event. None of it can change play.

use crate::particles::Particles;
use crate::{Burst, Color, MAX_SEATS, Random, TICK_RATE, Tone, Vec2, ease, vec2};

/// Sound, particles, shake and rumble.
///
/// Particles and shake belong to a zone, from 0 to 3, so that each player's part of the screen can
/// have its own. [`Scene`](crate::Scene) draws a zone in whatever units the canvas has at the time.
#[derive(Clone)]
pub struct Effects {
    ticks: u32,
    random: Random,
    shakes: [Shake; MAX_SEATS],
    latest_flash: Flash,
    pub(crate) flash_gap: f32,
    pub(crate) particles: Particles,
    pub(crate) tones: Vec<Tone>,
    pub(crate) rumbles: [Rumble; MAX_SEATS],
}

#[derive(Clone, Copy)]
struct Flash {
    color: Color,
    strength: f32,
    since: f32,
}

#[derive(Clone, Copy, Default)]
struct Shake {
    since: f32,
    reach: f32,
}

impl Shake {
    const SECONDS: f32 = 0.25;

    fn reach_at(&self, time: f32) -> f32 {
        self.reach * ease::decay((time - self.since) / Self::SECONDS)
    }
}

/// A request to one seat's pad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    /// How long.
    pub milliseconds: u32,
}

/// More tones than this between two frames would be noise. A muted run never collects them.
const MOST_TONES: usize = 96;

/// Seconds between flashes. WCAG 2.3.1 allows three a second, and what sets one off is often bright itself.
const FLASH_GAP: f32 = 1.0;
const FLASH_SECONDS: f32 = 0.16;

impl Effects {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            ticks: 0,
            random: Random::new(!seed, 0),
            shakes: Default::default(),
            latest_flash: Flash {
                color: Color::WHITE,
                strength: 0.0,
                since: -FLASH_GAP,
            },
            flash_gap: FLASH_GAP,
            particles: Particles::new(),
            tones: Vec::with_capacity(MOST_TONES),
            rumbles: Default::default(),
        }
    }

    /// Seconds on the clock of [`Scene::time`](crate::Scene::time). Note it to time an animation.
    pub fn now(&self) -> f32 {
        self.ticks as f32 / TICK_RATE as f32
    }

    /// Plays a sound.
    pub fn play(&mut self, sound: &[Tone]) {
        self.play_at(sound, 0.0, 0.0);
    }

    /// Plays a sound panned from -1 to 1, and raised by some semitones.
    pub fn play_at(&mut self, sound: &[Tone], pan: f32, semitones: f32) {
        let ratio = (semitones / 12.0).exp2();
        let room = MOST_TONES - self.tones.len();
        let place = |tone: &Tone| Tone {
            pan,
            hertz: tone.hertz.map(|hertz| hertz * ratio),
            ..*tone
        };
        self.tones.extend(sound.iter().take(room).map(place));
    }

    /// Throws particles in a zone.
    pub fn burst(&mut self, zone: usize, burst: Burst) {
        let now = self.now();
        self.particles.throw(zone, &burst, now, &mut self.random);
    }

    /// Shakes a zone by up to `reach` units, dying away in a quarter of a second.
    pub fn shake(&mut self, zone: usize, reach: f32) {
        let since = self.now();
        if let Some(shake) = self.shakes.get_mut(zone)
            && shake.reach_at(since) < reach
        {
            *shake = Shake { since, reach };
        }
    }

    /// Lights up the whole background with a strength from 0 to 1. One that comes too soon after another
    /// is dropped, so make every large flash with this.
    pub fn flash(&mut self, color: Color, strength: f32) {
        let since = self.now();
        if since - self.latest_flash.since >= self.flash_gap {
            self.latest_flash = Flash {
                color,
                strength,
                since,
            };
        }
    }

    /// The colour of the latest flash, and the strength that it has left.
    pub(crate) fn flash_at(&self, time: f32) -> (Color, f32) {
        let flash = self.latest_flash;
        let left = ease::decay((time - flash.since) / FLASH_SECONDS);
        (flash.color, flash.strength * left)
    }

    /// Rumbles a seat's pad with a strength from 0 to 1.
    pub fn rumble(&mut self, seat: usize, strength: f32, milliseconds: u32) {
        if let Some(rumble) = self.rumbles.get_mut(seat)
            && rumble.strength < strength
        {
            *rumble = Rumble {
                strength,
                milliseconds,
            };
        }
    }

    pub(crate) fn advance(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
        self.particles.expire(self.now());
    }

    pub(crate) fn shake_offset(&self, zone: usize, time: f32) -> Vec2 {
        self.shakes.get(zone).map_or(Vec2::ZERO, |shake| {
            // It starts downward, as an impact would.
            let age = time - shake.since;
            vec2((age * 71.0).sin() * 0.5, (age * 52.0).cos()) * shake.reach_at(time)
        })
    }
}
