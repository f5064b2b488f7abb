//! The arcade's house style: stars, a sliced sun, and a grid that runs to the horizon.

use crate::ease::{pulse, scatter};
use crate::{Canvas, Color, Rect, Vec2, vec2};

impl Canvas {
    /// Twinkling stars in an area. The nearer ones are moved further by `drift`.
    pub fn stars(&mut self, area: Rect, color: Color, drift: Vec2, time: f32) {
        let count = (area.w * area.h / 5000.0).min(300.0) as u32;
        for star in 0..count {
            let [across, down, luck] = [0, 1, 2].map(|which| scatter(star * 3 + which));
            let nearness = 0.25 + 0.75 * luck * luck;
            let place = (vec2(across, down) + drift * nearness / area.size()).rem_euclid(Vec2::ONE);
            let twinkle = 0.65 + 0.35 * pulse(time * 0.3 * (1.0 + across) + down * 9.0);
            self.circle(
                area.at(place.x, place.y),
                0.7 + 1.2 * nearness,
                color.alpha(nearness * twinkle),
            );
        }
    }

    /// A sun that sinks to a horizon, cut by gaps that widen on the way down.
    pub fn sun(&mut self, centre: Vec2, radius: f32, horizon: f32, [top, bottom]: [Color; 2]) {
        const SLICES: u32 = 112;
        const BAND: u32 = 7;
        let pitch = 2.0 * radius / SLICES as f32;
        for slice in 0..SLICES {
            let y = (slice as f32 + 0.5) * pitch - radius;
            let sunk = (y + radius) / (horizon - centre.y + radius);
            if sunk < 1.0 && (slice % BAND) as f32 >= (sunk - 0.3) * 5.0 {
                let size = vec2(2.0 * (radius * radius - y * y).sqrt(), pitch);
                self.rect(
                    Rect::around(centre + vec2(0.0, y), size),
                    top.mix(bottom, sunk * 1.15),
                )
                .crisp();
            }
        }
    }

    /// A floor from the top of an area to its bottom. It moves a square for each 1 of `travel`.
    pub fn floor_grid(&mut self, area: Rect, color: Color, travel: Vec2) {
        const ROWS: u32 = 13;
        const SQUARE: f32 = 150.0;
        // The far edge is this share of the near edge's width, and the floor is cut off there.
        const FAR: f32 = 0.16;
        for row in 0..ROWS {
            let distance = 1.0
                + (row as f32 + 1.0 - travel.y.rem_euclid(1.0)) / ROWS as f32 * (1.0 / FAR - 1.0)
                - 0.35;
            let nearness = (1.0 / distance - FAR) / (1.0 - FAR);
            if nearness <= 1.0 {
                self.line(
                    area.at(0.0, nearness),
                    area.at(1.0, nearness),
                    1.0 + nearness,
                    color.alpha(0.35 + 0.65 * nearness),
                );
            }
        }
        let columns = (area.w / 2.0 / (SQUARE * FAR)).min(60.0) as i32;
        for column in -columns..=columns {
            let spread = (column as f32 - travel.x.rem_euclid(1.0)) * SQUARE;
            let far = area.at(0.5, 0.0) + vec2(spread * FAR, 0.0);
            let near = area.at(0.5, 1.0) + vec2(spread, 0.0);
            // The line is cut off where it meets the side of the area.
            let shown = ((area.w / 2.0 - spread.abs() * FAR) / (spread.abs() * (1.0 - FAR)))
                .clamp(0.0, 1.0);
            self.line(
                far,
                far.lerp(near, shown),
                1.5,
                color.alpha(0.35 + 0.4 * shown),
            );
        }
    }
}
