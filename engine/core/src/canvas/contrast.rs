//! How well a line of text stands out from what lies behind it, worked out from the sprites.

use super::{Canvas, TextRun};
use crate::{Color, Vec2};

/// The places along a line at which it is compared with its background.
const SAMPLES: [f32; 5] = [0.05, 0.3, 0.5, 0.7, 0.95];

/// The contrast ratio of WCAG 2, from 1 to 21, where it is worst.
pub(super) fn ratio(canvas: &Canvas, line: &TextRun) -> f32 {
    let at = |across: f32| {
        let behind = background(canvas, line, line.area.at(across, 0.5));
        let ink = behind.mix(line.color, f32::from(line.color.0[3]) / 255.0);
        let [ink, behind] = [ink, behind].map(|color| luminance(color) + 0.05);
        ink.max(behind) / ink.min(behind)
    };
    SAMPLES.map(at).into_iter().fold(f32::INFINITY, f32::min)
}

/// The shapes under a line, blended at one pixel. Stars and thin lines are too small to count.
fn background(canvas: &Canvas, line: &TextRun, pixel: Vec2) -> Color {
    let end = canvas
        .layers
        .get(line.layer)
        .map_or(canvas.shapes.len(), |layer| layer.shapes.end as usize);
    let mut color = canvas.background;
    for shape in &canvas.shapes[..end] {
        if shape.half.max_element() * 2.0 >= line.area.h {
            color = shape.blended_over(color, pixel);
        }
    }
    color
}

fn luminance(color: Color) -> f32 {
    let [red, green, blue, _] = color.0.map(|channel| {
        let share = f32::from(channel) / 255.0;
        if share <= 0.04045 {
            share / 12.92
        } else {
            ((share + 0.055) / 1.055).powf(2.4)
        }
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[cfg(test)]
mod tests {
    use crate::host::prelude::*;
    use crate::{Canvas, Color, Rect, Text, vec2};

    #[test]
    fn it_gives_the_known_ratios_and_sees_what_is_under_the_text() {
        let ratio = |ink: u32, panel: Option<u32>| {
            let mut canvas = Canvas::blank();
            canvas.keep_transcript();
            canvas.begin_frame(vec2(200.0, 100.0), false);
            canvas.clear(Color::WHITE);
            canvas.text(vec2(20.0, 50.0), Text::small(30.0, Color::hex(ink)), "TEXT");
            if let Some(panel) = panel {
                canvas.rect(Rect::new(0.0, 0.0, 40.0, 100.0), Color::hex(panel));
            }
            canvas.end_frame();
            canvas.contrast(canvas.visible_text()[0])
        };
        assert!((ratio(0x000000, None) - 21.0).abs() < 0.01);
        assert!((ratio(0x767676, None) - 4.54).abs() < 0.01);
        assert!((ratio(0x000000, Some(0x000000)) - 1.0).abs() < 0.01);
    }
}
