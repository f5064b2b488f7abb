//! How a finished run went over time.

use afterglow_core::ui::Ui;
use afterglow_core::{Canvas, Clock, Color, Graph, Rect, TICK_RATE, Text, ease, vec2};

/// A graph in less room than this tells nothing.
pub(super) const LEAST_HEIGHT: f32 = 140.0;
/// A longer curve is thinned out to this many lines.
const MAX_SEGMENTS: usize = 150;
const GRID_BANDS: u32 = 4;
/// A curve has one value for each second. `best_pace` is drawn behind a lone curve.
pub(super) fn draw(ui: &mut Ui, area: Rect, graph: &Graph, best_pace: &[f32], age: f32) {
    let muted = ui.palette.muted();
    let mut curves = Vec::new();
    let mut legend = "";
    if graph.curves.len() == 1 && best_pace.len() > 1 {
        curves.push((muted.alpha(0.6), best_pace));
        legend = "grey: your best before   ";
    }
    curves.extend(
        graph
            .curves
            .iter()
            .map(|(color, values)| (*color, values.as_slice())),
    );
    let longest = curves
        .iter()
        .map(|(_, values)| values.len())
        .max()
        .unwrap_or(0);
    let seconds = longest.max(2) - 1;
    let top = curves
        .iter()
        .flat_map(|(_, values)| *values)
        .copied()
        .fold(1.0, f32::max);

    let inner = ui.panel(area, &graph.label.to_uppercase());
    let note = Text::small(24.0, muted);
    let length = Clock(seconds as u64 * u64::from(TICK_RATE));
    ui.canvas
        .text(inner.at(0.0, 1.0) - vec2(0.0, 8.0), note, "0:00");
    ui.canvas.text(
        inner.at(1.0, 1.0) - vec2(0.0, 8.0),
        note.right(),
        format_args!("{length:#}"),
    );
    ui.canvas.text(
        vec2(inner.right(), area.y + 26.0),
        note.right(),
        format_args!("{legend}top {top:.0}"),
    );

    let plot = Rect {
        h: inner.h - 28.0,
        ..inner
    };
    draw_grid(ui.canvas, plot, muted.alpha(0.18));
    let seconds_shown = (seconds as f32 * ease::out(age)).ceil() as usize;
    let stride = seconds.div_ceil(MAX_SEGMENTS);
    for (color, values) in curves {
        let point =
            |second: usize| plot.at(second as f32 / seconds as f32, 1.0 - values[second] / top);
        let last = values.len().saturating_sub(1).min(seconds_shown);
        for second in (0..last).step_by(stride) {
            ui.canvas.line(
                point(second),
                point((second + stride).min(last)),
                3.0,
                color,
            );
        }
    }
}

fn draw_grid(canvas: &mut Canvas, plot: Rect, color: Color) {
    for line in 0..=GRID_BANDS {
        let down = line as f32 / GRID_BANDS as f32;
        canvas.line(plot.at(0.0, down), plot.at(1.0, down), 1.0, color);
    }
}
