//! The arcade, and a player's hands and eyes on it.

use std::rc::Rc;
use std::time::Duration;

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control, Run, TextRun};
use afterglow_core::ui::HOLD_SECONDS;
use afterglow_core::{Cabinet, Canvas, Rect, Vec2, vec2};

use super::browser::TestBrowser;
use super::layout;
use super::network::TestNetwork;
use super::platform::TestPlatform;
use crate::arcade::Arcade;
use crate::error::Error;
use crate::input::{Command, Event, MenuOwner, PadId, Phase, Source};
use crate::link::Link;
use crate::quality::Preset;
use crate::start::{Overrides, Start};
use crate::storage::MemoryStorage;

/// Six ticks. Frames are long so that tests are quick.
const FRAME: Duration = Duration::from_millis(50);
/// A new screen has faded in after this many seconds.
const FADE_IN: f32 = 0.4;
/// No list is longer than this.
const MAX_STEPS: usize = 300;

/// An arcade in memory. Where something cannot be done as asked, it panics and lists what is shown.
pub struct Harness {
    /// The arcade itself, for what it asks of the window and the speakers.
    pub arcade: Arcade,
    /// The data folder.
    pub storage: MemoryStorage,
    /// The window's size in pixels.
    pub size: Vec2,
    /// The device that [`choose`](Self::choose) and [`back`](Self::back) use.
    pub device: Source,
    /// It is called after each frame, so that a benchmark can time them.
    pub after_frame: Option<Box<dyn FnMut()>>,
    games: &'static [Cabinet],
    platform: TestPlatform,
    canvas: Canvas,
}

impl Harness {
    /// A first start, on the front screen.
    pub fn new(games: &'static [Cabinet]) -> Self {
        Self::with_storage(games, MemoryStorage::default())
    }

    /// A start on the front screen, with this data folder.
    pub fn with_storage(games: &'static [Cabinet], storage: MemoryStorage) -> Self {
        Self::start(games, storage, Start::Front).expect("the front screen opens")
    }

    /// A start on any screen.
    pub fn start(
        games: &'static [Cabinet],
        storage: MemoryStorage,
        start: Start,
    ) -> Result<Self, Error> {
        Self::start_on(TestPlatform::default(), games, storage, start)
    }

    fn start_on(
        platform: TestPlatform,
        games: &'static [Cabinet],
        storage: MemoryStorage,
        start: Start,
    ) -> Result<Self, Error> {
        let (mut arcade, _) = Arcade::new(
            games,
            Box::new(platform.clone()),
            Rc::new(storage.clone()),
            &Overrides::default(),
        );
        arcade.start(start)?;
        let mut canvas = Canvas::blank();
        canvas.keep_transcript();
        let mut harness = Self {
            arcade,
            storage,
            size: vec2(1280.0, 720.0),
            device: Source::Keys,
            after_frame: None,
            games,
            platform,
            canvas,
        };
        harness.event(Event::Focus(true));
        harness.wait(FADE_IN);
        Ok(harness)
    }

    /// Another copy of the program, on the data folder as a power cut would leave it now.
    pub fn after_crash(&self) -> Self {
        self.start_again(Start::Front)
    }

    /// The same, on any screen.
    #[track_caller]
    pub fn start_again(&self, start: Start) -> Self {
        Self::start_on(
            self.platform.clone(),
            self.games,
            self.storage.copy(),
            start,
        )
        .expect("the screen opens")
    }

    /// Another copy of the program that runs at the same time, on the same data folder.
    pub fn second_window(&self) -> Self {
        Self::start_on(
            self.platform.clone(),
            self.games,
            self.storage.shared(),
            Start::Front,
        )
        .expect("the screen opens")
    }

    /// A first start on another machine, which is on the same network.
    #[track_caller]
    pub fn neighbour(&self, start: Start) -> Self {
        Self::start_on(
            self.platform.neighbour(),
            self.games,
            MemoryStorage::default(),
            start,
        )
        .expect("the screen opens")
    }

