//! Picks the preset: the player's choice, or else the best that this GPU keeps up with.

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;

use super::governor::Governor;
use super::learned::LearnedQuality;
use super::preset::Preset;
use crate::store::Store;
use crate::store::options::QUALITY;
use crate::window::FrameStats;

#[derive(Default)]
pub(crate) struct AutoQuality {
    governor: Governor,
    /// The preset that automatic quality has come to, once it is known.
    preset: Option<Preset>,
    adapter: String,
    /// The setting that performance mode goes back to.
    setting_before: Option<Value>,
}

fn chosen_preset(store: &Store) -> Option<Preset> {
    Preset::named(store.settings().general.text(QUALITY))
}

impl AutoQuality {
    /// Without a first preset, it starts on what is known of the GPU.
    pub fn new(first_preset: Option<Preset>) -> Self {
        Self {
            preset: first_preset,
            ..Self::default()
        }
    }

    pub fn preset(&self, store: &Store) -> Preset {
        chosen_preset(store).or(self.preset).unwrap_or(Preset::Low)
    }

    /// `ceiling` is the best preset that a GPU of this kind is likely to manage.
    pub fn set_gpu(&mut self, adapter: &str, ceiling: Preset, store: &mut Store) {
        self.adapter = adapter.into();
        if self.preset.is_none() {
            self.preset = Some(ceiling);
            if let Some(learned) = self.learned(store) {
                self.learn(learned.at_start(ceiling), store);
            }
        }
        log::info!("quality is {}", self.preset(store).name());
    }

    fn learned(&self, store: &Store) -> Option<LearnedQuality> {
        store.state().quality.get(&self.adapter).copied()
    }

    fn learn(&mut self, learned: LearnedQuality, store: &mut Store) {
        self.preset = Some(learned.preset);
        let adapter = self.adapter.clone();
        store.change_state(move |state| {
            state.quality.insert(adapter.clone(), learned);
        });
    }

    /// Forgets the latest frames, because they say nothing about what comes next.
    pub fn reset(&mut self) {
        self.governor.reset();
    }

    /// Takes a frame's time into account. If that lowers the quality, it returns the new preset.
    pub fn observe(&mut self, frame: &FrameStats, store: &mut Store) -> Option<Preset> {
        let (Some(interval), None) = (frame.interval, chosen_preset(store)) else {
            self.reset();
            return None;
        };
        log::trace!("frame {:.1} ms", interval.as_secs_f32() * 1000.0);
        let preset = self.preset(store);
        let lower = self.governor.observe(preset, interval, frame.budget)?;
        log::info!(
            "frames are being missed: quality steps down from {} to {}",
            preset.name(),
            lower.name()
        );
        self.learn(
            LearnedQuality::after_step_down(self.learned(store), lower),
            store,
        );
        Some(lower)
    }

    /// Switches between the lowest preset and the one before it. It returns whether it is now low.
    pub fn toggle_performance_mode(&mut self, store: &mut Store) -> bool {
        let was_low = self.preset(store) == Preset::Low;
        let setting = store.settings().general.get(QUALITY);
        if let Some(earlier) = self.setting_before.replace(setting) {
            store.set(QUALITY, earlier);
        }
        let is_low = self.preset(store) == Preset::Low;
        if is_low == was_low {
            let name = match (was_low, self.preset) {
                (false, _) => "low",
                (true, Some(Preset::Low) | None) => "high",
                (true, _) => "auto",
            };
            store.set(QUALITY, Value::Text(name.into()));
        }
        log::info!("quality is {}", self.preset(store).name());
        !was_low
    }
}
