//! The modes, their rules and the controls.

use afterglow_core::{Action, Info, Mode, Music, Opt, Seating, Setup, Shelf};

use crate::ball::MOST_BALLS;
use crate::levels::{MAX_LEVELS, shelf};
use crate::view::{PALETTE, guide};

pub const LEFT: Action = Action::new(0, "left", "Left")
    .keys("Left A")
    .halves("A", "Left")
    .pad("Left")
    .sustained();
pub const RIGHT: Action = Action::new(1, "right", "Right")
    .keys("Right D")
    .halves("D", "Right")
    .pad("Right")
    .sustained();
pub const FIRE: Action = Action::new(2, "fire", "Launch, fire")
    .keys("Space MouseLeft")
    .halves("Space MouseLeft", "Enter")
    .pad("South");
pub const PULL: Action = Action::new(3, "pull", "Pull")
    .keys("Down S MouseRight")
    .halves("S MouseRight", "Down")
    .pad("LT RT")
    .sustained();

const DIFFICULTY: Opt = Opt::choice("difficulty", "Difficulty", &["normal", "hard", "easy"])
    .help("It sets the ball's speed, the paddle's width and how many capsules are traps.");
pub const LEVEL: Opt = Opt::number("level", "First level", [1, MAX_LEVELS as u32], 1)
    .help("Start further in. Each start has a score table of its own.");
/// The balls in play at the first tick.
pub const BALLS: Opt = Opt::number("balls", "Balls", [1, MOST_BALLS as u32], 1).puzzle();
pub const PACK: Opt = Opt::file("pack");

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
            blurb: "Ten designed levels, then new ones without end. A second player can join at any time with (Y) on another pad.",
            options: &[DIFFICULTY, LEVEL, BALLS],
            ..SHARED
        },
        Mode {
            id: "classic",
            title: "Classic",
            blurb: "One plain wall and three lives. Steer with the mouse, a stick or the keys; the paddle's edges send the ball wide.",
            idle_actions: &[PULL],
            ..Mode::DEFAULT
        },
        Mode {
            id: "pack",
            title: "Packs",
            blurb: "Levels that you have written yourself, and every LBreakout set that is installed on this machine.",
            options: &[DIFFICULTY, PACK, LEVEL, BALLS],
            shelf: Some(Shelf {
                file: PACK,
                level: LEVEL,
                list: shelf::list,
            }),
            ..SHARED
        },
    ],
    actions: &[LEFT, RIGHT, FIRE, PULL],
    stick: true,
    music: Music {
        tempo: 108,
        chords: &["Am", "F", "C", "G"],
        tune: "3---2-1- 2---.123 2---1-0- 1---2--- 3---4-3- 4---3-2- 2-1-2-3- 2-----..",
    },
    palette: PALETTE,
    guide: Some(guide::draw),
    go: None,
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};

#[derive(Debug)]
pub struct Rules {
    /// Capsules, the multiplier, pull, extra lives and the last resort.
    pub extras: bool,
    /// In units.
    pub paddle_width: i64,
    /// The ball's speed, and the share of capsules that are traps, in percent.
    pub pace: i64,
    pub traps: u32,
}

impl Rules {
    pub const NORMAL: Self = Self {
        extras: true,
        paddle_width: 112,
        pace: 100,
        traps: 18,
    };
    const EASY: Self = Self {
        paddle_width: 140,
        pace: 80,
        traps: 8,
        ..Self::NORMAL
    };
    const HARD: Self = Self {
        paddle_width: 92,
        pace: 115,
        traps: 30,
        ..Self::NORMAL
    };
    const CLASSIC: Self = Self {
        extras: false,
        paddle_width: 96,
        ..Self::NORMAL
    };

    pub fn of(setup: &Setup) -> &'static Self {
        match setup.options.text(DIFFICULTY) {
            _ if setup.mode == "classic" => &Self::CLASSIC,
            "easy" => &Self::EASY,
            "hard" => &Self::HARD,
            _ => &Self::NORMAL,
        }
    }
}
