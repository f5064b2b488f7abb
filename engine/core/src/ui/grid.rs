//! A grid of cells to paint on, with a mouse, a finger, the keys or a pad.

use super::sounds;
use super::state::{Nav, Ui};
use crate::{Rect, Vec2, vec2};

/// A column from the left, and a row from the top.
pub type GridCell = [usize; 2];

/// The cursor of a grid, and the stroke that it is making.
#[derive(Clone, Debug, Default)]
pub struct GridCursor {
    /// Where it is.
    pub cell: GridCell,
    /// The cell where the stroke began, while one goes on.
    stroke_start: Option<GridCell>,
    /// A drag that began somewhere else paints nothing.
    is_pointer_up: bool,
}

/// What a frame added to a stroke. A tap begins and ends one in the same frame.
#[derive(Clone, Debug, Default)]
pub struct Stroke {
    /// The cell where it began.
    pub start: GridCell,
    /// Whether it began in this frame.
    pub is_new: bool,
    /// The cells that it has come to.
    pub cells: Vec<GridCell>,
    /// Whether it ended in this frame.
    pub has_ended: bool,
}

impl Stroke {
    /// The straight line from its start to where it has come.
    pub fn line(&self) -> impl Iterator<Item = GridCell> {
        cells_between(self.start, *self.cells.last().unwrap_or(&self.start))
    }
}

/// The cells from one to another, both included.
fn cells_between(from: GridCell, to: GridCell) -> impl Iterator<Item = GridCell> {
    let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    let [from, to] = [from, to].map(|[x, y]| vec2(x as f32, y as f32));
    (0..=steps).map(move |step| {
        let place = from.lerp(to, step as f32 / steps.max(1) as f32).round();
        [place.x as usize, place.y as usize]
    })
}

impl GridCursor {
    /// A cursor on a cell.
    pub fn at(cell: GridCell) -> Self {
        Self {
            cell,
            ..Self::default()
        }
    }

    /// Whether a stroke is being made.
    pub fn is_painting(&self) -> bool {
        self.stroke_start.is_some()
    }

    /// Answers the pointer, and the presses too if the grid has the focus. A press that would leave
    /// the grid is left for the widgets round it.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        size: GridCell,
        has_focus: bool,
    ) -> Option<Stroke> {
        self.cell = [0, 1].map(|axis| self.cell[axis].min(size[axis] - 1));
        let before = self.cell;
        let is_pointer_new = std::mem::replace(&mut self.is_pointer_up, !ui.is_dragging());
        let is_clicked = ui.took_click(area);
        let is_touched = is_pointer_new && ui.is_dragging() && ui.points_at(area);
        let is_confirmed = has_focus && ui.took(Nav::Confirm);
        if let Some(point) = ui.pointer()
            && (is_clicked || is_touched || self.is_painting() || ui.hovers_over(area))
        {
            self.cell = cell_at(area, size, point);
        } else if has_focus {
            self.follow_presses(ui, size);
        }

        let is_new = !self.is_painting() && (is_clicked || is_touched || is_confirmed);
        if is_new {
            self.stroke_start = Some(self.cell);
        }
        let start = self.stroke_start?;
        let has_ended = !ui.is_dragging() && !ui.frame.input.is_confirm_held;
        if has_ended {
            self.stroke_start = None;
        }
        // A quick drag passes over cells between two frames.
        let from = if is_new { self.cell } else { before };
        // The cursor may have moved in the frame in which its button was let go.
        let to = if has_ended && ui.pointer().is_none() {
            from
        } else {
            self.cell
        };
        Some(Stroke {
            start,
            is_new,
            cells: cells_between(from, to).collect(),
            has_ended,
        })
    }

    fn follow_presses(&mut self, ui: &mut Ui, size: GridCell) {
        let moves = [
            (Nav::Left, 0, -1),
            (Nav::Right, 0, 1),
            (Nav::Up, 1, -1),
            (Nav::Down, 1, 1),
        ];
        for (nav, axis, step) in moves {
            let next = self.cell[axis].wrapping_add_signed(step);
            if next < size[axis] && ui.took(nav) {
                self.cell[axis] = next;
                ui.play(sounds::MOVE);
            } else if self.is_painting() {
                // A stroke stops at the edge.
                ui.took(nav);
            }
        }
    }

    /// Where the cursor's cell is.
    pub fn area(&self, grid: Rect, size: GridCell) -> Rect {
        grid.column(self.cell[0], size[0], 0.0)
            .row(self.cell[1], size[1], 0.0)
    }
}

fn cell_at(area: Rect, size: GridCell, point: Vec2) -> GridCell {
    let share = (point - area.at(0.0, 0.0)) / area.size();
    [0, 1].map(|axis| ((share[axis] * size[axis] as f32) as usize).min(size[axis] - 1))
}
