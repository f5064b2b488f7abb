//! The colours of a game's menus.

use crate::Color;

/// The colours that the engine's screens wear for a game.
#[doc(alias = "theme")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Behind everything.
    pub background: Color,
    /// Text.
    pub ink: Color,
    /// Whatever has the focus.
    pub accent: Color,
    /// Headings and decoration.
    pub trim: Color,
    /// The game's name in lights.
    pub neon: Color,
}

impl Palette {
    /// The arcade's own colours.
    pub const ARCADE: Self = Self {
        background: Color::hex(0x0a0618),
        ink: Color::hex(0xf1ecff),
        accent: Color::hex(0x2ee6ff),
        trim: Color::hex(0xff3d9e),
        neon: Color::hex(0xff3d9e),
    };

    /// Text that matters less.
    pub fn muted(&self) -> Color {
        self.ink.mix(self.background, 0.36)
    }

    /// The face of a panel.
    pub fn panel(&self) -> Color {
        self.background.mix(self.ink, 0.05)
    }
}
