//! The bar that shows while a screen takes long to open.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Palette, Rect, Text, vec2};

/// Without a share, a light goes to and fro.
pub(crate) fn draw_loading(ui: &mut Ui, title: &str, share: Option<f32>) {
    let palette = Palette::ARCADE;
    let panel = Rect::around(ui.page.centre(), vec2(480.0, 150.0));
    ui.canvas.rect(ui.bounds, palette.background.alpha(0.7));
    ui.canvas.rect(panel, palette.panel()).round(12.0).crisp();
    ui.canvas.text(
        panel.at(0.5, 0.24),
        Text::large(24.0, palette.ink).centred(),
        title,
    );
    let bar = Rect::around(panel.at(0.5, 0.52), vec2(400.0, 0.0));
    let sweep = 0.4 + 0.4 * (ui.drift() * 3.0).sin();
    let [from, to] = share.map_or([sweep, sweep + 0.2], |share| [0.0, share]);
    ui.canvas.line(
        bar.at(0.0, 0.5),
        bar.at(1.0, 0.5),
        4.0,
        palette.muted().alpha(0.4),
    );
    ui.canvas
        .tube(bar.at(from, 0.5), bar.at(to, 0.5), 4.0, palette.accent);
    let hint = format!("{} cancels", ui.back_label());
    ui.canvas.text(
        panel.at(0.5, 0.8),
        Text::small(26.0, palette.muted()).centred(),
        hint,
    );
}
