//! What each event sounds like.

use afterglow_core::Wave::{Noise, Saw, Sine, Square, Triangle};
use afterglow_core::{Effects, Tone};

use crate::{Clear, Event, Spin};

const SHIFT: &[Tone] = &[Tone::new(Square, 230.0, 45, 0.09)];
const SOFT_STEP: &[Tone] = &[Tone::new(Triangle, 190.0, 25, 0.06)];
const TURN: &[Tone] = &[Tone::new(Triangle, 370.0, 70, 0.24)];
const SPIN: &[Tone] = &[
    Tone::new(Triangle, 370.0, 70, 0.24),
    Tone::new(Sine, 1110.0, 140, 0.14).slide(1480.0),
];
const REFUSED: &[Tone] = &[Tone::new(Square, 110.0, 50, 0.1)];
const LAND: &[Tone] = &[Tone::new(Sine, 150.0, 110, 0.36).slide(110.0)];
const HARD_DROP: &[Tone] = &[
    Tone::new(Noise, 900.0, 130, 0.34).slide(200.0),
    Tone::new(Sine, 110.0, 200, 0.42).slide(42.0),
];
const HOLD: &[Tone] = &[Tone::new(Sine, 500.0, 100, 0.22).slide(700.0)];
const GROWL: &[Tone] = &[
    Tone::new(Saw, 98.0, 520, 0.2).slide(49.0),
    Tone::new(Saw, 99.5, 520, 0.14).slide(50.0),
];
const SHIMMER: &[Tone] = &[
    Tone::new(Sine, 1568.0, 300, 0.12).after(40),
    Tone::new(Sine, 2093.0, 420, 0.1).after(120),
];
const RISE: &[Tone] = &[
    Tone::new(Noise, 400.0, 220, 0.3),
    Tone::new(Saw, 55.0, 200, 0.2).slide(82.0),
];

pub(super) const WARNING: &[Tone] = &[
    Tone::new(Sine, 72.0, 130, 0.3),
    Tone::new(Sine, 62.0, 170, 0.26).after(170),
];

/// Noise, then a rising chord: two notes for a single, and one more for each further line.
const CLEAR: &[Tone] = &[
    Tone::new(Noise, 5000.0, 240, 0.16).slide(900.0),
    Tone::new(Triangle, 523.0, 200, 0.26),
    Tone::new(Triangle, 659.0, 220, 0.26).after(55),
    Tone::new(Triangle, 784.0, 240, 0.26).after(110),
    Tone::new(Triangle, 1047.0, 280, 0.26).after(165),
    Tone::new(Triangle, 1319.0, 420, 0.24).after(220),
];

const LEVEL_UP: &[Tone] = &[
    Tone::new(Square, 392.0, 120, 0.1).after(200),
    Tone::new(Square, 523.0, 120, 0.1).after(290),
    Tone::new(Square, 659.0, 120, 0.1).after(380),
    Tone::new(Square, 784.0, 380, 0.11).slide(1047.0).after(470),
];

const GAME_OVER: &[Tone] = &[
    Tone::new(Noise, 1400.0, 700, 0.26).slide(90.0),
    Tone::new(Saw, 330.0, 260, 0.16),
    Tone::new(Saw, 262.0, 260, 0.16).after(200),
    Tone::new(Saw, 196.0, 900, 0.18).slide(65.0).after(400),
];

pub(super) fn play(event: &Event, pan: f32, effects: &mut Effects) {
    let sound = match *event {
        Event::Shifted(_) => SHIFT,
        Event::Fell(_, true) => SOFT_STEP,
        Event::Turned(false) => TURN,
        Event::Turned(true) => SPIN,
        Event::TurnRefused => REFUSED,
        Event::Held => HOLD,
        Event::HardDropped(..) => HARD_DROP,
        Event::Locked(_) => LAND,
        Event::Scored(clear, _) => return play_clear(clear, pan, effects),
        Event::LevelUp => LEVEL_UP,
        Event::Raised(_) => RISE,
        Event::Lost => GAME_OVER,
        Event::Spawned | Event::Fell(..) | Event::Fault(_) | Event::Burst(..) => return,
    };
    effects.play_at(sound, pan, 0.0);
}

fn play_clear(clear: Clear, pan: f32, effects: &mut Effects) {
    if clear.lines > 0 {
        // A combo climbs by whole tones.
        effects.play_at(
            &CLEAR[..2 + clear.lines.min(4) as usize],
            pan,
            2.0 * clear.combo.min(6) as f32,
        );
    }
    if clear.lines >= 4 {
        effects.play_at(GROWL, pan, 0.0);
    }
    if clear.spin != Spin::None || clear.perfect_clear {
        effects.play_at(SHIMMER, pan, 0.0);
    }
}
