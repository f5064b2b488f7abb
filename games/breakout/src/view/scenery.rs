//! What stands behind the field in each sector. It is dim, so that a ball is always brighter.

use std::f32::consts::TAU;

use afterglow_core::{Canvas, Color, Palette, Rect, Scene, Vec2, ease, vec2};

use super::backdrop;
use super::theme::Theme;
use crate::sector::Sector;

struct Scenery<'a> {
    canvas: &'a mut Canvas,
    palette: Palette,
    /// All that is filled.
    bounds: Rect,
    /// The middle of the horizon.
    centre: Vec2,
    time: f32,
    is_lean: bool,
}

/// `offset` is the paddle's place from -0.5 to 0.5.
pub fn draw(theme: &Theme, field: Rect, offset: f32, canvas: &mut Canvas, scene: &Scene) {
    let motion = f32::from(scene.look.parallax);
    let mut scenery = Scenery {
        palette: theme.palette,
        bounds: if scene.look.lean {
            field
        } else {
            canvas.bounds()
        },
        centre: field.at(0.5, 0.78) - vec2(offset * motion * 14.0, 0.0),
        time: scene.time * motion,
        is_lean: scene.look.lean,
        canvas,
    };
    match theme.sector {
        Sector::Strip => backdrop::draw(field, offset, canvas, scene),
        Sector::Garden => scenery.garden(),
        Sector::Glacier => scenery.glacier(),
        Sector::Void => scenery.void(),
        Sector::Foundry => scenery.foundry(),
    }
}

/// Lines through some points, which cost far less than the shape round them.
pub fn polyline(canvas: &mut Canvas, points: impl Iterator<Item = Vec2>, width: f32, color: Color) {
    let mut last = None;
    for point in points {
        if let Some(from) = last.replace(point) {
            canvas.line(from, point, width, color);
        }
    }
}

/// The corners of a closed ring. `radius` is asked for each in turn.
pub fn ring(
    centre: Vec2,
    corners: u32,
    turn: f32,
    radius: impl Fn(u32) -> Vec2,
) -> impl Iterator<Item = Vec2> {
    (0..=corners).map(move |corner| {
        let angle = turn + TAU * corner as f32 / corners as f32;
        centre + Vec2::from_angle(angle) * radius(corner % corners)
    })
}

