//! The score, the clock and the pressure: over the wells, or between two of them.

use afterglow_core::{Canvas, Clock, Color, Rect, Scene, Text, Vec2, vec2};

use super::colors::{AMBER, GLOOM, MAGENTA, PALETTE, RED, STEEL};
use super::layout::Layout;
use super::mugshot;
use crate::game::Cellblock;

const SMALL: f32 = 36.0;
/// A board that is no wider than this has room for only a short title.
const NARROW: f32 = 700.0;

/// A seat's rounds in a match of several, and otherwise its wins of the evening.
fn score(game: &Cellblock, seat: usize, scene: &Scene) -> u32 {
    let earlier = if game.wins_needed > 1 {
        0
    } else {
        scene.tally(seat).unwrap_or_default().wins
    };
    earlier + game.standings[seat].wins
}

pub fn draw(canvas: &mut Canvas, layout: &Layout, game: &Cellblock, scene: &Scene) {
    let area = layout.scoreboard();
    if layout.has_aisle {
        return draw_in_aisle(canvas, area, game, scene);
    }
    if !scene.look.lean {
        canvas.rect(area, GLOOM).round(6.0).crisp();
    }
    canvas.tube(area.at(0.0, 1.0), area.at(1.0, 1.0), 3.0, MAGENTA);
    let inside = Rect::around(area.centre(), vec2(area.w - 32.0, area.h));
    let is_handheld = layout.handheld.is_some();
    if layout.seats > 1 && game.ladder_match.is_none() {
        draw_scores(
            canvas,
            area,
            if is_handheld { 28.0 } else { 44.0 },
            game,
            scene,
        );
    }
    // A phone has room for the title or the pressure, and with more than two seats for no title.
    let has_pressure = game.round.pressure() > 100;
    if !is_handheld || (layout.seats <= 2 && !has_pressure) {
        let style = Text::small(SMALL, PALETTE.accent);
        draw_title(
            canvas,
            inside.at(0.0, 0.5),
            style,
            game,
            scene.tally(0).is_some() && area.w > NARROW,
        );
    }
    let taken = draw_clock(
        canvas,
        inside.at(1.0, 0.5),
        Text::small(SMALL, PALETTE.accent).right(),
        game,
    );
    let style = Text::small(SMALL, RED.mix(Color::WHITE, 0.3));
    if has_pressure && is_handheld {
        canvas.text(
            inside.at(0.0, 0.5),
            style,
            format_args!("{}%", game.round.pressure()),
        );
    } else if has_pressure {
        let style = style.right();
        let word = if area.w > 1000.0 { "PRESSURE " } else { "" };
        canvas.text(
            inside.at(1.0, 0.5) - vec2(taken + 16.0, 0.0),
            style,
            format_args!("{word}{}%", game.round.pressure()),
        );
    }
}

fn draw_in_aisle(canvas: &mut Canvas, mut area: Rect, game: &Cellblock, scene: &Scene) {
    let centred = |size, color| Text::small(size, color).centred();
    let mut board = area.cut_top(if game.ladder_match.is_some() {
        330.0
    } else {
        200.0
    });
    canvas.rect(board, GLOOM).round(8.0).crisp();
    canvas.rect(board, STEEL).round(8.0).outline(3.0).crisp();
    draw_title(
        canvas,
        board.cut_top(56.0).centre(),
        centred(SMALL, PALETTE.accent),
        game,
        scene.tally(0).is_some(),
    );
    draw_clock(
        canvas,
        board.cut_bottom(56.0).centre(),
        centred(44.0, PALETTE.ink),
        game,
    );
    match &game.ladder_match {
        Some(ladder_match) => mugshot::draw(
            canvas,
            Rect::around(board.centre(), vec2(190.0, board.h)),
            ladder_match.level,
            1.0,
        ),
        None => draw_scores(canvas, board, 64.0, game, scene),
    }
    if game.round.pressure() > 100 {
        let mut sign = area.cut_top(120.0).grow(-8.0);
        canvas.rect(sign, GLOOM).round(8.0).crisp();
        canvas.tube_frame(sign, 3.0, RED);
        canvas.text(
            sign.cut_top(48.0).at(0.5, 0.6),
            centred(SMALL, PALETTE.ink),
            "PRESSURE",
        );
        canvas.text(
            sign.at(0.5, 0.4),
            Text::large(32.0, AMBER).centred().glow(0.8),
            format_args!("{}%", game.round.pressure()),
        );
    }
}

fn draw_title(
    canvas: &mut Canvas,
    anchor: Vec2,
    style: Text,
    game: &Cellblock,
    says_tonight: bool,
) {
    match &game.ladder_match {
        Some(ladder_match) => {
            canvas.text(anchor, style, format_args!("RIVAL {}", ladder_match.level))
        }
        None if game.standings.len() == 1 => canvas.text(anchor, style, "WARM-UP"),
        None if game.wins_needed > 1 => {
            canvas.text(anchor, style, format_args!("FIRST TO {}", game.wins_needed))
        }
        None => canvas.text(
            anchor,
            style,
            if says_tonight { "WINS TONIGHT" } else { "WINS" },
        ),
    };
}

fn draw_clock(canvas: &mut Canvas, anchor: Vec2, style: Text, game: &Cellblock) -> f32 {
    canvas.text(
        anchor,
        style,
        format_args!("{:#}", Clock(game.round.tick.into())),
    )
}

/// Each seat's number in its colour, in the order of the wells.
fn draw_scores(canvas: &mut Canvas, area: Rect, size: f32, game: &Cellblock, scene: &Scene) {
    let seats = game.standings.len();
    let pitch = (2.4 * size).min(area.w / seats as f32);
    for seat in 0..seats {
        let centre = area.centre() + vec2(pitch * (seat as f32 - (seats - 1) as f32 / 2.0), 0.0);
        let style = Text::large(size, scene.color(seat))
            .centred()
            .glow(0.8)
            .within(0.8 * pitch);
        canvas.text(centre, style, score(game, seat, scene));
        if seat > 0 {
            canvas
                .rect(
                    Rect::around(centre - vec2(pitch / 2.0, 0.0), vec2(0.2 * size, 5.0)),
                    PALETTE.muted(),
                )
                .crisp();
        }
    }
}
