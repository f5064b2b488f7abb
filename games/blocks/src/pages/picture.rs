//! A board that stands still, at any size.

use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Canvas, Rect, Text, Vec2, vec2};
use afterglow_well::view::{CELL, Skin, cell_area};
use afterglow_well::{Board, Pose};

use crate::view::draw_outline;

/// The largest area in some room that has square cells for a board's lowest rows.
pub fn fit(room: Rect, board: &Board, rows: usize) -> Rect {
    let cells = vec2(board.rules().width.into(), rows as f32);
    Rect::around(room.centre(), cells * (room.size() / cells).min_element())
}

/// The rows that a board is shown with: those of its well, or more for a higher stack.
pub fn rows_of(board: &Board) -> usize {
    board.rows().len().max(board.rules().visible.into())
}

/// Draws a board in an area from [`fit`], with some places outlined.
pub fn draw_board(canvas: &mut Canvas, area: Rect, skin: &Skin, board: &Board, outlined: &[Pose]) {
    let rules = board.rules();
    let cell = area.w / f32::from(rules.width);
    canvas.rect(area, skin.palette.background).crisp();
    let hair = canvas.pixel();
    for column in 1..rules.width {
        let x = area.x + f32::from(column) * cell;
        canvas.rect(Rect { x, w: hair, ..area }, skin.grid).crisp();
    }
    for row in 1..(area.h / cell).round() as u8 {
        let y = area.y + f32::from(row) * cell;
        canvas.rect(Rect { y, h: hair, ..area }, skin.grid).crisp();
    }
    canvas.tube_frame(area.grow(3.0), 2.0, skin.frame);
    let top_of_well = area.at(0.0, 1.0) - Vec2::Y * cell * f32::from(rules.visible);
    canvas.moved(top_of_well, cell / CELL, |canvas| {
        for (x, y, filling) in board.cells() {
            let place = cell_area(rules, x as i8, y as i8);
            skin.cell(canvas, place, filling, skin.locked(filling), 0.9);
        }
        for pose in outlined {
            draw_outline(canvas, *pose, skin.piece(pose.piece));
        }
    });
}

/// Says why a file cannot be used, where its picture would be.
pub fn draw_fault(ui: &mut Ui, area: Rect, cause: &str) {
    let color = if ui.canvas.is_light() {
        ui.palette.ink
    } else {
        WARNING
    };
    let style = Text::small(28.0, color).centred();
    let text = format!("This file cannot be played: {cause:.300}");
    ui.canvas.paragraph(area.at(0.5, 0.1), area.w, style, &text);
}
