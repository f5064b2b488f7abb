//! The colours of the dark theme and of the light one, and those of each level's sky.

use afterglow_core::{Color, Look, Palette};
use afterglow_well::Rules;
use afterglow_well::view::{CellStyle, Skin};

pub const DARK: Palette = Palette {
    background: Color::hex(0x060a16),
    ink: Color::hex(0xe9edff),
    accent: Color::hex(0x00d3f2),
    trim: Color::hex(0x9480ff),
    neon: Color::hex(0x9a86ff),
};

pub const LIGHT: Palette = Palette {
    background: Color::hex(0xeef1fb),
    ink: Color::hex(0x060a20),
    accent: Color::hex(0x005670),
    trim: Color::hex(0x4f33d6),
    neon: Color::hex(0x6246f0),
};

pub const GOLD: Color = Color::hex(0xffc53d);
/// I, J, L, O, S, T and Z, as players of other games know them.
const MODERN_PIECES: [u32; 7] = [
    0x00d3f2, 0x3d63ff, 0xff8c1a, 0xffe01a, 0x4be03c, 0xb94dff, 0xff3347,
];
const HOUSE_PIECES: [u32; 7] = [
    0x00d3f2, 0x4c6ef5, 0xff9f1c, 0xffd60a, 0x6fe08a, 0xc77dff, 0xff5d8f,
];

/// The colours of the horizon.
#[derive(Clone, Copy)]
pub struct Sky {
    pub neon: Color,
    /// From its top to its bottom.
    pub sun: [Color; 2],
}

/// The neon, and the sun's two colours. They go from dusk through the night to dawn, and round again.
const SKIES: [[u32; 3]; 8] = [
    [0xff3d9e, 0x8a1a86, 0xff8a3d],
    [0xa35cff, 0x4a1fa8, 0xff4fa3],
    [0x3d7bff, 0x2a2a9e, 0x39d8ff],
    [0x19d9c9, 0x0f4f8a, 0x7dffcf],
    [0x52e04a, 0x0d6b5a, 0xd8ff4f],
    [0xffc22e, 0xb3401a, 0xfff06b],
    [0xff7a29, 0x9e1440, 0xffc53d],
    [0xff3347, 0x5c0a4d, 0xff6a3d],
];

impl Sky {
    /// The sky of a level from 1, or of somewhere between two.
    pub fn at(level: f32) -> Self {
        let place = (level - 1.0).max(0.0);
        let [from, to] =
            [0, 1].map(|step| SKIES[(place as usize + step) % SKIES.len()].map(Color::hex));
        let [neon, top, bottom] =
            std::array::from_fn(|part| from[part].mix(to[part], place.fract()));
        Self {
            neon,
            sun: [top, bottom],
        }
    }
}

pub fn skin(rules: &Rules, look: Look) -> Skin {
    let palette = if look.light { LIGHT } else { DARK };
    Skin {
        palette,
        pieces: if rules.is_modern() {
            MODERN_PIECES
        } else {
            HOUSE_PIECES
        }
        .map(Color::hex),
        garbage: Color::hex(0x6f7896),
        faded: (!rules.ghost).then_some(Color::hex(0x7f8c8d)),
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
