//! What the menus sound like.

use afterglow_core::Tone;
use afterglow_core::Wave::{Saw, Sine, Square, Triangle};

pub const MOVE: &[Tone] = &[Tone::new(Triangle, 660.0, 55, 0.15)];
pub const TURN: &[Tone] = &[Tone::new(Triangle, 587.0, 90, 0.15).slide(880.0)];
pub const CHOOSE: &[Tone] = &[
    Tone::new(Square, 659.0, 70, 0.07),
    Tone::new(Square, 988.0, 160, 0.07).after(55),
];
pub const BACK: &[Tone] = &[
    Tone::new(Triangle, 494.0, 70, 0.16),
    Tone::new(Triangle, 330.0, 130, 0.16).after(55),
];
pub const JOIN: &[Tone] = &[
    Tone::new(Saw, 220.0, 180, 0.1).slide(880.0),
    Tone::new(Sine, 880.0, 260, 0.16).after(130),
];
pub const COUNT: &[Tone] = &[Tone::new(Square, 440.0, 160, 0.1)];
pub const GO: &[Tone] = &[
    Tone::new(Square, 880.0, 420, 0.1),
    Tone::new(Saw, 440.0, 420, 0.07),
];
pub const RECORD: &[Tone] = &[
    Tone::new(Triangle, 880.0, 200, 0.18),
    Tone::new(Triangle, 1109.0, 200, 0.18).after(90),
    Tone::new(Triangle, 1319.0, 200, 0.18).after(180),
    Tone::new(Triangle, 1760.0, 900, 0.2).after(270),
    Tone::new(Saw, 440.0, 900, 0.06).after(270),
];
