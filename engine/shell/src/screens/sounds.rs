//! The sounds of the arcade's own screens. Those of every menu are in the core.

use afterglow_core::Tone;
use afterglow_core::Wave::{Saw, Sine, Square, Triangle};

pub(super) const JOIN: &[Tone] = &[
    Tone::new(Saw, 220.0, 180, 0.1).slide(880.0),
    Tone::new(Sine, 880.0, 260, 0.16).after(130),
];
pub(super) const COUNT: &[Tone] = &[Tone::new(Square, 440.0, 160, 0.1)];
pub(super) const GO: &[Tone] = &[
    Tone::new(Square, 880.0, 420, 0.1),
    Tone::new(Saw, 440.0, 420, 0.07),
];
pub(super) const RECORD: &[Tone] = &[
    Tone::new(Triangle, 880.0, 200, 0.18),
    Tone::new(Triangle, 1109.0, 200, 0.18).after(90),
    Tone::new(Triangle, 1319.0, 200, 0.18).after(180),
    Tone::new(Triangle, 1760.0, 900, 0.2).after(270),
    Tone::new(Saw, 440.0, 900, 0.06).after(270),
];
