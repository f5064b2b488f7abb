//! What every screen can reach: the games, the store, the devices and the sound.

use afterglow_core::host::prelude::*;
use std::path::PathBuf;
use std::time::Duration;

use afterglow_core::host::{DrawParams, Run, Value};
use afterglow_core::{Cabinet, Info, Look, Palette};

use crate::controls::Controls;
use crate::devices::{Devices, Pads};
use crate::gpu::{Gpu, PostSettings};
use crate::quality::{Governor, LearnedQuality};
use crate::sound::{Cue, EFFECTS_GAIN, Levels, Speaker};
use crate::store::Store;
use crate::store::options::{self, QUALITY};
use crate::ui::Toasts;
use crate::{Options, Preset, Quality};

pub(crate) struct Context {
    pub games: &'static [Cabinet],
    pub store: Store,
    pub devices: Devices,
    pub speaker: Speaker,
    pub pads: Option<Pads>,
    pub toasts: Toasts,
    /// Seconds since the start.
    pub time: f32,
    governor: Governor,
    /// The preset that automatic quality has come to, once it is known.
    automatic: Option<Preset>,
    adapter: String,
    /// The quality that G goes back to.
    before_low: Option<Value>,
}

impl Context {
    pub fn new(games: &'static [Cabinet], folder: PathBuf, options: &Options) -> Self {
        let (mut store, problems) = Store::open(folder, games);
        let mut toasts = Toasts::default();
        for problem in &problems {
            log::warn!("{problem}");
            eprintln!("afterglow: {problem}");
        }
        problems
            .iter()
            .take(3)
            .for_each(|problem| toasts.show(problem.briefly()));

        match options.quality {
            Some(Quality::Auto(_)) => store.set_for_now(QUALITY, QUALITY.default_value()),
            Some(Quality::Fixed(preset)) => {
                store.set_for_now(QUALITY, Value::Text(preset.name().into()))
            }
            None => {}
        }
        for (opt, on) in [
            (options.fullscreen, (options::FULLSCREEN, true)),
            (options.no_vsync, (options::VSYNC, false)),
        ]
        .into_iter()
        .filter_map(|(given, choice)| given.then_some(choice))
        {
            store.set_for_now(opt, Value::Switch(on));
        }
        let automatic = if let Some(Quality::Auto(start)) = options.quality {
            start
        } else {
            None
        };
        let (devices, speaker, governor) = Default::default();
        Self {
            games,
            store,
            devices,
            speaker,
            pads: None,
            toasts,
            time: 0.0,
            governor,
            automatic,
            adapter: String::new(),
            before_low: None,
        }
    }

    /// Picks the preset that automatic quality starts on.
    pub fn on_gpu_ready(&mut self, gpu: &Gpu) {
        self.adapter = gpu.name();
        let (ceiling, remembered) = (
            gpu.likely_preset(),
            self.store.state().quality.get(&self.adapter).copied(),
        );
        if self.automatic.is_none() {
            let lesson = remembered.map(|lesson| lesson.at_start(ceiling));
            lesson.into_iter().for_each(|lesson| self.remember(lesson));
            self.automatic = Some(lesson.map_or(ceiling, |lesson| lesson.preset));
        }
        log::info!("quality is {}", self.preset().name());
    }

    fn remember(&mut self, lesson: LearnedQuality) {
        let adapter = self.adapter.clone();
        self.store
            .change_state(move |state| _ = state.quality.insert(adapter.clone(), lesson));
    }

    fn chosen_preset(&self) -> Option<Preset> {
        let name = self.store.settings.general.text(QUALITY);
        Preset::ALL.into_iter().find(|preset| preset.name() == name)
    }

    pub fn preset(&self) -> Preset {
        self.chosen_preset()
            .or(self.automatic)
            .unwrap_or(Preset::Low)
    }

