//! The stack of screens, and what lies over all of them: shortcuts, the toolbar and toasts.

use std::time::Duration;

use afterglow_core::{Canvas, Music};

use crate::context::Context;
use crate::devices::{Control, Event};
use crate::gpu::Gpu;
use crate::screens::{Go, Guide, Mood, Screen};
use crate::sound::Cue;
use crate::store::options::{FRAME_LIMIT, FULLSCREEN, MUSIC, MUTE, VSYNC};
use crate::ui::{FrameTimes, Navigator, Tool, Toolbar, Ui};
use crate::window::{FrameStats, Pointer, Program, WindowRequest};
use crate::{Error, Picture};

/// Seconds after an event by which every menu has stopped moving.
const SETTLED: f32 = 1.0;
/// Seconds in which a new window settles into its place.
const OPENING: f32 = 0.25;

pub(crate) struct Arcade {
    pub context: Context,
    screens: Vec<Box<dyn Screen>>,
    navigator: Navigator,
    toolbar: Toolbar,
    frame_times: Option<FrameTimes>,
    /// Seconds since the top screen came up, and since the last event.
    age: f32,
    quiet: f32,
    screenshot_wanted: bool,
    told_of_trouble: bool,
    has_had_gpu: bool,
}

impl Arcade {
    pub fn new(context: Context, screens: Vec<Box<dyn Screen>>) -> Self {
        let (navigator, toolbar) = Default::default();
        Self {
            context,
            screens,
            navigator,
            toolbar,
            frame_times: None,
            age: 0.0,
            quiet: 0.0,
            screenshot_wanted: false,
            told_of_trouble: false,
            has_had_gpu: false,
        }
    }

    fn mood(&self) -> Mood {
        self.screens
            .last()
            .map_or(Mood::Still, |screen| screen.mood())
    }

    /// The tool that a key stands for. A letter does nothing while it is being typed, or if it is bound.
    fn shortcut(&self, key: &'static str) -> Option<Tool> {
        let (devices, screen) = (&self.context.devices, self.screens.last()?);
        match key {
            _ if screen.claims_key(key) => None,
            "F3" => Some(Tool::FrameTimes),
            "F11" => Some(Tool::Fullscreen),
            "F12" => Some(Tool::Screenshot),
            _ => match devices.letter(key)? {
                'M' => Some(Tool::Mute),
                'N' => Some(Tool::Music),
                'G' => Some(Tool::Performance),
                'H' => Some(Tool::Guide),
                _ => None,
            },
        }
    }

    fn pass_on(&mut self, event: Event) {
        self.quiet = 0.0;
        let alt = ["AltLeft", "AltRight"]
            .iter()
            .any(|key| self.context.devices.holds_key(key));
        let tool = match event {
            Event::Press {
                control: Control::Key("Enter"),
                ..
            } if alt => Some(Tool::Fullscreen),
            Event::Press {
                control: Control::Key(key),
                ..
            } => self.shortcut(key),
            _ => None,
        };
        if let Some(tool) = self.toolbar.event(event).or(tool) {
            return self.use_tool(tool);
        }
        let in_menus = !matches!(self.mood(), Mood::Playing(_));
        let taken = self
            .screens
            .last_mut()
            .is_some_and(|screen| screen.event(&mut self.context, event));
        self.navigator.event(event, in_menus && !taken);
    }

    fn use_tool(&mut self, tool: Tool) {
        let context = &mut self.context;
        match tool {
            Tool::Mute => {
                context.store.switch(MUTE);
                context
                    .toasts
                    .show(if context.store.settings.general.switch(MUTE) {
                        "Sound off"
                    } else {
                        "Sound on"
                    });
            }
            Tool::Music => {
                context.store.switch(MUSIC);
                context
                    .toasts
                    .show(if context.store.settings.general.switch(MUSIC) {
                        "Music on"
                    } else {
                        "Music off"
                    });
            }
            Tool::Performance => context.switch_performance_mode(),
            Tool::Fullscreen => context.store.switch(FULLSCREEN),
            Tool::Screenshot => self.screenshot_wanted = true,
            Tool::FrameTimes => {
                self.frame_times = self.frame_times.is_none().then(FrameTimes::default)
            }
            Tool::Guide => {
                let subject = self
                    .screens
                    .last()
                    .filter(|screen| screen.tools().contains(&tool))
                    .and_then(|screen| screen.subject());
                if let Some((info, mode)) = subject {
                    self.use_tool(Tool::Pause);
                    self.go(Go::To(Box::new(Guide::new(info, mode))));
                } else {
                    self.screens
                        .last_mut()
                        .into_iter()
                        .for_each(|screen| screen.use_tool(context, tool));
                }
            }
            Tool::Pause | Tool::Restart => self
                .screens
                .last_mut()
                .into_iter()
                .for_each(|screen| screen.use_tool(context, tool)),
        }
    }

