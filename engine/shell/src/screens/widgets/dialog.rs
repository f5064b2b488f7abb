//! A few words and a few answers, in a frame in the middle of the page.

use afterglow_core::ui::Ui;
use afterglow_core::{Rect, Text, vec2};

const TEXT_SIZE: f32 = 32.0;
const PADDING: f32 = 30.0;

/// Draws the backdrop, the frame and the words, and returns the area for this many rows.
pub(crate) fn begin_dialog(ui: &mut Ui, title: &str, text: &str, rows: usize) -> Rect {
    ui.backdrop();
    begin_dialog_over(ui, title, text, rows)
}

/// The same, over whatever has been drawn.
pub(crate) fn begin_dialog_over(ui: &mut Ui, title: &str, text: &str, rows: usize) -> Rect {
    ui.canvas.layer();
    let width = ui.content().w.min(820.0) - 2.0 * PADDING;
    let style = Text::small(TEXT_SIZE, ui.palette.ink).centred();
    // Wrapping at spaces wastes up to a fifth of each line.
    let text_height = TEXT_SIZE * (ui.canvas.text_width(style, text) * 1.2 / width).ceil() + 24.0;
    // Rows that do not fit are scrolled to.
    let height = (70.0 + text_height + ui.row_pitch() * rows as f32).min(ui.page.h - 100.0);
    let mut inside = Rect::around(ui.page.centre() - vec2(0.0, 24.0), vec2(width, height));

    let frame = inside.grow(PADDING - 6.0);
    ui.canvas.rect(frame, ui.palette.background).crisp();
    ui.canvas.tube_frame(frame, 3.0, ui.palette.trim);
    let heading = Text::large(32.0, ui.palette.trim)
        .centred()
        .glow(0.9)
        .or_narrow()
        .within(width);
    ui.canvas
        .text(inside.cut_top(70.0).at(0.5, 0.4), heading, title);
    ui.canvas.paragraph(
        inside.cut_top(text_height).at(0.5, 0.0) + vec2(0.0, 14.0),
        width,
        style,
        text,
    );
    Rect::around(inside.centre(), vec2(width.min(480.0), inside.h + 1.0))
}
