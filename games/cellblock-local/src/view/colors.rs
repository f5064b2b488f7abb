//! The colours.

use afterglow_core::{Color, Look, Palette};
use afterglow_well::view::{CellStyle, Skin};

pub const CONCRETE: Color = Color::hex(0x15151f);
pub const GLOOM: Color = Color::hex(0x0b0b12);
pub const RED: Color = Color::hex(0xff2a2a);
pub const STEEL: Color = Color::hex(0x2b2b3d);
pub const MAGENTA: Color = Color::hex(0xff2d95);
pub const AMBER: Color = Color::hex(0xffb000);

pub const PALETTE: Palette = Palette {
    background: CONCRETE,
    ink: Color::hex(0xe8ecf4),
    accent: Color::hex(0x19e6ff),
    trim: AMBER,
    neon: MAGENTA,
};

pub fn skin(frame: Color, look: Look) -> Skin {
    Skin {
        palette: PALETTE,
        pieces: [
            0x19e6ff, 0x2d6cff, 0xff8c1a, 0xffe600, 0x39ff14, 0xb14bff, 0xff2d55,
        ]
        .map(Color::hex),
        garbage: Color::hex(0x5a5a6e),
        faded: None,
        grid: GLOOM.mix(frame, 0.17),
        frame,
        danger: MAGENTA,
        style: if look.lean {
            CellStyle::Plain
        } else {
            CellStyle::Tube
        },
        patterns: look.patterns,
    }
}
