//! All that is in the field, from its walls to the balls.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Vec2, ease, vec2};

use super::colors::{PALETTE, SUNSET};
use super::heading::Heading;
use super::state::{TRAIL, View};
use super::theme::Theme;
use super::units::{place, rect, units};
use super::{bosses, bricks, capsules, offer};
use crate::actions::FIRE;
use crate::ball::{Ball, RADIUS};
use crate::brick::Kind;
use crate::capsule::{Capsule, Power};
use crate::game::Breakout;
use crate::play::{BOLT_SPEED, CAPSULE_SPEED, SHIELD_HEIGHT};
use crate::scoring::LEVEL_BONUS;

/// Seconds for which a level's name stays up.
const TITLE_SECONDS: f32 = 2.4;

impl View {
    pub(super) fn paddle_x(&self, game: &Breakout, seat: usize, scene: &Scene) -> f32 {
        // One that joined in a pause has had no tick yet.
        let [now, before] = if seat < self.known_paddles {
            self.paddles[seat]
        } else {
            [units(game.paddles[seat].at.x); 2]
        };
        before + (now - before) * scene.blend
    }

    pub(super) fn draw_field(
        &self,
        game: &Breakout,
        field: Rect,
        canvas: &mut Canvas,
        scene: &Scene,
    ) {
        let edge = field.grow(2.0);
        for side in [
            edge.at(0.0, 1.0),
            edge.at(0.0, 0.0),
            edge.at(1.0, 0.0),
            edge.at(1.0, 1.0),
        ]
        .windows(2)
        {
            canvas.tube(side[0], side[1], 3.0, Theme::of(game).palette.trim);
        }
        if let Some(offer) = game.offer() {
            offer::draw(game, offer, field, canvas, scene);
        } else {
            self.draw_wall(game, canvas, scene);
        }
        bosses::draw(game, scene.time - self.boss_hit_at, canvas, scene);
        bosses::draw_health(game, field, canvas);
        draw_net(game, field, canvas);
        draw_target(game, canvas, scene);
        draw_shield(game, field, canvas, scene);
        scene.particles(canvas, 0);
        self.marks.draw(canvas, field, scene);
        self.draw_words(game, field, canvas, scene);
        canvas.layer();
        for bolt in &game.bolts {
            let tip = place(*bolt) + vec2(0.0, units(BOLT_SPEED) * (1.0 - scene.blend));
            canvas.tube(
                tip,
                tip + vec2(0.0, 18.0),
                3.0,
                capsules::color(Capsule::Power(Power::Laser)),
            );
        }
        bosses::draw_shots(game, canvas, scene);
        for falling in &game.capsules {
            let at = place(falling.at) - vec2(0.0, units(CAPSULE_SPEED) * (1.0 - scene.blend));
            capsules::draw(canvas, at, falling.capsule, scene.time);
        }
        for seat in 0..game.paddles.len() {
            self.draw_paddle(game, seat, canvas, scene);
        }
        canvas.layer();
        self.draw_balls(game, canvas, scene);
    }

