//! Finds text that a player could not read whole.

use afterglow_core::host::TextRun;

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
