//! Where things go, in a wide window and in a tall one. All is measured from the well's top left corner.

use afterglow_core::{Rect, Vec2, vec2};
use afterglow_well::Rules;
use afterglow_well::view::{CELL, area};

pub struct Layout {
    pub rules: &'static Rules,
    /// All that must be visible.
    pub size: Vec2,
    /// Where the well is within that.
    pub origin: Vec2,
    pub field: Rect,
    pub hold: Rect,
    pub next: Rect,
    /// The side of a cell in the hold box and the queue.
    pub preview_cell: f32,
    /// The four figures, the foremost first.
    pub figures: [Rect; 4],
    /// The mode's name and the best result.
    pub caption: Rect,
    /// The column for call-outs and finesse tips.
    pub notes: Rect,
    /// How far down the horizon is.
    pub horizon: f32,
    /// Two groups of on-screen buttons, one under each thumb.
    pub buttons: [Rect; 2],
    pub tall: bool,
}

impl Layout {
    pub fn new(rules: &'static Rules, aspect: f32, touch: bool) -> Self {
        // Room for a piece that appears, or turns, above the well.
        let headroom = if rules.height > rules.visible {
            2.4 * CELL
        } else {
            1.2 * CELL
        };
        if aspect < 0.9 {
            Self::tall(rules, headroom)
        } else {
            Self::wide(rules, headroom, touch)
        }
    }

    /// Moves the buttons of a wide phone out to its edges, where the thumbs are.
    pub fn spread_buttons(&mut self, aspect: f32) {
        if !self.tall {
            let spare = ((self.size.y * aspect - self.size.x) / 2.0 - 20.0).max(0.0);
            self.buttons[0].x -= spare;
            self.buttons[1].x += spare;
        }
    }

    /// Where the skyline ends on the right, and how many storeys its highest tower may have.
    pub fn skyline(&self) -> (f32, u32) {
        if self.tall {
            (self.field.x - 30.0, 4)
        } else {
            (self.hold.x - 50.0, 9)
        }
    }

    /// The sun's centre and radius, if there is room for it beside the queue or under it.
    pub fn sun(&self, bounds: Rect) -> Option<(Vec2, f32)> {
        if self.tall {
            return Some((vec2(self.next.centre().x + 6.0, self.horizon - 28.0), 56.0));
        }
        let room = bounds.right() - self.next.right();
        let radius = (0.62 * room).min(190.0);
        (radius > 60.0).then(|| {
            (
                vec2(
                    self.next.right() + radius + 16.0,
                    self.horizon - 0.55 * radius,
                ),
                radius,
            )
        })
    }

    fn wide(rules: &'static Rules, headroom: f32, touch: bool) -> Self {
        let field = area(rules);
        let column = 176.0;
        let gap = 44.0;
        let side = gap + column + if touch { 190.0 } else { 56.0 };
        let left = -gap - column;
        let right = field.w + gap;
        let figure = |row: usize| {
            Rect::new(
                left - 40.0,
                field.h - 76.0 * (4 - row) as f32 + 10.0,
                column + 40.0,
                70.0,
            )
        };
        let thumb = |x| Rect::new(x, field.h - 400.0, 130.0, 400.0);
        Self {
            size: vec2(field.w + 2.0 * side, headroom + field.h + 32.0),
            origin: vec2(side, headroom),
            rules,
            field,
            hold: Rect::new(left, 0.0, column, 136.0),
            next: Rect::new(right, 0.0, column, 56.0 + 80.0 * rules.previews as f32),
            preview_cell: 28.0,
            figures: std::array::from_fn(figure),
            caption: Rect::new(right, field.h - 156.0, column + 40.0, 156.0),
            notes: Rect::new(left - 24.0, 146.0, column + 48.0, field.h - 446.0),
            horizon: field.h - 304.0,
            buttons: [thumb(10.0 - side), thumb(field.w + side - 140.0)],
            tall: false,
        }
    }

    fn tall(rules: &'static Rules, headroom: f32) -> Self {
        let field = area(rules);
        let column = 104.0;
        let gap = 24.0;
        let side = gap + column + 12.0;
        let left = 12.0 - side;
        let width = field.w + 2.0 * side - 24.0;
        let top = -headroom - 170.0;
        let figure = |index: usize| match index {
            0 => Rect::new(left, top, width, 84.0),
            _ => Rect::new(
                left + width / 3.0 * (index - 1) as f32,
                top + 96.0,
                width / 3.0,
                68.0,
            ),
        };
        let thumb = |x| Rect::new(x, field.h + 84.0, width / 2.0 - 8.0, 104.0);
        Self {
            size: vec2(field.w + 2.0 * side, 24.0 - top + field.h + 204.0),
            origin: vec2(side, 24.0 - top),
            rules,
            field,
            hold: Rect::new(left, 0.0, column, 112.0),
            next: Rect::new(
                field.w + gap,
                0.0,
                column,
                50.0 + 62.0 * rules.previews as f32,
            ),
            preview_cell: 21.0,
            figures: std::array::from_fn(figure),
            caption: Rect::new(left, field.h + 26.0, width, 40.0),
            notes: Rect::new(left - 4.0, 130.0, column + 8.0, 320.0),
            horizon: 0.72 * field.h,
            buttons: [thumb(left), thumb(left + width / 2.0 + 8.0)],
            tall: true,
        }
    }
}
