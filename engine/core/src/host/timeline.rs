//! A run that moves with the clock. Where its ticks come from is up to a [`TickSource`].

use super::run::Run;
use super::timestep::FixedTimestep;
use crate::input::Inputs;
use crate::scene::DrawParams;
use crate::{Canvas, Rect};

/// Whatever decides a run's inputs: people at this screen, a replay, or its bots alone.
pub trait TickSource {
    /// The run as it stands.
    fn run(&self) -> &Run;

    /// Plays the next tick.
    fn play_tick(&mut self);
}

/// A bare run is played by its bots.
impl TickSource for Run {
    fn run(&self) -> &Run {
        self
    }

    fn play_tick(&mut self) {
        self.step(Inputs::default());
    }
}

/// A source of ticks, and the fixed timestep that paces it.
pub struct Timeline<S> {
    /// Where the ticks come from.
    pub source: S,
    timestep: FixedTimestep,
}

impl<S: TickSource> Timeline<S> {
    /// A timeline with no time owed.
    pub fn new(source: S) -> Self {
        Self {
            source,
            timestep: FixedTimestep::default(),
        }
    }

    /// The run as it stands.
    pub fn run(&self) -> &Run {
        self.source.run()
    }

    /// Plays the ticks that are due after this many seconds, at a speed where 1 is normal.
    pub fn advance(&mut self, seconds: f32, speed: f32) {
        for _ in 0..self.timestep.advance(seconds, speed) {
            self.source.play_tick();
        }
    }

    /// How far the present lies past the latest tick, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.timestep.blend()
    }

    /// Draws the run as it is between ticks, in a part of the canvas.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, params: DrawParams) {
        let params = DrawParams {
            blend: self.blend(),
            ..params
        };
        canvas.viewport(area, |canvas| self.run().draw(canvas, &params));
    }
}
