//! Paces frames where vsync does not.

use std::time::{Duration, Instant};

/// Frames are due a shade early, so that where vsync does work it is vsync that sets the pace.
const EARLY: f32 = 0.995;

pub(super) struct FrameLimiter {
    /// When the next frame may begin.
    pub next: Instant,
}

impl FrameLimiter {
    pub fn frame_began(&mut self, now: Instant, period: Duration) {
        let on_schedule = self.next + period.mul_f32(EARLY);
        self.next = on_schedule.clamp(now + period / 2, now + period);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(10);

    #[test]
    fn waking_late_does_not_lower_the_rate() {
        let start = Instant::now();
        let mut limiter = FrameLimiter { next: start };
        for _ in 0..100 {
            limiter.frame_began(limiter.next + Duration::from_millis(2), PERIOD);
        }
        assert_eq!((limiter.next - start).as_millis().div_ceil(10), 100);
    }

    #[test]
    fn a_stall_is_not_made_up_for_with_a_burst() {
        let start = Instant::now();
        let mut limiter = FrameLimiter { next: start };
        let after_stall = start + Duration::from_secs(1);
        limiter.frame_began(after_stall, PERIOD);
        assert_eq!(limiter.next, after_stall + PERIOD / 2);
    }
}
