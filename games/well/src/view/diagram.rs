//! A still picture of one move: the stack, the piece in its place, and what the player could see.

use afterglow_core::{Canvas, Color, Rect, Text, vec2};

use super::geometry::{CELL, area, cell_area};
use super::skin::Skin;
use crate::cpu::Choice;
use crate::{Cell, Well};

/// The column beside the well, for the held piece and the queue.
const SIDEBAR: f32 = 3.4 * CELL;
const MARGIN: f32 = 0.6 * CELL;
/// Rows above the visible ones that are drawn too.
const HEADROOM: u8 = 2;
const PREVIEW_CELL: f32 = 0.62 * CELL;
const LABEL: f32 = 26.0;

/// Draws a well as its piece appeared, as large as fits. The first move of the line is made, and
/// the rest are outlined and numbered. `pending` rows are on their way.
pub fn draw_move(
    canvas: &mut Canvas,
    room: Rect,
    skin: &Skin,
    well: &Well,
    line: &[Choice],
    pending: u32,
) {
    let field = area(well.rules());
    let above = f32::from(HEADROOM) * CELL;
    let size = field.size() + vec2(MARGIN + SIDEBAR, above + MARGIN / 2.0);
    let scale = (room.size() / size).min_element();
    let corner = room.centre() + (vec2(MARGIN, above) - size / 2.0) * scale;
    canvas.moved(corner, scale, |canvas| {
        draw_walls(canvas, skin, field, pending);
        draw_cells(canvas, skin, well, line[0]);
    });
    // Its words keep their size, however small the well is.
    draw_plan(canvas, skin, well, line, |cell| {
        Rect::around(corner + cell.centre() * scale, cell.size() * scale)
    });
    let sidebar = Rect::new(
        corner.x + (field.w + MARGIN / 2.0) * scale,
        corner.y,
        (SIDEBAR - MARGIN / 2.0) * scale,
        field.h * scale,
    );
    draw_pieces(canvas, skin, well, sidebar, PREVIEW_CELL * scale);
}

fn draw_walls(canvas: &mut Canvas, skin: &Skin, field: Rect, pending: u32) {
    canvas.rect(field, skin.palette.background).crisp();
    let hair = canvas.pixel();
    for column in 1..(field.w / CELL) as u8 {
        let x = f32::from(column) * CELL;
        canvas
            .rect(
                Rect {
                    x,
                    w: hair,
                    ..field
                },
                skin.grid,
            )
            .crisp();
    }
    let walls = field.grow(4.0);
    let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)].map(|(x, y)| walls.at(x, y));
    for side in corners.windows(2) {
        canvas.tube(side[0], side[1], 4.0, skin.frame);
    }
    if pending > 0 {
        let height = (pending as f32 * CELL).min(field.h);
        canvas
            .rect(
                Rect::new(-MARGIN, field.h - height, 9.0, height),
                skin.danger,
            )
            .round(3.0);
    }
}

fn draw_cells(canvas: &mut Canvas, skin: &Skin, well: &Well, choice: Choice) {
    let rules = well.rules();
    let top = (rules.visible + HEADROOM) as i8;
    let mut after = *well.field();
    after.place(choice.pose);
    // The stack is dimmed, so that the move stands out.
    for (y, row) in (0..top).zip(well.board().rows()) {
        for (x, cell) in (0..rules.width as i8).zip(row) {
            if let Some(cell) = *cell {
                let color = skin.locked(cell).mix(skin.palette.background, 0.45);
                skin.cell(canvas, cell_area(rules, x, y), cell, color, 0.9);
            }
        }
    }
    for y in (0..top).filter(|y| after.full_rows() >> y & 1 == 1) {
        let row = Rect {
            w: area(rules).w,
            ..cell_area(rules, 0, y)
        };
        canvas.rect(row, Color::WHITE.alpha(0.22)).crisp();
    }
    let piece = choice.pose.piece;
    for (x, y) in rules
        .cells(choice.pose)
        .into_iter()
        .filter(|(_, y)| *y < top)
    {
        let cell = cell_area(rules, x, y);
        skin.cell(canvas, cell, Cell::Of(piece), skin.piece(piece), 1.1);
        canvas.rect(cell, skin.palette.ink).round(4.0).outline(3.0);
    }
}

fn draw_plan(
    canvas: &mut Canvas,
    skin: &Skin,
    well: &Well,
    line: &[Choice],
    to_room: impl Fn(Rect) -> Rect,
) {
    let rules = well.rules();
    let mut field = *well.field();
    // Cleared rows stay in the picture, so this has the picture's row for each row of the field.
    let mut rows = Vec::from_iter(0..(rules.visible + HEADROOM) as i8);
    for (index, Choice { pose, .. }) in line.iter().enumerate() {
        for (x, y) in rules.cells(*pose) {
            if index > 0
                && let Some(&row) = rows.get(y as usize)
            {
                let cell = to_room(cell_area(rules, x, row).grow(-1.0));
                canvas
                    .rect(cell, skin.piece(pose.piece))
                    .round(3.0)
                    .outline(1.5);
                canvas.text(
                    cell.centre(),
                    Text::small(LABEL, skin.palette.ink).centred(),
                    index + 1,
                );
            }
        }
        field.place(*pose);
        let mut full = field.full_rows();
        rows.retain(|_| {
            let is_kept = full & 1 == 0;
            full >>= 1;
            is_kept
        });
        field.clear();
    }
}

fn draw_pieces(canvas: &mut Canvas, skin: &Skin, well: &Well, mut sidebar: Rect, cell: f32) {
    let in_play = Vec::from_iter(well.piece().map(|pose| pose.piece));
    let held = Vec::from_iter(well.held());
    let style = Text::small(LABEL, skin.palette.muted()).centred();
    let slot = (sidebar.h - 3.0 * LABEL) / 7.0;
    for (label, pieces) in [
        ("HOLD", &held[..]),
        ("NOW", &in_play),
        ("NEXT", well.previews()),
    ] {
        canvas.text(sidebar.cut_top(LABEL).centre(), style, label);
        if pieces.is_empty() {
            sidebar.cut_top(slot);
        }
        for piece in pieces {
            let centre = sidebar.cut_top(slot).centre();
            skin.preview(canvas, *piece, centre, cell, skin.piece(*piece));
        }
    }
}
