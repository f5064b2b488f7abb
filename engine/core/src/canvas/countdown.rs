//! The "3, 2, 1, GO" that is called out over a game.

use std::fmt::Display;

use super::{Canvas, Text};
use crate::{Palette, Rect, ease, vec2};

/// Seconds for which the word after the last number stays.
const WORD_SECONDS: f32 = 0.45;
/// A number's size, as a share of the shorter side of its area.
const SIZE: f32 = 0.4;

impl Canvas {
    /// Draws one beat of a countdown inside an area, `age` seconds after it was called: a number,
    /// or at 0 the word.
    pub fn countdown(&mut self, area: Rect, palette: Palette, count: u32, word: &str, age: f32) {
        if count > 0 {
            self.call_out(area, palette, count, ease::pop(age * 6.0));
        } else if age < WORD_SECONDS {
            self.faded(1.0 - age / WORD_SECONDS, |canvas| {
                canvas.call_out(area, palette, word, ease::pop(0.6 + age * 6.0));
            });
        }
    }

    /// Says that a seat's countdown belongs in this area, where it hides nothing that the player
    /// wants to read. Mark the seats in order, one that needs none with an empty area. With no
    /// mark it is in the middle of the window.
    pub fn mark_countdown(&mut self, area: Rect) {
        if let Some(free) = self
            .regions
            .countdowns
            .iter_mut()
            .find(|area| area.is_none())
        {
            *free = Some(self.space.cover(area));
        }
    }

    fn call_out(&mut self, area: Rect, palette: Palette, text: impl Display, grown: f32) {
        let size = SIZE * area.size().min_element();
        let style = Text::large(size, palette.trim.mix(palette.ink, 0.15))
            .centred()
            .glow(1.0)
            .within(0.85 * area.w);
        let width = self.text(area.centre(), style.zoom(0.6 + 0.4 * grown), text);
        let shadow = Rect::around(area.centre(), vec2(width * 0.8, size));
        self.rect(shadow, palette.background.alpha(0.9))
            .round(30.0)
            .blur(0.1 * area.w);
    }
}
