//! Finds text that a player could not read whole.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{SMALLEST_TEXT, TextRun};
use afterglow_core::{Canvas, Rect, Vec2};

/// What WCAG asks of ordinary text.
const LEAST_CONTRAST: f32 = 4.5;

/// Letters do not fill their boxes, so boxes may share this much of a line's height.
const SLACK: f32 = 0.15;

/// A sentence for each line that is cut off, and for each two that lie over each other.
pub(super) fn faults(lines: &[&TextRun]) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let slack = line.area.h * SLACK;
        let visible = line.area.overlap(line.clip);
        if visible.w < line.area.w - slack || visible.h < line.area.h - slack {
            faults.push(format!("{:?} is cut off", line.text));
        }
        for other in &lines[..index] {
            let shared = line.area.overlap(other.area);
            // The same words twice are a shadow or a glow.
            if shared.w > slack && shared.h > slack && other.text != line.text {
                faults.push(format!("{:?} lies over {:?}", line.text, other.text));
            }
        }
    }
    faults
}

/// A sentence for each line that is too small, or too like what is behind it.
pub(super) fn legibility_faults(canvas: &Canvas, window: Vec2) -> Vec<String> {
    let lines = canvas.visible_text();
    let mut faults = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        // An arrow or a heart is a picture. A shadow is drawn again just after.
        let is_picture = !line.text.chars().any(char::is_alphanumeric);
        let is_shadow = lines
            .get(index + 1)
            .is_some_and(|next| next.text == line.text && next.area.overlaps(line.area));
        if is_picture || is_shadow {
            continue;
        }
        if line.size < SMALLEST_TEXT * window.min_element() {
            faults.push(format!("{:?} is only {} pixels", line.text, line.size));
        }
        let contrast = canvas.contrast(line);
        if contrast < LEAST_CONTRAST && !line.is_faded {
            faults.push(format!("{:?} has a contrast of {contrast:.1}", line.text));
        }
    }
    faults
}

/// A sentence for each target that a finger would miss.
pub(super) fn target_faults(canvas: &Canvas, window: Vec2, least: f32) -> Vec<String> {
    let window = Rect::new(0.0, 0.0, window.x, window.y);
    let lines = canvas.visible_text();
    let buttons = canvas.regions().buttons.iter().map(|(area, _)| area);
    let mut faults = Vec::new();
    for target in canvas.targets().iter().chain(buttons) {
        let size = target.overlap(window).size().round();
        if size.min_element() < least {
            let label = lines
                .iter()
                .find(|line| target.contains(line.area.centre()));
            faults.push(format!(
                "the target at {:?} is only {size}",
                label.map_or("", |line| &line.text)
            ));
        }
    }
    faults
}
