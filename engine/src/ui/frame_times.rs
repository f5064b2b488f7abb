//! The graph that F3 shows.

use std::collections::VecDeque;

use afterglow_core::{Canvas, Palette, Rect, Text, vec2};

use super::WARNING;
use crate::Preset;
use crate::window::FrameStats;

const FRAMES: usize = 120;

#[derive(Default)]
pub(crate) struct FrameTimes {
    /// In milliseconds, the newest last.
    intervals: VecDeque<f32>,
    budget: f32,
    draws: u32,
}

impl FrameTimes {
    pub fn note(&mut self, frame: &FrameStats) {
        self.intervals.extend(
            frame
                .interval
                .map(|interval| interval.as_secs_f32() * 1000.0),
        );
        self.intervals
            .drain(..self.intervals.len().saturating_sub(FRAMES));
        (self.budget, self.draws) = (frame.budget.as_secs_f32() * 1000.0, frame.draws);
    }

    pub fn draw(&self, canvas: &mut Canvas, preset: Preset) {
        let ((_, bounds), palette) = (super::fit(canvas), Palette::ARCADE);
        let area = Rect::new(
            bounds.x + 8.0,
            bounds.y + 8.0,
            24.0 + 2.0 * FRAMES as f32,
            124.0,
        );
        canvas.rect(area, palette.panel().alpha(0.92)).round(8.0);
        for (index, &interval) in self.intervals.iter().enumerate() {
            let height = (interval * 1.5).min(52.0);
            let color = if interval > self.budget * 1.5 {
                WARNING
            } else {
                palette.accent.alpha(0.6)
            };
            canvas
                .rect(
                    Rect::new(
                        area.x + 12.0 + 2.0 * index as f32,
                        area.bottom() - 10.0 - height,
                        2.0,
                        height,
                    ),
                    color,
                )
                .crisp();
        }
        let mean = self.intervals.iter().sum::<f32>() / self.intervals.len().max(1) as f32;
        let (worst, style) = (
            self.intervals.iter().copied().fold(0.0, f32::max),
            Text::small(24.0, palette.ink),
        );
        canvas.text(
            area.at(0.0, 0.0) + vec2(12.0, 18.0),
            style,
            format_args!("{:.0} fps, worst {worst:.1} ms", 1000.0 / mean.max(0.1)),
        );
        canvas.text(
            area.at(0.0, 0.0) + vec2(12.0, 42.0),
            style,
            format_args!("{}, {} draws", preset.name(), self.draws),
        );
    }
}
