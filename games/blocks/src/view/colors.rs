//! The colours of the dark theme and of the light one.

use afterglow_core::{Color, Look, Palette};
use afterglow_well::view::{CellStyle, Skin};

use crate::game::Blocks;

pub const DARK: Palette = Palette {
    background: Color::hex(0x060a16),
    ink: Color::hex(0xe9edff),
    accent: Color::hex(0x00d3f2),
    trim: Color::hex(0x7b61ff),
    neon: Color::hex(0x9a86ff),
};

pub const LIGHT: Palette = Palette {
    background: Color::hex(0xeef1fb),
    ink: Color::hex(0x0d1330),
    accent: Color::hex(0x007a9c),
    trim: Color::hex(0x6246f0),
    neon: Color::hex(0x6246f0),
};

pub fn skin(game: &Blocks, look: Look) -> Skin {
    let palette = if look.light { LIGHT } else { DARK };
    Skin {
        palette,
        pieces: [
            0x00d3f2, 0x4c6ef5, 0xff9f1c, 0xffd60a, 0x2ec4b6, 0xc77dff, 0xff5d8f,
        ]
        .map(Color::hex),
        garbage: Color::hex(0x6f7896),
        faded: (!game.well.rules().ghost).then_some(Color::hex(0x7f8c8d)),
        grid: palette.background.mix(palette.trim, 0.17),
        frame: palette.trim,
        danger: Color::hex(0xff3b5c),
        style: if look.lean {
            CellStyle::Plain
        } else {
            CellStyle::Gem
        },
        patterns: look.patterns,
    }
}
