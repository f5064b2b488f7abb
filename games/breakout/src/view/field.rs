//! The field and all that is in it, from the far sky to the ball.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Vec2, ease, vec2};

use super::{PALETTE, SUNSET, View, place, rect, units};
use crate::Breakout;
use crate::ball::RADIUS;
use crate::modes::FIRE;

const RIPPLE_SECONDS: f32 = 0.35;
const POINTS_SECONDS: f32 = 0.8;

impl View {
    fn paddle_x(&self, scene: &Scene) -> f32 {
        self.paddle[1] + (self.paddle[0] - self.paddle[1]) * scene.blend
    }

    pub(super) fn draw_backdrop(&self, field: Rect, canvas: &mut Canvas, scene: &Scene) {
        let (bounds, horizon) = (canvas.bounds(), field.h * 0.7);
        let (time, sway) =
            if scene.look.parallax { (scene.time, self.paddle_x(scene) / field.w - 0.5) } else { (0.0, 0.0) };
        if scene.look.parallax {
            let haze = Rect::new(bounds.x, horizon - 190.0, bounds.w, 190.0);
            canvas.rect(haze, PALETTE.trim.alpha(0.17)).fade(-1.0);
        }
        canvas.stars(
            Rect { h: horizon - bounds.y - 20.0, ..bounds },
            PALETTE.ink.alpha(0.7),
            vec2(time * 3.0 - sway * 26.0, 0.0),
            time,
        );
        // Dim, so that the ball is the brightest thing that ever crosses it.
        let sun = vec2(field.w / 2.0 - sway * 8.0, horizon - 16.0);
        canvas.sun(
            sun,
            96.0,
            horizon,
            [SUNSET.mix(PALETTE.background, 0.52), PALETTE.trim.mix(PALETTE.background, 0.5)],
        );
        for side in [-1.0, 1.0] {
            let peak = |index: u32| {
                let height = if index % 2 == 0 { 0.0 } else { 14.0 + 8.0 * index.min(6) as f32 };
                let luck = ease::scatter(index * 2 + u32::from(side > 0.0));
                vec2(
                    field.w / 2.0 - sway * 14.0 + side * (104.0 + 42.0 * (index as f32 + 0.5 * luck)),
                    horizon - height * (0.5 + 0.5 * luck),
                )
            };
            for index in (0..40).take_while(|index| bounds.contains(peak(*index))) {
                canvas.line(peak(index), peak(index + 1), 1.2, PALETTE.accent.alpha(0.35));
                if index % 2 == 1 {
                    canvas.line(
                        peak(index),
                        vec2(peak(index).x - side * 9.0, horizon),
                        1.0,
                        PALETTE.accent.alpha(0.16),
                    );
                }
            }
        }
        let floor = Rect::new(bounds.x, horizon, bounds.w, bounds.bottom() - horizon);
        canvas.floor_grid(floor, Color::hex(0xb026ff).alpha(0.6), vec2(sway * 0.5, time * 0.5));
        canvas.tube(floor.at(0.0, 0.0), floor.at(1.0, 0.0), 1.2, PALETTE.trim.alpha(0.55));
    }

    pub(super) fn draw_field(&self, game: &Breakout, field: Rect, canvas: &mut Canvas, scene: &Scene) {
        let edge = field.grow(2.0);
        for side in [edge.at(0.0, 1.0), edge.at(0.0, 0.0), edge.at(1.0, 0.0), edge.at(1.0, 1.0)].windows(2) {
            canvas.tube(side[0], side[1], 3.0, PALETTE.trim);
        }
        for (index, brick) in game.wall.bricks() {
            let (area, color) = (rect(game.wall.area(index)), Color::hex(brick.color));
            // A band of light sweeps the wall every few seconds.
            let sheen =
                ease::decay(((area.x + area.y) / 260.0 - (scene.time * 2.4).rem_euclid(12.0) + 1.5).abs());
            canvas.glow(area.grow(-2.0), 10.0, color.alpha(0.55));
            canvas.rect(area, color.mix(Color::WHITE, 0.15 + 0.3 * sheen)).round(4.0).bright(1.05).crisp();
            canvas
                .rect(area.grow(-2.0), color.mix(Color::BLACK, 0.22 - 0.2 * sheen))
                .round(2.5)
                .shade(0.5)
                .crisp();
        }
        self.draw_paddle(game, canvas, scene);
        self.draw_ripples(canvas, scene);
        scene.particles(canvas, 0);
        if game.serving
            && game.lives > 0
            && let Some(control) = scene.prompt(0, FIRE)
        {
            let style =
                Text::large(12.0, PALETTE.ink.alpha(0.6 + 0.4 * ease::pulse(scene.time))).centred().glow(0.5);
            canvas.text(field.at(0.5, 0.77), style, format_args!("{control} TO LAUNCH"));
        }
        canvas.layer();
        if game.lives > 0 {
            self.draw_ball(game, canvas, scene);
        }
    }

