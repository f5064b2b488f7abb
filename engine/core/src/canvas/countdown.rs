//! The "3, 2, 1, GO" that is called out over a game.

use std::fmt::Display;

use crate::{Canvas, Color, Palette, Rect, Text, Vec2, ease, vec2};

/// Seconds for which the word after the last number stays.
const WORD_SECONDS: f32 = 0.45;
const SIZE: f32 = 112.0;

impl Canvas {
    /// Draws one beat of a countdown, `age` seconds after it was called: a number, or at 0 the word.
    pub fn countdown(&mut self, centre: Vec2, palette: Palette, count: u32, word: &str, age: f32) {
        if count > 0 {
            self.call_out(centre, palette, count, ease::pop(age * 6.0));
        } else if age < WORD_SECONDS {
            self.faded(1.0 - age / WORD_SECONDS, |canvas| {
                canvas.call_out(centre, palette, word, ease::pop(0.6 + age * 6.0));
            });
        }
    }

    fn call_out(&mut self, centre: Vec2, palette: Palette, text: impl Display, grown: f32) {
        let style = Text::large(SIZE, palette.trim.mix(Color::WHITE, 0.15))
            .centred()
            .glow(1.0)
            .within(self.bounds().w)
            .zoom(0.6 + 0.4 * grown);
        let width = self.text(centre, style, text);
        let shadow = Rect::around(centre, vec2(width, SIZE));
        self.rect(shadow, palette.background.alpha(0.9))
            .round(30.0)
            .blur(60.0);
    }
}
