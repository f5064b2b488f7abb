//! The controls.

use afterglow_core::Action;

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
