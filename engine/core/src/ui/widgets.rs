//! The widgets that stand alone.

use std::fmt::Display;

use super::state::Ui;
use crate::canvas::frame::CanvasExt;
use crate::{Color, Rect, Text, vec2};

/// The colour of errors, and of what cannot be undone.
pub const WARNING: Color = Color::hex(0xff6a4d);

/// The radius of the corners of a button or a row.
pub(super) const CORNER: f32 = 10.0;
/// The space between the edge of a row or a panel and its text.
pub(super) const PADDING: f32 = 18.0;

/// How long a press has to last for what a slip must not do.
pub const HOLD_SECONDS: f32 = 1.0;
/// No frame counts toward a hold for longer than this, so that one stall does not pass for one.
pub const LONGEST_HOLD_STEP: f32 = 0.25;
/// The size of the text of every row, button and tab.
pub(super) const ROW_TEXT: f32 = 30.0;

/// A text that is too long for its row is made no smaller than this.
pub(super) const LEAST_TEXT: f32 = 22.5;

/// A row that has been made higher for a finger is on a small screen, and has room for larger text.
pub(super) fn row_text(row: Rect) -> f32 {
    (0.48 * row.h).clamp(ROW_TEXT, 38.0)
}

impl Ui<'_> {
    /// Draws the face that every row and button has. Returns the style for its text.
    pub fn row(&mut self, area: Rect, has_focus: bool) -> Text {
        let fill = self.palette.panel().mix(self.palette.trim, 0.05);
        self.canvas.rect(area, fill).round(CORNER).crisp();
        let dimming = if has_focus { 0.0 } else { 0.18 };
        Text::small(
            row_text(area),
            self.palette.ink.mix(self.palette.background, dimming),
        )
        .at_least(LEAST_TEXT)
    }

    /// Draws a row with its label in the middle.
    pub fn button(&mut self, area: Rect, label: impl Display, has_focus: bool) {
        let style = self.row(area, has_focus).centred().within(area.w - 8.0);
        self.canvas.text(area.centre(), style, label);
    }

    /// Fills a row from the left, for a press that has been held this many seconds.
    pub fn hold_progress(&mut self, area: Rect, seconds: f32, color: Color) {
        if seconds > 0.0 {
            let filled = area.w * (seconds / HOLD_SECONDS).min(1.0);
            self.canvas
                .rect(Rect { w: filled, ..area }, color.alpha(0.3))
                .round(CORNER);
        }
    }
    /// A small button for the mouse or a finger. Returns whether it was clicked.
    pub fn chip(&mut self, area: Rect, label: impl Display, lit: bool) -> bool {
        let is_lit = lit || self.points_at(area);
        self.button(area, label, is_lit);
        if is_lit {
            self.canvas
                .rect(area, self.palette.accent.alpha(0.15))
                .round(CORNER)
                .crisp();
        }
        self.took_click(area)
    }

    /// Notes that an area is there to be pressed, for the tests that look for targets too small for a finger.
    #[doc(hidden)]
    pub fn note_target(&mut self, area: Rect) {
        self.canvas.note_target(area);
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
        let style = Text::small(ROW_TEXT, self.palette.trim).within(inside.w);
        self.canvas
            .text(vec2(inside.x, area.y + 26.0), style, heading);
        inside
    }

    /// A line with a label on the left and a value on the right.
    pub fn pair(&mut self, line: Rect, label: impl Display, value: impl Display) {
        let value_style = Text::small(26.0, self.palette.ink)
            .right()
            .within(line.w * 0.6)
            .at_least(LEAST_TEXT);
        let taken = self.canvas.text(line.at(1.0, 0.5), value_style, value);
        let label_style = Text::small(26.0, self.palette.muted())
            .within(line.w - taken - 10.0)
            .at_least(LEAST_TEXT);
        self.canvas.text(line.at(0.0, 0.5), label_style, label);
    }

    /// Draws a value between two arrows.
    pub fn dial(&mut self, area: Rect, value: impl Display, color: Color, focused: bool) {
        let arrow = Text::large(
            16.0,
            if focused {
                self.palette.ink
            } else {
                self.palette.muted()
            },
        )
        .centred();
        self.canvas
            .text(area.at(0.0, 0.5) + vec2(16.0, 0.0), arrow, '◀');
        self.canvas
            .text(area.at(1.0, 0.5) - vec2(16.0, 0.0), arrow, '▶');
        let style = Text::small(row_text(area), color)
            .centred()
            .within(area.w - 52.0)
            .at_least(LEAST_TEXT);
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
