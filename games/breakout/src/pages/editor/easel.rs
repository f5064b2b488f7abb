//! The tools that paint: a pen, a line and a fill, each with or without a mirror.

use afterglow_core::ui::{GridCell, Stroke};

use super::brush::Brush;
use crate::levels::Design;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Line,
    Fill,
}

impl Tool {
    pub fn next(self) -> Self {
        match self {
            Self::Pen => Self::Line,
            Self::Line => Self::Fill,
            Self::Fill => Self::Pen,
        }
    }
}

pub struct Easel {
    pub brush: Brush,
    /// The one that was last used of the other palette.
    other_brush: Brush,
    pub tool: Tool,
    pub is_mirrored: bool,
    /// The brush of the stroke that is being made.
    ink: Brush,
}

impl Default for Easel {
    fn default() -> Self {
        Self {
            brush: Brush::Brick('1'),
            other_brush: Brush::Drop('w'),
            tool: Tool::Pen,
            is_mirrored: false,
            ink: Brush::Brick('1'),
        }
    }
}

impl Easel {
    pub fn swap_palettes(&mut self) {
        std::mem::swap(&mut self.brush, &mut self.other_brush);
    }

    /// Paints a frame's part of a stroke. A line is painted whole, so take the last frame's back first.
    pub fn paint(&mut self, design: &mut Design, stroke: &Stroke) {
        if stroke.is_new {
            // So a pad can take back a brick without going for the eraser.
            let is_own = self.brush.sample(design.get(stroke.start)) == self.brush;
            let erases = is_own && self.tool == Tool::Pen;
            self.ink = if erases {
                self.brush.eraser()
            } else {
                self.brush
            };
        }
        let cells = match self.tool {
            Tool::Pen => stroke.cells.clone(),
            Tool::Line => stroke.line().collect(),
            Tool::Fill if stroke.is_new => region(design, stroke.start),
            Tool::Fill => Vec::new(),
        };
        for [column, row] in cells {
            let twin = if self.is_mirrored {
                design.columns() - 1 - column
            } else {
                column
            };
            for place in [[column, row], [twin, row]] {
                design.set(place, self.ink.apply(design.get(place)));
            }
        }
    }
}

/// A flood fill across the edges of cells that have the same brick.
fn region(design: &Design, start: GridCell) -> Vec<GridCell> {
    let brick = design.get(start).brick;
    let mut found = vec![start];
    let mut next = 0;
    while let Some(&[column, row]) = found.get(next) {
        next += 1;
        for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let side = [
                column.wrapping_add_signed(right),
                row.wrapping_add_signed(down),
            ];
            let is_inside = side[0] < design.columns() && side[1] < design.most_rows();
            if is_inside && design.get(side).brick == brick && !found.contains(&side) {
                found.push(side);
            }
        }
    }
    found
}

/// Makes the right half the mirror image of the left.
pub fn reflect(design: &mut Design) {
    let columns = design.columns();
    for row in 0..design.most_rows() {
        for column in 0..columns / 2 {
            let cell = design.get([column, row]);
            design.set([columns - 1 - column, row], cell);
        }
    }
}
