//! A button on the screen, for a finger or the mouse.

use afterglow_core::{Action, Canvas, Palette, Rect, Text};

/// Draws a button, and has a press in its area do an action.
pub fn draw_button(canvas: &mut Canvas, area: Rect, action: Action, label: &str, palette: Palette) {
    canvas.mark_button(area, action);
    canvas
        .rect(area.grow(-5.0), palette.panel().alpha(0.9))
        .round(16.0)
        .crisp();
    canvas
        .rect(area.grow(-5.0), palette.trim.alpha(0.8))
        .round(16.0)
        .outline(2.0)
        .crisp();
    let is_arrow = label.chars().count() == 1;
    let style = if is_arrow {
        Text::large(32.0, palette.ink)
    } else {
        Text::small(34.0, palette.ink)
    };
    canvas.text(area.centre(), style.centred().within(area.w - 20.0), label);
}
