//! One axis of a stick, less its wobble and its drift.

use std::time::Duration;

/// A stick at rest wobbles by about this much.
const WOBBLE: f32 = 0.08;
/// A worn stick comes to rest as far as this from its centre. Any further is a player's doing.
const MOST_DRIFT: f32 = 0.33;
/// No thumb holds a slight tilt still for this long.
const RESTING_TIME: Duration = Duration::from_millis(1500);

#[derive(Debug, Default)]
pub(super) struct StickAxis {
    /// From -1 to 1, as the pad has it.
    pub value: f32,
    has_been_pushed: bool,
    /// Where it has been lying, and since when.
    still_at: f32,
    still_since: Duration,
    /// How far from the centre it last came to rest.
    drift: f32,
}

impl StickAxis {
    pub fn read(&mut self, value: f32, time: Duration) {
        self.value = value;
        self.has_been_pushed |= value.abs() > MOST_DRIFT;
        if (value - self.still_at).abs() > WOBBLE / 2.0 {
            self.still_at = value;
            self.still_since = time;
        }
    }

    /// The tilt that the player means, from -100 to 100.
    pub fn tilt(&mut self, now: Duration) -> i8 {
        if self.still_at.abs() <= MOST_DRIFT && now.abs_diff(self.still_since) >= RESTING_TIME {
            self.drift = self.still_at.abs();
        }
        if !self.has_been_pushed || self.value.abs() < self.drift + WOBBLE {
            return 0;
        }
        (self.value.clamp(-1.0, 1.0) * 100.0).round() as i8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tilt after each of these readings, which come a second apart.
    fn tilts<const N: usize>(values: [f32; N]) -> [i8; N] {
        let mut axis = StickAxis::default();
        let mut time = Duration::from_secs(100);
        values.map(|value| {
            time += Duration::from_secs(1);
            axis.read(value, time);
            axis.tilt(time)
        })
    }

    #[test]
    fn a_stick_that_rests_off_centre_steers_only_when_it_is_pushed() {
        assert_eq!(tilts([0.25, 0.26, 0.24, 0.9, 0.25]), [0, 0, 0, 90, 0]);
    }

    #[test]
    fn a_drift_that_begins_in_play_is_learned_and_forgotten_again() {
        assert_eq!(
            tilts([1.0, 0.25, 0.25, 0.25, 0.0, 0.0, 0.0, 0.2]),
            [100, 25, 25, 0, 0, 0, 0, 20]
        );
    }

    #[test]
    fn a_firm_tilt_may_be_held_for_any_time() {
        assert_eq!(tilts([0.4; 5]), [40; 5]);
    }
}