    /// A page on another machine of the same network, at an address with this query.
    #[track_caller]
    pub fn open_page(&self, browser: TestBrowser, storage: MemoryStorage, query: &str) -> Self {
        let mut platform = self.platform.neighbour();
        platform.browser = Some(Rc::new(browser));
        let link = Link {
            query: query.into(),
            return_point: None,
        };
        Self::start_on(platform, self.games, storage, Start::Link(link))
            .expect("a page always opens")
    }

    /// Loads the page again. As in a browser, the old one has no time to say goodbye.
    pub fn reload(&mut self) {
        let link = Link {
            query: String::new(),
            return_point: self.arcade.return_point(),
        };
        let mut page = self.start_again(Start::Link(link));
        page.after_frame = self.after_frame.take();
        std::mem::forget(std::mem::replace(self, page));
    }

    /// The browser that it is in.
    #[track_caller]
    pub fn browser(&self) -> &TestBrowser {
        self.platform.browser.as_deref().expect("it is a page")
    }

    /// The network that it is on.
    pub fn network(&self) -> TestNetwork {
        self.platform.network.clone()
    }

    /// Lets this long pass with no frame, as for a window that is hidden.
    pub fn wait_unseen(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()).round() as u32 {
            self.platform.advance(FRAME);
            self.arcade.keep_up();
            if let Some(after_frame) = &mut self.after_frame {
                after_frame();
            }
        }
    }

    /// Closes the window, and starts the program again. No pad is plugged in.
    pub fn reopen(&mut self) {
        self.arcade.shut_down();
        *self = self.after_crash();
    }

    /// Hands in an event. No time passes.
    pub fn event(&mut self, event: Event) {
        self.arcade.event(event);
    }

    /// Draws one frame that comes this long after the last.
    pub fn frame_after(&mut self, interval: Duration) {
        self.platform.advance(interval);
        self.canvas.begin_frame(self.size, false);
        self.arcade.frame(&mut self.canvas, interval);
        self.canvas.end_frame();
        if let Some(after_frame) = &mut self.after_frame {
            after_frame();
        }
    }

    /// Draws a frame on another canvas, such as a renderer's. Almost no time passes.
    pub fn draw_on(&mut self, canvas: &mut Canvas) {
        self.arcade.frame(canvas, Duration::from_millis(1));
    }

    /// Draws at this quality from now on.
    pub fn set_preset(&mut self, preset: Preset) {
        self.arcade.fix_preset(preset);
    }

    /// Draws one frame.
    pub fn frame(&mut self) {
        self.frame_after(FRAME);
    }

    /// Draws frames for this long.
    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()).round() as u32 {
            self.frame();
        }
    }

    /// Draws frames until some text is shown, for at most this long.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()) as u32 {
            if self.shows(text) {
                return;
            }
            self.frame();
        }
        self.assert_shows(text);
    }

    /// Presses a key or a button for one frame.
    pub fn tap(&mut self, source: Source, control: Control) {
        self.event(Event::switch(source, control, true));
        self.frame();
        self.event(Event::switch(source, control, false));
        self.frame();
    }

    /// Taps keys one after another, by their names with spaces between: `"Down Down Enter"`.
    #[track_caller]
    pub fn keys(&mut self, names: &str) {
        for name in names.split_whitespace() {
            self.tap(
                Source::Keys,
                Control::key_named(name).expect("a key's name"),
            );
        }
    }

    /// Taps a pad's buttons one after another: `"Down South"`.
    #[track_caller]
    pub fn buttons(&mut self, pad: PadId, names: &str) {
        for name in names.split_whitespace() {
            self.tap(
                Source::Pad(pad),
                Control::button_named(name).expect("a button's name"),
            );
        }
    }

    /// Holds a pad's button down, or lets it go. No time passes.
    #[track_caller]
    pub fn set_button(&mut self, pad: PadId, name: &str, is_down: bool) {
        let control = Control::button_named(name).expect("a button's name");
        self.event(Event::switch(Source::Pad(pad), control, is_down));
    }

    /// Plugs a pad in, and goes on to use it for the menus.
    pub fn pick_up_pad(&mut self, pad: PadId) {
        self.event(Event::PadFound(pad));
        self.device = Source::Pad(pad);
    }

    /// Types some text.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.event(Event::Typed(letter));
        }
        self.frame();
    }

    /// Puts a text on the clipboard, as another program would.
    pub fn set_clipboard(&mut self, text: &str) {
        self.platform.clipboard.text.replace(text.into());
    }

    /// The clipboard's text.
    pub fn clipboard(&self) -> String {
        self.platform.clipboard.text.borrow().clone()
    }

    /// Pastes a text with Ctrl+V, and waits for whatever opens.
    pub fn paste(&mut self, text: &str) {
        self.set_clipboard(text);
        self.event(Event::Command(Command::Paste));
        self.wait(FADE_IN);
    }

    fn control(&self, key: &'static str, button: Button) -> Control {
        if self.device.is_pad() {
            Control::Button(button)
        } else {
            Control::Key(key)
        }
    }

    fn navigate(&mut self, key: &'static str, button: Button) {
        self.tap(self.device, self.control(key, button));
    }

    /// Moves the focus to a label with the directions, as a player would.
    #[track_caller]
    pub fn focus(&mut self, label: &str) {
        for _ in 0..MAX_STEPS {
            let focus = self.canvas.regions().focus.unwrap_or_default();
            // A label that is not in sight may be further down a list.
            let Some(goal) = self.find(label, focus.centre()) else {
                self.navigate("Down", Button::Down);
                continue;
            };
            if focus.contains(goal) {
                return;
            } else if goal.y < focus.y {
                self.navigate("Up", Button::Up);
            } else if goal.y > focus.bottom() {
                self.navigate("Down", Button::Down);
            } else if goal.x < focus.x {
                self.navigate("Left", Button::Left);
            } else {
                self.navigate("Right", Button::Right);
            }
        }
        panic!("the focus cannot reach {label:?} among {:?}", self.text());
    }

    /// The centre of the line that says exactly this. Of several, it is the one nearest a point.
    fn find(&self, label: &str, near: Vec2) -> Option<Vec2> {
        let lines = self.canvas.visible_text();
        let places = lines
            .iter()
            .filter(|line| line.text.eq_ignore_ascii_case(label))
            .map(|line| line.area.centre());
        places.min_by(|a, b| a.distance(near).total_cmp(&b.distance(near)))
    }

    /// Moves the focus to a label, confirms it, and waits for whatever opens.
    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        self.focus(label);
        self.navigate("Enter", Button::South);
        self.wait(FADE_IN);
    }

    /// Moves the focus to a label, holds confirm for over a second, and waits for whatever opens.
    #[track_caller]
    pub fn hold(&mut self, label: &str) {
        self.focus(label);
        self.hold_down(self.control("Enter", Button::South));
    }

    /// Holds Back for over a second.
    pub fn hold_back(&mut self) {
        self.hold_down(self.control("Escape", Button::East));
    }

    fn hold_down(&mut self, control: Control) {
        self.event(Event::switch(self.device, control, true));
        self.wait(HOLD_SECONDS + 0.2);
        self.event(Event::switch(self.device, control, false));
        self.wait(FADE_IN);
    }

    /// Presses Back, and waits for whatever opens.
    pub fn back(&mut self) {
        self.navigate("Escape", Button::East);
        self.wait(FADE_IN);
    }

    /// Presses Pause, and waits for the menu.
    pub fn pause(&mut self) {
        self.navigate("Escape", Button::Start);
        self.wait(FADE_IN);
    }

    /// Where a label is, in pixels.
    #[track_caller]
    pub fn place_of(&self, label: &str) -> Vec2 {
        self.find(label, self.size / 2.0)
            .unwrap_or_else(|| panic!("no {label:?} among {:?}", self.text()))
    }

    /// Clicks with the mouse, and waits for whatever opens.
    pub fn click_at(&mut self, pixel: Vec2) {
        self.event(Event::Pointer(pixel));
        self.keys("MouseLeft");
        self.wait(FADE_IN);
    }

    /// Clicks a label.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.place_of(label));
    }

    /// Slides a finger through some pixels, a frame for each, and lifts it.
    pub fn stroke(&mut self, pixels: &[Vec2]) {
        let phases = [Phase::Down]
            .into_iter()
            .chain(std::iter::repeat(Phase::Moved));
        let last = pixels.last().map(|at| (Phase::Up, at));
        for (phase, &at) in phases.zip(pixels).chain(last) {
            self.event(Event::Touch {
                finger: 1,
                phase,
                at,
            });
            self.frame();
        }
    }

    /// Taps a label with a finger, and waits for whatever opens.
    #[track_caller]
    pub fn touch(&mut self, label: &str) {
        self.stroke(&[self.place_of(label)]);
        self.wait(FADE_IN);
    }

    /// Makes it a phone of this size, on which a CSS pixel is `ratio` pixels.
    pub fn become_phone(&mut self, size: Vec2, ratio: f32) {
        self.size = size * ratio;
        self.arcade.fit_to_fingers(44.0 * ratio);
        self.frame();
    }

    /// Makes it a window of this size again.
    pub fn become_desktop(&mut self, size: Vec2) {
        self.size = size;
        self.arcade.fit_to_fingers(0.0);
        self.frame();
    }

    /// A sentence for each thing to be pressed that is under this many pixels, or out of the window.
    pub fn target_faults(&self, least: f32) -> Vec<String> {
        layout::target_faults(&self.canvas, self.size, least)
    }

    /// What the last frame wants a phone's keyboard for.
    pub fn text_field(&self) -> Option<&str> {
        Some(self.canvas.regions().text_field.as_ref()?.title)
    }

    /// The name of the top screen, such as `Front`. It is empty once the player has quit.
    pub fn screen(&self) -> &'static str {
        self.arcade.top_screen().map_or("", |screen| screen.name())
    }

    /// Whether only the keyboard can work the top screen.
    pub fn menu_is_on_the_keyboard(&mut self) -> bool {
        self.arcade.menu_owner() == MenuOwner::Device(Source::Keys)
    }

    /// The run that the top screen plays or shows.
    pub fn try_run(&self) -> Option<&Run> {
        self.arcade.top_screen()?.run()
    }

    /// The same, where there has to be one.
    #[track_caller]
    pub fn run(&self) -> &Run {
        self.try_run()
            .unwrap_or_else(|| panic!("{} has no run: {:?}", self.screen(), self.text()))
    }

    /// Every line that a player can read in the last frame.
    pub fn text(&self) -> Vec<&str> {
        self.canvas
            .visible_text()
            .into_iter()
            .map(|line| line.text.as_str())
            .collect()
    }

    /// Whether some text is shown. It may be wrapped over several lines.
    pub fn shows(&self, text: &str) -> bool {
        self.text().join(" ").contains(text)
    }

    /// Panics unless some text is shown.
    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} among {:?}", self.text());
    }

    /// What is wrong with the last frame's text: lines that are cut off, or that lie over others.
    pub fn layout_faults(&self) -> Vec<String> {
        let window = Rect::new(0.0, 0.0, self.size.x, self.size.y);
        let mut lines = self.canvas.visible_text();
        // A picture that is half off the window, such as the next cabinet, is meant to be.
        lines.retain(|line| {
            line.clip == window || window.overlap(line.clip.grow(1.0)) == line.clip.grow(1.0)
        });
        layout::faults(&lines)
    }

    /// The lines of the last frame that are too small or too faint to read from a sofa.
    pub fn legibility_faults(&self) -> Vec<String> {
        layout::legibility_faults(&self.canvas, self.size)
    }

    /// Every line of [`text`](Self::text), with its size and its place.
    pub fn lines(&self) -> Vec<&TextRun> {
        self.canvas.visible_text()
    }

    /// Where the game has marked its seats' countdowns, in pixels.
    pub fn countdown_areas(&self) -> Vec<Rect> {
        self.canvas
            .regions()
            .countdowns
            .into_iter()
            .flatten()
            .collect()
    }
}
