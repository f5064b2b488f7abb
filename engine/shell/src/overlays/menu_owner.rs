//! Says whose menu is up, so that one which ignores a press does not seem frozen.

use afterglow_core::ui::Ui;
use afterglow_core::{Palette, Rect, Text, vec2};

pub(crate) fn draw_menu_owner(ui: &mut Ui, text: &str) {
    let palette = Palette::ARCADE;
    let style = Text::small(28.0, palette.ink).right();
    let anchor = vec2(ui.content().right() - 14.0, ui.by_shape(74.0, 40.0));
    let width = ui.canvas.text(anchor, style, text);
    let plate = Rect::new(anchor.x - width - 14.0, anchor.y - 19.0, width + 28.0, 38.0);
    ui.canvas.rect(plate, palette.panel()).round(10.0).crisp();
    ui.canvas
        .rect(plate, palette.accent)
        .round(10.0)
        .outline(2.0)
        .crisp();
}
