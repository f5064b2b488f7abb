//! The lines under a well: who plays it, their evening so far, their target and their handicaps.

use afterglow_core::{Canvas, Rect, Scene, Text, vec2};

use super::colors::{AMBER, GLOOM, PALETTE};
use super::layout::PLATE_LINE;
use crate::game::Cellblock;
use crate::handicaps::Handicaps;
use crate::targeting::Targeting;

const SIZE: f32 = 34.0;
const GAP: f32 = 12.0;

pub fn draw(game: &Cellblock, seat: usize, mut area: Rect, canvas: &mut Canvas, scene: &Scene) {
    if !scene.look.lean {
        canvas.rect(area.grow(3.0), GLOOM).round(6.0).crisp();
    }
    area.cut_left(4.0);
    area.cut_right(4.0);
    draw_name(game, seat, area.cut_top(PLATE_LINE), canvas, scene);
    if game.standings.len() > 2 {
        draw_target(game, seat, area.cut_top(PLATE_LINE), canvas, scene);
    }
    draw_handicaps(game.round.players[seat].handicaps, area, canvas);
}

fn draw_name(game: &Cellblock, seat: usize, mut line: Rect, canvas: &mut Canvas, scene: &Scene) {
    let tally = scene.tally(seat).unwrap_or_default();
    let style = Text::small(SIZE, PALETTE.ink).right();
    let knockouts = tally.knockouts + game.knockouts(seat);
    if knockouts > 0 {
        line.w -= canvas.text(line.at(1.0, 0.5), style, format_args!("{knockouts} KO")) + GAP;
    }
    if tally.streak > 1 {
        line.w -= canvas.text(
            line.at(1.0, 0.5),
            Text::small(SIZE, AMBER).right(),
            format_args!("STREAK {}", tally.streak),
        ) + GAP;
    }
    if let Some(letter) = game.round.players[seat].side.team() {
        let badge = line.cut_left(PLATE_LINE - 2.0);
        canvas
            .rect(badge.grow(-1.0), PALETTE.ink)
            .round(if letter == 'A' { 4.0 } else { PLATE_LINE })
            .crisp();
        canvas.text(
            badge.centre(),
            Text::small(SIZE + 4.0, GLOOM).centred(),
            letter,
        );
        line.cut_left(8.0);
    }
    let style = Text::large(36.0, scene.color(seat))
        .glow(0.6)
        .or_narrow()
        .within(line.w);
    canvas.text(line.at(0.0, 0.5), style, scene.name(seat));
}

fn draw_target(game: &Cellblock, seat: usize, line: Rect, canvas: &mut Canvas, scene: &Scene) {
    let player = &game.round.players[seat];
    let (Some(target), true) = (game.round.target_of(seat), player.is_standing()) else {
        return;
    };
    let way = match player.targeting {
        Targeting::InTurn => "IN TURN",
        Targeting::Attacker => "ATTACKER",
        Targeting::NearestTheTop => "HIGHEST",
    };
    let taken = canvas.text(line.at(0.0, 0.5), Text::small(SIZE, PALETTE.muted()), way) + GAP;
    let style = Text::small(SIZE, scene.color(target)).within(line.w - taken);
    canvas.text(
        line.at(0.0, 0.5) + vec2(taken, 0.0),
        style,
        format_args!("▶ {}", scene.name(target)),
    );
}

/// Only those that are not 100%. Where all three show, their words are short.
fn draw_handicaps(handicaps: Handicaps, mut line: Rect, canvas: &mut Canvas) {
    let parts = [
        ("ATTACK", "ATK", handicaps.attack),
        ("GARBAGE", "GRB", handicaps.garbage),
        ("GRAVITY", "GRV", handicaps.fall_speed),
    ];
    let is_crowded = parts.iter().all(|(.., percent)| *percent != 100);
    for (word, short_word, percent) in parts {
        if percent != 100 {
            let word = if is_crowded { short_word } else { word };
            let taken = canvas.text(
                line.at(0.0, 0.5),
                Text::small(SIZE, AMBER),
                format_args!("{word} {percent}%"),
            );
            line.cut_left(taken + 2.0 * GAP);
        }
    }
}
