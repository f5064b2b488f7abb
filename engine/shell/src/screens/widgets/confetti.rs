//! What falls over a win or a record.

use afterglow_core::ui::Ui;
use afterglow_core::{Color, Rect, ease, vec2};

const CONFETTI: u32 = 90;

pub(crate) fn draw_confetti(ui: &mut Ui, age: f32, color: Color) {
    let colors = [color, ui.palette.accent, ui.palette.trim];
    for fleck in 0..CONFETTI {
        let [across, pace, spin] = [0, 1, 2].map(|which| ease::scatter(fleck * 3 + which));
        let down = age * (0.3 + 0.3 * pace) - spin * 0.5;
        if (0.0..1.0).contains(&down) {
            let sway = vec2((age * 3.0 + spin * 9.0).sin() * 24.0, 0.0);
            let area = Rect::around(ui.bounds.at(across, down) + sway, vec2(12.0, 6.0));
            ui.canvas
                .rect(area, colors[fleck as usize % colors.len()])
                .turn(age * (spin * 12.0 - 6.0));
        }
    }
}
