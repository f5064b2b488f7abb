//! The source of ticks for people who play at this screen.

use afterglow_core::host::{Inputs, Playback, Run, TickSource};

use super::controls::Controls;

pub(super) struct LocalPlay {
    pub run: Run,
    pub controls: Controls,
    /// An earlier run that is being raced.
    pub ghost: Option<Playback>,
}

impl TickSource for LocalPlay {
    fn run(&self) -> &Run {
        &self.run
    }

    fn play_tick(&mut self) {
        self.run.step(self.controls.next_inputs());
        if let Some(ghost) = &mut self.ghost {
            let is_at_its_end = ghost.step() != Ok(true);
            if is_at_its_end && ghost.run.outcome().is_some() {
                // Its last sparks still have to fall.
                ghost.run.step_exactly(Inputs::default());
            }
        }
    }
}
