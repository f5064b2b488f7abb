//! Draws the table and the graph of a finished run.

use afterglow_core::ui::Ui;
use afterglow_core::{Canvas, Clock, Color, Graph, Rect, Summary, TICK_RATE, Text, ease, vec2};

/// A longer curve is thinned out to this many lines.
const MAX_SEGMENTS: usize = 150;
const GRID_BANDS: u32 = 4;
const CONFETTI: u32 = 90;

/// The head of one seat's column of figures.
pub(super) struct Column {
    pub name: String,
    pub wants_rematch: bool,
}

pub(super) fn draw_figures(
    ui: &mut Ui,
    area: Rect,
    summary: &Summary,
    columns: &[Column],
    age: f32,
) {
    let palette = ui.palette;
    ui.canvas.rect(area, palette.panel()).round(12.0).crisp();
    let inner = area.grow(-20.0);
    let is_versus = columns.len() > 1;
    let label_width = if is_versus {
        ui.by_shape(210.0, 150.0)
    } else {
        inner.w * 0.5
    };
    let column_width = (inner.w - label_width) / columns.len() as f32;
    let column_centre = |seat: usize| inner.x + label_width + column_width * (seat as f32 + 0.5);
    let names_height = if is_versus { 36.0 } else { 0.0 };
    let remarks_height = if is_versus {
        ui.by_shape(96.0, 200.0)
    } else {
        0.0
    };
    let row_height =
        (inner.h - names_height - remarks_height) / summary.figures.len().max(1) as f32;

    for (row, figure) in summary.figures.iter().enumerate() {
        let y = inner.y + names_height + row_height * (row as f32 + 0.5);
        let color = if row == 0 {
            palette.accent
        } else {
            palette.ink
        };
        let style = Text::large(24.0, color).within(column_width - 10.0);
        ui.canvas
            .faded(ease::out(age * 4.0 - row as f32 * 0.3), |canvas| {
                canvas.text(
                    vec2(inner.x, y),
                    Text::small(30.0, palette.muted()).within(label_width),
                    figure.label,
                );
                for (seat, value) in figure.values.iter().enumerate() {
                    if is_versus {
                        canvas.text(vec2(column_centre(seat), y), style.centred(), value);
                    } else {
                        canvas.text(vec2(inner.right(), y), style.right(), value);
                    }
                }
            });
    }
    if !is_versus {
        return;
    }

    for (seat, column) in columns.iter().enumerate() {
        let style = Text::large(20.0, Color::SEATS[seat])
            .centred()
            .glow(0.5)
            .within(column_width - 10.0);
        let mark = if column.wants_rematch { "★ " } else { "" };
        ui.canvas.text(
            vec2(column_centre(seat), inner.y + 14.0),
            style,
            format_args!("{mark}{}", column.name),
        );

        let remark = summary.remarks.get(seat).map_or("", String::as_str);
        let mut anchor = vec2(column_centre(seat), inner.bottom() - remarks_height + 20.0);
        for (line, color) in remark.lines().zip([palette.ink, palette.muted()]) {
            anchor.y += ui.canvas.paragraph(
                anchor,
                column_width - 12.0,
                Text::small(24.0, color).centred(),
                line,
            );
        }
    }
}

/// A curve has one value for each second. `best_pace` is drawn behind a lone curve.
pub(super) fn draw_graph(ui: &mut Ui, area: Rect, graph: &Graph, best_pace: &[f32], age: f32) {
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

pub(super) fn draw_confetti(ui: &mut Ui, age: f32, gold: Color) {
    let colors = [gold, ui.palette.accent, ui.palette.trim];
    for fleck in 0..CONFETTI {
        let [across, pace, spin] = [0, 1, 2].map(|which| ease::scatter(fleck * 3 + which));
        let down = age * (0.3 + 0.3 * pace) - spin * 0.5;
        if (0.0..1.0).contains(&down) {
            let sway = vec2((age * 3.0 + spin * 9.0).sin() * 24.0, 0.0);
            let area = Rect::around(ui.bounds.at(across, down) + sway, vec2(12.0, 6.0));
            ui.canvas
                .rect(area, colors[fleck as usize % colors.len()])
                .turn(age * (spin * 12.0 - 6.0));
        }
    }
}
