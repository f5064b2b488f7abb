//! Where the cells go: in a row, or in two rows if that makes them larger.

use afterglow_core::{Rect, Vec2, vec2};
use afterglow_well::MODERN;
use afterglow_well::view::{CELL, area};

use crate::game::Cellblock;

/// The score stands over the cells, or in a wide duel between them.
const HEADER: f32 = 64.0;
const AISLE: f32 = 250.0;
/// Round a well: for the meter, for the piece that appears and the hold box, and for the queue.
const LEFT: f32 = 44.0;
const ABOVE: f32 = 78.0;
const RIGHT: f32 = 100.0;
const WELL: Vec2 = vec2(320.0, 640.0);
pub const PLATE_LINE: f32 = 36.0;

// These are measured from a well's top left corner, and are the same in every layout.
pub const HOLD: Rect = Rect::new(-36.0, -72.0, 126.0, 62.0);
pub const NEXT: Rect = Rect::new(WELL.x + 12.0, 0.0, 82.0, 330.0);
pub const CALLOUTS: Rect = Rect::new(WELL.x + 12.0, 350.0, 82.0, 290.0);

pub struct Layout {
    pub size: Vec2,
    pub seats: usize,
    /// Whether the score is between two wells.
    pub has_aisle: bool,
    columns: usize,
    plate_lines: usize,
}

impl Layout {
    pub fn new(game: &Cellblock, aspect: f32) -> Self {
        let seats = game.standings.len();
        let plate_lines = 1 + usize::from(seats > 2) + usize::from(game.has_handicaps());
        let arranged = |columns: usize, has_aisle| {
            let mut layout = Self {
                size: Vec2::ZERO,
                seats,
                has_aisle,
                columns,
                plate_lines,
            };
            let grid = vec2(columns as f32, seats.div_ceil(columns) as f32);
            layout.size = layout.cell().size() * grid
                + if has_aisle {
                    vec2(AISLE, 0.0)
                } else {
                    vec2(0.0, HEADER)
                };
            layout
        };
        let scale = |layout: &Self| (vec2(aspect, 1.0) / layout.size).min_element();
        let choices = [
            arranged(seats.div_ceil(2), false),
            arranged(seats, false),
            arranged(seats, seats == 2),
        ];
        // The later of two equal choices wins.
        let best = choices.into_iter().reduce(|best, next| {
            if scale(&next) >= 0.97 * scale(&best) {
                next
            } else {
                best
            }
        });
        best.unwrap_or(arranged(seats, false))
    }

    /// All that belongs to one seat, from its well's top left corner.
    pub fn cell(&self) -> Rect {
        Rect::new(
            -LEFT,
            -ABOVE,
            LEFT + WELL.x + RIGHT,
            ABOVE + self.plate().bottom() + 6.0,
        )
    }

    /// The lines under a well.
    pub fn plate(&self) -> Rect {
        Rect::new(
            6.0 - LEFT,
            WELL.y + 20.0,
            LEFT + WELL.x + RIGHT - 14.0,
            PLATE_LINE * self.plate_lines as f32,
        )
    }

    /// The top left corner of a seat's well.
    pub fn origin(&self, seat: usize) -> Vec2 {
        let cell = self.cell();
        let row = seat / self.columns;
        let in_row = (self.seats - row * self.columns).min(self.columns);
        let column = (seat % self.columns) as f32 + (self.columns - in_row) as f32 / 2.0;
        let start = if self.has_aisle {
            vec2(AISLE * seat as f32, 0.0)
        } else {
            vec2(0.0, HEADER)
        };
        start + cell.size() * vec2(column, row as f32) - cell.at(0.0, 0.0)
    }

    pub fn scoreboard(&self) -> Rect {
        if self.has_aisle {
            Rect::new(self.cell().w + 12.0, ABOVE, AISLE - 24.0, WELL.y)
        } else {
            Rect::around(
                vec2(self.size.x / 2.0, HEADER / 2.0 + 2.0),
                vec2(self.size.x.min(1100.0) - 12.0, HEADER - 6.0),
            )
        }
    }
}

/// Some rows of the garbage meter, counted from the floor.
pub fn meter_rows(first: u32, rows: u32) -> Rect {
    let [bottom, top] =
        [first, first + rows].map(|row| area(&MODERN).h - row.min(20) as f32 * CELL);
    Rect::new(8.0 - LEFT, top, 26.0, bottom - top)
}
