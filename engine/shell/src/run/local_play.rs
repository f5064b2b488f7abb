//! The source of ticks for people who play at this screen.

use afterglow_core::host::{Run, TickSource};

use super::controls::Controls;
use super::race::Race;

pub(super) struct LocalPlay {
    pub run: Run,
    pub controls: Controls,
    pub race: Option<Race>,
}

impl TickSource for LocalPlay {
    fn run(&self) -> &Run {
        &self.run
    }

    fn play_tick(&mut self) {
        self.run.step(self.controls.next_inputs());
        if let Some(race) = &mut self.race {
            race.follow(&self.run);
        }
    }
}
