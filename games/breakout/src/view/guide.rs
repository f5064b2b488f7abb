//! The page that pictures every brick and capsule.

use afterglow_core::{Canvas, Color, Rect, Text, Vec2, vec2};

use super::colors::PALETTE;
use super::theme::THEMES;
use super::{bricks, capsules};
use crate::brick::{Brick, Kind};
use crate::capsule::{Capsule, Power};

const BRICKS: [(Kind, u8, &str, &str); 9] = [
    (
        Kind::Standard,
        3,
        "STANDARD",
        "A pip for each hit it needs.",
    ),
    (Kind::Solid, 1, "SOLID", "Never breaks. Play round it."),
    (
        Kind::Explosive,
        1,
        "EXPLOSIVE",
        "Takes its neighbours with it.",
    ),
    (Kind::Mystery, 1, "MYSTERY", "Always drops a capsule."),
    (
        Kind::Healing,
        3,
        "HEALING",
        "Regains a hit every 4 seconds.",
    ),
    (Kind::Growing, 1, "GROWING", "Leaves new bricks round it."),
    (Kind::Hidden, 3, "HIDDEN", "Unseen until you hit it."),
    (
        Kind::Armoured,
        1,
        "ARMOURED",
        "Only a piercing ball breaks it.",
    ),
    (
        Kind::Scattering,
        1,
        "SCATTERING",
        "Armoured, and throws the ball.",
    ),
];
const CAPSULES: [(Capsule, &str); 12] = [
    (Capsule::Power(Power::Wide), "A wider paddle."),
    (Capsule::Multiball, "Each ball becomes three."),
    (Capsule::OneBall, "One more, from the paddle."),
    (Capsule::Power(Power::Laser), "Hold launch to fire."),
    (Capsule::Power(Power::Slow), "Slower balls."),
    (Capsule::Power(Power::Catch), "Balls stick until launched."),
    (Capsule::Power(Power::Pierce), "Balls go through bricks."),
    (Capsule::Power(Power::Shield), "No ball gets past."),
    (Capsule::Life, "One more life."),
    (Capsule::Points(500), "500 points."),
    (Capsule::Power(Power::Narrow), "A trap: a narrower paddle."),
    (Capsule::Power(Power::Overdrive), "A trap: faster balls."),
];
const WIDE_ENTRY: Vec2 = vec2(380.0, 64.0);
/// It has room for two lines.
const TALL_ENTRY: Vec2 = vec2(320.0, 80.0);

/// A brick's name, and a line about it.
pub fn describe_brick(kind: Kind) -> (&'static str, &'static str) {
    let entry = BRICKS.into_iter().find(|(own, ..)| *own == kind);
    entry.map_or(("", ""), |(_, _, name, line)| (name, line))
}

/// The same for a capsule.
pub fn describe_capsule(capsule: Capsule) -> (&'static str, &'static str) {
    let entry = CAPSULES.into_iter().find(|(own, _)| *own == capsule);
    (capsules::name(capsule), entry.map_or("", |(_, line)| line))
}

pub fn draw(canvas: &mut Canvas, time: f32) {
    // Three columns in a wide window, and two in a tall one.
    let (rows, size) = if canvas.aspect() > 1.0 {
        (7, WIDE_ENTRY)
    } else {
        (11, TALL_ENTRY)
    };
    let count = BRICKS.len() + CAPSULES.len();
    canvas.fit(size * vec2(count.div_ceil(rows) as f32, rows as f32 + 1.1));
    let entry = |canvas: &mut Canvas, index: usize, name: &str, color: Color, line: &str| {
        let corner = size * vec2((index / rows) as f32, (index % rows) as f32);
        canvas
            .rect(
                Rect::new(corner.x, corner.y, size.x, size.y).grow(-3.0),
                PALETTE.panel(),
            )
            .round(8.0)
            .crisp();
        canvas.text(
            corner + vec2(82.0, 18.0),
            Text::small(32.0, color.mix(Color::WHITE, 0.35)),
            name,
        );
        canvas.paragraph(
            corner + vec2(82.0, 42.0),
            size.x - 82.0,
            Text::small(23.0, PALETTE.ink),
            line,
        );
        corner + vec2(46.0, 32.0)
    };
    for (index, (capsule, line)) in CAPSULES.into_iter().enumerate() {
        let at = entry(
            canvas,
            index,
            capsules::name(capsule),
            capsules::color(capsule),
            line,
        );
        capsules::draw(canvas, at, capsule, time);
    }
    for (index, (kind, hits, name, line)) in BRICKS.into_iter().enumerate() {
        let brick = Brick::new(kind, hits);
        let color = bricks::color(&brick, 0, &THEMES[0]);
        let area = Rect::around(
            entry(canvas, CAPSULES.len() + index, name, color, line),
            vec2(56.0, 22.0),
        );
        match kind {
            Kind::Hidden => {
                canvas
                    .rect(area, PALETTE.muted().alpha(0.5))
                    .round(4.0)
                    .outline(1.0);
            }
            _ => bricks::draw(canvas, area, &brick, (color, 0.0), time, false),
        }
    }
    let width = size.x * count.div_ceil(rows) as f32 - 8.0;
    let notes = "Each brick raises the multiplier, up to 10, until the ball is back on the paddle. \
                 Hold pull to bend balls toward the paddle; broken bricks refill its meter.";
    canvas.paragraph(
        vec2(4.0, size.y * rows as f32 + 24.0),
        width,
        Text::small(26.0, PALETTE.muted()),
        notes,
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_the_same_capsules() {
        let manual = include_str!("../../../../docs/breakout.md");
        let table = manual
            .lines()
            .skip_while(|line| !line.starts_with("| Capsule |"));
        let rows = table.skip(2).map_while(|line| line.split('|').nth(1));
        let listed = Vec::from_iter(rows.map(|name| name.trim().to_uppercase()));
        assert_eq!(listed, CAPSULES.map(|(capsule, _)| capsules::name(capsule)));
    }
}
