//! The players' names and the countdown, as they are shown over a game.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Color, Rect, Seating, Setup, Text, Vec2, ease, vec2};

use super::person::draw_person;
use crate::run::Session;
use crate::store::Profile;

/// Whose run it is, in a corner. A game for rivals names its players itself.
pub(crate) fn name_tag(ui: &mut Ui, session: &Session) {
    let roster = session.roster();
    let modes = session.run().cabinet().info.modes;
    let has_rivals = modes.iter().any(|mode| mode.seating == Seating::Rivals);
    // On a phone its corner belongs to a thumb.
    if has_rivals || roster.people().next().is_none() || ui.is_for_fingers() {
        return;
    }
    let setup = session.run().setup();
    let (name, color) = match (roster.entrants[0].badge, roster.first_handle()) {
        (Some(_), _) => (setup.seats[0].name.as_str(), setup.color(0)),
        (None, "") => (Profile::GUEST, ui.palette.muted()),
        (None, handle) => (handle, ui.palette.muted()),
    };
    let corner = ui.bounds.at(0.0, 1.0) + vec2(22.0, -18.0);
    let color = if ui.canvas.is_light() {
        ui.palette.muted()
    } else {
        color
    };
    let width = ui
        .canvas
        .text(corner + vec2(18.0, 0.0), Text::small(26.0, color), name);
    let plate = Rect::new(corner.x - 16.0, corner.y - 14.0, width + 42.0, 28.0);
    ui.canvas.rect(plate, ui.palette.panel()).round(8.0);
    draw_person(ui.canvas, corner, color);
}

/// The areas that the game has marked for its seats' countdowns.
pub(crate) fn marked_areas(ui: &Ui, seats: usize) -> impl Iterator<Item = Rect> + use<> {
    let space = ui.canvas.space();
    let areas = ui
        .canvas
        .regions()
        .countdowns
        .into_iter()
        .flatten()
        .take(seats);
    areas.map(move |area| Rect::around(space.to_units(area.centre()), area.size() / space.scale))
}

/// On a phone, the areas of a player's rivals have none.
pub(crate) fn has_room_for_words(area: Rect) -> bool {
    area.w > 160.0
}

/// One beat of the countdown: a number, or at 0 the word.
pub(crate) fn countdown(ui: &mut Ui, seats: usize, number: u32, word: &str, age: f32) {
    let mut areas = marked_areas(ui, seats).peekable();
    if areas.peek().is_none() {
        ui.canvas.countdown(
            Rect::around(ui.page.centre(), vec2(640.0, 280.0)),
            ui.palette,
            number,
            word,
            age,
        );
    }
    for area in areas.filter(|area| has_room_for_words(*area)) {
        ui.canvas.countdown(area, ui.palette, number, word, age);
    }
}

/// Everyone's name: each in their own area, or else all on a band across the screen.
pub(crate) fn roll_call(ui: &mut Ui, heading: &str, setup: &Setup, progress: f32) {
    let areas = Vec::from_iter(marked_areas(ui, setup.seats.len()));
    if areas.len() < setup.seats.len() {
        return roll_call_on_a_band(ui, heading, setup, progress);
    }
    for (seat, area) in areas.into_iter().enumerate() {
        if !has_room_for_words(area) {
            continue;
        }
        let zoom = ease::pop(progress * 6.0 - 0.4 * seat as f32);
        let style = |size, color| {
            Text::large(size, color)
                .centred()
                .glow(0.9)
                .or_narrow()
                .within(area.w - 16.0)
                .zoom(zoom)
        };
        let plate = Rect::around(area.centre(), Vec2::new(area.w - 8.0, 130.0 * zoom));
        ui.canvas.rect(
            plate,
            ui.palette.background.mix(Color::BLACK, 0.4).alpha(0.92),
        );
        ui.canvas.text(
            area.centre() - vec2(0.0, 28.0),
            style(24.0, ui.palette.trim),
            heading,
        );
        ui.canvas.text(
            area.centre() + vec2(0.0, 24.0),
            style(32.0, setup.color(seat)),
            &setup.seats[seat].name,
        );
    }
}

fn roll_call_on_a_band(ui: &mut Ui, heading: &str, setup: &Setup, progress: f32) {
    const HEADING_HEIGHT: f32 = 150.0;
    const LINE_HEIGHT: f32 = 64.0;
    let palette = ui.palette;
    let height = HEADING_HEIGHT + LINE_HEIGHT * setup.seats.len() as f32;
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
    for (index, seat) in setup.seats.iter().enumerate() {
        let zoom = ease::pop(progress * 6.0 - 0.4 * (index + 1) as f32);
        let anchor = top + vec2(0.0, HEADING_HEIGHT + LINE_HEIGHT * index as f32);
        ui.canvas.text(
            anchor,
            large(40.0, setup.color(index)).zoom(zoom),
            &seat.name,
        );
    }
}
