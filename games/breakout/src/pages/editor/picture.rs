//! A level on the editor's grid, and the brushes' swatches.

use afterglow_core::{Canvas, Color, Rect, Text, Vec2, vec2};

use super::brush::Brush;
use crate::brick::{Kind, Loot};
use crate::levels::Design;
use crate::levels::cell::{self, BLANK, Cell};
use crate::view::{PALETTE, THEMES, bricks, capsules};

/// A brick is drawn at the size that it has in play, and then scaled.
const BRICK: Vec2 = vec2(56.0, 24.0);
const CELL: Vec2 = vec2(60.0, 28.0);

/// The largest area with a level's shape, at the top of some room.
pub fn fit(room: Rect, design: &Design) -> Rect {
    let size = CELL * vec2(design.columns() as f32, design.most_rows() as f32);
    let size = size * (room.size() / size).min_element();
    Rect::new(room.centre().x - size.x / 2.0, room.y, size.x, size.y)
}

/// `sealed` has the indices of the cells to cross out.
pub fn draw_level(
    canvas: &mut Canvas,
    area: Rect,
    design: &Design,
    sealed: &[usize],
    is_mirrored: bool,
) {
    let columns = design.columns();
    let rows = design.most_rows();
    canvas
        .rect(area, PALETTE.background.mix(Color::BLACK, 0.3))
        .crisp();
    let rule = PALETTE.muted().alpha(0.16);
    for column in 1..columns {
        let across = column as f32 / columns as f32;
        canvas.line(area.at(across, 0.0), area.at(across, 1.0), 1.0, rule);
    }
    for row in 1..rows {
        let down = row as f32 / rows as f32;
        canvas.line(area.at(0.0, down), area.at(1.0, down), 1.0, rule);
    }
    if is_mirrored {
        canvas.line(
            area.at(0.5, 0.0),
            area.at(0.5, 1.0),
            2.0,
            PALETTE.accent.alpha(0.6),
        );
    }
    canvas.tube_frame(area.grow(3.0), 2.0, PALETTE.trim);
    let scale = area.w / (CELL.x * columns as f32);
    for (index, cell) in design.cells.iter().enumerate() {
        let row = index / columns;
        let centre = area
            .row(row, rows, 0.0)
            .column(index % columns, columns, 0.0)
            .centre();
        canvas.moved(centre, scale, |canvas| {
            draw_brick(canvas, *cell, row);
            // Most bricks of a copied level drop nothing, so that mark must not hide their pips.
            let (offset, size) = if cell::loot(cell.drop) == Some(Loot::Nothing) {
                (vec2(20.0, -7.0), 0.35)
            } else {
                (vec2(12.0, 0.0), 0.66)
            };
            canvas.moved(offset, size, |canvas| draw_drop(canvas, cell.drop));
            if sealed.contains(&index) {
                for corner in [BRICK / 2.0, vec2(BRICK.x, -BRICK.y) / 2.0] {
                    canvas.line(-corner, corner, 6.0, Color::BLACK);
                    canvas.line(-corner, corner, 3.0, capsules::DANGER);
                }
            }
        });
    }
}

fn draw_brick(canvas: &mut Canvas, cell: Cell, row: usize) {
    let Some(brick) = cell.to_brick() else {
        return;
    };
    let area = Rect::around(Vec2::ZERO, BRICK);
    if brick.kind == Kind::Hidden {
        canvas.rect(area, PALETTE.muted()).round(4.0).outline(2.0);
        return;
    }
    let color = bricks::color(&brick, row as i64, &THEMES[0]);
    bricks::draw(canvas, area, &brick, (color, 0.0), 0.0, false);
}

fn draw_drop(canvas: &mut Canvas, letter: char) {
    let Some(loot) = cell::loot(letter) else {
        return;
    };
    if let Loot::Always(capsule) = loot {
        return capsules::draw(canvas, Vec2::ZERO, capsule, 0.0);
    }
    let pill = Rect::around(Vec2::ZERO, vec2(40.0, 24.0));
    canvas.rect(pill, PALETTE.background).round(12.0);
    if loot == Loot::Nothing {
        canvas.line(vec2(-8.0, 0.0), vec2(8.0, 0.0), 3.0, PALETTE.muted());
    } else {
        canvas.rect(pill, PALETTE.ink).round(12.0).outline(2.0);
        canvas.text(Vec2::ZERO, Text::large(15.0, PALETTE.ink).centred(), '?');
    }
}

pub fn draw_swatch(canvas: &mut Canvas, area: Rect, brush: Brush, style: Text) {
    if brush == brush.eraser() {
        canvas.text(area.centre(), style.centred().within(area.w - 8.0), "ERASE");
        return;
    }
    canvas.moved(area.centre(), 1.2, |canvas| match brush {
        Brush::Brick(brick) => draw_brick(canvas, Cell { brick, drop: BLANK }, 4),
        Brush::Drop(letter) => draw_drop(canvas, letter),
    });
}
