//! The players' names, as they are shown over a game.

use afterglow_core::ui::Ui;
use afterglow_core::{Color, Rect, Seat, Seating, Text, ease, vec2};

use crate::run::Session;
use crate::screens::widgets::draw_person;
use crate::store::Profile;

/// Whose run it is, in a corner. A game for rivals names its players itself.
pub(super) fn name_tag(ui: &mut Ui, session: &Session) {
    let roster = session.roster();
    let modes = session.run().cabinet().info.modes;
    let has_rivals = modes.iter().any(|mode| mode.seating == Seating::Rivals);
    if has_rivals || roster.people().next().is_none() {
        return;
    }
    let name = match roster.first_handle() {
        "" => Profile::GUEST,
        handle => handle,
    };
    let corner = ui.bounds.at(0.0, 1.0) + vec2(22.0, -18.0);
    let style = Text::small(26.0, ui.palette.muted());
    let width = ui.canvas.text(corner + vec2(18.0, 0.0), style, name);
    let plate = Rect::new(corner.x - 16.0, corner.y - 14.0, width + 42.0, 28.0);
    ui.canvas.rect(plate, ui.palette.panel()).round(8.0);
    draw_person(ui.canvas, corner, ui.palette.muted());
}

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
