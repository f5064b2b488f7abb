//! The night behind the well: stars, and pieces adrift in it.

use afterglow_core::ease::scatter;
use afterglow_core::{Canvas, Rect, Scene, Vec2, vec2};
use afterglow_well::view::Skin;
use afterglow_well::{MODERN, Piece, Pose};

use super::layout::Layout;

const DRIFTERS: u32 = 16;

pub fn draw(canvas: &mut Canvas, bounds: Rect, layout: &Layout, skin: &Skin, scene: &Scene) {
    let time = if scene.look.parallax { scene.time } else { 0.0 };
    let margin = layout.field.grow(12.0);
    let sides = [
        Rect {
            w: margin.x - bounds.x,
            ..bounds
        },
        Rect {
            x: margin.right(),
            w: bounds.right() - margin.right(),
            ..bounds
        },
    ];
    if scene.look.parallax {
        // Too many pixels for performance mode.
        for (side, color) in sides.iter().zip([skin.palette.trim, skin.palette.accent]) {
            canvas.glow(
                Rect::around(side.at(0.5, 1.0), Vec2::ZERO),
                bounds.h * 0.62,
                color.alpha(0.42),
            );
        }
    }
    if !scene.look.light {
        for (index, side) in sides.into_iter().enumerate() {
            canvas.stars(
                side,
                skin.palette.ink.alpha(0.6),
                vec2(index as f32 * 170.0, 6.0 * time + index as f32 * 310.0),
                time,
            );
        }
    }

    // They keep to the margins, clear of the figures.
    let room = (layout.figures[0].x - 30.0 - bounds.x).min(420.0);
    let drifters = if room > 70.0 { DRIFTERS } else { 0 };
    for index in 0..drifters {
        let [across, down, nearness, spin] =
            [0, 1, 2, 3].map(|which| scatter(900 + index * 4 + which));
        let x = if index % 2 == 0 {
            bounds.x + across * (room - 30.0)
        } else {
            bounds.right() - across * (room - 30.0)
        };
        let down = (index as f32 + down * 0.6) / DRIFTERS as f32 + time * 0.012;
        let centre = vec2(x, bounds.grow(80.0).at(0.0, down.fract()).y);
        let piece = Piece::ALL[index as usize % 7];
        let cell = 12.0 + 12.0 * nearness;
        let angle = spin * 6.3 + time * (spin - 0.5) * 0.4;
        for (column, row) in MODERN.cells(Pose {
            piece,
            turns: 0,
            x: -1,
            y: 1,
        }) {
            let place =
                centre + Vec2::from_angle(angle).rotate(vec2(column.into(), (-row).into()) * cell);
            let color = skin.piece(piece).alpha(0.16 + 0.26 * nearness);
            canvas
                .rect(Rect::around(place, Vec2::splat(cell - 2.0)), color)
                .round(3.0)
                .outline(2.0)
                .turn(angle);
        }
    }
}
