//! One seat's part of the screen, drawn from the top left corner of its well.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Vec2, ease, vec2};
use afterglow_well::view::{CellStyle, Skin, area};
use afterglow_well::{MODERN, Well, actions};

use super::colors::{AMBER, MAGENTA, PALETTE, STEEL, skin};
use super::layout::{Layout, meter_rows};
use super::prison;
use super::state::View;
use crate::game::Cellblock;
use crate::player::PlayerState;

pub const GLOOM: Color = Color::hex(0x0b0b12);

pub fn draw(
    view: &View,
    game: &Cellblock,
    seat: usize,
    layout: &Layout,
    canvas: &mut Canvas,
    scene: &Scene,
) {
    let player = &game.round.players[seat];
    let skin = skin(seat, scene.look);
    if seat == 0 {
        canvas.mark_field();
        canvas.mark_button(layout.boxes()[0], actions::HOLD);
    }
    canvas.faded(if player.is_standing() { 1.0 } else { 0.35 }, |canvas| {
        draw_pieces(&player.well, layout, canvas, &skin);
        draw_meter(player, game, canvas, scene);
    });
    draw_plate(game, seat, canvas, scene);
    draw_standing(game, seat, layout, canvas);
    canvas.moved(scene.shake(seat), 1.0, |canvas| {
        if !scene.look.lean {
            canvas.rect(area(&MODERN).grow(4.0), GLOOM);
        }
        view.wells[seat].draw(&player.well, canvas, scene, &skin);
        view.wells[seat].draw_callouts(&player.well, canvas, scene, &skin, false);
    });
}

fn draw_pieces(well: &Well, layout: &Layout, canvas: &mut Canvas, skin: &Skin) {
    let [hold, next] = layout.boxes();
    let cell = if layout.roomy { 23.0 } else { 18.0 };
    let frame = |canvas: &mut Canvas, area: Rect, label| {
        if skin.style != CellStyle::Plain {
            canvas.rect(area, GLOOM).round(4.0).crisp();
        }
        canvas
            .rect(Rect { h: 34.0, ..area }, STEEL)
            .round(4.0)
            .crisp();
        canvas.text(
            area.at(0.5, 0.0) + vec2(0.0, 17.0),
            Text::small(34.0, PALETTE.accent).centred(),
            label,
        );
    };
    let first_slot = |area: Rect| area.at(0.5, 0.0) + vec2(0.0, 17.0 + hold.h / 2.0);
    frame(canvas, next, "NEXT");
    for (index, &piece) in well.previews().iter().enumerate() {
        let centre = first_slot(next) + vec2(0.0, index as f32 * (next.h - hold.h) / 4.0);
        skin.preview(canvas, piece, centre, cell, skin.piece(piece));
    }
    if well.hold_allowed {
        frame(canvas, hold, "HOLD");
    }
    if let Some(piece) = well.held() {
        skin.preview(
            canvas,
            piece,
            first_slot(hold),
            cell,
            if well.can_hold() {
                skin.piece(piece)
            } else {
                skin.garbage
            },
        );
    }
}

/// Each pending volley is a block as tall as it will be, with its sender's colour and number.
fn draw_meter(player: &PlayerState, game: &Cellblock, canvas: &mut Canvas, scene: &Scene) {
    let track = meter_rows(0, 20);
    let total = player.pending_rows();
    if !scene.look.lean {
        canvas.rect(track, GLOOM).round(4.0).crisp();
    }
    let label = Text::small(
        34.0,
        if total > 0 {
            MAGENTA
        } else {
            STEEL.mix(PALETTE.ink, 0.16)
        },
    )
    .centred();
    for (index, letter) in "INCOMING"
        .chars()
        .enumerate()
        .filter(|(index, _)| 22.0 + 28.0 * *index as f32 + 16.0 < meter_rows(0, total).y)
    {
        canvas.text(
            track.at(0.5, 0.0) + vec2(0.0, 22.0 + 28.0 * index as f32),
            label,
            letter,
        );
    }
    let mut first = 0;
    for volley in player.pending.iter().take(20) {
        let block = meter_rows(first, volley.rows).grow(-2.0);
        first += volley.rows;
        if block.h > 0.0 {
            let is_live = game.round.tick - volley.arrived >= game.round.rules.delay;
            // In a duel there is no doubt who sent it.
            let sender = if game.round.players.len() > 2 {
                volley.from
            } else {
                None
            };
            let color = sender.map_or(MAGENTA, |from| Color::SEATS[usize::from(from)]);
            let heat = if is_live {
                0.5 + 0.5 * ease::pulse(scene.time * 2.0)
            } else {
                0.0
            };
            canvas.glow(block, 16.0, MAGENTA.alpha(0.7 * heat));
            canvas
                .rect(block, color.alpha(if is_live { 1.0 } else { 0.5 }))
                .round(3.0)
                .bright(1.0 + 0.2 * heat)
                .crisp();
            if let Some(from) = sender {
                canvas.text(
                    block.at(0.5, 0.0) + vec2(1.0, 14.0),
                    Text::large(20.0, GLOOM).centred(),
                    from + 1,
                );
            }
        }
    }
    if total > 0 {
        canvas.text(
            track.at(0.5, 0.0) - vec2(0.0, 24.0),
            Text::large(24.0, MAGENTA).centred().glow(0.8),
            total,
        );
    }
}

