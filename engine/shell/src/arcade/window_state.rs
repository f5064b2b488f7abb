//! What the arcade asks of its window, and what it remembers of it.

use std::time::Duration;

use afterglow_core::host::Value;

use super::Arcade;
use crate::screens::{Activity, Screen};
use crate::store::options::{self, FRAME_LIMIT, FULLSCREEN, VSYNC};
use crate::window::{GpuChoice, Pointer, PostSettings, WindowRequest, WindowShape};

/// This long after an event, every menu has stopped moving.
const SETTLE_SECONDS: f32 = 1.0;
/// With neither vsync nor a limit, frames still come no faster than this many a second.
const MAX_FRAME_RATE: u32 = 500;

/// A second request to close counts as meant if it comes within this many seconds.
const CONFIRM_CLOSE_SECONDS: f32 = 6.0;

impl Arcade {
    /// The player has asked to close the window. It returns whether that may be done now.
    pub fn may_close(&mut self) -> bool {
        let now = self.context.time;
        let is_confirmed = self
            .close_refused_at
            .replace(now)
            .is_some_and(|earlier| now - earlier < CONFIRM_CLOSE_SECONDS);
        if is_confirmed || !self.screens.top_down().any(Screen::is_hosting_others) {
            return true;
        }
        log::info!("the window stays open for those whom it hosts");
        self.context
            .toasts
            .show("You are the host. Close again to end the game for everyone.");
        false
    }
    /// How the window should be. `refresh` is the time between two of the display's pictures.
    pub fn window_request(&self, refresh: Duration) -> WindowRequest {
        let settings = self.context.store.settings();
        let vsync = settings.general.switch(VSYNC);
        let period = match settings.general.text(FRAME_LIMIT).parse::<u32>() {
            Ok(rate) => Duration::from_secs(1) / rate,
            Err(_) if vsync => refresh,
            Err(_) => Duration::from_secs(1) / MAX_FRAME_RATE,
        };
        WindowRequest {
            post: PostSettings {
                preset: self.quality.preset(&self.context.store),
                bloom: settings.share(options::BLOOM),
                scanlines: settings.share(options::SCANLINES),
            },
            vsync,
            period,
            is_still: self.is_still(),
            fullscreen: settings.general.switch(FULLSCREEN),
            pointer: self.pointer(),
            keep_awake: matches!(self.activity(), Activity::Playing(_))
                && !self.context.devices.unfocused,
            screenshot: self.wants_screenshot,
            quit: self.screens.top().is_none(),
        }
    }

    /// The window as it was last left.
    pub fn window_shape(&self) -> Option<WindowShape> {
        self.context.store.state().window
    }

    /// The player has given the window another size.
    pub fn window_reshaped(&mut self, shape: WindowShape) {
        self.context
            .store
            .change_state(move |state| state.window = Some(shape));
    }

    /// The system has taken the window into full screen, or out of it.
    pub fn fullscreen_changed(&mut self, is_fullscreen: bool) {
        self.context
            .store
            .set(FULLSCREEN, Value::Switch(is_fullscreen));
    }

    /// Which GPU the player has chosen.
    pub fn gpu_choice(&self) -> GpuChoice {
        match self.context.store.settings().general.text(options::GPU) {
            "integrated" => GpuChoice::Integrated,
            "discrete" => GpuChoice::Discrete,
            _ => GpuChoice::System,
        }
    }

    fn is_still(&self) -> bool {
        let context = &self.context;
        let may_rest = match self.activity() {
            Activity::Still => true,
            Activity::Animated => context.devices.unfocused,
            Activity::Playing(_) => false,
        };
        let is_busy = self.screens.is_waiting()
            || self.screens.top_down().any(Screen::is_online)
            || !context.toasts.is_empty()
            || !context.devices.held.is_empty();
        may_rest && !is_busy && self.idle_seconds > SETTLE_SECONDS
    }

    fn pointer(&self) -> Pointer {
        if self.activity() == Activity::Playing(Pointer::Confined) {
            Pointer::Confined
        } else if self.toolbar.is_shown() {
            Pointer::Shown
        } else {
            Pointer::Hidden
        }
    }
}
