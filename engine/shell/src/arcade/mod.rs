//! The whole shell: the screens, and the shortcuts and overlays that lie over all of them.

mod clipboard;
mod drops;
mod events;
mod headless_join;
mod owners;
mod page_state;
mod window_state;

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{MenuInput, UiFrame, Value};
use afterglow_core::ui::Ui;
use afterglow_core::{Cabinet, Canvas, Music, SetupError};

use crate::audio::{Cue, Feedback, Levels};
use crate::context::Context;
use crate::error::Error;
use crate::input::{Devices, Navigator};
use crate::overlays::{
    FrameTimes, SaveStatus, Toasts, Tool, Toolbar, ToolbarState, draw_loading, draw_menu_owner,
};
use crate::party::Party;
use crate::platform::{PickedFile, Platform};
use crate::quality::{AutoQuality, Preset, PresetExt, Quality};
use crate::screens::{Activity, MAX_ANIMATION_STEP, Screen, ScreenStack, Transition};
use crate::start::{Overrides, Start};
use crate::storage::{Disk, JobQueue, Task};
use crate::store::Store;
use crate::store::options::{self, FULLSCREEN, MUSIC, MUTE, QUALITY, VSYNC};
use crate::window::{FrameStats, Pointer};

pub use headless_join::{HeadlessJoin, JoinResult};

/// More problems than this with the stored files are left to the log.
const MAX_PROBLEM_TOASTS: usize = 3;

/// The arcade without its window. A platform hands it events and time, and shows what it draws.
pub struct Arcade {
    context: Context,
    screens: ScreenStack,
    navigator: Navigator,
    quality: AutoQuality,
    toolbar: Toolbar,
    frame_times: Option<FrameTimes>,
    /// Seconds since the top screen came up.
    screen_age: f32,
    /// Seconds since the last event.
    idle_seconds: f32,
    wants_screenshot: bool,
    save_status: SaveStatus,
    has_had_gpu: bool,
    /// When the player last asked to close the window, and was warned instead.
    close_refused_at: Option<f32>,
    /// The files that were dropped on the window, while they are read.
    drops: VecDeque<Task<PickedFile>>,
}

impl Arcade {
    /// Reads the stored data, and returns what is wrong with any of it. No screen is up until
    /// [`start`](Self::start).
    pub fn new(
        games: &'static [Cabinet],
        platform: Box<dyn Platform>,
        storage: Rc<dyn JobQueue>,
        overrides: &Overrides,
    ) -> (Self, Vec<Error>) {
        let (mut store, problems) = Store::open(Disk::new(storage), games);
        let quality = apply_overrides(overrides, &mut store);
        let mut toasts = Toasts::default();
        for problem in problems.iter().take(MAX_PROBLEM_TOASTS) {
            toasts.show(problem.briefly());
        }
        if platform.browser().is_some() {
            // A page may fill the screen only after a press.
            store.set_for_now(FULLSCREEN, Value::Switch(false));
        }
        if store.disk.is_refused() {
            toasts.show("This browser lets nothing be saved. You can play, but it all goes when the page does.");
        }
        let context = Context {
            games,
            platform,
            preset: quality.preset(&store),
            store,
            devices: Devices::default(),
            feedback: Feedback::default(),
            toasts,
            time: 0.0,
            menu_source: None,
            menu_holds: Vec::new(),
            party: Party::default(),
            exports: Vec::new(),
        };
        let arcade = Self {
            context,
            screens: ScreenStack::default(),
            navigator: Navigator::default(),
            quality,
            toolbar: Toolbar::default(),
            frame_times: None,
            screen_age: 0.0,
            idle_seconds: 0.0,
            wants_screenshot: false,
            save_status: SaveStatus::default(),
            has_had_gpu: false,
            close_refused_at: None,
            drops: VecDeque::new(),
        };
        (arcade, problems)
    }

    /// Opens the first screen, and under it those that Back leads to.
    pub fn start(&mut self, start: Start) -> Result<(), Error> {
        let games = self.context.games;
        if games.is_empty() {
            return Err(SetupError::new("an arcade needs a game").into());
        }
        if let Start::Join(request) = &start {
            let address = request.server.to_string();
            self.context
                .store
                .change_state(move |state| state.remember_server(&address));
        }
        let is_link = matches!(start, Start::Link(_));
        match self.open_first_screens(start) {
            // A page has no terminal to complain in.
            Err(error) if is_link => {
                self.context.report(&Error::Notice(format!(
                    "That link does not work: {}",
                    error.briefly()
                )));
                self.screens.close_all();
                self.open_first_screens(Start::Front)
            }
            opened => opened,
        }
    }