    fn draw_wall(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let shown = || {
            game.wall
                .bricks()
                .filter(|(_, brick)| brick.kind != Kind::Hidden)
        };
        let area = |index| {
            let area = rect(game.wall.area(index));
            // Cells that touch are drawn a little apart, and a new level's drop in from the top down.
            let arrived = ease::out((scene.time - self.level_at) * 3.0 - area.y / 500.0);
            Rect::around(
                area.centre(),
                (area.size() - if area.h > 26.0 { 2.5 } else { 0.0 }) * arrived,
            )
        };
        // In a full wall the glows would be hidden, and cost more than the bricks.
        let glows = !scene.look.lean || game.wall.remaining() < 70;
        let is_exposed = |index| {
            game.wall.neighbours(index)[..4]
                .iter()
                .any(|side| side.is_none_or(|side| game.wall.get(side).is_none()))
        };
        for (index, brick) in
            shown().filter(|(index, brick)| brick.is_breakable() && glows && is_exposed(*index))
        {
            let color = bricks::color(&brick, game.wall.place(index).1, Theme::of(game));
            canvas.glow(
                area(index).grow(-2.0),
                if scene.look.lean { 7.0 } else { 11.0 },
                color.alpha(0.55),
            );
        }
        for (index, brick) in shown().filter(|(index, _)| area(*index).h > 6.0) {
            let area = area(index);
            // A band of light sweeps the wall every few seconds.
            let sheen = ease::decay(
                ((area.x + area.y) / 260.0 - (scene.time * 2.4).rem_euclid(14.0) + 1.5).abs(),
            );
            let hit = if game.timers.is_lit(index) {
                0.12
            } else {
                ease::decay((scene.time - self.hit_at[index]) / 0.25)
            };
            let heat = hit.max(if brick.is_breakable() && scene.look.parallax {
                0.2 * sheen
            } else {
                0.0
            });
            bricks::draw(
                canvas,
                area,
                &brick,
                (
                    bricks::color(&brick, game.wall.place(index).1, Theme::of(game)),
                    heat,
                ),
                scene.time,
                scene.look.lean,
            );
        }
    }

    fn draw_words(&self, game: &Breakout, field: Rect, canvas: &mut Canvas, scene: &Scene) {
        let at = field.at(0.5, 1.0) - vec2(0.0, 176.0);
        let age = scene.time - self.level_at;
        let large = |size, color| {
            Text::large(size, color)
                .centred()
                .glow(0.9)
                .or_narrow()
                .within(field.w - 40.0)
        };
        let banner = |canvas: &mut Canvas,
                      upper: std::fmt::Arguments,
                      lower: std::fmt::Arguments,
                      age: f32| {
            let width = canvas.text(at - vec2(0.0, 44.0), large(28.0, PALETTE.accent), upper);
            let width = width.max(canvas.text(
                at,
                large(32.0, PALETTE.ink).zoom(ease::pop(age * 3.0)),
                lower,
            ));
            canvas
                .rect(
                    Rect::around(at - vec2(0.0, 16.0), vec2(width, 60.0)),
                    PALETTE.background.alpha(0.8),
                )
                .round(20.0)
                .blur(36.0);
        };
        if game.levels.intermission > 0 && game.rules.extras {
            banner(
                canvas,
                format_args!("+{LEVEL_BONUS}"),
                format_args!("CLEARED"),
                scene.time - self.cleared_at,
            );
        } else if age < TITLE_SECONDS && game.rules.extras && game.offer().is_none() {
            let title = &game.levels.title;
            canvas.faded((TITLE_SECONDS - age) / 0.4, |canvas| {
                banner(
                    canvas,
                    format_args!("{}", Heading(game)),
                    format_args!("{title}"),
                    age,
                )
            });
        }
        let server = game
            .balls
            .iter()
            .find_map(|ball| ball.rest.filter(|rest| rest.offset.is_none()));
        if let Some(control) = server.and_then(|rest| scene.prompt(rest.seat.into(), FIRE)) {
            let style = large(28.0, PALETTE.ink.alpha(0.7 + 0.3 * ease::pulse(scene.time)));
            canvas.text(
                at + vec2(0.0, 52.0),
                style,
                format_args!("{control} TO LAUNCH"),
            );
            if game.boss().is_some() {
                let style = Text::small(28.0, PALETTE.ink).centred();
                canvas.text(
                    at + vec2(0.0, 88.0),
                    style,
                    "Hit the boss. Its red shots stun your paddle.",
                );
            }
        }
    }

