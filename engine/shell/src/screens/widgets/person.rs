//! The sign that goes before a player's name.

use afterglow_core::{Canvas, Color, Rect, Vec2, vec2};

/// A head and shoulders.
pub(crate) fn draw_person(canvas: &mut Canvas, centre: Vec2, color: Color) {
    canvas.circle(centre - vec2(0.0, 5.0), 4.5, color);
    canvas
        .rect(
            Rect::around(centre + vec2(0.0, 5.0), vec2(16.0, 8.0)),
            color,
        )
        .round(4.0);
}
