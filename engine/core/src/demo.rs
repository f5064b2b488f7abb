//! A game that plays itself, for a menu to show.

use crate::host::cabinet::Cabinet;
use crate::host::run::Run;
use crate::host::timeline::Timeline;
use crate::scene::DrawParams;
use crate::ui::Ui;
use crate::{Files, Progress, Rect, Setup, SetupError};

/// Seconds for which the end of a run stays up before the next starts.
const PAUSE_AT_THE_END: f32 = 3.0;

/// A small picture needs fewer particles.
const PARTICLE_SHARE: f32 = 0.5;

/// A silent run that CPUs play. It starts again with another seed when it ends.
#[doc(alias = "attract mode", alias = "preview")]
pub struct Demo {
    timeline: Timeline<Run>,
    seconds_since_the_end: f32,
}

impl Demo {
    /// Starts a run. Give the set-up's seats a CPU level, or nothing will press their buttons.
    pub fn new(cabinet: Cabinet, setup: &Setup, files: &dyn Files) -> Result<Self, SetupError> {
        let run = Run::load(cabinet, setup, &Progress::new(), files)?;
        Ok(Self {
            timeline: Timeline::new(run),
            seconds_since_the_end: 0.0,
        })
    }

    /// Plays on for the length of this frame, and draws the run in an area.
    pub fn frame(&mut self, ui: &mut Ui, area: Rect) {
        self.frame_in_theme(ui, area, ui.canvas.is_light());
    }

    /// The same in the light theme or the dark one, whatever stands round it.
    pub fn frame_in_theme(&mut self, ui: &mut Ui, area: Rect, is_light: bool) {
        self.timeline
            .source
            .set_particle_share(PARTICLE_SHARE * ui.particle_share());
        self.timeline.advance(ui.seconds, 1.0);
        drop(self.timeline.source.take_tones());
        if self.timeline.run().outcome().is_some() {
            self.seconds_since_the_end += ui.seconds;
        }
        if self.seconds_since_the_end > PAUSE_AT_THE_END {
            self.start_again();
        }

        let mut params = DrawParams {
            look: ui.look(),
            ..DrawParams::default()
        };
        params.look.light = is_light;
        params.blend = self.timeline.blend();
        ui.canvas
            .miniature(area, |canvas| self.timeline.run().draw(canvas, &params));
    }

    fn start_again(&mut self) {
        let ended = self.timeline.run();
        let mut header = ended.header();
        header.setup.seed = header.setup.seed.wrapping_add(1);
        if let Ok(run) = Run::with_rules(ended.cabinet(), &header.setup, header.rules_version) {
            self.timeline = Timeline::new(run);
        }
        self.seconds_since_the_end = 0.0;
    }
}
