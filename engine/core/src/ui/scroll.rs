//! Where a list stands. It follows the cursor, or a finger, and then glides on to a whole row.

use super::state::Ui;
use crate::Rect;

/// How quickly a glide slows, for each second.
const FRICTION: f32 = 4.0;
/// Under this many rows a second, a glide has ended.
const RESTING_SPEED: f32 = 1.5;
/// A finger's speed is its mean over about this many seconds.
const SPEED_WINDOW: f32 = 0.06;
/// This near a whole row, in rows, the list is on it.
const SNAP: f32 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Scroll {
    /// How many rows lie above the top of the list.
    position: f32,
    /// In rows a second.
    speed: f32,
    /// Whether a finger has taken it, so that the cursor may be out of sight.
    is_free: bool,
    is_held: bool,
}

impl Scroll {
    /// The first row of which any part is in view.
    pub fn first_row(&self) -> usize {
        self.position as usize
    }

    /// The share of that row that has gone out at the top.
    pub fn offset(&self) -> f32 {
        self.position.fract()
    }

    pub fn follow_cursor_again(&mut self) {
        self.is_free = false;
        self.speed = 0.0;
    }

    /// Scrolls no further than it must to show a row, unless a finger has taken it.
    pub fn show_row(&mut self, row: usize, rows: usize, rows_in_view: usize) {
        let furthest = rows.saturating_sub(rows_in_view);
        self.position = self.position.clamp(0.0, furthest as f32);
        if !self.is_free {
            let least = (row + 1).saturating_sub(rows_in_view);
            self.position = self.first_row().clamp(least, row) as f32;
        }
    }

    pub fn follow_finger(&mut self, ui: &Ui, area: Rect, pitch: f32) {
        let input = ui.frame.input;
        let moved = input.drag * ui.canvas.pixel() / pitch;
        if moved != 0.0 && ui.points_at(area) {
            self.is_held = true;
            self.is_free = true;
        }
        if self.is_held {
            self.position += moved;
            let share = (ui.seconds / SPEED_WINDOW).min(1.0);
            self.speed += (moved / ui.seconds.max(1e-3) - self.speed) * share;
            self.is_held = input.dragging;
        } else if self.speed.abs() > RESTING_SPEED && !input.dragging && !ui.frame.reduced_motion {
            self.position += self.speed * ui.seconds;
            self.speed *= (-FRICTION * ui.seconds).exp();
        } else {
            self.speed = 0.0;
            let goal = self.position.round();
            self.position += (goal - self.position) * ui.easing();
            if (goal - self.position).abs() < SNAP {
                self.position = goal;
            }
        }
    }
}
