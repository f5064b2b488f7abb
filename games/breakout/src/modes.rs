//! The modes and the controls.

use afterglow_core::{Action, Info, Mode};

use crate::view::PALETTE;

pub const LEFT: Action =
    Action::new(0, "left", "Left").keys("Left A").halves("A", "Left").pad("Left").sustained();
pub const RIGHT: Action =
    Action::new(1, "right", "Right").keys("Right D").halves("D", "Right").pad("Right").sustained();
pub const FIRE: Action =
    Action::new(2, "fire", "Launch").keys("Space MouseLeft").halves("Space", "Enter").pad("South");
pub const PULL: Action =
    Action::new(3, "pull", "Pull").keys("Down S MouseRight").halves("S", "Down").pad("LT RT").sustained();

pub const INFO: Info = Info {
    id: "breakout",
    title: "BREAKOUT",
    tagline: "One ball, one paddle, and a wall of neon.",
    modes: &[Mode {
        id: "classic",
        title: "Classic",
        blurb: "One plain wall and three lives. Steer with the mouse, a stick or the keys; the paddle's edges send the ball wide.",
        idle_actions: &[PULL],
        ..Mode::DEFAULT
    }],
    actions: &[LEFT, RIGHT, FIRE, PULL],
    stick: true,
    palette: PALETTE,
    go: None,
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};
