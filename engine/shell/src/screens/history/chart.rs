//! One measure of many runs, run by run or day by day.

use afterglow_core::ui::Ui;
use afterglow_core::{Rect, Text, vec2};
use jiff::civil::Date;

use super::measure::{Measure, mean};
use crate::store::history::PastRun;

const RECENT_RUNS: usize = 50;
const RECENT_WEEKS: i32 = 8;
/// A longer time is shown with several days to a point.
const MOST_POINTS: i32 = 90;
const GRID_BANDS: usize = 3;
const LABEL: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Span {
    Runs,
    Weeks,
    AllTime,
}

impl Span {
    pub const ALL: [Self; 3] = [Self::Runs, Self::Weeks, Self::AllTime];

    pub fn label(self) -> String {
        match self {
            Self::Runs => format!("LAST {RECENT_RUNS} RUNS"),
            Self::Weeks => format!("LAST {RECENT_WEEKS} WEEKS"),
            Self::AllTime => "ALL TIME".into(),
        }
    }
}

struct Point {
    /// From 0 at the left to 1 at the right.
    across: f32,
    dot: f64,
    line: f64,
}

pub(super) struct Chart {
    measure: Measure,
    points: Vec<Point>,
    legend: &'static str,
    /// What stands under each end.
    ends: [String; 2],
}

pub(super) fn day_of(run: &PastRun) -> &str {
    run.started.get(..10).unwrap_or_default()
}

impl Chart {
    pub fn new(measure: Measure, span: Span, runs: &[PastRun], today: Date) -> Self {
        let values = Vec::from_iter(
            runs.iter()
                .filter_map(|run| Some((day_of(run), measure.of(run)?))),
        );
        match span {
            Span::Runs => Self::by_run(measure, &values),
            Span::Weeks => Self::by_day(measure, &values, today, Some(7 * RECENT_WEEKS)),
            Span::AllTime => Self::by_day(measure, &values, today, None),
        }
    }

    fn by_run(measure: Measure, values: &[(&str, f64)]) -> Self {
        let first = values.len().saturating_sub(RECENT_RUNS);
        let point = |index: usize| {
            let recent = values[index.saturating_sub(4)..=index].iter();
            Point {
                across: (index - first) as f32 / (values.len() - first - 1).max(1) as f32,
                dot: values[index].1,
                line: mean(&Vec::from_iter(recent.map(|(_, value)| *value))).unwrap_or_default(),
            }
        };
        Self {
            measure,
            points: (first..values.len()).map(point).collect(),
            legend: "dots: runs   line: mean of 5",
            ends: [values.get(first), values.last()]
                .map(|end| end.map_or("", |(day, _)| day).into()),
        }
    }

    fn by_day(measure: Measure, values: &[(&str, f64)], today: Date, days: Option<i32>) -> Self {
        // The age of each value in days, the oldest first.
        let mut aged = Vec::new();
        for of_one_day in values.chunk_by(|a, b| a.0 == b.0) {
            let Ok(date) = of_one_day[0].0.parse::<Date>() else {
                continue;
            };
            let age = (today.duration_since(date).as_hours() / 24).max(0) as i32;
            if days.is_none_or(|days| age < days) {
                aged.extend(of_one_day.iter().map(|(day, value)| (age, *day, *value)));
            }
        }
        let (oldest, first_day) = aged.first().map_or((0, ""), |(age, day, _)| (*age, day));
        let days_to_a_point = oldest / MOST_POINTS + 1;
        let point = |group: &[(i32, &str, f64)]| {
            let values = Vec::from_iter(group.iter().map(|(_, _, value)| *value));
            let best = values.iter().copied().reduce(|a, b| measure.better(a, b));
            Point {
                across: 1.0 - group[0].0 as f32 / oldest.max(1) as f32,
                dot: best.unwrap_or_default(),
                line: mean(&values).unwrap_or_default(),
            }
        };
        let groups = aged.chunk_by(|a, b| a.0 / days_to_a_point == b.0 / days_to_a_point);
        Self {
            measure,
            points: groups.map(point).collect(),
            legend: if days_to_a_point == 1 {
                "dots: a day's best   line: its mean"
            } else {
                "dots: bests   line: means"
            },
            ends: [first_day.into(), "today".into()],
        }
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect, heading: &str) {
        let mut plot = ui.panel(area, heading);
        let muted = ui.palette.muted();
        let style = Text::small(LABEL, muted);
        if self.points.is_empty() {
            let note = "No run has a result to show here.";
            ui.canvas
                .text(plot.centre(), Text::small(28.0, muted).centred(), note);
            return;
        }
        let foot = plot.cut_bottom(LABEL + 12.0);
        ui.canvas.text(foot.at(0.0, 0.8), style, &self.ends[0]);
        ui.canvas
            .text(foot.at(0.5, 0.8), style.centred(), self.legend);
        ui.canvas
            .text(foot.at(1.0, 0.8), style.right(), &self.ends[1]);

        let values = || self.points.iter().flat_map(|point| [point.dot, point.line]);
        let mut low = values().fold(f64::MAX, f64::min);
        let mut high = values().fold(0.0, f64::max);
        if high == low {
            high = if high == 0.0 {
                GRID_BANDS as f64
            } else {
                high * 1.1
            };
            low *= 0.9;
        }
        plot.cut_top(LABEL / 2.0);
        let widest = ui.canvas.text_width(style, self.measure.show(high));
        let axis = plot.cut_left(widest + 16.0);
        for band in 0..=GRID_BANDS {
            let down = band as f32 / GRID_BANDS as f32;
            let label = self.measure.show(high - (high - low) * f64::from(down));
            let anchor = axis.at(1.0, down) - vec2(14.0, 0.0);
            ui.canvas.text(anchor, style.right(), label);
            ui.canvas.line(
                plot.at(0.0, down),
                plot.at(1.0, down),
                1.0,
                muted.alpha(0.18),
            );
        }
        let place = |across, value: f64| plot.at(across, ((high - value) / (high - low)) as f32);
        for pair in self.points.windows(2) {
            let [from, to] = [0, 1].map(|end| place(pair[end].across, pair[end].line));
            ui.canvas.line(from, to, 3.0, ui.palette.accent);
        }
        for point in &self.points {
            ui.canvas
                .circle(place(point.across, point.dot), 4.0, ui.palette.ink);
        }
    }
}
