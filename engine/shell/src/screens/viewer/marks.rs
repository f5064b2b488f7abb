//! The sign of each kind of note. They differ in shape as well as in colour.

use std::f32::consts::FRAC_PI_4;

use afterglow_core::review::NoteKind;
use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Color, Rect, Vec2, vec2};

const AMBER: Color = Color::hex(0xf0a000);
const VIOLET: Color = Color::hex(0xb866ff);
const GREEN: Color = Color::hex(0x22c070);

pub(super) fn draw_mark(ui: &mut Ui, centre: Vec2, kind: NoteKind) {
    let shape = |width, height| Rect::around(centre, vec2(width, height));
    match kind {
        NoteKind::Blunder => {
            ui.canvas.rect(shape(7.0, 26.0), WARNING).round(3.0);
        }
        NoteKind::Mistake => {
            ui.canvas.rect(shape(5.0, 17.0), AMBER).round(2.0);
        }
        NoteKind::MissedTSpin => {
            ui.canvas.rect(shape(12.0, 12.0), VIOLET).turn(FRAC_PI_4);
        }
        NoteKind::MissedPerfectClear => {
            ui.canvas.circle(centre, 9.0, GREEN).outline(4.0);
        }
        NoteKind::Finesse => {
            ui.canvas.circle(centre, 4.0, ui.palette.ink);
        }
    }
}
