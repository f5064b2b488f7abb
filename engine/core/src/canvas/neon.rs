//! Light made of sprites, so that a picture is neon even with no bloom pass.

use crate::{Canvas, Color, Rect, Shape, Vec2, vec2};

impl Canvas {
    /// Light that spills from a rectangle, out to `reach`. Draw it before the thing that glows.
    pub fn glow(&mut self, source: Rect, reach: f32, color: Color) -> Shape<'_> {
        let light = self.is_light();
        let share = self.glow_share();
        let shape = self.rect(source, color.alpha(share)).blur(reach);
        if light { shape } else { shape.additive() }
    }

    /// A straight neon tube.
    pub fn tube(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let span = to - from;
        let source = Rect::around(from.midpoint(to), vec2(span.length(), 0.0));
        let reach = width * if self.bloom { 5.0 } else { 3.0 };
        self.glow(source, reach, color.alpha(0.5))
            .turn(span.y.atan2(span.x));
        let core = if self.is_light() {
            color
        } else {
            color.mix(Color::WHITE.alpha(f32::from(color.0[3]) / 255.0), 0.25)
        };
        self.line(from, to, width, core).bright(1.15);
    }

    /// A neon tube round a rectangle. Its inside costs nothing to draw, however large.
    pub fn tube_frame(&mut self, rect: Rect, width: f32, color: Color) {
        let corners = [
            rect.at(0.0, 0.0),
            rect.at(1.0, 0.0),
            rect.at(1.0, 1.0),
            rect.at(0.0, 1.0),
        ];
        for side in 0..4 {
            self.tube(corners[side], corners[(side + 1) % 4], width, color);
        }
    }
}
