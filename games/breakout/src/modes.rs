//! The game and its modes, as the menus list them.

use afterglow_core::{Info, Mode, Seating};

use crate::actions::{FIRE, LEFT, PULL, RIGHT};
use crate::options::{BALLS, DIFFICULTY, GAUNTLET, LEVEL, OFFERS, PACK, SECTORS, STAGE, UPGRADES};
use crate::rules::RULES_VERSION;
use crate::view::{PALETTE, STRIP_MUSIC, guide};

const SHARED: Mode = Mode {
    seats: 2,
    seating: Seating::DropIn,
    ..Mode::DEFAULT
};

pub const INFO: Info = Info {
    id: "breakout",
    title: "BREAKOUT",
    tagline: "Ten walls of neon, then walls without end. A friend can join.",
    modes: &[
        Mode {
            id: "campaign",
            title: "Campaign",
            blurb: "Ten designed levels, then new ones without end. A friend joins with a pad's top button ◓.",
            options: &[DIFFICULTY, LEVEL, BALLS, SECTORS.on_in_menus()],
            ..SHARED
        },
        Mode {
            id: "classic",
            title: "Classic",
            blurb: "One plain wall and three lives. The paddle's edges send the ball wide.",
            idle_actions: &[PULL],
            ..Mode::DEFAULT
        },
        Mode {
            id: "pack",
            title: "Packs",
            blurb: "Levels that you have written yourself, and any LBreakout sets that you have.",
            options: &[DIFFICULTY, PACK, LEVEL.set_by_page(), BALLS],
            ..SHARED
        },
        Mode {
            id: GAUNTLET,
            title: "Gauntlet",
            blurb: "Five sectors, five bosses and few lives. Take an upgrade after each level. A friend can join.",
            options: &[DIFFICULTY, STAGE, BALLS, UPGRADES, OFFERS],
            ..SHARED
        },
    ],
    actions: &[LEFT, RIGHT, FIRE, PULL],
    stick: true,
    music: STRIP_MUSIC,
    palette: PALETTE,
    guide: Some(guide::draw),
    rules_version: RULES_VERSION,
    go: None,
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};
