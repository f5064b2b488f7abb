//! What each event sounds like. Everything is in A minor.

use afterglow_core::Wave::{Noise, Saw, Sine, Square, Triangle};
use afterglow_core::{Effects, Tone};

use crate::Event;

const LAUNCH: &[Tone] = &[Tone::new(Saw, 220.0, 160, 0.14).slide(880.0)];
const REBOUND: &[Tone] = &[Tone::new(Triangle, 330.0, 70, 0.24)];
const RETURN: &[Tone] = &[Tone::new(Square, 220.0, 90, 0.14), Tone::new(Sine, 165.0, 140, 0.36).slide(110.0)];
const SHATTER: &[Tone] = &[
    Tone::new(Square, 440.0, 130, 0.11),
    Tone::new(Sine, 880.0, 260, 0.18),
    Tone::new(Noise, 7000.0, 110, 0.14).slide(2500.0),
];
const MISS: &[Tone] =
    &[Tone::new(Saw, 330.0, 650, 0.2).slide(55.0), Tone::new(Noise, 1500.0, 500, 0.26).slide(100.0)];
const VICTORY: &[Tone] = &[
    Tone::new(Saw, 440.0, 180, 0.11).after(150),
    Tone::new(Saw, 523.0, 180, 0.11).after(270),
    Tone::new(Saw, 659.0, 180, 0.11).after(390),
    Tone::new(Saw, 880.0, 900, 0.13).after(510),
    Tone::new(Triangle, 554.0, 900, 0.2).after(510),
];

/// The minor pentatonic scale, which a streak of bricks climbs.
const SCALE: [f32; 10] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0, 19.0, 22.0];

pub fn play(event: &Event, streak: usize, pan: f32, effects: &mut Effects) {
    let (sound, semitones) = match event {
        Event::Launched => (LAUNCH, 0.0),
        Event::Rebounded(_) => (REBOUND, 0.0),
        Event::Returned(_) => (RETURN, 0.0),
        Event::Broke(..) => (SHATTER, SCALE[streak.min(SCALE.len() - 1)]),
        Event::Missed(_) => (MISS, 0.0),
        Event::Won => (VICTORY, 0.0),
    };
    effects.play_at(sound, pan, semitones);
}
