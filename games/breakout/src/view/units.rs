//! From the rules' fixed-point lengths to the picture's units.

use afterglow_core::{Rect, Vec2, vec2};

use crate::fixed::{Area, ONE, Point};

pub fn units(length: i64) -> f32 {
    length as f32 / ONE as f32
}

pub fn place(point: Point) -> Vec2 {
    vec2(units(point.x), units(point.y))
}

pub fn rect(area: Area) -> Rect {
    Rect::around(place(area.centre()), place(area.max - area.min))
}
