//! The seats of a room, a line each.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{PARTY_COLORS, tell_cpus_apart};
use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Color, Info, Rect, Seat, Text, Vec2, vec2};
use afterglow_net::Link;
use afterglow_net::protocol::{Presence, RoomSeat, RoomView};

use crate::roster::guest_name;
use crate::run::OnlineSession;
use crate::screens::widgets::{draw_person, draw_robot};

const READY: Color = Color::hex(0x5dff7a);

/// Whether this client has said that it is ready.
pub(super) fn is_ready(room: &RoomView) -> bool {
    room.seats.iter().any(|seat| seat.is_own && seat.is_ready)
}

pub(super) fn has_seat(room: &RoomView) -> bool {
    room.seats.iter().any(|seat| seat.is_own)
}

/// What a match would call each seat.
pub(super) fn names(room: &RoomView) -> Vec<String> {
    let named = |(index, player): (usize, &RoomSeat)| {
        let name = match (player.seat.name.as_str(), player.seat.cpu) {
            ("", Some(level)) => format!("CPU {level}"),
            ("", None) => guest_name(index),
            (name, _) => name.into(),
        };
        Seat {
            name,
            cpu: player.seat.cpu,
            ..Seat::default()
        }
    };
    let mut seats = Vec::from_iter(room.seats.iter().enumerate().map(named));
    tell_cpus_apart(&mut seats);
    seats.into_iter().map(|seat| seat.name).collect()
}

/// A seat's ping, or what is wrong with its connection.
pub(super) fn presence(ui: &Ui, session: &OnlineSession, seat: usize) -> (String, Color) {
    match session.connection.client.presence().get(seat) {
        // What we last heard is stale.
        _ if session.connection.link() != Link::Open => ("? ms".into(), WARNING),
        Some(Presence::Here(0)) | None => ("<1 ms".into(), ui.palette.muted()),
        Some(Presence::Here(round_trip)) => (format!("{round_trip} ms"), ui.palette.muted()),
        Some(Presence::Lagging) => ("LAGGING".into(), WARNING),
        Some(Presence::Away) => ("AWAY".into(), WARNING),
    }
}

/// Those of a seat's options that are not the usual.
fn about(info: &Info, player: &RoomSeat) -> String {
    let mut parts = Vec::new();

    let options = &player.seat.options;
    for &opt in info.seat_options {
        if opt.is_in_menus() && !opt.is_live() && options.get(opt) != opt.default_value() {
            parts.push(format!("{} {}", opt.label, opt.show(options)));
        }
    }
    parts.join(", ")
}

/// Draws `count` lines, of which those past the room's seats are vacant.
pub(super) fn draw(
    ui: &mut Ui,
    area: Rect,
    session: &OnlineSession,
    room: &RoomView,
    count: usize,
) {
    let names = names(room);
    for index in 0..count {
        let line = area.row(index, count, 8.0);
        ui.canvas.rect(line, ui.palette.panel()).round(8.0).crisp();
        let Some(player) = room.seats.get(index) else {
            ui.canvas.text(
                line.centre(),
                Text::small(28.0, ui.palette.muted()).centred(),
                "VACANT",
            );
            continue;
        };
        let color = PARTY_COLORS[index % PARTY_COLORS.len()];
        ui.canvas.tube_frame(
            line.grow(-1.0),
            if player.is_ready { 3.0 } else { 1.5 },
            color,
        );
        let mut inside = line.grow(-6.0);
        let figure = inside.cut_left(56.0).centre();
        match player.seat.cpu {
            Some(level) => ui
                .canvas
                .moved(figure, 0.32, |canvas| draw_robot(canvas, color, level)),
            None => ui
                .canvas
                .moved(figure, 2.0, |canvas| draw_person(canvas, Vec2::ZERO, color)),
        }
        inside.cut_right(8.0);
        let mut top = inside.cut_top(0.56 * inside.h);
        let (ping, ping_color) = presence(ui, session, index);
        inside.w -= ui.canvas.text(
            inside.at(1.0, 0.5),
            Text::small(24.0, ping_color).right(),
            ping,
        ) + 8.0;
        if player.is_ready {
            top.w -= ui
                .canvas
                .text(top.at(1.0, 0.5), Text::small(32.0, READY).right(), "READY")
                + 16.0;
        }
        let wins = match player.tally.wins {
            0 => String::new(),
            1 => "1 WIN".into(),
            wins => format!("{wins} WINS"),
        };
        top.w -= ui.canvas.text(
            top.at(1.0, 0.5),
            Text::small(32.0, ui.palette.ink).right(),
            wins,
        ) + 12.0;
        let taken = ui.canvas.text(
            top.at(0.0, 0.5),
            Text::small(36.0, color).within(top.w),
            &names[index],
        );
        if player.is_own && player.seat.cpu.is_none() {
            ui.canvas.text(
                top.at(0.0, 0.5) + vec2(taken + 10.0, 0.0),
                Text::small(24.0, ui.palette.ink),
                "YOU",
            );
        }
        let style = Text::small(24.0, ui.palette.muted())
            .within(inside.w)
            .at_least(22.5);
        ui.canvas.text(
            inside.at(0.0, 0.5),
            style,
            about(session.config.cabinet.info, player),
        );
    }
}
