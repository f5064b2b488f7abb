//! A run to try the controls in. Nothing of it is kept.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{DrawParams, Run, Timeline};
use afterglow_core::{Canvas, Rect, SetupError};

use super::config::RunConfig;
use super::controls::{Controls, SeatPrompts};
use super::local_play::LocalPlay;
use crate::context::Context;
use crate::input::Event;
use crate::roster::Roster;

pub(crate) struct Trial {
    roster: Roster,
    timeline: Timeline<LocalPlay>,
}

impl Trial {
    pub fn new(context: &Context, mut config: RunConfig) -> Result<Self, SetupError> {
        let settings = context.store.settings();
        let run = Run::new(config.cabinet, &config.to_setup(settings))?;
        let controls = Controls::new(
            config.cabinet.info,
            config.mode,
            &mut config.roster,
            settings,
            &context.devices,
        );
        Ok(Self {
            roster: config.roster,
            timeline: Timeline::new(LocalPlay {
                run,
                controls,
                race: None,
            }),
        })
    }

    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    pub fn is_over(&self) -> bool {
        self.timeline.run().outcome().is_some()
    }

    pub fn controls(&self) -> &Controls {
        &self.timeline.source.controls
    }

    pub fn event(&mut self, event: Event, time: f32) {
        self.timeline
            .source
            .controls
            .event(event, time, &mut self.roster);
    }

    pub fn update(&mut self, context: &mut Context, seconds: f32) {
        self.timeline.advance(seconds, 1.0);
        let LocalPlay { run, controls, .. } = &mut self.timeline.source;
        context.take_feedback(run, |seat| controls.pad_in_use(seat));
    }

    pub fn draw(&mut self, context: &Context, canvas: &mut Canvas, area: Rect) {
        let params = DrawParams {
            prompts: Some(&SeatPrompts {
                controls: &self.timeline.source.controls,
                devices: &context.devices,
            }),
            ..context.draw_params()
        };
        let params = DrawParams {
            blend: self.timeline.blend(),
            ..params
        };
        canvas.miniature(area, |canvas| self.timeline.run().draw(canvas, &params));
        self.timeline.source.controls.set_regions(canvas.regions());
    }
}
