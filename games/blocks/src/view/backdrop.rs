//! The place that the well stands in: the front screen's horizon, with a sun and a city of pieces.
//!
//! Nothing is drawn behind the well, so the clear colour is its back.

use afterglow_core::ease::scatter;
use afterglow_core::{Canvas, Color, Rect, Scene, Vec2, vec2};
use afterglow_well::view::Skin;

use super::colors::Sky;
use super::layout::Layout;

const FLOOR_ROWS: u32 = 9;
/// The floor's squares are this wide at the bottom of the window, and this share of that at the horizon.
const SQUARE: f32 = 190.0;
const FAR: f32 = 0.22;
const TOWER_WIDTH: f32 = 44.0;
const MOST_TOWERS: f32 = 24.0;

pub fn draw(
    canvas: &mut Canvas,
    bounds: Rect,
    layout: &Layout,
    sky: Sky,
    skin: &Skin,
    scene: &Scene,
) {
    let time = if scene.look.parallax { scene.time } else { 0.0 };
    let well = layout.field.grow(6.0);
    let sides = [
        Rect {
            w: well.x - bounds.x,
            ..bounds
        },
        Rect {
            x: well.right(),
            w: bounds.right() - well.right(),
            ..bounds
        },
    ];
    for (index, mut above) in sides.into_iter().enumerate() {
        let floor = above.cut_bottom(bounds.bottom() - layout.horizon);
        if !scene.look.light {
            canvas.stars(
                above,
                skin.palette.ink.alpha(0.7),
                vec2(index as f32 * 170.0 + 4.0 * time, index as f32 * 310.0),
                time,
            );
        }
        // The haze is most of what this costs to draw.
        let haze = above.cut_bottom(if scene.look.lean { 56.0 } else { 300.0 });
        canvas
            .rect(
                haze,
                sky.neon.alpha(if scene.look.light { 0.12 } else { 0.2 }),
            )
            .fade(-1.0);
        draw_floor(canvas, floor, well.centre().x, sky.neon, time * 0.4);
    }
    if let Some((centre, radius)) = layout.sun(bounds) {
        if !scene.look.lean {
            canvas.glow(
                Rect::around(centre, Vec2::ZERO),
                radius * 2.2,
                sky.sun[1].alpha(0.3),
            );
        }
        canvas.sun(centre, radius, layout.horizon, sky.sun);
    }
    let (end, most_storeys) = layout.skyline();
    let towers = ((end - bounds.x) / TOWER_WIDTH).min(MOST_TOWERS).ceil() as u32;
    for tower in 0..towers {
        let foot = vec2(end - TOWER_WIDTH * (tower + 1) as f32, layout.horizon);
        let storeys = 2 + (scatter(40 + tower) * (most_storeys - 1) as f32) as u32;
        draw_tower(canvas, foot, tower, storeys, sky, skin);
    }
    for side in sides {
        canvas.tube(
            vec2(side.x, layout.horizon),
            vec2(side.right(), layout.horizon),
            2.0,
            sky.neon,
        );
    }
}

/// One side of a grid that runs to the horizon behind the well.
fn draw_floor(canvas: &mut Canvas, area: Rect, middle: f32, color: Color, travel: f32) {
    for row in 0..FLOOR_ROWS {
        let distance =
            1.0 + (row as f32 + 1.0 - travel.fract()) / FLOOR_ROWS as f32 * (1.0 / FAR - 1.0) - 0.3;
        let nearness = (1.0 / distance - FAR) / (1.0 - FAR);
        if nearness <= 1.0 {
            canvas.line(
                area.at(0.0, nearness),
                area.at(1.0, nearness),
                1.0 + nearness,
                color.alpha(0.25 + 0.3 * nearness),
            );
        }
    }
    let outward = (area.centre().x - middle).signum();
    let inner = (area.centre().x - middle).abs() - area.w / 2.0;
    let outer = inner + area.w;
    for column in 1..=(outer / (SQUARE * FAR)).min(40.0) as u32 {
        let spread = column as f32 * SQUARE;
        // Each line is cut off where it comes out from behind the well, and where it leaves the window.
        let [from, to] =
            [inner, outer].map(|edge| ((edge / spread - FAR) / (1.0 - FAR)).clamp(0.0, 1.0));
        let at = |nearness: f32| {
            vec2(
                middle + outward * spread * (FAR + (1.0 - FAR) * nearness),
                area.y + area.h * nearness,
            )
        };
        if to > from {
            canvas.line(at(from), at(to), 1.5, color.alpha(0.4));
        }
    }
}

/// A building of the skyline, with a few lit windows.
fn draw_tower(canvas: &mut Canvas, foot: Vec2, number: u32, storeys: u32, sky: Sky, skin: &Skin) {
    const STOREY: f32 = 22.0;
    let body = Rect::new(
        foot.x + 2.0,
        foot.y - STOREY * storeys as f32,
        TOWER_WIDTH - 4.0,
        STOREY * storeys as f32,
    );
    let shade = if canvas.is_light() { 0.0 } else { 0.5 };
    canvas
        .rect(body, skin.palette.background.mix(sky.sun[0], 0.4))
        .shade(shade)
        .crisp();
    canvas.rect(Rect { h: 2.0, ..body }, sky.neon).crisp();
    for window in 0..storeys * 2 {
        if scatter(number * 32 + window) < 0.4 {
            let corner = body.at(0.0, 0.0)
                + vec2(
                    7.0 + 17.0 * (window % 2) as f32,
                    8.0 + STOREY * (window / 2) as f32,
                );
            canvas
                .rect(
                    Rect::new(corner.x, corner.y, 9.0, 9.0),
                    sky.sun[1].alpha(0.8),
                )
                .crisp();
        }
    }
}
