//! Frames into ticks, and the wait between frames.

use std::time::{Duration, Instant};

use afterglow_core::TICK_RATE;

/// A longer gap between frames is dropped rather than caught up.
const LONGEST_GAP: f32 = 0.25;
const MOST_TICKS: u32 = 8;
/// In ticks: about a millisecond.
const SLACK: f32 = 0.12;

/// The 120 Hz accumulator.
#[derive(Debug, Default)]
pub(crate) struct Ticker {
    /// Time not yet played, in ticks. The slack can take it a little under 0 or over 1.
    owed: f32,
}

impl Ticker {
    /// The ticks that are due after a frame of this length, at a speed where 1 is normal.
    pub fn advance(&mut self, seconds: f32, speed: f32) -> u32 {
        if seconds > LONGEST_GAP {
            return 0;
        }
        let passed = seconds * TICK_RATE as f32;
        self.owed += passed.min(MOST_TICKS as f32) * speed;
        // Within the slack, a frame gets the ticks that its own length suggests. Otherwise a display
        // near 60 Hz would flutter between one and three whenever the remainder is near a whole tick.
        let usual = (passed * speed).round();
        let ticks = usual
            .min((self.owed + SLACK).floor())
            .max((self.owed - SLACK).floor())
            .clamp(0.0, MOST_TICKS as f32 * speed.max(1.0));
        self.owed -= ticks;
        ticks as u32
    }

    /// How far the frame lies past the latest tick, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed.clamp(0.0, 1.0)
    }
}

/// Paces frames where vsync does not.
#[derive(Debug)]
pub(crate) struct Limiter {
    pub next: Instant,
}

impl Limiter {
    /// Notes that a frame has begun, and works out when the next may.
    pub fn frame_began(&mut self, now: Instant, period: Duration) {
        // A shade early, so that where vsync does work it is vsync that sets the pace.
        self.next = (self.next + period.mul_f32(0.995)).clamp(now + period / 2, now + period);
    }
}

#[cfg(test)]
mod tests {
    use afterglow_core::ease::scatter;

    use super::*;

    #[test]
    fn any_frame_rate_plays_120_ticks_a_second() {
        for rate in [20, 30, 60, 75, 144, 240, 1000] {
            let mut ticker = Ticker::default();
            let ticks: u32 = (0..rate * 10)
                .map(|_| ticker.advance(1.0 / rate as f32, 1.0))
                .sum();
            assert!(ticks.abs_diff(1200) <= 1, "{ticks} ticks at {rate}");
        }
    }

    #[test]
    fn a_jittery_display_near_60_hertz_does_not_flutter() {
        let mut ticker = Ticker::default();
        let began = |frame: u32| f64::from(frame) / 59.94 + f64::from(scatter(frame)) * 0.0008;
        let ticks: Vec<_> = (0..6000)
            .map(|frame| ticker.advance((began(frame + 1) - began(frame)) as f32, 1.0))
            .collect();
        assert!(!ticks.contains(&1));
        // Only the twelve that the slower display really owes.
        assert_eq!(ticks.iter().filter(|ticks| **ticks == 3).count(), 11);
    }

    #[test]
    fn a_long_frame_is_capped_and_a_gap_is_dropped() {
        let mut ticker = Ticker::default();
        assert_eq!(
            [0.2, 1.0 / 60.0, 5.0, 1.0 / 60.0].map(|seconds| ticker.advance(seconds, 1.0)),
            [8, 2, 0, 2]
        );
    }

    #[test]
    fn the_limiter_keeps_its_rate_though_each_wake_is_late() {
        let (start, period) = (Instant::now(), Duration::from_millis(10));
        let mut limiter = Limiter { next: start };
        (0..100).for_each(|_| limiter.frame_began(limiter.next + Duration::from_millis(1), period));
        assert_eq!(
            (limiter.next - start).as_secs_f32().mul_add(100.0, 0.25) as u32,
            99
        );
    }
}
