//! The colours.

use afterglow_core::{Color, Palette};

pub const PALETTE: Palette = Palette {
    background: Color::hex(0x0c0420),
    ink: Color::hex(0xfbeaff),
    accent: Color::hex(0x29f0ff),
    trim: Color::hex(0xff2fb0),
    neon: Color::hex(0xff2fb0),
};
pub const SUNSET: Color = Color::hex(0xffc53d);
