//! Short notices that come and go by themselves.

use std::collections::VecDeque;

use afterglow_core::ui::Ui;
use afterglow_core::{Palette, Rect, Text, ease, vec2};

/// A notice shorter than this is the answer to a key, and is out of date once there is another.
const SHORT_CHARS: usize = 24;
const MAX_CHARS: usize = 240;
const LINE_HEIGHT: f32 = 28.0;
/// In play a notice keeps to a top corner and to this width, where it hides the least.
const WIDTH_IN_PLAY: f32 = 380.0;

#[derive(Default)]
pub(crate) struct Toasts {
    /// The first is on screen.
    waiting: VecDeque<String>,
    age: f32,
}

fn seconds_to_read(text: &str) -> f32 {
    (1.2 + text.len() as f32 * 0.05).min(8.0)
}

impl Toasts {
    pub fn show(&mut self, text: impl Into<String>) {
        if self
            .waiting
            .front()
            .is_some_and(|shown| shown.len() < SHORT_CHARS)
        {
            self.dismiss();
        }
        let text: String = text.into().chars().take(MAX_CHARS).collect();
        // A button that fails each time it is pressed would otherwise queue minutes of notices.
        if !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    /// Shows a notice in place of those that it makes untrue, which are known by how they start.
    pub fn replace(&mut self, outdated: &str, text: &str) {
        self.withdraw(outdated);
        self.show(text);
    }

    /// Takes away the notices that start in some way.
    pub fn withdraw(&mut self, outdated: &str) {
        if self
            .waiting
            .front()
            .is_some_and(|shown| shown.starts_with(outdated))
        {
            self.dismiss();
        }
        self.waiting
            .retain(|waiting| !waiting.starts_with(outdated));
    }

    fn dismiss(&mut self) {
        self.waiting.pop_front();
        self.age = 0.0;
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn frame(&mut self, ui: &mut Ui, seconds: f32, in_play: bool) {
        let Some(text) = self.waiting.front() else {
            return;
        };
        self.age += seconds;
        let seconds_left = seconds_to_read(text) - self.age;

        let palette = Palette::ARCADE;
        let style = Text::small(28.0, palette.ink).centred();
        let unwrapped_width = ui.canvas.text_width(style, text);
        let widest = if in_play {
            WIDTH_IN_PLAY
        } else {
            ui.page.w - 140.0
        };
        let width = unwrapped_width.min(widest) + 2.0;
        let mut lines = 1.0;
        if unwrapped_width > width {
            // Wrapping at spaces wastes up to a fifth of each line.
            lines = (unwrapped_width * 1.2 / width).ceil();
        }
        let size = vec2(width + 48.0, 24.0 + LINE_HEIGHT * lines);
        let area = if in_play {
            Rect::new(ui.bounds.x + 8.0, ui.bounds.y + 8.0, size.x, size.y)
        } else {
            // A heading is all that it hides there. Buttons are at the bottom.
            Rect::around(
                ui.bounds.at(0.5, 0.0) + vec2(0.0, 32.0 + size.y / 2.0),
                size,
            )
        };
        ui.canvas
            .faded(ease::out(self.age.min(seconds_left) * 5.0), |canvas| {
                canvas.rect(area, palette.panel()).round(12.0).crisp();
                canvas
                    .rect(area, palette.accent)
                    .round(12.0)
                    .outline(2.0)
                    .crisp();
                canvas.paragraph(area.at(0.5, 0.0) + vec2(0.0, 26.0), width, style, text);
            });

        if seconds_left <= 0.0 {
            self.dismiss();
        }
    }
}
