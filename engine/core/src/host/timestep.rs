//! The fixed timestep: frames of any length go in, and whole ticks come out.

use crate::TICK_RATE;

/// A longer gap between frames, in seconds, is dropped rather than caught up.
const LONGEST_GAP: f32 = 0.25;
/// More ticks in one frame would make the next frame slower still.
const MOST_TICKS: f32 = 8.0;
/// How far play may run ahead of the clock or behind it, in ticks. It is about a millisecond.
const SLACK: f32 = 0.12;

/// The 120 Hz accumulator.
#[derive(Clone, Debug, Default)]
pub(super) struct FixedTimestep {
    /// The time not yet played, in ticks. The slack can take it a little under 0 or over 1.
    owed: f32,
}

impl FixedTimestep {
    /// The ticks that are due after a frame of this length, at a speed where 1 is normal.
    pub fn advance(&mut self, seconds: f32, speed: f32) -> u32 {
        if seconds > LONGEST_GAP {
            return 0;
        }
        let passed = seconds * TICK_RATE as f32;
        self.owed += passed.min(MOST_TICKS) * speed;
        // Within the slack, a frame gets the ticks that its own length suggests. Otherwise a display
        // near 60 Hz would flutter between one and three whenever the remainder is near a whole tick.
        let usual = (passed * speed).round();
        let ticks = usual
            .min((self.owed + SLACK).floor())
            .max((self.owed - SLACK).floor())
            .clamp(0.0, MOST_TICKS * speed.max(1.0));
        self.owed -= ticks;
        ticks as u32
    }

    /// How far the frame lies past the latest tick, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed.clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ease::scatter;

    #[test]
    fn any_frame_rate_plays_120_ticks_a_second() {
        for rate in [20, 30, 60, 75, 144, 240, 1000] {
            let mut timestep = FixedTimestep::default();
            let ticks: u32 = (0..rate * 10)
                .map(|_| timestep.advance(1.0 / rate as f32, 1.0))
                .sum();
            assert!(ticks.abs_diff(1200) <= 1, "{ticks} ticks at {rate}");
        }
    }

    #[test]
    fn a_jittery_display_near_60_hertz_does_not_flutter() {
        let mut timestep = FixedTimestep::default();
        let began = |frame: u32| f64::from(frame) / 59.94 + f64::from(scatter(frame)) * 0.0008;
        let ticks: Vec<_> = (0..6000)
            .map(|frame| timestep.advance((began(frame + 1) - began(frame)) as f32, 1.0))
            .collect();
        assert!(!ticks.contains(&1));
        // The slower display really owes these.
        assert_eq!(ticks.iter().filter(|ticks| **ticks == 3).count(), 11);
    }

    #[test]
    fn a_long_frame_is_capped_and_a_gap_is_dropped() {
        let mut timestep = FixedTimestep::default();
        let frames = [0.2, 1.0 / 60.0, 5.0, 1.0 / 60.0];
        assert_eq!(
            frames.map(|seconds| timestep.advance(seconds, 1.0)),
            [8, 2, 0, 2]
        );
    }
}
