//! The buttons of a well, numbered in the order that a tick applies them.

use afterglow_core::{Action, Gestures};

/// Swaps the falling piece with the held one.
pub const HOLD: Action = Action::new(0, "hold", "Hold")
    .keys("C")
    .halves("C", "Period")
    .pad("LB RB");
/// A quarter turn clockwise.
pub const CW: Action = Action::new(1, "cw", "Turn right")
    .keys("Up X W E")
    .halves("W E", "Up")
    .pad("East");
/// A quarter turn anticlockwise.
pub const CCW: Action = Action::new(2, "ccw", "Turn left")
    .keys("Z Q")
    .halves("Q", "Slash")
    .pad("South");
/// A half turn.
pub const FLIP: Action = Action::new(3, "flip", "Half turn")
    .keys("V")
    .halves("V", "Comma")
    .pad("North");
/// A shift to the left.
pub const LEFT: Action = Action::new(4, "left", "Left")
    .keys("Left A")
    .halves("A", "Left")
    .pad("Left StickLeft")
    .sustained();
/// A shift to the right.
pub const RIGHT: Action = Action::new(5, "right", "Right")
    .keys("Right D")
    .halves("D", "Right")
    .pad("Right StickRight")
    .sustained();
/// A faster fall.
pub const SOFT: Action = Action::new(6, "soft", "Soft drop")
    .keys("Down S")
    .halves("S", "Down")
    .pad("Down StickDown")
    .sustained();
/// Drops the piece and locks it.
pub const HARD: Action = Action::new(7, "hard", "Hard drop")
    .keys("Space")
    .halves("Space", "Enter")
    .pad("Up")
    .guarded();

/// All of them, as the controls are listed.
pub const ALL: &[Action] = &[LEFT, RIGHT, SOFT, HARD, CW, CCW, FLIP, HOLD];

/// A finger drags the piece a cell for each cell that it moves.
pub const GESTURES: Gestures = Gestures {
    step: crate::view::CELL,
    drag_left: LEFT,
    drag_right: RIGHT,
    drag_down: SOFT,
    swipe_up: HARD,
    tap: CW,
};
