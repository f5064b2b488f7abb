//! How the bosses, their shots and their health look.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Vec2, ease, vec2};

use super::capsules::DANGER;
use super::colors::{PALETTE, SUNSET};
use super::scenery::{polyline, ring};
use super::units::{place, units};
use crate::game::Breakout;
use crate::gauntlet::boss::{AWAY_TICKS, Boss, BossKind, HAUNT_TICKS, SHOT_RADIUS, WIND_UP};

const DARK: Color = Color::hex(0x0a0612);
/// Phantom fades in and out over this many ticks.
const FADE_TICKS: f32 = 40.0;

pub fn color(kind: BossKind) -> Color {
    match kind {
        BossKind::Sunspot => SUNSET,
        BossKind::Thorn => Color::hex(0xa8f03a),
        BossKind::Medusa => Color::hex(0xff8fe0),
        BossKind::Phantom => Color::hex(0xd9ccff),
        BossKind::Forge => Color::hex(0xff8a3d),
    }
}

fn opacity(boss: &Boss) -> f32 {
    if boss.kind != BossKind::Phantom {
        return 1.0;
    }
    let tick = boss.age % HAUNT_TICKS;
    // A faint outline shows where it is about to be.
    let arriving = if boss.is_present() {
        1.0
    } else {
        0.3 * tick as f32 / AWAY_TICKS as f32
    };
    arriving.min(0.25 + (HAUNT_TICKS - tick) as f32 / FADE_TICKS)
}

/// `since_hit` is in seconds.
pub fn draw(game: &Breakout, since_hit: f32, canvas: &mut Canvas, scene: &Scene) {
    let Some(boss) = game.boss().filter(|boss| boss.health > 0) else {
        return;
    };
    let color = color(boss.kind);
    let radius = units(boss.body().radius);
    // It flinches, and does not light up: many balls would make that a flicker.
    let flinch = vec2(0.0, -5.0 * ease::decay(since_hit / 0.2));
    let centre = place(boss.body().centre) + flinch;
    canvas.faded(opacity(boss), |canvas| {
        if !scene.look.lean {
            canvas.glow(
                Rect::around(centre, Vec2::ZERO),
                radius * 2.0,
                color.alpha(0.5),
            );
        }
        draw_trimmings(canvas, boss.kind, centre, radius, scene.time);
        canvas.circle(centre, radius, color).bright(1.1);
        canvas.circle(centre, radius - 4.0, DARK.mix(color, 0.12));
        let to_paddle = (place(game.paddles[0].at) - centre).normalize_or_zero();
        draw_face(canvas, boss, centre, to_paddle);
    });
    for guard in boss.guards() {
        let at = place(guard.centre);
        canvas.circle(at, units(guard.radius), Color::hex(0x9a9db8));
        canvas.circle(at, units(guard.radius) - 3.0, Color::hex(0x34364a));
        canvas.circle(at, 3.5, Color::hex(0x9a9db8));
    }
}

/// What stands round the body. Balls pass through it.
fn draw_trimmings(canvas: &mut Canvas, kind: BossKind, centre: Vec2, radius: f32, time: f32) {
    let color = color(kind).alpha(0.8);
    let star = |tips: &'static [f32]| {
        move |corner: u32| Vec2::splat(radius * tips[corner as usize % tips.len()])
    };
    match kind {
        BossKind::Sunspot => polyline(
            canvas,
            ring(centre, 32, time * 0.3, star(&[1.3, 1.05])),
            2.5,
            color,
        ),
        BossKind::Thorn => polyline(
            canvas,
            ring(centre, 21, -time * 0.6, star(&[1.5, 0.95, 1.1])),
            2.5,
            color,
        ),
        BossKind::Forge => polyline(
            canvas,
            ring(centre, 40, time * 0.5, star(&[1.2, 1.2, 1.0, 1.0])),
            3.5,
            color,
        ),
        BossKind::Medusa => {
            for arm in -2..=2 {
                let joints = (0..8).map(|joint| {
                    let down = joint as f32;
                    let sway = (time * 3.0 - down * 0.9 + arm as f32).sin() * down * 1.4;
                    centre + vec2(arm as f32 * 18.0 + sway, radius * 0.6 + down * 11.0)
                });
                polyline(canvas, joints, 2.5, color);
            }
        }
        BossKind::Phantom => {
            let hem = (0..=8).map(|fold| {
                let drop = [1.4, 1.1][fold % 2] + 0.06 * (time * 4.0 + fold as f32).sin();
                centre + vec2(fold as f32 / 4.0 - 1.0, drop) * radius
            });
            let [left, right] = [-1.0, 1.0].map(|side| centre + vec2(side * (radius - 1.5), 0.0));
            polyline(
                canvas,
                [left].into_iter().chain(hem).chain([right]),
                3.0,
                color,
            );
        }
    }
}