    /// Lets automatic quality judge a frame. `None` is one that says nothing about the GPU.
    pub fn judge_frame(&mut self, interval: Option<Duration>, budget: Duration) {
        let Some(interval) = interval.filter(|_| self.chosen_preset().is_none()) else {
            return self.governor.reset();
        };
        log::trace!("frame {:.1} ms", interval.as_secs_f32() * 1000.0);
        if let Some(lower) = self.governor.observe(self.preset(), interval, budget) {
            log::info!(
                "frames are being missed: quality steps down from {} to {}",
                self.preset().name(),
                lower.name()
            );
            self.toasts.show(format!(
                "Quality lowered to {} to keep play smooth",
                lower.name()
            ));
            self.automatic = Some(lower);
            self.remember(LearnedQuality::after_step_down(
                self.store.state().quality.get(&self.adapter).copied(),
                lower,
            ));
        }
    }

    pub fn switch_performance_mode(&mut self) {
        let (was_low, now) = (
            self.preset() == Preset::Low,
            self.store.settings.general.get(QUALITY),
        );
        let usual = match (was_low, self.automatic) {
            (false, _) => "low",
            (true, Some(Preset::Low)) => "high",
            (true, _) => "auto",
        };
        self.store.set(
            QUALITY,
            self.before_low
                .replace(now)
                .unwrap_or(Value::Text(usual.into())),
        );
        if was_low == (self.preset() == Preset::Low) {
            self.store.set(QUALITY, Value::Text(usual.into()));
        }
        log::info!("quality is {}", self.preset().name());
        self.toasts.show(if was_low {
            "Performance mode off"
        } else {
            "Performance mode on"
        });
    }

    pub fn finish(&self) -> PostSettings {
        let settings = &self.store.settings;
        PostSettings {
            preset: self.preset(),
            bloom: settings.share(options::BLOOM),
            scanlines: settings.share(options::SCANLINES),
        }
    }

    pub fn look(&self) -> Look {
        let (settings, calm) = (&self.store.settings, self.reduced_motion());
        let mut look = self.preset().look();
        look.light = settings.general.text(options::THEME) == "light";
        look.patterns = settings.general.switch(options::PATTERNS);
        (look.parallax, look.flashes) = (look.parallax && !calm, !calm);
        look.shake = if calm {
            0.0
        } else {
            settings.share(options::SHAKE)
        };
        look
    }

    pub fn reduced_motion(&self) -> bool {
        self.store.settings.general.switch(options::REDUCED_MOTION)
    }

    pub fn palette(&self, info: &Info) -> Palette {
        info.palette(self.look().light)
    }

    /// How a run looks to someone who is only watching.
    pub fn stage(&self, blend: f32) -> DrawParams<'static> {
        DrawParams {
            blend,
            look: self.look(),
            ..DrawParams::default()
        }
    }

    pub fn levels(&self, cue: Cue) -> Levels {
        let settings = &self.store.settings;
        // Squared, so that each step of a slider sounds about as large as the last.
        let gain = |opt| {
            if settings.general.switch(options::MUTE) {
                0.0
            } else {
                (settings.share(options::VOLUME) * settings.share(opt)).powi(2)
            }
        };
        let music =
            f32::from(settings.general.switch(options::MUSIC)) * gain(options::MUSIC_VOLUME);
        Levels {
            effects: EFFECTS_GAIN * gain(options::EFFECTS),
            music,
            cue,
        }
    }

    /// Plays the sounds that a run has asked for, and rumbles the pads that play it.
    pub fn perform(&self, run: &mut Run, controls: Option<&Controls>) {
        run.set_particle_share(self.preset().particle_share());
        self.speaker.play(run.take_tones());
        for (seat, mut rumble) in run.take_rumbles().into_iter().enumerate() {
            rumble.strength *= self.store.settings.share(options::RUMBLE);
            if let Some((pads, pad)) = self
                .pads
                .as_ref()
                .zip(controls.and_then(|controls| controls.pad_of(seat)))
                .filter(|_| rumble.strength > 0.0)
            {
                pads.rumble(pad, rumble);
            }
        }
    }
}
