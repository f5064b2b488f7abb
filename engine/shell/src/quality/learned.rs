//! What automatic quality remembers of an adapter from one start to the next.

use serde::{Deserialize, Serialize};

use super::preset::Preset;

/// The preset that kept up. The one above is tried again now and then, with exponential back-off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LearnedQuality {
    pub preset: Preset,
    /// How many starts are left before the preset above is tried again.
    wait: u32,
    /// The length of that wait, which doubles with each failure.
    patience: u32,
}

impl LearnedQuality {
    pub fn after_step_down(earlier: Option<Self>, preset: Preset) -> Self {
        let patience = earlier.map_or(1, |learned| learned.patience.clamp(1, 16) * 2);
        Self {
            preset,
            wait: patience,
            patience,
        }
    }

    /// What is known after one more start. Its preset is the one to start on.
    pub fn at_start(mut self, ceiling: Preset) -> Self {
        if self.wait > 0 {
            self.wait -= 1;
        } else if self.preset < ceiling {
            self.preset = self.preset.above();
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::Preset::{High, Low, Medium};
    use super::*;

    #[test]
    fn a_later_start_tries_one_step_up_and_waits_longer_after_each_failure() {
        let mut learned = LearnedQuality::after_step_down(None, Low);
        let mut tried = Vec::new();
        for _ in 0..10 {
            learned = learned.at_start(High);
            tried.push(learned.preset);
            if learned.preset != Low {
                learned = LearnedQuality::after_step_down(Some(learned), Low);
            }
        }
        assert_eq!(
            tried,
            [Low, Medium, Low, Low, Medium, Low, Low, Low, Low, Medium]
        );
    }

    #[test]
    fn it_recovers_as_far_as_the_adapter_allows() {
        let recovering = LearnedQuality::after_step_down(None, Low)
            .at_start(High)
            .at_start(High);
        assert_eq!(recovering.at_start(High).preset, High);
        assert_eq!(recovering.at_start(Low).preset, Medium);
    }
}
