//! The sounds of attack and of the match. Each well makes its own.

use afterglow_core::Tone;
use afterglow_core::Wave::{Noise, Saw, Square, Triangle};

pub const LAUNCH: &[Tone] = &[
    Tone::new(Saw, 220.0, 260, 0.13).slide(1320.0),
    Tone::new(Noise, 1200.0, 260, 0.1).slide(7000.0),
];
pub const ALARM: &[Tone] = &[
    Tone::new(Square, 740.0, 70, 0.09).after(300),
    Tone::new(Square, 555.0, 110, 0.09).after(380),
];
pub const PARRY: &[Tone] = &[
    Tone::new(Triangle, 1760.0, 160, 0.16),
    Tone::new(Triangle, 2349.0, 220, 0.1).after(30),
];
pub const AIM: &[Tone] = &[Tone::new(Triangle, 880.0, 70, 0.14).slide(1175.0)];
pub const SIREN: &[Tone] = &[Tone::new(Saw, 294.0, 500, 0.08).slide(587.0)];
pub const COUNT: &[Tone] = &[Tone::new(Square, 440.0, 160, 0.1)];
pub const ESCAPE: &[Tone] = &[
    Tone::new(Saw, 440.0, 200, 0.1).after(700),
    Tone::new(Saw, 554.0, 200, 0.1).after(840),
    Tone::new(Saw, 659.0, 200, 0.1).after(980),
    Tone::new(Saw, 880.0, 800, 0.12).after(1120),
];
