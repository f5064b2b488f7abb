//! How capsules look. A gift is a smooth pill, and a trap is a spiked star.

use std::f32::consts::FRAC_PI_4;

use afterglow_core::{Canvas, Color, Rect, Text, Vec2, vec2};

use super::colors::{PALETTE, SUNSET};
use crate::capsule::{Capsule, Power};

pub const DANGER: Color = Color::hex(0xff3344);

pub fn name(capsule: Capsule) -> &'static str {
    match capsule {
        Capsule::Power(power) => [
            "WIDE",
            "LASERS",
            "SLOW",
            "CATCH",
            "PIERCE",
            "FORCE FIELD",
            "NARROW",
            "OVERDRIVE",
        ][power as usize],
        Capsule::Multiball => "MULTIBALL",
        Capsule::OneBall => "EXTRA BALL",
        Capsule::Life => "EXTRA LIFE",
        Capsule::Points(_) => "BONUS",
    }
}

pub fn color(capsule: Capsule) -> Color {
    match capsule {
        _ if capsule.is_trap() => DANGER,
        Capsule::Power(power) => {
            Color::hex([0x35f29a, 0xff9a2e, 0x7fb2ff, 0xb6f542, 0xd98bff, 0x29f0ff][power as usize])
        }
        Capsule::Multiball | Capsule::OneBall => Color::hex(0x5ce1ff),
        Capsule::Life => Color::hex(0xff7ac8),
        Capsule::Points(_) => SUNSET,
    }
}

pub fn draw(canvas: &mut Canvas, at: Vec2, capsule: Capsule, time: f32) {
    let color = color(capsule);
    let dark = PALETTE.background.mix(Color::BLACK, 0.4);
    if capsule.is_trap() {
        for (side, fill) in [(31.0, color), (25.0, dark)] {
            for quarter in [0.0, FRAC_PI_4] {
                canvas
                    .rect(Rect::around(at, Vec2::splat(side)), fill)
                    .turn(quarter + time * 1.5)
                    .bright(1.15);
            }
        }
    } else {
        let pill = Rect::around(at, vec2(48.0, 24.0));
        canvas
            .glow(pill.grow(-3.0), 11.0, color.alpha(0.7))
            .round(9.0);
        canvas.rect(pill, color).round(12.0).bright(1.1);
        canvas.rect(pill.grow(-2.2), dark).round(10.0);
    }
    draw_icon(canvas, at, capsule, color.mix(Color::WHITE, 0.55));
}

pub fn draw_icon(canvas: &mut Canvas, at: Vec2, capsule: Capsule, color: Color) {
    let strokes: &[&[[i8; 2]]] = match capsule {
        Capsule::Power(Power::Wide) => &[
            &[[-8, -5], [-13, 0], [-8, 5]],
            &[[-13, 0], [13, 0]],
            &[[8, -5], [13, 0], [8, 5]],
        ],
        Capsule::Power(Power::Narrow) => {
            &[&[[-9, -5], [-3, 0], [-9, 5]], &[[9, -5], [3, 0], [9, 5]]]
        }
        Capsule::Power(Power::Laser) => &[
            &[[-6, 6], [-6, -6], [-9, -2]],
            &[[6, 6], [6, -6], [9, -2]],
            &[[-6, 5], [6, 5]],
        ],
        Capsule::Power(Power::Slow) => &[&[[-6, -6], [6, -6], [-6, 6], [6, 6], [-6, -6]]],
        Capsule::Power(Power::Overdrive) => {
            &[&[[-8, -6], [-2, 0], [-8, 6]], &[[2, -6], [8, 0], [2, 6]]]
        }
        Capsule::Power(Power::Catch) => &[
            &[[-10, -5], [-7, 5], [7, 5], [10, -5]],
            &[[-1, -2], [1, -2]],
        ],
        Capsule::Power(Power::Pierce) => &[
            &[[-12, 0], [12, 0]],
            &[[7, -5], [12, 0], [7, 5]],
            &[[-2, -6], [-2, 6]],
        ],
        Capsule::Power(Power::Shield) => &[&[[-13, 3], [-7, -4], [0, 3], [7, -4], [13, 3]]],
        Capsule::OneBall => &[&[[-12, 0], [-4, 0]], &[[-8, -4], [-8, 4]]],
        Capsule::Multiball | Capsule::Life | Capsule::Points(_) => &[],
    };
    for pair in strokes.iter().flat_map(|stroke| stroke.array_windows()) {
        let [from, to] = pair.map(|[x, y]| at + vec2(x.into(), y.into()));
        canvas.line(from, to, 2.4, color);
    }
    let glyph = Text::large(15.0, color).centred();
    match capsule {
        // Rings, so that no icon is ever taken for a ball.
        Capsule::Multiball => {
            for x in [-11.0, 0.0, 11.0] {
                canvas.circle(at + vec2(x, 0.0), 4.6, color).outline(2.0);
            }
        }
        Capsule::OneBall => {
            canvas.circle(at + vec2(6.0, 0.0), 5.5, color).outline(2.0);
        }
        Capsule::Life => {
            canvas.text(at + vec2(1.0, 0.0), glyph, '♥');
        }
        Capsule::Points(_) => {
            canvas.text(at + vec2(1.0, 0.0), glyph, '★');
        }
        Capsule::Power(_) => {}
    }
}
