//! A game played by the CPU in a small, silent picture.

use afterglow_core::host::Run;
use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Canvas, Rect, Seat, Setup, TICK_RATE};

use crate::clock::Ticker;
use crate::context::Context;

/// Good enough to be worth watching, and cheap enough to run several at once.
const LEVELS: [u8; 2] = [7, 6];

pub(super) struct Attract {
    cabinet: Cabinet,
    setup: Setup,
    run: Option<Run>,
    ticker: Ticker,
    ticks_over: u32,
}

impl Attract {
    pub fn new(cabinet: Cabinet, setup: Setup) -> Self {
        Self {
            cabinet,
            setup,
            run: None,
            ticker: Ticker::default(),
            ticks_over: 0,
        }
    }

    fn start(&mut self) -> Option<Run> {
        self.setup.seed += 1;
        let seats = self
            .cabinet
            .info
            .mode(&self.setup.mode)
            .map_or(1, |mode| 1 + usize::from(mode.has_check_in()));
        // A game with no CPU player is shown waiting for a person.
        let choices = [LEVELS.map(Seat::cpu), Default::default()];
        choices.iter().find_map(|all| {
            Run::new(
                self.cabinet,
                &Setup {
                    seats: all[..seats].to_vec(),
                    ..self.setup.clone()
                },
            )
            .ok()
        })
    }

    pub fn frame(&mut self, context: &Context, canvas: &mut Canvas, area: Rect, seconds: f32) {
        if self.run.is_none() || self.ticks_over > 3 * TICK_RATE {
            (self.run, self.ticks_over) = (self.start(), 0);
        }
        let Some(run) = &mut self.run else { return };
        run.set_particle_share(0.5 * context.preset().particle_share());
        for _ in 0..self.ticker.advance(seconds, 1.0) {
            run.step(Default::default());
            self.ticks_over += u32::from(run.outcome().is_some());
        }
        let mut stage = context.stage(self.ticker.blend());
        stage.look.light = canvas.is_light();
        canvas.viewport(area, |canvas| run.draw(canvas, &stage));
    }
}
