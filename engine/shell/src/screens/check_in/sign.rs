//! The game's neon sign, which stands until the first player joins.

use afterglow_core::ui::Ui;
use afterglow_core::{Color, Info, Mode, Rect, Text, ease, vec2};

pub(super) fn draw(ui: &mut Ui, info: &Info, mode: &Mode, time: f32) {
    ui.backdrop();
    let palette = ui.palette;
    let room = ui.content().w;
    let sign = Rect::around(
        ui.page.at(0.5, 0.34),
        vec2(room.min(1080.0), ui.by_shape(210.0, 150.0)),
    );
    for across in [0.15, 0.85] {
        let hook = sign.at(across, 0.0);
        ui.canvas.line(
            vec2(hook.x, ui.bounds.y),
            hook,
            4.0,
            palette.background.mix(palette.ink, 0.25),
        );
    }
    ui.canvas
        .rect(sign, palette.background.mix(Color::BLACK, 0.55));
    ui.canvas.tube_frame(sign, 5.0, palette.accent);
    draw_letters(ui, sign, info.title);

    let line = |down: f32| sign.at(0.5, 1.0) + vec2(0.0, down);
    let small = |size, color| Text::small(size, color).centred().within(room);
    ui.canvas.paragraph(
        line(52.0),
        room,
        small(36.0, palette.ink),
        &format!("{}. {}", mode.title, info.tagline),
    );
    let blink = 0.7 + 0.3 * ease::out(2.0 * ease::pulse(time * 0.9 + 0.5));
    let prompt = Text::large(32.0, palette.trim.alpha(blink))
        .centred()
        .glow(1.0)
        .within(room);
    if ui.is_for_fingers() {
        ui.canvas.text(line(146.0), prompt, "TAP TO START");
        return;
    }
    ui.canvas.text(line(146.0), prompt, "PRESS TO START");
    let ways = "A button on a pad    Space for W A S D    Enter for the arrows";
    ui.canvas
        .paragraph(line(204.0), room, small(30.0, palette.muted()), ways);
}

/// The tubes strike one after another.
fn draw_letters(ui: &mut Ui, sign: Rect, title: &str) {
    let count = title.chars().count() as f32;
    let size = ui.by_shape(104.0_f32, 64.0).min((sign.w - 60.0) / count);
    for (index, letter) in (0..).zip(title.chars()) {
        let lit = ease::out((ui.age - 0.5 * ease::scatter(index)) * 8.0);
        let color = ui
            .palette
            .background
            .mix(ui.palette.neon, 0.25 + 0.75 * lit);
        let offset = (index as f32 + 0.5 - count / 2.0) * size;
        ui.canvas.text(
            sign.centre() + vec2(offset, 0.0),
            Text::large(size, color).centred().glow(lit),
            letter,
        );
    }
}