    fn draw_paddle(&self, game: &Breakout, seat: usize, canvas: &mut Canvas, scene: &Scene) {
        let paddle = &game.paddles[seat];
        let mut color = scene.color(seat);
        if game.is_stunned(seat) {
            color = capsules::DANGER;
        }
        let hit = ease::decay((scene.time - self.returned_at[seat]) / 0.25);
        let area = rect(paddle.area()).shift(vec2(
            self.paddle_x(game, seat, scene) - units(paddle.at.x),
            3.0 * hit,
        ));
        let power_color = |power| {
            game.powers
                .has(power)
                .then_some(capsules::color(Capsule::Power(power)))
        };
        let rings = if paddle.pulling { 3 } else { 0 };
        for ring in 0..rings {
            let closing = (ring as f32 / 3.0 - scene.time * 2.0).rem_euclid(1.0);
            canvas
                .circle(
                    area.at(0.5, 0.0),
                    10.0 + 46.0 * closing,
                    color.alpha(0.7 * (1.0 - closing)),
                )
                .outline(2.0);
        }
        canvas
            .glow(area.grow(-3.0), 22.0, color.alpha(0.6 + 0.4 * hit))
            .round(7.0);
        canvas
            .rect(area, color.mix(Color::WHITE, 0.2 + 0.6 * hit))
            .round(7.0)
            .shade(0.35)
            .bright(1.1 + 0.4 * hit);
        canvas
            .rect(
                Rect::around(area.centre(), vec2(area.w - 36.0, 4.0)),
                PALETTE.background.alpha(0.75),
            )
            .round(2.0);
        for tip in [-1.0, 1.0].map(|side| area.centre() + vec2(side * (area.w / 2.0 - 9.0), 0.0)) {
            power_color(Power::Laser).map(|color| {
                canvas
                    .line(tip, tip - vec2(0.0, 15.0), 6.0, color)
                    .bright(1.2)
            });
            canvas.circle(tip, 3.0, PALETTE.trim);
        }
        if let Some(color) = power_color(Power::Catch) {
            canvas.tube(area.at(0.2, -0.1), area.at(0.8, -0.1), 3.0, color);
        }
        if game.paddles.len() > 1 {
            canvas.text(
                area.at(0.5, 1.0) + vec2(1.0, 13.0),
                Text::small(26.0, color).centred(),
                seat + 1,
            );
        }
    }

    fn draw_balls(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let radius = units(RADIUS);
        let crowd = game.balls.len() > 8;
        let power = [Power::Pierce, Power::Overdrive, Power::Slow]
            .into_iter()
            .find(|power| game.powers.has(*power));
        let color = power.map_or(PALETTE.accent, |power| {
            capsules::color(Capsule::Power(power))
        });
        let trail = |ball: &Ball| &self.trails[usize::from(ball.id)];
        let at = |ball: &Ball| trail(ball)[1].lerp(trail(ball)[0], scene.blend);
        for ball in &game.balls {
            if !crowd {
                draw_aim(game, ball, at(ball), canvas, scene);
            }
            let mut newer = at(ball);
            for (age, &older) in trail(ball)
                .iter()
                .enumerate()
                .skip(3)
                .step_by(3)
                .take(if crowd { 2 } else { TRAIL })
            {
                let left = 1.0 - age as f32 / TRAIL as f32;
                if ball.rest.is_none() {
                    canvas
                        .line(
                            newer,
                            older,
                            radius * 1.7 * left,
                            PALETTE.trim.mix(color, left).alpha(0.55 * left),
                        )
                        .additive();
                }
                newer = older;
            }
            canvas.glow(
                Rect::around(at(ball), Vec2::ZERO),
                radius * if crowd { 2.6 } else { 4.5 },
                color,
            );
        }
        for ball in &game.balls {
            // A dark rim keeps it distinct even in front of an explosion.
            canvas.circle(at(ball), radius + 2.5, PALETTE.background.alpha(0.8));
            canvas.circle(at(ball), radius, Color::WHITE).bright(1.7);
        }
    }

