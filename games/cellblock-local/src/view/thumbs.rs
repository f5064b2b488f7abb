//! The buttons under a phone's two thumbs. Gestures on the well do the same.

use afterglow_core::{Action, Canvas, Rect};
use afterglow_well::actions::{CCW, CW, HARD, HOLD, LEFT, RIGHT, SOFT};
use afterglow_well::view::draw_button;

use super::colors::PALETTE;
use crate::options::CHANGE_TARGET;

pub fn draw(canvas: &mut Canvas, [left, right]: [Rect; 2], has_hold: bool, has_targets: bool) {
    let upper_left: &[_] = if has_hold {
        &[(HOLD, "HOLD"), (SOFT, "↓")]
    } else {
        &[(SOFT, "↓")]
    };
    let upper_right: &[_] = if has_targets {
        &[(CHANGE_TARGET, "TARGET"), (HARD, "DROP")]
    } else {
        &[(HARD, "DROP")]
    };
    draw_row(canvas, left.row(0, 2, 0.0), upper_left);
    draw_row(canvas, left.row(1, 2, 0.0), &[(LEFT, "←"), (RIGHT, "→")]);
    draw_row(canvas, right.row(0, 2, 0.0), upper_right);
    draw_row(
        canvas,
        right.row(1, 2, 0.0),
        &[(CCW, "TURN ←"), (CW, "TURN →")],
    );
}

fn draw_row(canvas: &mut Canvas, row: Rect, buttons: &[(Action, &str)]) {
    for (index, (action, label)) in buttons.iter().enumerate() {
        let area = row.column(index, buttons.len(), 0.0);

        draw_button(canvas, area, *action, label, PALETTE);
    }
}