impl Scenery<'_> {
    /// Places along the horizon, each with a number from 0 to 1 that is its own.
    fn along_horizon(&self, gap: f32) -> impl Iterator<Item = (Vec2, f32)> + use<> {
        let centre = self.centre;
        let inside = self.bounds.grow(-gap / 4.0);
        (0..120)
            .map(move |index| {
                (
                    centre + vec2((index as f32 - 60.0) * gap, 0.0),
                    ease::scatter(index),
                )
            })
            .filter(move |(at, _)| inside.contains(*at))
    }

    fn ground(&mut self, travel: f32) {
        let Rect { x, w, .. } = self.bounds;
        let horizon = self.centre.y;
        let trim = self.palette.trim;
        if !self.is_lean {
            let haze = Rect::new(x, horizon - 170.0, w, 170.0);
            self.canvas.rect(haze, trim.alpha(0.13)).fade(-1.0);
        }
        let floor = Rect::new(x, horizon, w, self.bounds.bottom() - horizon);
        self.canvas
            .floor_grid(floor, trim.alpha(0.34), vec2(0.0, self.time * travel));
        self.canvas
            .tube(floor.at(0.0, 0.0), floor.at(1.0, 0.0), 1.2, trim.alpha(0.5));
    }

    fn specks(&mut self, color: Color, drift: Vec2) {
        let sky = Rect {
            h: self.centre.y - self.bounds.y,
            ..self.bounds
        };
        self.canvas.stars(sky, color, drift * self.time, self.time);
    }

    /// Fireflies, and flowers that sway.
    fn garden(&mut self) {
        self.specks(self.palette.accent.alpha(0.6), vec2(6.0, -5.0));
        for (root, luck) in self.along_horizon(46.0) {
            let height = 40.0 + 130.0 * luck * luck;
            let lean = (self.time * 0.7 + luck * 20.0).sin() * 0.14 * height;
            let stalk = |up: f32| root + vec2(lean * up * up, -height * up);
            let green = self.palette.trim.alpha(0.3);
            polyline(
                self.canvas,
                (0..=4).map(|joint| stalk(joint as f32 / 4.0)),
                1.6,
                green,
            );
            for (up, side) in [(0.3, 1.0), (0.55, -1.0)] {
                self.canvas
                    .line(stalk(up), stalk(up) + vec2(side * 15.0, -11.0), 3.5, green);
            }
            let petal = |corner: u32| Vec2::splat(height * [0.11, 0.045][corner as usize % 2]);
            let bloom = ring(stalk(1.0), 10, luck * 9.0, petal);
            polyline(self.canvas, bloom, 1.4, Color::hex(0xff7ad9).alpha(0.4));
        }
        self.ground(0.15);
    }

    /// Snow, an aurora and spires of ice.
    fn glacier(&mut self) {
        self.specks(self.palette.ink.alpha(0.7), vec2(-9.0, 26.0));
        let width = if self.is_lean { 3.0 } else { 14.0 };
        for (foot, luck) in self.along_horizon(14.0) {
            let phase = foot.x / 130.0 + self.time * 0.3;
            let hem = foot.y - 130.0 + 34.0 * phase.sin() + 12.0 * (phase * 2.3).cos();
            let height = 90.0 + 40.0 * luck;
            let color = self
                .palette
                .accent
                .mix(Color::hex(0xb06bff), ease::pulse(phase / 9.0));
            let ray = Rect::new(foot.x - width / 2.0, hem - height, width, height);
            self.canvas.rect(ray, color.alpha(0.22)).fade(-1.0).crisp();
        }
        for (foot, luck) in self.along_horizon(62.0) {
            let tip = foot + vec2(20.0 * (luck - 0.5), -24.0 - 80.0 * luck);
            for side in [-26.0, 6.0, 26.0] {
                self.canvas.line(
                    tip,
                    foot + vec2(side, 0.0),
                    1.2,
                    self.palette.trim.alpha(0.42),
                );
            }
        }
        self.ground(0.3);
    }

    /// No ground: only stars, and the rings round a black hole.
    fn void(&mut self) {
        let stars = self.palette.ink.alpha(0.8);
        self.canvas
            .stars(self.bounds, stars, vec2(self.time * 14.0, 0.0), self.time);
        let hole = self.centre - vec2(0.0, 60.0);
        for index in 0..7 {
            let share = (index as f32 - self.time * 0.2).rem_euclid(7.0) / 7.0;
            let radius = vec2(1.0, 0.26) * (80.0 + 300.0 * share);
            let color = self.palette.trim.mix(self.palette.accent, 1.0 - share);
            let strength = 0.5 * (1.0 - share) * (share * 8.0).min(1.0);
            polyline(
                self.canvas,
                ring(hole, 40, 0.0, |_| radius),
                1.6,
                color.alpha(strength),
            );
        }
        if !self.is_lean {
            self.canvas.glow(
                Rect::around(hole, Vec2::ZERO),
                130.0,
                self.palette.trim.alpha(0.5),
            );
        }
        self.canvas.circle(hole, 54.0, Color::BLACK);
        let rim = ring(hole, 32, 0.0, |_| Vec2::splat(55.0));
        polyline(self.canvas, rim, 2.0, self.palette.accent.alpha(0.45));
    }

    /// Embers, gears and chimneys.
    fn foundry(&mut self) {
        self.specks(self.palette.trim.alpha(0.9), vec2(5.0, -34.0));
        for (across, radius, speed) in [
            (-250.0, 84.0, 0.2),
            (-126.0, 46.0, -0.36),
            (230.0, 100.0, -0.15),
        ] {
            let axle = self.centre + vec2(across, -radius - 30.0);
            let color = self.palette.accent.alpha(0.2);
            let tooth =
                |corner: u32| Vec2::splat(radius * [1.0, 1.0, 0.84, 0.84][corner as usize % 4]);
            polyline(
                self.canvas,
                ring(axle, 40, self.time * speed, tooth),
                2.0,
                color,
            );
            let hub = ring(axle, 6, self.time * speed, |_| Vec2::splat(radius * 0.3));
            polyline(self.canvas, hub, 2.0, color);
        }
        for (foot, luck) in self.along_horizon(52.0) {
            let (half, height) = if luck > 0.65 {
                (8.0, 130.0 * luck)
            } else {
                (24.0, 16.0 + 50.0 * luck)
            };
            let corners = [(-1.0, 0.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 0.0)];
            let outline = corners
                .into_iter()
                .map(|(x, y)| foot + vec2(x * half, y * height));
            polyline(self.canvas, outline, 1.4, self.palette.trim.alpha(0.45));
        }
        self.ground(0.8);
    }
}