    pub(super) fn draw_crosshair(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let Some((seat, at)) = scene.pointer(canvas) else {
            return;
        };
        canvas.line(
            at,
            vec2(
                self.paddle_x(game, seat, scene),
                units(game.paddles[0].at.y),
            ),
            0.8,
            SUNSET.alpha(0.28),
        );
        canvas.glow(Rect::around(at, Vec2::ZERO), 18.0, SUNSET.alpha(0.5));
        for arm in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            canvas
                .line(at + arm * 3.5, at + arm * 9.0, 1.5, SUNSET)
                .bright(1.2);
        }
    }
}

/// Dots along the way that a ball will leave a paddle, as it rests or comes down.
fn draw_aim(game: &Breakout, ball: &Ball, at: Vec2, canvas: &mut Canvas, scene: &Scene) {
    let level = game.paddles[0].at.y - RADIUS;
    let nearness = 1.0 - units(level - ball.at.y) / 300.0;
    let (from, heading, strength) = match ball.rest {
        Some(_) => (at, ball.heading, 1.0),
        None if ball.heading.y > 0 && (0.0..1.0).contains(&nearness) => {
            let x = ball.landing_x(level, game.field());
            let nearest = game
                .paddles
                .iter()
                .min_by_key(|paddle| (paddle.at.x - x).abs());
            let Some(paddle) =
                nearest.filter(|paddle| (paddle.at.x - x).abs() < paddle.width / 2 + RADIUS)
            else {
                return;
            };
            (
                vec2(units(x), units(level)),
                paddle.rebound(x),
                (nearness * 2.0).min(0.8),
            )
        }
        None => return,
    };
    for dot in 1..=6 {
        let along = (dot as f32 + (scene.time * 2.0).fract()) * 12.0;
        canvas.circle(
            from + place(heading) * along,
            2.0,
            PALETTE.ink.alpha(strength * (1.0 - along / 90.0)),
        );
    }
}

/// Brackets round the brick that balls are being bent toward.
fn draw_target(game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
    let Some(index) = game.assist.target() else {
        return;
    };
    let closing = ease::decay(game.assist.bending() as f32 / 60.0);
    let frame =
        rect(game.wall.area(index)).grow(6.0 + 2.0 * ease::pulse(scene.time) + 40.0 * closing);
    for (across, down) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        for arm in [vec2(0.5 - across, 0.0), vec2(0.0, 0.5 - down)] {
            let corner = frame.at(across, down);
            canvas
                .line(
                    corner,
                    corner + arm * 20.0,
                    2.5,
                    SUNSET.alpha(1.0 - closing),
                )
                .bright(1.3);
        }
    }
}

fn draw_shield(game: &Breakout, field: Rect, canvas: &mut Canvas, scene: &Scene) {
    let left = game.powers.left(Power::Shield) as f32 / 240.0;
    if left > 0.0 {
        let color = capsules::color(Capsule::Power(Power::Shield)).alpha(left.clamp(0.3, 1.0));
        let point = |step: u32| {
            let swing = if step.is_multiple_of(2) { 3.0 } else { -3.0 } * (scene.time * 5.0).cos();
            field.at(step as f32 / 20.0, 1.0) - vec2(0.0, units(SHIELD_HEIGHT) + swing)
        };
        canvas.glow(
            Rect::new(0.0, field.h - units(SHIELD_HEIGHT), field.w, 0.0),
            14.0,
            color.alpha(0.6),
        );
        for step in 0..20 {
            canvas
                .line(point(step), point(step + 1), 2.5, color)
                .bright(1.3);
        }
    }
}

fn draw_net(game: &Breakout, field: Rect, canvas: &mut Canvas) {
    if game
        .gauntlet
        .as_ref()
        .is_some_and(|gauntlet| gauntlet.has_net())
    {
        let up = vec2(0.0, 6.0);
        canvas.line(
            field.at(0.0, 1.0) - up,
            field.at(1.0, 1.0) - up,
            2.0,
            SUNSET.alpha(0.8),
        );
    }
}
