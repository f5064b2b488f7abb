//! The graph that F3 shows.

use std::collections::VecDeque;

use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Palette, Rect, Text, vec2};

use crate::quality::Preset;
use crate::window::FrameStats;

const FRAMES: usize = 120;
const BAR_WIDTH: f32 = 2.0;
/// A frame that takes this many times its budget has been missed.
const MISSED: f32 = 1.5;

#[derive(Default)]
pub(crate) struct FrameTimes {
    /// The newest is last.
    intervals_ms: VecDeque<f32>,
    budget_ms: f32,
    draws: u32,
}

impl FrameTimes {
    pub fn note(&mut self, frame: &FrameStats) {
        if let Some(interval) = frame.interval {
            self.intervals_ms.push_back(interval.as_secs_f32() * 1000.0);
        }
        if self.intervals_ms.len() > FRAMES {
            self.intervals_ms.pop_front();
        }
        self.budget_ms = frame.budget.as_secs_f32() * 1000.0;
        self.draws = frame.draws;
    }

    pub fn draw(&self, ui: &mut Ui, preset: Preset) {
        let palette = Palette::ARCADE;
        let area = Rect::new(
            ui.bounds.x + 8.0,
            ui.bounds.y + 8.0,
            24.0 + BAR_WIDTH * FRAMES as f32,
            124.0,
        );
        ui.canvas.rect(area, palette.panel().alpha(0.92)).round(8.0);
        for (index, &interval) in self.intervals_ms.iter().enumerate() {
            let height = (interval * 1.5).min(52.0);
            let color = if interval > self.budget_ms * MISSED {
                WARNING
            } else {
                palette.accent.alpha(0.6)
            };
            let left = area.x + 12.0 + BAR_WIDTH * index as f32;
            ui.canvas
                .rect(
                    Rect::new(left, area.bottom() - 10.0 - height, BAR_WIDTH, height),
                    color,
                )
                .crisp();
        }

        let mean = self.intervals_ms.iter().sum::<f32>() / self.intervals_ms.len().max(1) as f32;
        let rate = 1000.0 / mean.max(0.1);
        let worst = self.intervals_ms.iter().copied().fold(0.0, f32::max);
        let style = Text::small(24.0, palette.ink).within(area.w - 24.0);
        let corner = area.at(0.0, 0.0);
        ui.canvas.text(
            corner + vec2(12.0, 18.0),
            style,
            format_args!("{rate:.0} fps, worst {worst:.1} ms"),
        );
        ui.canvas.text(
            corner + vec2(12.0, 42.0),
            style,
            format_args!("{}, {} draws", preset.name(), self.draws),
        );
    }
}
