//! The game and its modes, as the menus list them.

use afterglow_core::{Info, MAX_SEATS, Mode, Music, Ranking, Seating};
use afterglow_well::actions;
use afterglow_well::options::{
    ARR, BOARD, DAS, DCD, DROP_GUARD, FRESH_SOFT_DROP, FUMEN, GRAVITY, HELD, LEVEL, QUEUE, RESUME,
    SDF,
};

use crate::options::{
    ASSIST, BALANCE, CHANGE_TARGET, FALL_SPEED, GARBAGE, HANDICAP, HOLD, LADDER, PACE, PENDING,
    PRESSURE, RIVAL, ROUNDS, RULES, TARGET, TEAM,
};
use crate::view::{PALETTE, backdrop, draw_guide};

const MATCH: Mode = Mode {
    seats: MAX_SEATS,
    extra_actions: &[CHANGE_TARGET],
    ranking: Ranking::Unranked,
    ..Mode::DEFAULT
};

pub const INFO: Info = Info {
    id: "cellblock",
    title: "CELLBLOCK",
    rules_version: 2,
    tagline: "Bury your cellmates. Up to four, here or online.",
    modes: &[
        Mode {
            id: "yard",
            title: "Yard",
            blurb: "The house rules: lines you clear come up under someone else, and combos hit hard. Last stack standing wins.",
            options: &[
                BALANCE,
                ASSIST,
                PRESSURE,
                HOLD,
                LEVEL.puzzle(),
                QUEUE,
                GRAVITY,
            ],
            ..MATCH
        },
        Mode {
            id: "tournament",
            title: "Tournament",
            blurb: "The competitive rules: T-spins, back-to-back and empty wells hit hardest, and clearing lines holds garbage off.",
            options: &[
                ROUNDS,
                BALANCE,
                ASSIST,
                PRESSURE.on_in_menus(),
                HOLD,
                LEVEL.puzzle(),
                QUEUE,
                GRAVITY,
            ],
            ..MATCH
        },
        Mode {
            id: LADDER,
            title: "Ladder",
            blurb: "You against ten CPU rivals in turn, from the new fish to the warden. Your place is kept.",
            seats: 2,
            seating: Seating::Rivals,
            extra_actions: &[],
            options: &[RULES, RIVAL, HOLD, LEVEL.puzzle(), QUEUE, GRAVITY],
            ..MATCH
        },
    ],
    actions: actions::ALL,
    seat_options: &[
        DAS,
        ARR,
        SDF,
        DCD,
        RESUME,
        DROP_GUARD,
        FRESH_SOFT_DROP,
        TEAM,
        TARGET,
        HANDICAP,
        GARBAGE,
        FALL_SPEED,
        BOARD,
        FUMEN,
        HELD,
        PENDING,
        PACE,
    ],
    gestures: Some(actions::GESTURES),
    music: Music {
        tempo: 128,
        chords: &["Dm", "Dm", "Bb", "C", "Dm", "Dm", "Gm", "A"],
        tune: "3.3.2-1- 0---.012 3.3.2-1- 2---.... 3.3.4-3- 2---.123 4-3-2-3- 3-----..",
    },
    palette: PALETTE,
    backdrop: Some(backdrop),
    guide: Some(draw_guide),
    roll_call: "LOCKDOWN",
    go: Some("BREAK"),
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};
