//! Attacks, seen flying from one well to another.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Vec2, ease, vec2};
use afterglow_well::MODERN;
use afterglow_well::view::area;

use super::layout::{Layout, meter_rows};

const SECONDS: f32 = 0.36;
const LANDING_SECONDS: f32 = 0.25;

#[derive(Clone, Copy)]
struct Flight {
    from: usize,
    to: usize,
    rows: u32,
    since: f32,
}

/// The latest few. An older one has long since landed.
#[derive(Clone, Default)]
pub struct Flights([Option<Flight>; 12]);

impl Flights {
    pub fn launch(&mut self, from: usize, to: usize, rows: u32, since: f32) {
        self.0.rotate_right(1);
        self.0[0] = Some(Flight {
            from,
            to,
            rows,
            since,
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout, scene: &Scene) {
        let time = scene.time;
        for flight in self
            .0
            .iter()
            .flatten()
            .filter(|flight| time - flight.since < SECONDS + LANDING_SECONDS)
        {
            let start = layout.place(flight.from, area(&MODERN).at(0.5, 0.65));
            let end = layout.place(flight.to, meter_rows(0, flight.rows).centre());
            let place =
                |along: f32| start.lerp(end, along) - vec2(0.0, 1100.0 * along * (1.0 - along));
            let color = scene.color(flight.from);
            let along = (time - flight.since) / SECONDS;
            let radius = 17.0 + 2.0 * flight.rows.min(6) as f32;

            for link in 0..10 {
                let [near, far] =
                    [link, link + 1].map(|link| (along - link as f32 * 0.035).clamp(0.0, 1.0));
                let left = 1.0 - link as f32 / 10.0;
                if near > far {
                    canvas
                        .line(
                            place(near),
                            place(far),
                            radius * 1.2 * left,
                            color.alpha(0.7 * left),
                        )
                        .bright(1.3);
                }
            }
            if along < 1.0 {
                canvas.glow(Rect::around(place(along), Vec2::ZERO), radius * 3.5, color);
                canvas
                    .circle(place(along), radius, color.mix(Color::WHITE, 0.4))
                    .bright(1.2);
                canvas.text(
                    place(along) + vec2(1.0, 0.0),
                    Text::small(44.0, Color::BLACK).centred(),
                    flight.rows,
                );
            } else {
                let spread = ease::out((along - 1.0) * SECONDS / LANDING_SECONDS);
                canvas
                    .circle(end, radius + 50.0 * spread, color.alpha(1.0 - spread))
                    .outline(5.0)
                    .bright(1.5);
            }
        }
    }
}