/// The eyes follow the paddle, and the mouth fills as it is about to fire.
fn draw_face(canvas: &mut Canvas, boss: &Boss, centre: Vec2, gaze: Vec2) {
    let color = if boss.is_enraged() {
        DANGER
    } else {
        color(boss.kind)
    };
    let eyes: &[f32] = match boss.kind {
        BossKind::Thorn => &[0.0],
        BossKind::Medusa => &[-24.0, 0.0, 24.0],
        _ => &[-19.0, 19.0],
    };
    let size = 20.0 / (eyes.len() as f32).sqrt() - 2.0;
    for &across in eyes {
        let eye = centre + vec2(across, -10.0);
        canvas.circle(eye, size, color);
        canvas.circle(eye + gaze * size * 0.4, size * 0.5, DARK);
        let slant = if across == 0.0 {
            0.0
        } else {
            -0.45 * across.signum()
        };
        let brow = eye - vec2(0.0, size * 0.85);
        let half = vec2(1.0, slant) * size * 1.1;
        canvas.line(
            brow - half,
            brow + half,
            size * 0.8,
            DARK.mix(self::color(boss.kind), 0.12),
        );
    }
    let mouth = centre + vec2(0.0, 24.0);
    canvas.line(mouth - vec2(14.0, 0.0), mouth + vec2(14.0, 0.0), 3.0, color);
    let charge = 1.0 - boss.reload as f32 / WIND_UP as f32;
    if charge > 0.0 {
        canvas.circle(mouth, 13.0 * charge, DANGER).bright(1.3);
    }
}

/// A shot is a red diamond with a tail, which no ball or capsule looks like.
pub fn draw_shots(game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
    for shot in game.shots() {
        let velocity = place(shot.velocity);
        let at = place(shot.at) - velocity * (1.0 - scene.blend);
        canvas.line(at, at - velocity * 12.0, 5.0, DANGER.alpha(0.45));
        let body = Rect::around(at, Vec2::splat(2.0 * units(SHOT_RADIUS)));
        canvas
            .rect(body, DANGER)
            .turn(std::f32::consts::FRAC_PI_4)
            .bright(1.4);
        canvas.circle(at, 3.0, DARK);
    }
}

pub fn draw_health(game: &Breakout, field: Rect, canvas: &mut Canvas) {
    let Some(boss) = game.boss().filter(|boss| boss.health > 0) else {
        return;
    };
    let color = color(boss.kind);
    let mut bar = Rect::around(
        field.at(0.5, 0.0) + vec2(0.0, 20.0),
        vec2(field.w - 60.0, 10.0),
    );
    let count = bar.cut_right(54.0);
    canvas.text(
        count.at(1.0, 0.5),
        Text::small(28.0, PALETTE.ink).right(),
        boss.health,
    );
    canvas.rect(bar, color.alpha(0.2)).round(4.0).crisp();
    bar.w *= boss.health as f32 / boss.kind.stats().health as f32;
    canvas.rect(bar, color).round(4.0);
}
