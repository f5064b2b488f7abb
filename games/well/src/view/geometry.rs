//! Where a well and its cells are in the picture.

use afterglow_core::Rect;

use crate::Rules;

/// The side of a cell.
pub const CELL: f32 = 32.0;

/// The visible rows of a well.
pub fn area(rules: &Rules) -> Rect {
    Rect::new(
        0.0,
        0.0,
        f32::from(rules.width) * CELL,
        f32::from(rules.visible) * CELL,
    )
}

/// Where one of its cells is.
pub fn cell_area(rules: &Rules, x: i8, y: i8) -> Rect {
    Rect::new(
        f32::from(x) * CELL,
        f32::from(rules.visible as i8 - 1 - y) * CELL,
        CELL,
        CELL,
    )
}
