//! Paces frames where vsync does not.

use std::time::{Duration, Instant};

use afterglow_core::TICK_RATE;

/// Under vsync frames are due this much early, so that it is vsync that sets the pace where it
/// works. Windows reports 59.94 Hz as 59, which is out by 1.6%.
const EARLY: f32 = 0.98;

/// The time from one frame until the next is due. `refresh` is the display's own, as it reports it.
pub(super) fn pace(period: Duration, vsync: bool, refresh: Duration) -> Duration {
    // A limit under the display's rate is ours alone to keep.
    if vsync && period.mul_f32(EARLY) <= refresh {
        period.mul_f32(EARLY)
    } else {
        period
    }
}

pub(super) struct FrameLimiter {
    /// When the next frame may begin.
    pub next: Instant,
}

impl FrameLimiter {
    pub fn frame_began(&mut self, now: Instant, period: Duration) {
        let on_schedule = self.next + period;
        self.next = on_schedule.clamp(now + period / 2, now + period);
    }

    /// Brings the next frame forward to the first tick after the last one, so that a press shows sooner.
    pub fn hurry(&mut self, last_frame: Instant) {
        self.next = self
            .next
            .min(last_frame + Duration::from_secs(1) / TICK_RATE);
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
        assert_eq!(limiter.next - start, 100 * PERIOD);
    }

    #[test]
    fn a_display_that_understates_its_rate_still_gets_every_frame() {
        let [reported, real] = [59.0, 59.94].map(|rate| Duration::from_secs(1).div_f64(rate));
        assert!(pace(reported, true, reported) < real);
        assert_eq!(pace(reported, false, reported), reported);
        assert_eq!(pace(2 * reported, true, reported), 2 * reported);
    }

    #[test]
    fn presses_bring_frames_forward_but_never_to_more_than_one_a_tick() {
        let start = Instant::now();
        let tick = Duration::from_secs(1) / TICK_RATE;
        for (period, expected) in [(4 * tick, tick), (tick / 2, tick / 2)] {
            let mut limiter = FrameLimiter { next: start };
            limiter.frame_began(start, period);
            limiter.hurry(start);
            limiter.hurry(start);
            assert_eq!(limiter.next - start, expected);
        }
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
