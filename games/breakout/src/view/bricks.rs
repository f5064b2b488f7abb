//! How each kind of brick looks. Each has a mark as well as a colour.

use afterglow_core::{Canvas, Color, Rect, Text, Vec2, ease, vec2};

use super::colors::{PALETTE, SUNSET};
use super::theme::Theme;
use crate::brick::{Brick, Kind};

pub const FIRE: Color = Color::hex(0xff5a2e);
const STEEL: Color = Color::hex(0x6c6f8f);
/// One-hit bricks are cool, and tougher ones are ever warmer.
const TOUGH: [u32; 4] = [0x35f29a, 0xffe14a, 0xff9a2e, 0xff3d8b];

pub fn color(brick: &Brick, row: i64, theme: &Theme) -> Color {
    let [top, bottom] = theme.bricks;
    match (brick.kind, brick.hits) {
        (Kind::Explosive, _) => FIRE,
        (Kind::Mystery, _) => Color::hex(0xf4ecff),
        (Kind::Growing, _) => Color::hex(0xa8f03a),
        (Kind::Healing, _) => Color::hex(0x2fe0c8),
        (Kind::Solid, _) => STEEL,
        (Kind::Armoured, _) => Color::hex(0x9a7c62),
        (Kind::Scattering, _) => Color::hex(0x8f66b8),
        (_, ..=1) => brick
            .color
            .map_or(top.mix(bottom, row as f32 / 8.0), Color::hex),
        (_, hits) => Color::hex(TOUGH[usize::from(hits.min(5)) - 2]),
    }
}

/// `heat` whitens it, from 0 to 1. If `lean`, its body is one sprite.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    brick: &Brick,
    (color, heat): (Color, f32),
    time: f32,
    lean: bool,
) {
    let centre = area.centre();
    if !brick.is_breakable() {
        return draw_wall(canvas, area, brick.kind, color.mix(Color::WHITE, heat));
    }
    let depth = if brick.kind == Kind::Standard {
        0.24
    } else {
        0.66
    };
    let face = |depth: f32| color.mix(Color::BLACK, depth).mix(Color::WHITE, 0.8 * heat);
    if lean {
        canvas
            .rect(area, face(depth - 0.24))
            .round(4.0)
            .shade(0.5)
            .crisp();
    } else {
        canvas
            .rect(area, color.mix(Color::WHITE, 0.15 + 0.8 * heat))
            .round(4.0)
            .bright(1.05 + 0.4 * heat)
            .crisp();
        canvas
            .rect(area.grow(-2.0), face(depth))
            .round(2.5)
            .shade(0.5)
            .crisp();
    }
    match brick.kind {
        Kind::Explosive => {
            let reach = 6.5 + 1.5 * ease::pulse(time * 1.3);
            for arm in [vec2(1.5, 0.0), vec2(0.7, 0.8), vec2(0.7, -0.8)] {
                canvas
                    .line(centre - arm * reach, centre + arm * reach, 2.6, SUNSET)
                    .bright(1.25);
            }
        }
        Kind::Mystery => {
            canvas.text(
                centre + vec2(1.0, 0.0),
                Text::large(15.0, color).centred().glow(0.7),
                '?',
            );
        }
        Kind::Growing => {
            for arm in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
                canvas.line(centre - arm, centre + arm, 3.0, color);
            }
        }
        _ => draw_wear(canvas, area, brick, color),
    }
}

/// A pip for each hit that is left, and a crack for each that has landed.
fn draw_wear(canvas: &mut Canvas, area: Rect, brick: &Brick, color: Color) {
    let healing = brick.kind == Kind::Healing;
    let pips = if brick.toughness > 1 || healing {
        brick.hits
    } else {
        0
    };
    let pitch = if healing { 13.0 } else { 9.0 };
    for pip in 0..pips {
        let from_middle = f32::from(pip) - f32::from(pips - 1) / 2.0;
        let at = area.centre() + vec2(from_middle * pitch, 0.0);
        if healing {
            canvas.text(at, Text::large(11.0, color).centred(), '♥');
        } else {
            canvas.circle(at, 3.0, PALETTE.background);
        }
    }
    for crack in 0..brick.toughness - brick.hits {
        let across = [0.16, 0.84, 0.34, 0.68][usize::from(crack % 4)];
        let slant = if crack.is_multiple_of(2) { 0.07 } else { -0.07 };
        let points = [
            area.at(across - slant, 0.04),
            area.at(across + slant, 0.45),
            area.at(across - slant / 2.0, 0.96),
        ];
        for [from, to] in points.array_windows() {
            canvas.line(*from, *to, 1.6, PALETTE.background);
        }
    }
}

/// Walls are dull and square, so that they never look like something to aim at.
fn draw_wall(canvas: &mut Canvas, area: Rect, kind: Kind, color: Color) {
    canvas.rect(area, color).shade(0.45).crisp();
    canvas
        .rect(area.grow(-2.0), color.mix(PALETTE.background, 0.62))
        .crisp();
    match kind {
        Kind::Solid => {
            for across in [0.14, 0.86] {
                canvas
                    .rect(Rect::around(area.at(across, 0.5), Vec2::splat(4.0)), color)
                    .crisp();
            }
        }
        Kind::Armoured => {
            canvas
                .rect(Rect::around(area.centre(), vec2(area.w - 18.0, 2.5)), color)
                .crisp();
        }
        _ => {
            for step in 0..4 {
                let point =
                    |step: u32| area.at(0.18 + 0.16 * step as f32, 0.3 + 0.4 * (step % 2) as f32);
                canvas.line(
                    point(step),
                    point(step + 1),
                    2.0,
                    color.mix(Color::WHITE, 0.3),
                );
            }
        }
    }
}