    fn draw_paddle(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let hit = ease::decay((scene.time - self.returned_at) / 0.25);
        let area = rect(game.paddle.area()).shift(vec2(self.paddle_x(scene) - self.paddle[0], 3.0 * hit));
        canvas.glow(area.grow(-3.0), 22.0, PALETTE.accent.alpha(0.6 + 0.4 * hit)).round(7.0);
        canvas
            .rect(area, PALETTE.accent.mix(Color::WHITE, 0.2 + 0.6 * hit))
            .round(7.0)
            .shade(0.35)
            .bright(1.1 + 0.4 * hit);
        canvas
            .rect(Rect::around(area.centre(), vec2(area.w - 36.0, 4.0)), PALETTE.background.alpha(0.75))
            .round(2.0);
        for tip in [-1.0, 1.0] {
            canvas.circle(area.centre() + vec2(tip * (area.w / 2.0 - 9.0), 0.0), 3.0, PALETTE.trim);
        }
    }

    fn draw_ripples(&self, canvas: &mut Canvas, scene: &Scene) {
        for ripple in self.ripples.iter().flatten() {
            let age = scene.time - ripple.since;
            if age < RIPPLE_SECONDS {
                let spread = ease::out(age / RIPPLE_SECONDS);
                canvas
                    .circle(ripple.at, 6.0 + ripple.reach * spread, ripple.color.alpha(1.0 - spread))
                    .outline(2.0)
                    .bright(1.5);
            }
            if age < POINTS_SECONDS && ripple.points > 0 {
                let color = ripple.color.mix(Color::WHITE, 0.6).alpha((POINTS_SECONDS - age) / 0.3);
                let style = Text::large(12.0, color).centred().glow(0.6).zoom(ease::pop(age / 0.18));
                canvas.text(
                    ripple.at + vec2(0.0, 16.0 * ease::out(age / POINTS_SECONDS)),
                    style,
                    format_args!("+{}", ripple.points),
                );
            }
        }
    }

    fn draw_ball(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let (radius, at) = (units(RADIUS), self.trail[1].lerp(self.trail[0], scene.blend));
        if game.serving {
            for dot in 1..=5 {
                let along = (dot as f32 + (scene.time * 2.0).fract()) * 11.0;
                canvas.circle(
                    at + place(game.ball.heading) * along,
                    1.8,
                    PALETTE.ink.alpha(1.0 - along / 70.0),
                );
            }
        } else {
            let mut newer = at;
            for (age, &older) in self.trail.iter().enumerate().skip(2).step_by(2) {
                let left = 1.0 - age as f32 / self.trail.len() as f32;
                canvas
                    .line(
                        newer,
                        older,
                        radius * 1.7 * left,
                        PALETTE.trim.mix(PALETTE.accent, left).alpha(0.55 * left),
                    )
                    .additive();
                newer = older;
            }
        }
        canvas.glow(Rect::around(at, Vec2::ZERO), radius * 4.5, PALETTE.accent);
        // A dark rim keeps it distinct even in front of an explosion.
        canvas.circle(at, radius + 1.5, PALETTE.background.alpha(0.55));
        canvas.circle(at, radius, Color::WHITE).bright(1.7);
    }

    pub(super) fn draw_crosshair(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let Some(at) = scene.pointer(canvas) else { return };
        canvas.line(at, vec2(self.paddle_x(scene), units(game.paddle.at.y)), 0.8, SUNSET.alpha(0.28));
        canvas.glow(Rect::around(at, Vec2::ZERO), 18.0, SUNSET.alpha(0.5));
        for arm in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            canvas.line(at + arm * 3.5, at + arm * 9.0, 1.5, SUNSET).bright(1.2);
        }
    }
}
