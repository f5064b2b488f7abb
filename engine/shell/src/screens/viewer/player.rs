//! The source of ticks for a replay that is being watched.

use afterglow_core::TICK_RATE;
use afterglow_core::host::{Inputs, Playback, ReplayError, Run, TickSource};

use crate::screens::opening::TICKS_IN_A_SLICE;

/// How far a step to the next piece looks, where play has not been yet.
const LOOK_AHEAD: u32 = 30 * TICK_RATE;

pub(super) struct Player {
    pub playback: Playback,
    pub is_paused: bool,
    /// The tick that a seek is on its way to. A long one takes several frames.
    pub goal: Option<u32>,
    /// Why it has stopped early, until the viewer has said so.
    pub failure: Option<ReplayError>,
    /// The inputs of the last few ticks, since a tap can be over between two frames.
    pub recent: [Inputs; 6],
}

impl Player {
    pub fn new(playback: Playback, tick: u32) -> Self {
        let mut player = Self {
            playback,
            is_paused: tick > 0,
            goal: None,
            failure: None,
            recent: Default::default(),
        };
        player.seek(tick);
        player
    }

    /// The run goes on ticking after its end, while the last sparks fall. This does not.
    pub fn tick(&self) -> u32 {
        self.run().tick().min(self.playback.length())
    }

    pub fn is_at_the_end(&self) -> bool {
        self.tick() == self.playback.length()
    }

    fn fail(&mut self, failure: ReplayError) {
        self.failure = Some(failure);
        self.is_paused = true;
    }

    pub fn seek(&mut self, tick: u32) {
        self.goal = None;
        match self.playback.seek_toward(tick, TICKS_IN_A_SLICE) {
            Ok(true) => {}
            Ok(false) => self.goal = Some(tick),
            Err(failure) => self.fail(failure),
        }
        self.recent = Default::default();
        self.note_inputs();
    }

    pub fn pause_at(&mut self, tick: u32) {
        self.is_paused = true;
        self.seek(tick);
    }

    pub fn go_to_previous_piece(&mut self, seat: usize) {
        self.pause_at(self.playback.landmarks().lock_before(seat, self.tick()));
    }

    pub fn go_to_next_piece(&mut self, seat: usize) {
        let tick = self.tick();
        if self.playback.landmarks().lock_after(seat, tick).is_none() {
            self.seek(tick + LOOK_AHEAD);
        }
        let lock = self.playback.landmarks().lock_after(seat, tick);
        self.pause_at(lock.unwrap_or(self.tick()));
    }

    fn note_inputs(&mut self) {
        self.recent.rotate_right(1);
        self.recent[0] = std::array::from_fn(|seat| self.playback.run.input_of(seat));
    }
}

impl TickSource for Player {
    fn run(&self) -> &Run {
        &self.playback.run
    }

    fn play_tick(&mut self) {
        if self.is_paused {
            return;
        }
        match self.playback.step() {
            Ok(true) => self.note_inputs(),
            // The last sparks still have to fall.
            Ok(false) if self.run().outcome().is_some() => {
                self.playback.run.step_exactly(Inputs::default())
            }
            Ok(false) => self.is_paused = true,
            Err(failure) => self.fail(failure),
        }
    }
}
