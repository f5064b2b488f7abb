//! Joins the shell to the canvas, the speakers and the pads, frame by frame.

use std::time::Duration;

use afterglow_core::host::prelude::*;
use afterglow_core::{Canvas, Json, Rect, json};
use afterglow_shell::input::Event;
use afterglow_shell::{Arcade, FrameStats, Pointer, WindowRequest};
use web_time::Instant;

use super::history::History;
use super::pads::Pads;
use super::screen::{LostScreen, Screen};
use super::speaker::Speaker;
use super::storage::BrowserStorage;
use super::tab::Tab;
use super::text_field::TextField;
use super::wake_lock::WakeLock;
use super::{dom, return_point};

/// A page cannot ask for the display's rate. It draws whenever it may, and quality is judged by this.
const FRAME_BUDGET: Duration = Duration::from_nanos(16_666_667);
/// The time between frames while nothing moves.
const STILL_PERIOD: Duration = Duration::from_millis(500);
/// A frame that is due within this is drawn now, and not a whole refresh late.
const EARLY: Duration = Duration::from_millis(2);
/// A frame that has not come for this long is not waited for by a match that is online.
const OVERDUE: Duration = Duration::from_millis(100);
/// The least side of anything that a finger presses, in CSS pixels.
const LEAST_TARGET: f32 = 44.0;

pub(super) struct App {
    arcade: Arcade,
    canvas: Canvas,
    screen: Screen,
    speaker: Speaker,
    pads: Pads,
    text_field: TextField,
    wake_lock: WakeLock,
    tab: Tab,
    history: History,
    has_had_gesture: bool,
    storage: BrowserStorage,
    /// The display's time for the last frame, and the time at which that was finished.
    last_frame: Duration,
    last_finished: Instant,
    /// Whether the time since the last frame says anything about the GPU.
    is_steady: bool,
    /// How many of the canvas's pixels make a CSS pixel.
    pixel_ratio: f32,
    pointer: Pointer,
}

impl App {
    pub fn new(mut arcade: Arcade, screen: Screen, storage: BrowserStorage) -> Self {
        arcade.gpu_opened(&screen.gpu().name(), screen.gpu().likely_preset());
        arcade.event(Event::Focus(true));
        Self {
            arcade,
            canvas: Canvas::blank(),
            screen,
            speaker: Speaker::default(),
            pads: Pads::default(),
            text_field: TextField::default(),
            wake_lock: WakeLock::default(),
            tab: Tab::new(),
            history: History::read(),
            has_had_gesture: false,
            storage,
            last_frame: Duration::ZERO,
            last_finished: Instant::now(),
            is_steady: false,
            pixel_ratio: 1.0,
            pointer: Pointer::Shown,
        }
    }

    /// Takes a new screen in place of one that was lost.
    pub fn set_screen(&mut self, screen: Screen) {
        self.arcade
            .gpu_opened(&screen.gpu().name(), screen.gpu().likely_preset());
        self.screen = screen;
        self.is_steady = false;
    }

    /// Any place in it is in CSS pixels.
    pub fn event(&mut self, event: Event) {
        if matches!(event, Event::Focus(_)) {
            self.is_steady = false;
        }
        self.arcade.event(event.scaled(self.pixel_ratio));
    }

    /// The player has pressed something, so the browser now allows more.
    pub fn note_gesture(&mut self) {
        self.has_had_gesture = true;
        self.speaker.start();
    }

    pub fn follow_fullscreen(&mut self) {
        self.arcade.fullscreen_changed(self.tab.note_fullscreen());
    }

    /// The browser's Back or Forward has moved between this page's two steps.
    pub fn follow_history(&mut self) {
        self.history = History::read();
        if self.history.is_on_own_step {
            return;
        }
        if self.arcade.can_go_back() {
            self.arcade.go_back();
        } else {
            History::leave_page().ok();
        }
    }

    /// The page is going, perhaps to be loaded again.
    pub fn leave_page(&mut self) {
        return_point::leave(self.arcade.return_point(), self.arcade.room_code());
        self.storage.drop_claims();
    }

