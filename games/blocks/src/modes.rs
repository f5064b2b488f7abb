//! The modes, their options, and the rules and goal of each.

use afterglow_core::{Info, Mode, Music, Ranking, Setup, TICK_RATE};
use afterglow_well::options::{
    ARR, BOARD, DAS, DCD, DROP_GUARD, FRESH_SOFT_DROP, FUMEN, GRAVITY, HELD, LEVEL, QUEUE, RESUME,
    SDF,
};
use afterglow_well::{Holes, MODERN, RETRO, Rules, Speed, WIDE, actions};

use crate::goal::Goal;
use crate::options::{
    CALM_GRAVITY, DISTANCE, DRILL, DRILLS, FREE_GRAVITY, LENGTH, MESSINESS, MIRROR, OUTLINE,
    PERFECT, PIECES, RECORD, ROWS, SPEED,
};
use crate::practice::{HINT, REDO, UNDO};
use crate::view::{DARK, LIGHT, draw_guide};

/// A mode that starts at level 1 unless a puzzle says otherwise.
const PLAIN: Mode = Mode {
    options: &[LEVEL.puzzle(), QUEUE, GRAVITY],
    ..Mode::DEFAULT
};

const TRAINING: Mode = Mode {
    extra_actions: &[UNDO, REDO, HINT],
    ranking: Ranking::Unranked,
    is_training: true,
    ..Mode::DEFAULT
};

pub const INFO: Info = Info {
    id: "blocks",
    title: "BLOCKS",
    tagline: "Stack, spin and clear. Race, dig, or train.",
    modes: &[
        Mode {
            id: "wide",
            title: "Wide",
            blurb: "A roomy well, fourteen columns across. Score until the stack tops out.",
            ..PLAIN
        },
        Mode {
            id: "marathon",
            title: "Marathon",
            blurb: "Modern rules, faster every ten lines. T-spins, combos and back-to-back clears pay most.",
            options: &[LENGTH, LEVEL, QUEUE, GRAVITY],
            ..PLAIN
        },
        Mode {
            id: "sprint",
            title: "Sprint",
            blurb: "Twenty, forty or a hundred lines against the clock.",
            options: &[DISTANCE, LEVEL.puzzle(), QUEUE, GRAVITY],
            ranking: Ranking::LeastTime,
            ..PLAIN
        },
        Mode {
            id: "ultra",
            title: "Ultra",
            blurb: "Two minutes. Score all you can.",
            ..PLAIN
        },
        Mode {
            id: "dig",
            title: "Dig",
            blurb: "Dig down through rows of garbage to the floor against the clock, or for as long as you last.",
            options: &[ROWS, MESSINESS, LEVEL.puzzle(), QUEUE, GRAVITY],
            ranking: Ranking::LeastTime,
            ..PLAIN
        },
        Mode {
            id: "practice",
            title: "Practice",
            blurb: "No end and no score table. Undo, ask for a hint, and see the shortest keys for each piece.",
            options: &[FREE_GRAVITY, LEVEL, QUEUE],
            extra_actions: &[UNDO, REDO, HINT],
            ranking: Ranking::Unranked,
            ..PLAIN
        },
        Mode {
            id: "retro",
            title: "Retro",
            blurb: "As it used to be: one preview, no hold, no ghost, no kicks and no mercy.",
            options: &[SPEED, LEVEL.puzzle(), QUEUE, GRAVITY],
            idle_actions: &[actions::HOLD],
            ..PLAIN
        },
        Mode {
            id: DRILLS,
            title: "Drills",
            blurb: "Openers, T-spin puzzles and finesse, again and again until your hands know them.",
            options: &[DRILL, MIRROR, OUTLINE, CALM_GRAVITY, RECORD],
            ..TRAINING
        },
        Mode {
            id: PERFECT,
            title: "Perfect",
            blurb: "Leave the well empty. Every deal has a perfect clear, and the hint shows the way.",
            options: &[PIECES, CALM_GRAVITY, RECORD],
            ..TRAINING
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
        BOARD,
        FUMEN,
        HELD,
    ],
    gestures: Some(actions::GESTURES),
    music: Music {
        tempo: 116,
        chords: &["Em", "C", "G", "D", "Em", "C", "Am", "Bm"],
        tune: "2-.21-0- 1-2-3-2- 3-.32-1- 2---1-.. 2-.23-4- 4-3-2-1- 2-3-4-3- 2-----..",
    },
    palette: DARK,
    light_palette: Some(LIGHT),
    guide: Some(draw_guide),
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};

pub fn title(id: &str) -> &'static str {
    INFO.modes
        .iter()
        .find(|mode| mode.id == id)
        .map_or("", |mode| mode.title)
}

pub fn plan(setup: &Setup) -> (&'static Rules, Speed, Goal) {
    let number = |opt| setup.options.text(opt).parse::<u32>().ok();
    match setup.mode.as_str() {
        "marathon" => (
            &MODERN,
            Speed::Rising,
            number(LENGTH).map_or(Goal::Survive, Goal::Lines),
        ),
        "sprint" => (
            &MODERN,
            Speed::Level,
            Goal::Race(number(DISTANCE).unwrap_or_default()),
        ),
        DRILLS | PERFECT => (&MODERN, Speed::Level, Goal::Training),
        "ultra" => (&MODERN, Speed::Level, Goal::Time(120 * TICK_RATE)),
        "practice" => (&MODERN, Speed::Rising, Goal::Practice),
        "dig" => {
            let holes = Holes::with_messiness(setup.seed, setup.options.number(MESSINESS));
            let goal = match number(ROWS) {
                Some(total) => Goal::Dig {
                    total,
                    waiting: total,
                    holes,
                },
                None => Goal::EndlessDig { raised: 0, holes },
            };
            (&MODERN, Speed::Rising, goal)
        }
        "retro" => {
            let speed = match setup.options.text(SPEED) {
                "slow" => Speed::Fixed(800),
                "medium" => Speed::Fixed(500),
                "fast" => Speed::Fixed(250),
                _ => Speed::Rising,
            };
            (&RETRO, speed, Goal::Survive)
        }
        _ => (&WIDE, Speed::Rising, Goal::Survive),
    }
}
