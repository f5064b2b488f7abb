//! One seat's part of the screen, drawn from the top left corner of its well.

use afterglow_core::{Canvas, Color, Ordinal, Rect, Scene, Text, ease, vec2};
use afterglow_well::view::{CellStyle, Skin, area};
use afterglow_well::{MODERN, Well, actions};

use super::colors::{AMBER, GLOOM, MAGENTA, PALETTE, RED, STEEL, skin};
use super::layout::{CALLOUTS, HOLD, Layout, NEXT, RIVAL_NAME, meter_rows};
use super::state::View;
use super::{plate, prison};
use crate::game::Cellblock;
use crate::player::PlayerState;

const PREVIEW_CELL: f32 = 18.0;
/// The hold box and as much round it as a finger needs.
const HOLD_TARGET: Rect = Rect::new(HOLD.x - 8.0, HOLD.y - 30.0, HOLD.w + 16.0, 136.0);

pub fn draw(
    view: &View,
    game: &Cellblock,
    seat: usize,
    layout: &Layout,
    canvas: &mut Canvas,
    scene: &Scene,
) {
    let player = &game.round.players[seat];
    let skin = skin(scene.color(seat), scene.look);
    let is_small = layout.is_small(seat);
    if seat == scene.own_seat().unwrap_or(0) {
        canvas.mark_field();
        canvas.mark_button(HOLD_TARGET, actions::HOLD);
    }
    canvas.mark_countdown(if player.is_standing() {
        area(&MODERN)
    } else {
        Rect::default()
    });
    canvas.faded(if player.is_standing() { 1.0 } else { 0.35 }, |canvas| {
        draw_meter(player, game, canvas, scene);
        if !is_small {
            draw_pieces(&player.well, canvas, &skin);
            draw_pending_total(player, canvas);
        }
    });
    if is_small {
        draw_small_name(canvas, scene, seat, layout.scale(seat));
    } else {
        plate::draw(game, seat, layout.plate(), canvas, scene);
    }
    canvas.moved(scene.shake(seat), 1.0, |canvas| {
        if !scene.look.lean {
            canvas.rect(area(&MODERN).grow(4.0), GLOOM);
        }
        if player.is_standing() {
            // The player's colour rises from the floor, as far as the preset can afford.
            let wash = area(&MODERN).cut_bottom(if scene.look.lean { 130.0 } else { 480.0 });
            canvas.rect(wash, skin.frame.alpha(0.16)).fade(-1.0);
        }
        view.wells[seat].draw(&player.well, canvas, scene, &skin);
    });
    if !is_small {
        view.wells[seat].draw_callouts(canvas, CALLOUTS, scene, &skin, false);
    }
}

/// A rival's name over their small well, in letters that have not shrunk with it.
fn draw_small_name(canvas: &mut Canvas, scene: &Scene, seat: usize, scale: f32) {
    let width = area(&MODERN).w * scale + 26.0;
    canvas.moved(area(&MODERN).at(0.5, 0.0), 1.0 / scale, |canvas| {
        let plate = Rect::around(vec2(-4.0, 18.0 - RIVAL_NAME), vec2(width, 30.0));
        canvas.rect(plate, GLOOM).round(6.0).crisp();
        let style = Text::small(32.0, scene.color(seat))
            .centred()
            .within(width)
            .at_least(28.0);
        canvas.text(plate.centre(), style, scene.name(seat));
    });
}

