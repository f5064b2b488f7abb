//! What is called out over a game before it starts.

use afterglow_core::ui::Ui;
use afterglow_core::{Color, Rect, Seat, Text, ease, vec2};

/// Everyone's name, on a band across the screen.
pub(super) fn roll_call(ui: &mut Ui, heading: &str, seats: &[Seat], progress: f32) {
    const HEADING_HEIGHT: f32 = 150.0;
    const LINE_HEIGHT: f32 = 64.0;
    let palette = ui.palette;
    let height = HEADING_HEIGHT + LINE_HEIGHT * seats.len() as f32;
    let band = Rect::around(
        ui.page.centre(),
        vec2(ui.bounds.w + 20.0, height * ease::out(progress * 7.0)),
    );
    ui.canvas
        .rect(band, palette.background.mix(Color::BLACK, 0.4).alpha(0.95));
    for edge in [0.0, 1.0] {
        ui.canvas
            .tube(band.at(0.0, edge), band.at(1.0, edge), 4.0, palette.trim);
    }

    let top = ui.page.centre() - vec2(0.0, height / 2.0);
    let width = ui.page.w - 60.0;
    let large = |size, color| Text::large(size, color).centred().glow(0.9).within(width);
    ui.canvas.text(
        top + vec2(0.0, 64.0),
        large(56.0, palette.trim).zoom(ease::pop(progress * 5.0)),
        heading,
    );
    for (index, seat) in seats.iter().enumerate() {
        let zoom = ease::pop(progress * 6.0 - 0.4 * (index + 1) as f32);
        let anchor = top + vec2(0.0, HEADING_HEIGHT + LINE_HEIGHT * index as f32);
        ui.canvas.text(
            anchor,
            large(40.0, Color::SEATS[index]).zoom(zoom),
            &seat.name,
        );
    }
}
