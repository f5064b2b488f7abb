//! The widgets that stand alone.

use std::fmt::Display;

use super::state::Ui;
use crate::{Color, Rect, Text, vec2};

/// The colour of errors, and of what cannot be undone.
pub const WARNING: Color = Color::hex(0xff6a4d);

/// The radius of the corners of a button or a row.
pub(super) const CORNER: f32 = 10.0;
/// The space between the edge of a row or a panel and its text.
pub(super) const PADDING: f32 = 18.0;

impl Ui<'_> {
    /// A small button for the mouse or a finger. Returns whether it was clicked.
    pub fn chip(&mut self, area: Rect, label: impl Display, lit: bool) -> bool {
        let (tint, ink) = if lit || self.points_at(area) {
            (0.2, self.palette.ink)
        } else {
            (0.03, self.palette.muted())
        };
        let fill = self.palette.panel().mix(self.palette.accent, tint);
        self.canvas.rect(area, fill).round(CORNER).crisp();
        let style = Text::small(28.0, ink).centred().within(area.w - 12.0);
        self.canvas.text(area.centre(), style, label);
        self.took_click(area)
    }

    /// A box with a heading. Returns the room inside.
    pub fn panel(&mut self, area: Rect, heading: &str) -> Rect {
        self.canvas
            .rect(area, self.palette.panel())
            .round(12.0)
            .crisp();
        let inside = Rect::new(
            area.x + PADDING,
            area.y + 46.0,
            area.w - 2.0 * PADDING,
            area.h - 58.0,
        );
        let style = Text::large(16.0, self.palette.trim).within(inside.w);
        self.canvas
            .text(vec2(inside.x, area.y + 26.0), style, heading);
        inside
    }

    /// A line with a label on the left and a value on the right.
    pub fn pair(&mut self, line: Rect, label: impl Display, value: impl Display) {
        let label_style = Text::small(26.0, self.palette.muted()).within(line.w * 0.6);
        let taken = self.canvas.text(line.at(0.0, 0.5), label_style, label);
        let value_style = Text::small(26.0, self.palette.ink)
            .right()
            .within(line.w - taken - 10.0);
        self.canvas.text(line.at(1.0, 0.5), value_style, value);
    }

    /// Draws a value between two arrows.
    pub fn dial(&mut self, area: Rect, value: impl Display, color: Color, focused: bool) {
        let opacity = if focused { 1.0 } else { 0.4 };
        let arrow = Text::large(16.0, self.palette.muted().alpha(opacity)).centred();
        self.canvas
            .text(area.at(0.0, 0.5) + vec2(20.0, 0.0), arrow, '◀');
        self.canvas
            .text(area.at(1.0, 0.5) - vec2(20.0, 0.0), arrow, '▶');
        let style = Text::small(30.0, color).centred().within(area.w - 64.0);
        self.canvas.text(area.centre(), style, value);
    }

    /// Draws the neon frame round whatever has the focus.
    pub fn cursor(&mut self, area: Rect, color: Color) {
        self.canvas.rect(area, color.alpha(0.13)).round(CORNER);
        self.canvas
            .glow(area, 12.0, color.alpha(0.4))
            .round(CORNER)
            .outline(2.0);
        self.canvas
            .rect(area, color)
            .round(CORNER)
            .outline(2.0)
            .bright(1.2);
    }
}