    fn open_first_screens(&mut self, start: Start) -> Result<(), Error> {
        for route in start.routes(&self.context)? {
            self.screens.push_now(&mut self.context, route)?;
        }
        Ok(())
    }

    /// Closes every screen, and waits until all is saved. It returns why something could not be.
    pub fn shut_down(&mut self) -> Option<Error> {
        self.screens.close_all();
        let disk = &self.context.store.disk;
        disk.retry();
        disk.flush();
        disk.failure()
    }

    /// The GPU has been opened: for the first time, or again after a loss. `ceiling` is the best
    /// preset that a GPU of its kind is likely to manage.
    pub fn gpu_opened(&mut self, adapter: &str, ceiling: Preset) {
        self.quality
            .set_gpu(adapter, ceiling, &mut self.context.store);
        if self.has_had_gpu {
            log::warn!("the GPU was lost, and the renderer has been rebuilt");
            self.context
                .toasts
                .show("The graphics were lost and have been restarted");
            self.use_tool(Tool::Pause);
        }
        self.has_had_gpu = true;
    }

    fn follow(&mut self, transition: Transition) {
        if self.screens.follow(&mut self.context, transition) {
            self.quality.reset();
            self.navigator.forget_held();
            self.screen_age = 0.0;
            self.idle_seconds = 0.0;
        }
    }

    fn activity(&self) -> Activity {
        self.screens.top().map_or(Activity::Still, Screen::activity)
    }

    fn is_mouse_in_play(&self) -> bool {
        let binds_click = self
            .screens
            .top()
            .is_some_and(|screen| screen.claims_key("MouseLeft"));
        match self.activity() {
            Activity::Playing(pointer) => binds_click || pointer == Pointer::Confined,
            Activity::Animated | Activity::Still => false,
        }
    }

    /// Keeps an online match going. Call it often while no frame can be drawn.
    pub fn keep_up(&mut self) {
        self.screens.keep_up(&mut self.context);
    }

    /// Moves on by the time since the last frame, and draws.
    pub fn frame(&mut self, canvas: &mut Canvas, interval: Duration) {
        // The time before a screen's first frame was not spent on that screen.
        let seconds = if self.screen_age > 0.0 {
            interval.as_secs_f32()
        } else {
            1e-3
        };
        let step = seconds.min(MAX_ANIMATION_STEP);
        self.context.time += seconds;
        self.screen_age += step;
        self.idle_seconds += step;
        self.context.preset = self.quality.preset(&self.context.store);
        self.save_status
            .update(&mut self.context.store, &mut self.context.toasts, seconds);
        self.context.finish_exports();
        self.follow_clipboard();
        self.follow_drops();
        self.keep_up();
        if self.screens.long_wait(self.context.time).is_some() && self.navigator.take_back() {
            self.screens.stop_waiting();
        }

        // Presses that are made while a screen is being opened wait for that screen.
        let (input, source) = if self.screens.is_waiting() {
            Default::default()
        } else {
            self.navigator.take(step)
        };
        self.context.menu_source = source;
        self.navigator.hold_for(seconds);
        self.context.menu_holds.clone_from(&self.navigator.holds);
        let mut ui = Ui::new(canvas, self.ui_frame(input, seconds));
        let Some(screen) = self.screens.top_mut() else {
            return;
        };
        let mut transition = screen.frame(&mut self.context, &mut ui);
        self.context.feedback.play(ui.sound());
        if self.screens.is_waiting() {
            transition = Transition::Stay;
        }

        canvas.layer();
        self.draw_overlays(
            &mut Ui::new(canvas, self.ui_frame(MenuInput::default(), seconds)),
            step,
        );
        self.follow(transition);
    }

    fn ui_frame(&self, input: MenuInput, seconds: f32) -> UiFrame {
        let context = &self.context;
        UiFrame {
            input,
            seconds,
            age: self.screen_age,
            time: context.time,
            look: context.look(),
            particle_share: context.preset.particle_share(),
            reduced_motion: context
                .store
                .settings()
                .general
                .switch(options::REDUCED_MOTION),
            // A pad that is being set up has no buttons to name yet.
            on_pad: context.devices.last_used.is_pad()
                && !self.screens.top().is_some_and(Screen::takes_raw_buttons),
            pad_labels: context.pad_labels(),
            in_browser: context.is_in_browser(),
            least_target: self.navigator.least_target,
        }
    }

