//! The signs for a person and for a CPU.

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

/// A face about 120 units high, which frowns more with each level.
pub(crate) fn draw_robot(canvas: &mut Canvas, color: Color, level: u8) {
    let frown = f32::from(level) * 1.6 - 5.0;
    canvas
        .rect(Rect::new(-56.0, -40.0, 112.0, 96.0), color)
        .round(18.0)
        .outline(4.0);
    canvas.line(vec2(0.0, -40.0), vec2(0.0, -58.0), 4.0, color);
    canvas.circle(vec2(0.0, -62.0), 7.0, color).bright(1.3);
    for side in [-1.0, 1.0] {
        canvas.tube(
            vec2(side * 34.0, -6.0 - frown / 2.0),
            vec2(side * 14.0, -6.0 + frown / 2.0),
            7.0,
            color,
        );
    }
    for tooth in -2..=2 {
        canvas
            .rect(
                Rect::around(vec2(tooth as f32 * 12.0, 30.0), vec2(7.0, 12.0)),
                color,
            )
            .crisp();
    }
}
