//! The prison behind the wells: block walls, bars, razor wire, and a searchlight.

use afterglow_core::ease::scatter;
use afterglow_core::{Canvas, Color, Rect, Scene, Vec2, vec2};

use super::colors::{CONCRETE, PALETTE, STEEL};
use super::layout::Layout;

const BLOCK: Vec2 = vec2(104.0, 52.0);

/// A bare wall, behind the menus.
pub fn backdrop(canvas: &mut Canvas, bounds: Rect, time: f32) {
    draw_wall(canvas, bounds, |_| false);
    if time > 0.0 {
        draw_searchlight(canvas, bounds, time);
    }
    for x in [bounds.x + 20.0, bounds.right() - 20.0] {
        draw_bar(canvas, vec2(x, bounds.y), bounds.h);
    }
    for coil in 0..(bounds.w / 30.0).min(120.0) as u32 + 1 {
        let centre = vec2(
            bounds.x + 30.0 * coil as f32,
            bounds.y + 2.0 + 4.0 * scatter(coil),
        );
        canvas
            .circle(centre, 21.0, STEEL.mix(PALETTE.ink, 0.14))
            .outline(2.0);
    }
}

fn draw_searchlight(canvas: &mut Canvas, bounds: Rect, time: f32) {
    let spot = bounds.at(
        0.5 + 0.5 * (time * 0.23).sin(),
        0.45 + 0.25 * (time * 0.37).sin(),
    );
    canvas
        .glow(
            Rect::around(spot, Vec2::splat(220.0)),
            190.0,
            Color::hex(0x9fb4ff).alpha(0.11),
        )
        .round(110.0);
}

pub fn draw(canvas: &mut Canvas, bounds: Rect, layout: &Layout, scene: &Scene) {
    let cell = if scene.look.lean {
        layout.cell().grow(30.0)
    } else {
        Rect::new(-40.0, -20.0, 380.0, 760.0)
    };
    let is_hidden = |point: Vec2| {
        (0..layout.seats)
            .any(|seat| cell.contains((point - layout.origin(seat)) / layout.scale(seat)))
    };
    // Three or four wells leave little of it to see.
    if !scene.look.lean || layout.seats < 3 {
        draw_wall(canvas, bounds, is_hidden);
    }
    if scene.look.parallax {
        draw_searchlight(canvas, bounds, scene.time);
    }
    // Bars fill whatever the cells leave at the sides.
    for (edge, outward) in [(0.0, -1.0), (layout.size.x, 1.0)] {
        let width = -bounds.x;
        for bar in 0..((width - 10.0) / 46.0).min(12.0) as u32 {
            draw_bar(
                canvas,
                vec2(edge + outward * (30.0 + 46.0 * bar as f32), bounds.y),
                bounds.h,
            );
        }
        if width > 56.0 {
            for down in [0.3, 0.78] {
                let x = edge + outward * (width / 2.0 + 12.0);
                let centre = vec2(x, bounds.at(0.0, down).y);
                draw_rail(canvas, Rect::around(centre, vec2(width, 16.0)));
            }
        }
    }
    if !scene.look.lean && layout.handheld.is_none() {
        draw_wire(canvas, bounds, layout);
    }
}

/// Only the joints are drawn, and none behind a well: the clear colour is the concrete.
fn draw_wall(canvas: &mut Canvas, bounds: Rect, hidden: impl Fn(Vec2) -> bool) {
    let joint = CONCRETE.mix(Color::BLACK, 0.5);
    let lip = CONCRETE.mix(STEEL, 0.55);
    let columns = (bounds.w / BLOCK.x).min(40.0) as u32 + 2;
    let rows = (bounds.h / BLOCK.y).min(60.0) as u32 + 1;
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let corner =
            bounds.at(0.0, 0.0) + BLOCK * vec2(column as f32 - 0.5 * (row % 2) as f32, row as f32);
        if !hidden(corner) {
            canvas
                .rect(Rect::new(corner.x, corner.y, 3.0, BLOCK.y), joint)
                .crisp();
        }
        for half in [0.0, 0.5].map(|half| corner + vec2(BLOCK.x * half, 0.0)) {
            if !hidden(half) && !hidden(half + vec2(BLOCK.x / 2.0, 0.0)) {
                canvas
                    .rect(Rect::new(half.x, half.y, BLOCK.x / 2.0, 3.0), joint)
                    .crisp();
                let wear = 0.35 + 0.65 * scatter(row * 64 + column);
                canvas
                    .rect(
                        Rect::new(half.x, half.y + 3.0, BLOCK.x / 2.0, 1.5),
                        lip.alpha(wear),
                    )
                    .crisp();
            }
        }
    }
}

pub fn draw_bar(canvas: &mut Canvas, top: Vec2, length: f32) {
    canvas
        .rect(Rect::new(top.x - 7.0, top.y, 14.0, length), STEEL)
        .shade(0.3)
        .crisp();
    canvas
        .rect(
            Rect::new(top.x - 4.0, top.y, 3.0, length),
            STEEL.mix(PALETTE.accent, 0.32),
        )
        .shade(0.6)
        .crisp();
}

pub fn draw_rail(canvas: &mut Canvas, rail: Rect) {
    canvas
        .rect(rail, STEEL.mix(Color::WHITE, 0.08))
        .round(3.0)
        .shade(0.5)
        .crisp();
}

/// Razor wire along the top: over the aisle, or out from both ends of the scoreboard.
fn draw_wire(canvas: &mut Canvas, bounds: Rect, layout: &Layout) {
    let board = layout.scoreboard();
    let (start, room) = if layout.has_aisle {
        (0.0, board.w / 2.0)
    } else {
        (board.w / 2.0, (bounds.w - board.w) / 2.0)
    };
    let coils = (room / 38.0).min(30.0) as u32 + 1;
    for coil in 0..coils {
        for side in [-1.0, 1.0] {
            let centre = vec2(
                board.centre().x + side * (start + 19.0 + 38.0 * coil as f32),
                32.0 + 4.0 * scatter(coil),
            );
            canvas
                .circle(centre, 26.0, STEEL.mix(PALETTE.ink, 0.14))
                .outline(2.0);
        }
    }
}
