//! Where the cells go: in a row, or in two rows if that makes them larger.

use afterglow_core::{Rect, Vec2, vec2};
use afterglow_well::MODERN;
use afterglow_well::view::{CELL, area};

/// Above the cells, for the sign and the wire.
pub const HEADER: f32 = 76.0;
/// Above a well, for the piece that appears there, and below it, for the name plate.
const ABOVE: f32 = 64.0;
const BELOW: f32 = 104.0;
const WELL: Vec2 = vec2(320.0, 640.0);

pub struct Layout {
    pub size: Vec2,
    pub seats: usize,
    /// Whether the hold box has a column of its own, on the left.
    pub roomy: bool,
    columns: usize,
}

impl Layout {
    pub fn new(seats: usize, aspect: f32) -> Self {
        let arranged = |columns: usize, roomy| {
            let mut layout = Self {
                size: Vec2::ZERO,
                seats,
                roomy,
                columns,
            };
            let grid = vec2(columns as f32, seats.div_ceil(columns) as f32);
            layout.size = layout.cell().size() * grid + vec2(16.0, HEADER);
            layout
        };
        let scale = |layout: &Self| (vec2(aspect, 1.0) / layout.size).min_element();
        // The later of two equal choices wins.
        let choices = [
            arranged(seats.div_ceil(2), false),
            arranged(seats, false),
            arranged(seats, true),
        ];
        choices
            .into_iter()
            .reduce(|best, next| {
                if scale(&next) >= 0.97 * scale(&best) {
                    next
                } else {
                    best
                }
            })
            .unwrap_or(arranged(seats, false))
    }

    /// All that belongs to one seat, from its well's top left corner.
    pub fn cell(&self) -> Rect {
        let (left, right) = if self.roomy {
            (190.0, 170.0)
        } else {
            (48.0, 108.0)
        };
        Rect::new(-left, -ABOVE, left + WELL.x + right, ABOVE + WELL.y + BELOW)
    }

    /// The top left corner of a seat's well.
    pub fn origin(&self, seat: usize) -> Vec2 {
        let cell = self.cell();
        let row = seat / self.columns;
        let in_row = (self.seats - row * self.columns).min(self.columns);
        let column = (seat % self.columns) as f32 + (self.columns - in_row) as f32 / 2.0;
        vec2(8.0, HEADER) + cell.size() * vec2(column, row as f32) - cell.at(0.0, 0.0)
    }

    /// The hold box and the queue, from the well's top left corner.
    pub fn boxes(&self) -> [Rect; 2] {
        if self.roomy {
            [
                Rect::new(-166.0, 0.0, 116.0, 112.0),
                Rect::new(WELL.x + 24.0, 0.0, 116.0, 380.0),
            ]
        } else {
            [
                Rect::new(WELL.x + 16.0, 360.0, 84.0, 100.0),
                Rect::new(WELL.x + 16.0, 0.0, 84.0, 340.0),
            ]
        }
    }
}

/// Some rows of the INCOMING bar, counted from the floor.
pub fn meter_rows(first: u32, rows: u32) -> Rect {
    let [bottom, top] =
        [first, first + rows].map(|row| area(&MODERN).h - row.min(20) as f32 * CELL);
    Rect::new(-38.0, top, 24.0, bottom - top)
}