    fn go(&mut self, go: Go) {
        match go {
            Go::Stay => return,
            Go::To(screen) => self.screens.push(screen),
            Go::Instead(screen) => _ = self.screens.splice(self.screens.len() - 1.., [screen]),
            Go::Back => _ = self.screens.pop(),
            Go::Quit => self.screens.clear(),
        }
        if let Some(screen) = self.screens.last_mut() {
            log::info!("{} is up", screen.name());
            screen.come_up(&mut self.context);
        }
        self.context.judge_frame(None, Duration::ZERO);
        self.navigator.stop_repeating();
        (self.age, self.quiet) = (0.0, 0.0);
    }

    fn keep_screenshot(&mut self, picture: Result<Picture, Error>) {
        let name = jiff::ZonedDateTime::now()
            .strftime("screenshots/%Y-%m-%d_%H-%M-%S%.3f.png")
            .to_string();
        self.context
            .toasts
            .show(picture.as_ref().map_or_else(Error::briefly, |_| {
                format!("Saved in the data folder: {name}")
            }));
        self.context.store.in_background(move |folder| {
            std::fs::create_dir_all(folder.join("screenshots")).ok();
            picture?.save(&folder.join(name))
        });
    }
}

impl Program for Arcade {
    fn opened(&mut self, gpu: &Gpu) {
        self.context.on_gpu_ready(gpu);
        if std::mem::replace(&mut self.has_had_gpu, true) {
            log::warn!("the GPU was lost, and the renderer has been rebuilt");
            self.context
                .toasts
                .show("The graphics were lost and have been restarted");
            self.use_tool(Tool::Pause);
        }
    }

    fn event(&mut self, event: Event) {
        if !self.context.devices.note(event) {
            return;
        }
        match event {
            // A window that opens under the mouse is told where it is, though nobody has moved it.
            Event::Pointer(_) if self.context.time < OPENING => return,
            Event::Press { control, .. } if control.is_mouse() => {
                self.pass_on(Event::Pointer(self.context.devices.mouse))
            }
            _ => {}
        }
        self.pass_on(event);
    }

    fn wants(&self, refresh: Duration) -> WindowRequest {
        let (settings, mood) = (&self.context.store.settings.general, self.mood());
        let limit = settings
            .text(FRAME_LIMIT)
            .parse::<u32>()
            .ok()
            .or((!settings.switch(VSYNC)).then_some(500));
        let resting = mood == Mood::Still || self.context.devices.unfocused && mood == Mood::Lively;
        let pointer = match mood {
            Mood::Playing(pointer)
                if pointer == Pointer::Confined && !self.toolbar.is_pointed_at() =>
            {
                pointer
            }
            _ if self.toolbar.is_shown() => Pointer::Shown,
            _ => Pointer::Hidden,
        };
        WindowRequest {
            finish: self.context.finish(),
            vsync: settings.switch(VSYNC),
            period: limit.map_or(refresh, |rate| Duration::from_secs(1) / rate),
            still: resting
                && self.quiet > SETTLED
                && self.context.toasts.is_empty()
                && self.context.devices.held.is_empty(),
            fullscreen: settings.switch(FULLSCREEN),
            pointer,
            screenshot: self.screenshot_wanted,
            quit: self.screens.is_empty(),
        }
    }

    fn frame(&mut self, canvas: &mut Canvas, interval: Duration) {
        let (context, seconds) = (
            &mut self.context,
            if self.age > 0.0 {
                interval.as_secs_f32()
            } else {
                1e-3
            },
        );
        // The first frame of a screen, or after a rest, may be long. Nothing must jump by that much.
        let step = seconds.min(0.05);
        (context.time, self.age, self.quiet) =
            (context.time + seconds, self.age + step, self.quiet + step);
        let game = self
            .screens
            .iter()
            .rev()
            .find_map(|screen| screen.subject());
        let music = game.map_or(&Music::ARCADE, |(info, _)| &info.music);
        let cue = Cue::new(
            music,
            self.screens.last().and_then(|screen| screen.intensity()),
        );
        context.speaker.set_levels(context.levels(cue));
        if let Some(trouble) = context
            .store
            .trouble()
            .filter(|_| !std::mem::replace(&mut self.told_of_trouble, true))
        {
            context.toasts.show(format!(
                "Not saved, but you can play on. {}",
                trouble.briefly()
            ));
        }

        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        let mut ui = Ui::new(
            canvas,
            context,
            self.navigator.take(step),
            seconds,
            self.age,
        );
        let go = screen.frame(context, &mut ui);
        context.speaker.play(ui.sound.iter().copied());

        canvas.layer();
        self.toolbar.draw(canvas, context, screen.tools(), seconds);
        context
            .toasts
            .draw(canvas, step, matches!(screen.mood(), Mood::Playing(_)));
        self.frame_times
            .iter()
            .for_each(|times| times.draw(canvas, context.preset()));
        self.go(go);
    }

    fn shown(&mut self, frame: FrameStats) {
        self.context.judge_frame(frame.interval, frame.budget);
        self.frame_times
            .iter_mut()
            .for_each(|times| times.note(&frame));
        if let Some(picture) = frame.screenshot {
            self.screenshot_wanted = false;
            self.keep_screenshot(picture);
        }
    }
}
