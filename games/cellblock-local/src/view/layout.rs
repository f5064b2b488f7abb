//! Where the cells go: in a row, or in two rows if that makes them larger. On a phone the player's
//! own is large, and the rivals' are small beside it.

use afterglow_core::{Rect, Scene, Vec2, vec2};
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

/// On a phone: the column of rivals, the size of their wells, and the room for each thumb.
const RIVAL_COLUMN: f32 = 140.0;
const RIVAL_SCALE: f32 = 0.32;
/// Over a rival's well: their name, and under it the piece that appears.
pub const RIVAL_NAME: f32 = 56.0;
const THUMB_WIDTH: f32 = 330.0;
const THUMB_HEIGHTS: [f32; 2] = [176.0, 300.0];
/// The engine's pause button lies in the top right corner.
const PAUSE_CORNER: f32 = 84.0;

/// What a phone's layout has beside the cells.
#[derive(Clone, Copy)]
pub struct Handheld {
    pub own_seat: usize,
    /// Two groups of buttons, one under each thumb.
    pub thumbs: [Rect; 2],
    /// All but the buttons.
    table: Rect,
}

pub struct Layout {
    pub size: Vec2,
    pub seats: usize,
    /// Whether the score is between two wells.
    pub has_aisle: bool,
    pub handheld: Option<Handheld>,
    columns: usize,
    plate_lines: usize,
}

impl Layout {
    pub fn new(game: &Cellblock, aspect: f32, scene: &Scene) -> Self {
        let seats = game.standings.len();
        let plate_lines = 1 + usize::from(seats > 2) + usize::from(game.has_handicaps());
        let arranged = |columns: usize, has_aisle| {
            let mut layout = Self {
                size: Vec2::ZERO,
                seats,
                has_aisle,
                handheld: None,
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
        if let (true, Some(own_seat)) = (scene.is_handheld(), scene.own_seat()) {
            return arranged(1, false).in_hand(own_seat, aspect, scene.touch);
        }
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

    fn in_hand(mut self, own_seat: usize, aspect: f32, has_buttons: bool) -> Self {
        let beside = if self.seats > 1 { RIVAL_COLUMN } else { 0.0 };
        let mut table = Rect::new(0.0, 0.0, self.cell().w + beside, HEADER + self.cell().h);
        self.size = table.size();
        let mut thumbs = [Rect::default(); 2];
        if has_buttons && aspect < 1.0 {
            let [least, most] = THUMB_HEIGHTS;
            let height = (table.w / aspect - table.h).clamp(least, most);
            self.size.y += height;
            let width = (self.size.y * aspect).clamp(table.w, 2.0 * THUMB_WIDTH);
            thumbs = Rect::new((table.w - width) / 2.0, table.h, width, height).columns(24.0);
        } else if has_buttons {
            table.x = THUMB_WIDTH;
            self.size.x += 2.0 * THUMB_WIDTH;
            // They keep to the edges, where the thumbs are.
            let spare = ((self.size.y * aspect - self.size.x) / 2.0 - 20.0).max(0.0);
            let height = THUMB_HEIGHTS[1];
            thumbs = [-spare, table.right() + spare]
                .map(|x| Rect::new(x, table.h - height - 20.0, THUMB_WIDTH, height));
        }
        self.handheld = Some(Handheld {
            own_seat,
            thumbs,
            table,
        });
        self
    }

    /// Whether a seat is a rival on a phone.
    pub fn is_small(&self, seat: usize) -> bool {
        self.handheld
            .is_some_and(|handheld| handheld.own_seat != seat)
    }

    /// How large a seat's well is drawn.
    pub fn scale(&self, seat: usize) -> f32 {
        if self.is_small(seat) {
            RIVAL_SCALE
        } else {
            1.0
        }
    }

    /// Where a point of a seat's well is.
    pub fn place(&self, seat: usize, point: Vec2) -> Vec2 {
        self.origin(seat) + point * self.scale(seat)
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
        if let Some(Handheld {
            own_seat, table, ..
        }) = self.handheld
        {
            if seat == own_seat {
                return vec2(table.x + LEFT, HEADER + ABOVE);
            }
            let place = seat - usize::from(seat > own_seat);
            let pitch = RIVAL_NAME + WELL.y * RIVAL_SCALE + 6.0;
            return vec2(
                table.x + cell.w + LEFT * RIVAL_SCALE + 4.0,
                HEADER + 4.0 + RIVAL_NAME + pitch * place as f32,
            );
        }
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
        if let Some(Handheld { table, .. }) = self.handheld {
            let corner = if table.x == 0.0 { PAUSE_CORNER } else { 0.0 };
            Rect::new(table.x + 6.0, 5.0, table.w - 12.0 - corner, HEADER - 6.0)
        } else if self.has_aisle {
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
