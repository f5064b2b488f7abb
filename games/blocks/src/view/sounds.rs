//! The sounds that Blocks adds to those of its well.

use afterglow_core::Tone;
use afterglow_core::Wave::{Sine, Square, Triangle};

pub const FANFARE: &[Tone] = &[
    Tone::new(Square, 523.0, 140, 0.1).after(150),
    Tone::new(Square, 659.0, 140, 0.1).after(270),
    Tone::new(Square, 784.0, 140, 0.1).after(390),
    Tone::new(Triangle, 1047.0, 900, 0.26).after(510),
    Tone::new(Triangle, 659.0, 900, 0.18).after(510),
];
pub const REWIND: &[Tone] = &[Tone::new(Sine, 700.0, 110, 0.2).slide(350.0)];
pub const CHIME: &[Tone] = &[
    Tone::new(Sine, 880.0, 120, 0.16),
    Tone::new(Sine, 1320.0, 160, 0.12).after(60),
];
pub const COUNT: &[Tone] = &[Tone::new(Square, 880.0, 60, 0.08)];
pub const MADE: &[Tone] = &[
    Tone::new(Triangle, 784.0, 90, 0.16),
    Tone::new(Triangle, 1175.0, 160, 0.14).after(70),
];
pub const MISSED: &[Tone] = &[Tone::new(Triangle, 247.0, 200, 0.2).slide(165.0)];
