//! Joins the shell to the window, the speakers and the pads.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use afterglow_core::{Cabinet, Canvas};
use afterglow_shell::input::Event;
use afterglow_shell::{Arcade, FrameStats, GpuChoice, WindowRequest, WindowShape};

use crate::error::Error;
use crate::gpu::Gpu;
use crate::options::Options;
use crate::platform::native::audio::{DEFAULT_BUFFER_FRAMES, Speaker};
use crate::platform::native::devices;
use crate::platform::native::devices::Pads;
use crate::platform::native::graphics::Picture;
use crate::platform::native::system::{
    BackgroundWriter, Desktop, HostOptions, ScreenSaver, data_home,
};
use crate::platform::native::window::{Inbox, Program};

impl Options {
    pub(super) fn data_folder(&self) -> PathBuf {
        self.data_dir
            .clone()
            .unwrap_or_else(|| data_home().join(self.folder_name()))
    }
}

/// An arcade on the data folder. What is wrong with the files there goes to standard error too.
pub fn open_arcade(games: &'static [Cabinet], options: &Options) -> Arcade {
    let folder = options.data_folder();
    let storage = Rc::new(BackgroundWriter::start(folder.clone()));
    let host_options = HostOptions {
        address: options.host_address.clone(),
        web_dir: options.web_dir.clone(),
    };
    let (arcade, problems) = Arcade::new(
        games,
        Box::new(Desktop::new(folder, host_options)),
        storage,
        &options.overrides(),
    );
    for problem in problems {
        log::warn!("{problem}");
        eprintln!("afterglow: {problem}");
    }
    arcade
}

pub(crate) struct App {
    arcade: Arcade,
    speaker: Speaker,
    pads: Option<Pads>,
    screen_saver: ScreenSaver,
}

impl App {
    pub fn new(arcade: Arcade) -> Self {
        Self {
            arcade,
            speaker: Speaker::default(),
            pads: None,
            screen_saver: ScreenSaver::default(),
        }
    }

    fn play_feedback(&mut self) {
        self.speaker.set_levels(self.arcade.levels());
        let feedback = self.arcade.feedback();
        self.speaker.play(feedback.tones.drain(..));
        for (pad, rumble) in feedback.rumbles.drain(..) {
            if let Some(pads) = &self.pads {
                pads.rumble(pad, rumble);
            }
        }
    }
}

impl Program for App {
    fn gpu_choice(&self) -> GpuChoice {
        self.arcade.gpu_choice()
    }

    fn window_shape(&self) -> Option<WindowShape> {
        self.arcade.window_shape()
    }

    fn fullscreen_changed(&mut self, is_fullscreen: bool) {
        self.arcade.fullscreen_changed(is_fullscreen);
    }

    fn may_close(&mut self) -> bool {
        self.arcade.may_close()
    }

    fn drop_path(&mut self, path: &std::path::Path) {
        self.arcade.drop_path(path.display().to_string());
    }

    fn frame_skipped(&mut self) {
        self.arcade.keep_up();
        self.play_feedback();
    }

    fn closing(&mut self, shape: Option<WindowShape>) {
        if let Some(shape) = shape {
            self.arcade.window_reshaped(shape);
        }
        if let Some(failure) = self.arcade.shut_down() {
            log::error!("not saved: {failure}");
            eprintln!("afterglow: not saved: {failure}");
        }
    }

    fn gpu_opened(&mut self, gpu: &Gpu) {
        self.arcade.gpu_opened(&gpu.name(), gpu.likely_preset());
    }

    fn first_frame_shown(&mut self, inbox: Inbox) {
        let for_legends = inbox.clone();
        std::thread::spawn(move || devices::read_legends(|event| for_legends.send(event)));
        self.pads = Some(Pads::watch(move |event| inbox.send(event)));
        self.speaker
            .connect(self.arcade.sound_buffer().unwrap_or(DEFAULT_BUFFER_FRAMES));
    }

    fn event(&mut self, event: Event) {
        self.arcade.event(event);
    }

    fn window_request(&self, refresh: Duration) -> WindowRequest {
        self.arcade.window_request(refresh)
    }

    fn frame(&mut self, canvas: &mut Canvas, interval: Duration) {
        self.arcade.frame(canvas, interval);
        self.play_feedback();
        self.screen_saver
            .hold_off(self.arcade.window_request(interval).keep_awake);
    }

    fn frame_shown(&mut self, frame: &FrameStats) {
        self.arcade.frame_shown(frame);
    }

    fn screenshot_taken(&mut self, picture: Result<Picture, Error>) {
        match picture {
            Ok(picture) => self
                .arcade
                .save_screenshot(move || picture.to_png().map_err(|cause| cause.to_string())),
            Err(cause) => self.arcade.screenshot_failed(&cause.to_string()),
        }
    }
}
