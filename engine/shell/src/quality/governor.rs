//! Watches frame times, and says when the preset should step down.

use std::time::Duration;

use super::preset::Preset;

/// Frames are judged in stretches of this length.
const STRETCH: Duration = Duration::from_millis(500);
/// One hitch can spoil two stretches, but not three.
const SLOW_STRETCHES: u32 = 3;
/// On a fast display, sixty frames a second is still smooth enough to keep the bloom.
const LEAST_BUDGET: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// It only ever steps down, so it cannot oscillate.
#[derive(Debug, Default)]
pub(crate) struct Governor {
    stretch: Stretch,
    slow_stretches: u32,
}

#[derive(Debug, Default)]
struct Stretch {
    time: Duration,
    frames: u32,
    missed: u32,
}

impl Governor {
    /// Forgets the recent frames, because something other than the GPU has disturbed them.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Takes in the time between two frames, and names a lower preset when it is time for one.
    pub fn observe(
        &mut self,
        preset: Preset,
        interval: Duration,
        refresh: Duration,
    ) -> Option<Preset> {
        let budget = refresh.max(LEAST_BUDGET);
        self.stretch.time += interval;
        self.stretch.frames += 1;
        if interval > budget.mul_f32(1.12) {
            self.stretch.missed += 1;
        }
        if self.stretch.time < STRETCH {
            return None;
        }

        let stretch = std::mem::take(&mut self.stretch);
        let mean = stretch.time / stretch.frames;
        // Uneven frames that keep up on average are jitter, not a slow GPU.
        let is_slow = stretch.missed * 5 > stretch.frames && mean > budget.mul_f32(1.08);
        self.slow_stretches = if is_slow { self.slow_stretches + 1 } else { 0 };
        if self.slow_stretches < SLOW_STRETCHES || preset == Preset::Low {
            return None;
        }
        self.reset();
        // Medium costs a little over half of high. Vsync rounds a near miss up to twice the budget.
        if preset == Preset::High && mean < budget.mul_f32(2.2) {
            Some(Preset::Medium)
        } else {
            Some(Preset::Low)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Preset::{High, Low, Medium};
    use super::*;

    /// Plays frame times round and round for a minute. Returns each step, and the second of it.
    fn steps(hertz: u32, milliseconds: impl Fn(Preset) -> Vec<f32>) -> Vec<(Preset, u64)> {
        let mut governor = Governor::default();
        let mut preset = High;
        let mut time = Duration::ZERO;
        let mut steps = Vec::new();
        for frame in 0.. {
            let recording = milliseconds(preset);
            let interval = Duration::from_secs_f32(recording[frame % recording.len()] / 1000.0);
            time += interval;
            if let Some(lower) = governor.observe(preset, interval, Duration::from_secs(1) / hertz)
            {
                preset = lower;
                steps.push((lower, time.as_secs()));
            }
            if time.as_secs() >= 60 {
                break;
            }
        }
        steps
    }

    fn recording(text: &str) -> Vec<f32> {
        text.lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace)
            .map(|time| time.parse().unwrap())
            .collect()
    }

    fn software(preset: Preset) -> Vec<f32> {
        recording(match preset {
            Low => include_str!("../../frame-times/software-low.txt"),
            _ => include_str!("../../frame-times/software-high.txt"),
        })
    }

    #[test]
    fn the_software_renderer_comes_down_to_low_and_stays() {
        assert!(
            matches!(steps(60, software)[..], [.., (Low, ..=4)]),
            "{:?}",
            steps(60, software)
        );
    }

    #[test]
    fn a_far_too_slow_gpu_skips_medium() {
        assert_eq!(
            steps(60, |preset| software(preset)
                .iter()
                .map(|time| time * if preset == Low { 1.0 } else { 2.0 })
                .collect()),
            [(Low, 1)]
        );
    }

    #[test]
    fn a_gpu_that_misses_every_other_refresh_takes_one_step() {
        assert_eq!(
            steps(60, |preset| if preset == High {
                vec![16.7, 33.3]
            } else {
                vec![16.7]
            }),
            [(Medium, 1)]
        );
        assert_eq!(steps(60, |_| vec![33.3]), [(Medium, 1), (Low, 3)]);
    }

    #[test]
    fn a_hitch_is_no_reason_to_step() {
        for hitch in [60.0, 240.0, 3000.0] {
            assert_eq!(steps(60, |_| [software(Low), vec![hitch]].concat()), []);
        }
    }

    #[test]
    fn nor_is_a_slow_or_a_fast_display() {
        assert_eq!(
            steps(30, |_| software(Low)
                .iter()
                .map(|time| time * 2.0)
                .collect()),
            []
        );
        assert_eq!(steps(144, |_| vec![6.9, 13.9]), []);
    }
}
