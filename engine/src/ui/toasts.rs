//! Short notices that come and go by themselves.

use std::collections::VecDeque;

use afterglow_core::{Canvas, Palette, Rect, Text, ease, vec2};

#[derive(Default)]
pub(crate) struct Toasts {
    /// The first is on screen.
    waiting: VecDeque<String>,
    age: f32,
}

/// Seconds to read it in.
fn lifetime(text: &str) -> f32 {
    (1.2 + text.len() as f32 * 0.05).min(8.0)
}

impl Toasts {
    pub fn show(&mut self, text: impl Into<String>) {
        // The answer to a key is out of date once there is another.
        if self.waiting.front().is_some_and(|shown| shown.len() < 24) {
            self.waiting.pop_front();
            self.age = 0.0;
        }
        self.waiting
            .push_back(text.into().chars().take(240).collect());
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// In play it keeps to a top corner, away from paddles and stacks.
    pub fn draw(&mut self, canvas: &mut Canvas, seconds: f32, in_play: bool) {
        let Some(text) = self.waiting.front() else {
            return;
        };
        self.age += seconds;
        let (left, palette) = (lifetime(text) - self.age, Palette::ARCADE);
        let ((page, bounds), style) =
            (super::fit(canvas), Text::small(28.0, palette.ink).centred());
        let full = canvas.text_width(style, text);
        let width = full.min(if in_play { 380.0 } else { page.w - 140.0 }) + 2.0;
        let lines = if full > width {
            (full * 1.2 / width).ceil()
        } else {
            1.0
        };
        let size = vec2(width + 48.0, 24.0 + 28.0 * lines);
        let area = match in_play {
            true => Rect::new(bounds.x + 8.0, bounds.y + 8.0, size.x, size.y),
            false => Rect::around(bounds.at(0.5, 1.0) - vec2(0.0, 16.0 + size.y / 2.0), size),
        };
        canvas.faded(ease::out(self.age.min(left) * 5.0), |canvas| {
            canvas.rect(area, palette.panel()).round(12.0).crisp();
            canvas
                .rect(area, palette.accent)
                .round(12.0)
                .outline(2.0)
                .crisp();
            canvas.paragraph(area.at(0.5, 0.0) + vec2(0.0, 26.0), width, style, text);
        });
        if left <= 0.0 {
            self.waiting.pop_front();
            self.age = 0.0;
        }
    }
}