    fn draw_overlays(&mut self, ui: &mut Ui, step: f32) {
        let owner = self.menu_owner();
        if self
            .screens
            .top()
            .is_some_and(|screen| !screen.names_its_owner())
            && let Some(text) = self.context.describe_owner(owner)
        {
            draw_menu_owner(ui, &text);
        }
        let settings = &self.context.store.settings().general;
        let state = ToolbarState {
            screen_tools: self.screens.top().map_or(&[], Screen::tools),
            is_muted: settings.switch(MUTE),
            has_music: settings.switch(MUSIC),
            is_performance_mode: self.context.preset == Preset::Low,
            is_pinned: self.context.devices.touched,
            is_mouse_in_play: self.is_mouse_in_play(),
        };
        if let Some((title, share)) = self.screens.long_wait(self.context.time) {
            draw_loading(ui, title, share);
        }
        self.toolbar.frame(ui, &state);
        self.save_status.draw(ui);
        let in_play = matches!(self.activity(), Activity::Playing(_));
        self.context.toasts.frame(ui, step, in_play);
        if let Some(frame_times) = &self.frame_times {
            frame_times.draw(ui, self.context.preset);
        }
    }

    /// The last frame has been handed to the display.
    pub fn frame_shown(&mut self, frame: &FrameStats) {
        if let Some(lower) = self.quality.observe(frame, &mut self.context.store) {
            self.context.toasts.show(format!(
                "Quality lowered to {} to keep play smooth",
                lower.name()
            ));
        }
        if let Some(frame_times) = &mut self.frame_times {
            frame_times.note(frame);
        }
    }

    /// Saves the screenshot that was asked for. `encode` makes the PNG, away from the frame.
    pub fn save_screenshot(
        &mut self,
        encode: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
    ) {
        self.wants_screenshot = false;
        let path = self
            .context
            .platform
            .local_time()
            .strftime("screenshots/%Y-%m-%d_%H-%M-%S%.3f.png")
            .to_string();
        let disk = &self.context.store.disk;
        let notices = disk.notice_sender();
        let png = LazyCell::new(encode);
        disk.save(&path.clone(), move |storage| {
            let notice = match &*png {
                Ok(png) => {
                    storage.write(&path, png)?;
                    format!("Saved in the data folder: {path}")
                }
                Err(cause) => cause.clone(),
            };
            notices.send(notice).ok();
            Ok(())
        });
    }

    /// The screenshot that was asked for could not be taken.
    pub fn screenshot_failed(&mut self, cause: &str) {
        self.wants_screenshot = false;
        self.context.toasts.show(cause);
    }

    /// The sounds and rumbles that are due. The platform empties it after each frame.
    pub fn feedback(&mut self) -> &mut Feedback {
        &mut self.context.feedback
    }

    /// How loud things should be, and which music should play.
    pub fn levels(&self) -> Levels {
        let subject = self.screens.top_down().find_map(Screen::subject);
        let usual = subject.map_or(&Music::ARCADE, |(info, _)| &info.music);
        let music = self
            .screens
            .top_down()
            .find_map(Screen::music)
            .unwrap_or(usual);
        let intensity = self.screens.top().and_then(Screen::intensity);
        Levels::new(self.context.store.settings(), Cue::new(music, intensity))
    }

    /// The size of the sound device's buffer that the player has chosen, in frames.
    pub fn sound_buffer(&self) -> Option<u32> {
        self.context
            .store
            .settings()
            .general
            .text(options::BUFFER)
            .parse()
            .ok()
    }

    /// The quality setting, and the preset that it comes to on an adapter with this ceiling.
    pub fn describe_quality(&self, adapter: &str, ceiling: Option<Preset>) -> String {
        let store = &self.context.store;
        let setting = store.settings().general.text(QUALITY);
        let (None, Some(ceiling)) = (Preset::named(setting), ceiling) else {
            return setting.into();
        };
        let learned = store.state().quality.get(adapter);
        format!(
            "{setting}, at {}",
            learned.map_or(ceiling, |learned| learned.preset).name()
        )
    }

    pub(crate) fn fix_preset(&mut self, preset: Preset) {
        self.context
            .store
            .set_for_now(QUALITY, Value::Text(preset.name().into()));
    }

    /// There is none once the player has quit.
    pub(crate) fn top_screen(&self) -> Option<&dyn Screen> {
        self.screens.top()
    }
}

fn apply_overrides(overrides: &Overrides, store: &mut Store) -> AutoQuality {
    if overrides.fullscreen {
        store.set_for_now(FULLSCREEN, Value::Switch(true));
    }
    if overrides.no_vsync {
        store.set_for_now(VSYNC, Value::Switch(false));
    }
    match overrides.quality {
        Some(Quality::Auto(first_preset)) => {
            store.set_for_now(QUALITY, QUALITY.default_value());
            return AutoQuality::new(first_preset);
        }
        Some(Quality::Fixed(preset)) => {
            store.set_for_now(QUALITY, Value::Text(preset.name().into()))
        }
        None => {}
    }
    AutoQuality::new(None)
}