fn draw_pieces(well: &Well, canvas: &mut Canvas, skin: &Skin) {
    let label = Text::small(34.0, PALETTE.accent).centred();
    if skin.style != CellStyle::Plain {
        canvas.rect(NEXT, GLOOM).round(4.0).crisp();
    }
    let mut queue = NEXT;
    let heading = queue.cut_top(32.0);
    canvas.rect(heading, STEEL).round(4.0).crisp();
    canvas.text(heading.centre(), label, "NEXT");
    for (index, &piece) in well.previews().iter().enumerate() {
        let centre = queue.row(index, well.previews().len(), 0.0).centre();
        skin.preview(canvas, piece, centre, PREVIEW_CELL, skin.piece(piece));
    }
    if !well.hold_allowed {
        return;
    }
    canvas
        .rect(HOLD, STEEL.mix(PALETTE.accent, 0.15))
        .round(6.0)
        .outline(2.0)
        .crisp();
    match well.held() {
        Some(piece) => {
            let color = if well.can_hold() {
                skin.piece(piece)
            } else {
                skin.garbage
            };
            skin.preview(canvas, piece, HOLD.centre(), PREVIEW_CELL + 4.0, color);
        }
        None => drop(canvas.text(HOLD.centre(), label, "HOLD")),
    }
}

/// A red notch for each pending row. Rows that cannot rise yet are dim.
fn draw_meter(player: &PlayerState, game: &Cellblock, canvas: &mut Canvas, scene: &Scene) {
    if !scene.look.lean {
        canvas.rect(meter_rows(0, 20), GLOOM).round(4.0).crisp();
    }
    let mut first = 0;
    for volley in player.pending.iter().take(20) {
        let is_live = player.ticks.saturating_sub(volley.arrived) >= game.round.rules.delay;
        let heat = if is_live {
            0.5 + 0.5 * ease::pulse(scene.time * 2.0)
        } else {
            0.0
        };
        if first < 20 && !scene.look.lean {
            canvas.glow(meter_rows(first, volley.rows), 16.0, RED.alpha(0.25 * heat));
        }
        for row in first..(first + volley.rows).min(20) {
            canvas
                .rect(
                    meter_rows(row, 1).grow(-4.0),
                    RED.alpha(if is_live { 1.0 } else { 0.5 }),
                )
                .round(3.0)
                .bright(1.0 + 0.2 * heat)
                .crisp();
        }
        first += volley.rows;
    }
}

fn draw_pending_total(player: &PlayerState, canvas: &mut Canvas) {
    let total = player.pending_rows();
    if total > 0 {
        let place = meter_rows(total.min(19), 1);
        if total > 19 {
            canvas.rect(place.grow(2.0), GLOOM);
        }
        canvas.text(
            place.centre(),
            Text::small(40.0, PALETTE.ink).centred(),
            total.min(99),
        );
    }
}

/// The bars that slam down over a loser's well, or the winner's sign.
pub fn draw_verdict(canvas: &mut Canvas, game: &Cellblock, seat: usize, age: f32) {
    let field = area(&MODERN);
    let round = &game.round;
    if !round.players[seat].is_standing() {
        let gate = Rect {
            h: field.h * ease::out(age / 0.35),
            ..field
        };
        for bar in 0..6 {
            prison::draw_bar(canvas, gate.at((bar as f32 + 0.5) / 6.0, 0.0), gate.h);
        }
        prison::draw_rail(canvas, Rect::new(0.0, gate.bottom() - 18.0, gate.w, 18.0));
    }
    let zoom = ease::pop((age - 0.25) / 0.3);
    if zoom <= 0.0 {
        return;
    }
    let color = if round.has_won(seat) { AMBER } else { MAGENTA };
    let sign = Rect::around(field.at(0.5, 0.42), vec2(280.0, 110.0) * zoom);
    canvas.rect(sign, GLOOM);
    canvas.tube_frame(sign, 4.0, color);
    let style = Text::large(56.0, color.mix(Color::WHITE, 0.1))
        .centred()
        .glow(1.0)
        .zoom(zoom);
    let is_free_for_all = round.players.len() > 2
        && round
            .players
            .iter()
            .all(|player| player.side.team().is_none());
    if round.has_won(seat) {
        canvas.text(sign.centre(), style, if game.over { "FREE" } else { "WIN" });
    } else if is_free_for_all {
        let ahead =
            (0..round.players.len()).filter(|other| round.survival(*other) > round.survival(seat));
        canvas.text(sign.centre(), style, Ordinal(ahead.count()));
    } else {
        canvas.text(sign.centre(), style, "OUT");
    }
}
