//! What the menus sound like.

use crate::Tone;
use crate::Wave::{Square, Triangle};

/// The cursor has moved.
pub const MOVE: &[Tone] = &[Tone::new(Triangle, 660.0, 55, 0.15)];

/// A value or a tab has changed.
pub const TURN: &[Tone] = &[Tone::new(Triangle, 587.0, 90, 0.15).slide(880.0)];

/// Something was chosen.
pub const CHOOSE: &[Tone] = &[
    Tone::new(Square, 659.0, 70, 0.07),
    Tone::new(Square, 988.0, 160, 0.07).after(55),
];

/// The player went back.
pub const BACK: &[Tone] = &[
    Tone::new(Triangle, 494.0, 70, 0.16),
    Tone::new(Triangle, 330.0, 130, 0.16).after(55),
];
