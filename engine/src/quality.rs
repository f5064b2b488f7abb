//! The quality presets, and the governor that steps down through them when frames are missed.

use std::time::Duration;

use afterglow_core::Look;
use serde::{Deserialize, Serialize};

/// How much the picture may cost. No preset changes play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Performance mode: no post passes, no parallax and few particles.
    Low,
    /// Coarser bloom and fewer particles.
    Medium,
    /// Everything.
    High,
}

impl Preset {
    pub(crate) const ALL: [Self; 3] = [Self::High, Self::Medium, Self::Low];

    /// The name in settings and on the command line.
    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }

    /// The share of particles that are thrown.
    #[doc(hidden)]
    pub fn particle_share(self) -> f32 {
        [0.3, 0.65, 1.0][self as usize]
    }

    /// How games are drawn, before the player's own choices.
    #[doc(hidden)]
    pub fn look(self) -> Look {
        let mut look = Look::default();
        (look.lean, look.parallax) = (self == Self::Low, self != Self::Low);
        look
    }

    fn above(self) -> Self {
        if self == Self::Low {
            Self::Medium
        } else {
            Self::High
        }
    }
}

/// The player's choice of quality.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Steps down by itself, from this preset or from one that suits the adapter.
    Auto(Option<Preset>),
    /// Never changes.
    Fixed(Preset),
}

impl std::str::FromStr for Quality {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let preset = |name| {
            let found = Preset::ALL.into_iter().find(|preset| preset.name() == name);
            found.ok_or("expected auto, high, medium or low; auto:high names where auto starts")
        };
        match text.strip_prefix("auto:") {
            Some(start) => Ok(Self::Auto(Some(preset(start)?))),
            None if text == "auto" => Ok(Self::Auto(None)),
            None => Ok(Self::Fixed(preset(&text)?)),
        }
    }
}

/// Watches frame times. It only ever steps down, so it cannot oscillate.
#[derive(Debug, Default)]
pub(crate) struct Governor {
    stretch: Stretch,
    slow_stretches: u32,
}

/// The frames of about half a second.
#[derive(Debug, Default)]
struct Stretch {
    time: Duration,
    frames: u32,
    missed: u32,
}

impl Governor {
    const STRETCH: Duration = Duration::from_millis(500);
    /// One hitch can spoil two stretches, but not three.
    const SLOW_STRETCHES: u32 = 3;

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
        // On a fast display, sixty frames a second is still smooth enough to keep the bloom.
        let budget = refresh.max(Duration::from_secs(1) / 60);
        self.stretch.time += interval;
        self.stretch.frames += 1;
        self.stretch.missed += u32::from(interval > budget.mul_f32(1.12));
        if self.stretch.time < Self::STRETCH {
            return None;
        }
        let Stretch {
            time,
            frames,
            missed,
        } = std::mem::take(&mut self.stretch);
        // Uneven frames that keep up on average are jitter, not a slow GPU.
        let slow = missed * 5 > frames && time / frames > budget.mul_f32(1.08);
        self.slow_stretches = if slow { self.slow_stretches + 1 } else { 0 };
        if self.slow_stretches < Self::SLOW_STRETCHES || preset == Preset::Low {
            return None;
        }
        self.reset();
        // Medium saves under half of high's cost. Vsync rounds a near miss up to twice the budget.
        let medium_would_do = preset == Preset::High && time / frames < budget.mul_f32(2.2);
        Some(if medium_would_do {
            Preset::Medium
        } else {
            Preset::Low
        })
    }
}

/// What automatic quality has learned of one adapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LearnedQuality {
    pub preset: Preset,
    /// Starts to go before the preset above is tried again.
    wait: u32,
    /// The length of that wait, which doubles with each failure.
    patience: u32,
}

impl LearnedQuality {
    pub fn after_step_down(earlier: Option<Self>, preset: Preset) -> Self {
        let patience = earlier.map_or(1, |lesson| lesson.patience.clamp(1, 16) * 2);
        Self {
            preset,
            wait: patience,
            patience,
        }
    }

    /// The lesson as a new start leaves it. Its preset is the one to start on.
    pub fn at_start(self, ceiling: Preset) -> Self {
        match self.wait.checked_sub(1) {
            Some(wait) => Self { wait, ..self },
            None => Self {
                preset: self.preset.above().min(ceiling).max(self.preset),
                ..self
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Preset::{High, Low, Medium};
    use super::*;

    /// Plays frame times round and round for a minute. Returns each step, and the second of it.
    fn steps(hertz: u32, milliseconds: impl Fn(Preset) -> Vec<f32>) -> Vec<(Preset, u64)> {
        let (mut governor, mut preset, mut time, mut steps) =
            (Governor::default(), High, Duration::ZERO, vec![]);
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
            Low => include_str!("../frame-times/software-low.txt"),
            _ => include_str!("../frame-times/software-high.txt"),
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

    #[test]
    fn a_later_start_tries_one_step_up_and_waits_longer_after_each_failure() {
        let mut lesson = LearnedQuality::after_step_down(None, Low);
        let starts = [(); 10].map(|()| {
            lesson = lesson.at_start(High);
            let tried = lesson.preset;
            if tried != Low {
                lesson = LearnedQuality::after_step_down(Some(lesson), Low);
            }
            tried
        });
        assert_eq!(
            starts,
            [Low, Medium, Low, Low, Medium, Low, Low, Low, Low, Medium]
        );
        let recovering = LearnedQuality::after_step_down(None, Low)
            .at_start(High)
            .at_start(High);
        assert_eq!(
            [
                recovering.at_start(High).preset,
                recovering.at_start(Low).preset
            ],
            [High, Medium]
        );
    }
}