    /// Does what cannot wait for a frame.
    pub fn keep_up(&mut self) {
        self.storage.renew_claims();
        if self.last_finished.elapsed() > OVERDUE {
            self.arcade.keep_up();
        }
        // Otherwise all that happens meanwhile would be heard at once when the tab comes back.
        if dom::document().hidden() {
            let feedback = self.arcade.feedback();
            feedback.tones.clear();
            feedback.rumbles.clear();
        }
    }

    /// Answers the display's call for a frame, which it makes with its own time.
    pub fn frame(&mut self, milliseconds: f64) -> Result<(), LostScreen> {
        self.screen.check()?;
        let now = Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0);
        let mut has_pad_press = false;
        self.pads.poll(now, |event| {
            has_pad_press |= matches!(event, Event::Press { .. });
            self.arcade.event(event);
        });
        if has_pad_press {
            self.speaker.start();
        }

        let request = self.arcade.window_request(Duration::ZERO);
        let has_resized = self.screen.follow_window();
        let period = if request.is_still {
            STILL_PERIOD
        } else {
            request.period
        };
        let interval = now.saturating_sub(self.last_frame);
        if has_resized {
            self.is_steady = false;
        }
        if has_resized || interval + EARLY >= period {
            self.last_frame = now;
            self.draw(&request, interval);
        }
        self.play_feedback();
        self.apply(&request);
        Ok(())
    }

    fn draw(&mut self, request: &WindowRequest, interval: Duration) {
        self.pixel_ratio = self.screen.pixel_ratio(request.post.preset);
        let least_target = if self.tab.is_touch_screen() {
            LEAST_TARGET
        } else {
            0.0
        };
        self.arcade.fit_to_fingers(least_target * self.pixel_ratio);
        let shown = self.screen.show(&mut self.canvas, request.post, |canvas| {
            self.arcade.frame(canvas, interval);
        });
        let Some(cost) = shown else {
            return;
        };
        let was_steady = self.is_steady && !request.is_still;
        self.is_steady = !request.is_still;
        self.last_finished = Instant::now();
        self.arcade.frame_shown(&FrameStats {
            interval: was_steady.then_some(interval),
            budget: request.period.max(FRAME_BUDGET),
            recording: cost.recording,
            draws: cost.draws,
        });
        self.text_field
            .follow(self.canvas.regions().text_field.as_ref(), self.pixel_ratio);
    }

    fn play_feedback(&mut self) {
        let levels = self.arcade.levels();
        let feedback = self.arcade.feedback();
        self.speaker.play(levels, feedback.tones.drain(..));
        for (pad, rumble) in feedback.rumbles.drain(..) {
            self.pads.rumble(pad, rumble);
        }
    }

    fn apply(&mut self, request: &WindowRequest) {
        self.tab.ask_for_fullscreen(request.fullscreen);
        self.history.show_room(self.arcade.room_code()).ok();
        // Back jumps over any step of the history on which nothing was pressed.
        if self.has_had_gesture && self.arcade.can_go_back() {
            self.history.catch_back().ok();
        }
        self.wake_lock.hold(request.keep_awake);
        if self.pointer != request.pointer {
            self.pointer = request.pointer;
            let cursor = if request.pointer == Pointer::Shown {
                "auto"
            } else {
                "none"
            };
            dom::stage().style().set_property("cursor", cursor).ok();
        }
    }

    /// What is on screen, with places in CSS pixels. Text is listed from the frame after the first call.
    pub fn inspect(&mut self) -> Json {
        self.canvas.keep_transcript();
        let corner = dom::stage().get_bounding_client_rect();
        let describe = |label: &str, area: Rect| {
            let centre = area.centre() / self.pixel_ratio;
            json!({
                "label": label,
                "x": corner.x() as f32 + centre.x,
                "y": corner.y() as f32 + centre.y,
                "width": area.w / self.pixel_ratio,
                "height": area.h / self.pixel_ratio,
            })
        };
        let lines = self.canvas.visible_text();
        let buttons = &self.canvas.regions().buttons;
        let mut json = self.arcade.inspect();
        json["adapter"] = self.screen.gpu().name().into();
        json["text"] = lines
            .iter()
            .map(|line| describe(&line.text, line.area))
            .collect();
        json["buttons"] = buttons
            .iter()
            .map(|(area, action)| describe(action.name, *area))
            .collect();
        json
    }
}
