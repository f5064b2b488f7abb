//! A seat that is played elsewhere. It is shown from its confirmed steps: a little behind, and evenly.

use afterglow_core::host::Run;

use crate::journal::StepQueue;

/// Steps come six to ten ticks at a time. After running out, it waits for this many, to ride out jitter.
const CUSHION: u32 = 12;
/// For each time that this many ticks are waiting, it plays one more in a tick.
const CATCH_UP: u32 = 30;

#[derive(Clone, Default)]
pub(super) struct Rival {
    pub steps: StepQueue,
    is_moving: bool,
    /// How long it has waited for its cushion. A seat's last steps may never fill one.
    waited: u32,
}

impl Rival {
    pub fn new(steps: StepQueue) -> Self {
        Self {
            steps,
            ..Self::default()
        }
    }

    /// Moves on by one tick of this machine's time.
    pub fn show(&mut self, run: &mut Run, seat: usize) {
        let waiting = self.steps.ticks();
        self.waited = if self.is_moving || waiting == 0 {
            0
        } else {
            self.waited + 1
        };
        self.is_moving =
            waiting > 0 && (self.is_moving || waiting >= CUSHION || self.waited >= CUSHION);
        if self.is_moving {
            self.play(run, seat, 1 + waiting / CATCH_UP);
        }
    }

    pub fn play(&mut self, run: &mut Run, seat: usize, ticks: u32) {
        for _ in 0..ticks.min(self.steps.ticks()) {
            self.take_stamps(run, seat);
            run.tick_seat(seat, self.steps.next_tick());
        }
    }

    pub fn take_stamps(&mut self, run: &mut Run, seat: usize) {
        while let Some(stamp) = self.steps.next_stamp(seat) {
            run.command(stamp).ok();
        }
    }
}
