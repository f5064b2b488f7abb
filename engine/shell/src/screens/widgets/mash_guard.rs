//! Keeps the last presses of a match from dismissing its results.

use crate::input::Event;
use crate::screens::screen::MAX_ANIMATION_STEP;

/// The buttons work only after this long without a press.
const LOCK_SECONDS: f32 = 0.6;
/// But one person's mashing must not keep everyone else waiting.
const LONGEST_LOCK: f32 = 3.0;

#[derive(Default)]
pub(crate) struct MashGuard {
    age: f32,
    pressed_at: f32,
}

impl MashGuard {
    pub fn is_locked(&self) -> bool {
        self.age - self.pressed_at < LOCK_SECONDS && self.age < LONGEST_LOCK
    }

    pub fn event(&mut self, event: Event) {
        if self.is_locked() && matches!(event, Event::Press { .. }) {
            self.pressed_at = self.age;
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.age += seconds.min(MAX_ANIMATION_STEP);
    }
}
