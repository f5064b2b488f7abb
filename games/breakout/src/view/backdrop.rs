//! The first sector's sky, sun, mountains and floor. They sway a little as the paddle moves.

use afterglow_core::{Canvas, Color, Rect, Scene, ease, vec2};

use super::colors::{PALETTE, SUNSET};

/// `offset` is the paddle's place from -0.5 to 0.5.
pub fn draw(field: Rect, offset: f32, canvas: &mut Canvas, scene: &Scene) {
    let bounds = if scene.look.lean {
        field
    } else {
        canvas.bounds()
    };
    let horizon = field.h * 0.74;
    let (time, sway) = if scene.look.parallax {
        (scene.time, offset)
    } else {
        (0.0, 0.0)
    };
    if !scene.look.lean {
        let haze = Rect::new(bounds.x, horizon - 190.0, bounds.w, 190.0);
        canvas.rect(haze, PALETTE.trim.alpha(0.17)).fade(-1.0);
    }
    canvas.stars(
        Rect {
            h: horizon - bounds.y - 20.0,
            ..bounds
        },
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
        [
            SUNSET.mix(PALETTE.background, 0.52),
            PALETTE.trim.mix(PALETTE.background, 0.5),
        ],
    );
    for side in [-1.0, 1.0] {
        let peak = |index: u32| {
            let height = if index.is_multiple_of(2) {
                0.0
            } else {
                14.0 + 8.0 * index.min(6) as f32
            };
            let luck = ease::scatter(index * 2 + u32::from(side > 0.0));
            vec2(
                field.w / 2.0 - sway * 14.0 + side * (104.0 + 42.0 * (index as f32 + 0.5 * luck)),
                horizon - height * (0.5 + 0.5 * luck),
            )
        };
        for index in (0..40).take_while(|index| bounds.contains(peak(*index))) {
            canvas.line(
                peak(index),
                peak(index + 1),
                1.2,
                PALETTE.accent.alpha(0.35),
            );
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
    canvas.floor_grid(
        floor,
        Color::hex(0xb026ff).alpha(0.6),
        vec2(sway * 0.5, time * 0.5),
    );
    canvas.tube(
        floor.at(0.0, 0.0),
        floor.at(1.0, 0.0),
        1.2,
        PALETTE.trim.alpha(0.55),
    );
}