/// The attack multiplier, and a lamp for each round that wins the match.
fn draw_standing(game: &Cellblock, seat: usize, layout: &Layout, canvas: &mut Canvas) {
    let queue = layout.boxes()[1];
    let handicap = game.round.players[seat].handicap;
    let plate = Rect {
        y: area(&MODERN).h - 80.0,
        h: 80.0,
        ..queue
    };
    let color = if handicap == 100 {
        PALETTE.muted()
    } else {
        AMBER
    };

    canvas.text(
        plate.at(0.5, 0.26),
        Text::small(30.0, PALETTE.muted()).centred(),
        "ATTACK",
    );
    canvas.text(
        plate.at(0.5, 0.7),
        Text::small(44.0, color).centred(),
        format_args!("{handicap}%"),
    );
    let lamps = if game.wins_needed > 1 {
        game.wins_needed
    } else {
        0
    };
    for lamp in 0..lamps {
        let in_row = (game.wins_needed - lamp / 3 * 3).min(3);
        let place = vec2(
            (lamp % 3) as f32 - (in_row - 1) as f32 / 2.0,
            -0.8 - (lamp / 3) as f32,
        );
        let centre = plate.at(0.5, 0.0) + place * 30.0;
        if lamp < game.standings[seat].wins {
            canvas.glow(Rect::around(centre, Vec2::ZERO), 30.0, AMBER);
            canvas.circle(centre, 12.0, AMBER).bright(1.3);
        } else {
            canvas.circle(centre, 12.0, PALETTE.muted()).outline(2.0);
        }
    }
}

fn draw_badge(canvas: &mut Canvas, centre: Vec2, side: f32, seat: usize) {
    canvas
        .rect(Rect::around(centre, Vec2::splat(side)), Color::SEATS[seat])
        .round(5.0)
        .crisp();
    canvas.text(
        centre + vec2(1.0, 0.0),
        Text::large(side * 0.7, GLOOM).centred(),
        seat + 1,
    );
}

fn draw_plate(game: &Cellblock, seat: usize, canvas: &mut Canvas, scene: &Scene) {
    let field = area(&MODERN);
    let player = &game.round.players[seat];
    let name_y = field.h + 40.0;
    let figures_y = field.h + 80.0;
    draw_badge(canvas, vec2(16.0, name_y), 40.0, seat);
    canvas.text(
        vec2(50.0, name_y),
        Text::large(28.0, Color::SEATS[seat])
            .glow(0.6)
            .within(field.w - 30.0),
        scene.name(seat),
    );
    let small = Text::small(34.0, PALETTE.muted());
    canvas.text(
        vec2(-4.0, figures_y),
        small,
        format_args!("SENT {}", player.sent),
    );
    let has_a_choice = game.round.players.len() > 2 && player.is_standing();
    match game.round.target_of(seat) {
        Some(target) if has_a_choice => {
            canvas.text(vec2(field.w - 34.0, figures_y), small.right(), "TARGET ▶");
            draw_badge(canvas, vec2(field.w - 12.0, figures_y), 30.0, target);
        }
        _ => {
            canvas.text(
                vec2(field.w + 4.0, figures_y),
                small.right(),
                format_args!("LINES {}", player.well.stats.lines),
            );
        }
    }
}

/// The bars that slam down over a loser's well, or the winner's sign.
pub fn draw_verdict(canvas: &mut Canvas, winning_word: Option<&str>, age: f32) {
    let field = area(&MODERN);
    if winning_word.is_none() {
        let gate = Rect {
            h: field.h * ease::out(age / 0.35),
            ..field
        };
        for bar in 0..6 {
            prison::draw_bar(canvas, gate.at((bar as f32 + 0.5) / 6.0, 0.0), gate.h);
        }
        prison::draw_rail(canvas, Rect::new(0.0, gate.bottom() - 18.0, gate.w, 18.0));
    }
    let (word, color) = winning_word.map_or(("OUT", MAGENTA), |word| (word, AMBER));
    let zoom = ease::pop((age - 0.25) / 0.3);
    let sign = Rect::around(field.at(0.5, 0.42), vec2(280.0, 110.0) * zoom);
    if zoom > 0.0 {
        canvas.rect(sign, GLOOM);
        canvas.tube_frame(sign, 4.0, color);
        canvas.text(
            sign.centre(),
            Text::large(56.0, color).centred().glow(1.0).zoom(zoom),
            word,
        );
    }
}
