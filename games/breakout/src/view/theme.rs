//! The colours and the music of each sector.

use afterglow_core::{Color, Music, Palette};

use super::colors::PALETTE;
use crate::game::Breakout;
use crate::sector::Sector;

pub struct Theme {
    pub sector: Sector,
    pub palette: Palette,
    /// The colours of one-hit bricks, from the top row down.
    pub bricks: [Color; 2],
    /// Each tune is in A minor, as the sounds are.
    pub music: Music,
}

pub const STRIP_MUSIC: Music = Music {
    tempo: 108,
    chords: &["Am", "F", "C", "G"],
    tune: "3---2-1- 2---.123 2---1-0- 1---2--- 3---4-3- 4---3-2- 2-1-2-3- 2-----..",
};

const fn palette(background: u32, accent: u32, trim: u32) -> Palette {
    Palette {
        background: Color::hex(background),
        accent: Color::hex(accent),
        trim: Color::hex(trim),
        neon: Color::hex(trim),
        ..PALETTE
    }
}

pub static THEMES: [Theme; Sector::ALL.len()] = [
    Theme {
        sector: Sector::Strip,
        palette: PALETTE,
        bricks: [Color::hex(0x9a5cff), Color::hex(0x1fd8ff)],
        music: STRIP_MUSIC,
    },
    Theme {
        sector: Sector::Garden,
        palette: palette(0x03140f, 0xe4ff6b, 0x2fe08a),
        bricks: [Color::hex(0xe07bff), Color::hex(0x49b8ff)],
        music: Music {
            tempo: 100,
            chords: &["C", "G", "Am", "Em"],
            tune: "0-1-2-3- 2-1-2--- 3-2-1-2- 1-0---.. 0-1-2-3- 4-3-2--- 3-4-3-2- 1-----..",
        },
    },
    Theme {
        sector: Sector::Glacier,
        palette: palette(0x041026, 0x9dffe0, 0x62b4ff),
        bricks: [Color::hex(0xbfdcff), Color::hex(0x4f7dff)],
        music: Music {
            tempo: 92,
            chords: &["F", "Am", "Dm", "Am"],
            tune: "5---4--- 3-----.. 4---3--- 2-----.. 5---4-3- 4---2--- 3-2-1--- 0-----..",
        },
    },
    Theme {
        sector: Sector::Void,
        palette: palette(0x030208, 0xd9ccff, 0x9a78ff),
        bricks: [Color::hex(0x6a55ff), Color::hex(0xc79bff)],
        music: Music {
            tempo: 118,
            chords: &["Am", "Am", "Dm", "Em"],
            tune: "3..3..2. ..0..1-- 3..3..4. ..2-1--- 3..3..5. ..4..3-- 2..1..2. 0-----..",
        },
    },
    Theme {
        sector: Sector::Foundry,
        palette: palette(0x160604, 0xffd27a, 0xff7438),
        bricks: [Color::hex(0x7fa6d9), Color::hex(0x54e0ff)],
        music: Music {
            tempo: 132,
            chords: &["Am", "G", "F", "Em"],
            tune: "00.03.2. 00.03-4- 00.03.2. 1-2-1-0- 33.35.4. 33.35-4- 3.2.3.4. 2-1-0-..",
        },
    },
];

impl Theme {
    pub fn of(game: &Breakout) -> &'static Self {
        &THEMES[game.levels.sector().unwrap_or_default() as usize]
    }
}
