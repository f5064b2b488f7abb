//! Watching a replay: pause, step, change speed, seek, and take over.

use afterglow_core::host::{DrawParams, Inputs, Playback, ReplayError, Run, TickSource, Timeline};
use afterglow_core::ui::{Menu, Nav, Ui, sounds};
use afterglow_core::{Clock, Info, Mode, Rect, TICK_RATE, Text, vec2};

use super::opening::TICKS_IN_A_SLICE;
use super::route::{Route, Transition};
use super::screen::{Activity, Screen};
use crate::context::Context;
use crate::run::RunConfig;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// How far left and right move along the seek bar.
const SEEK_TICKS: u32 = 5 * TICK_RATE;
const SEEK_BAR_HEIGHT: f32 = 32.0;
const BUTTON_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Pause,
    StepBack,
    Step,
    Slower,
    Faster,
    TakeOver,
    Leave,
}

const BUTTONS: [Button; 7] = [
    Button::Pause,
    Button::StepBack,
    Button::Step,
    Button::Slower,
    Button::Faster,
    Button::TakeOver,
    Button::Leave,
];
const SHORTCUTS: [(Nav, Button); 3] = [
    (Nav::Previous, Button::Slower),
    (Nav::Next, Button::Faster),
    (Nav::Back, Button::Leave),
];

/// The source of ticks for a replay that is being watched.
struct Player {
    playback: Playback,
    is_paused: bool,
    /// The tick that a seek is on its way to. A long one takes several frames.
    goal: Option<u32>,
    /// Why it has stopped early, until the viewer has said so.
    failure: Option<ReplayError>,
}

impl Player {
    fn fail(&mut self, failure: ReplayError) {
        self.failure = Some(failure);
        self.is_paused = true;
    }

    fn seek(&mut self, tick: u32) {
        self.goal = None;
        match self.playback.seek_toward(tick, TICKS_IN_A_SLICE) {
            Ok(true) => {}
            Ok(false) => self.goal = Some(tick),
            Err(failure) => self.fail(failure),
        }
    }
}

impl TickSource for Player {
    fn run(&self) -> &Run {
        &self.playback.run
    }

    fn play_tick(&mut self) {
        if self.is_paused {
            return;
        }
        match self.playback.step() {
            Ok(true) => {}
            // The last sparks still have to fall.
            Ok(false) if self.run().outcome().is_some() => {
                self.playback.run.step_exactly(Inputs::default())
            }
            Ok(false) => self.is_paused = true,
            Err(failure) => self.fail(failure),
        }
    }
}

pub(super) struct Viewer {
    timeline: Timeline<Player>,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_on_seek_bar: bool,
    menu: Menu,
}

impl Viewer {
    pub fn new(playback: Playback, tick: u32) -> Self {
        let mut player = Player {
            playback,
            is_paused: tick > 0,
            goal: None,
            failure: None,
        };
        player.seek(tick);
        Self {
            timeline: Timeline::new(player),
            speed: NORMAL_SPEED,
            is_on_seek_bar: false,
            menu: Menu::default(),
        }
    }

    fn tick(&self) -> u32 {
        self.timeline.run().tick()
    }

    fn length(&self) -> u32 {
        self.timeline.source.playback.length()
    }

    fn is_paused(&self) -> bool {
        self.timeline.source.is_paused
    }

    fn is_at_the_end(&self) -> bool {
        self.tick() >= self.length()
    }

    fn label(&self, button: Button) -> &'static str {
        match button {
            Button::Pause if self.is_paused() || self.is_at_the_end() => "PLAY",
            Button::Pause => "PAUSE",
            Button::StepBack => "◀ STEP",
            Button::Step => "STEP ▶",
            Button::Slower => "SLOWER",
            Button::Faster => "FASTER",
            Button::TakeOver => "TAKE OVER",
            Button::Leave => "LEAVE",
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Pause if self.is_at_the_end() => {
                self.timeline.source.is_paused = false;
                self.timeline.source.seek(0);
            }
            Button::Pause => self.timeline.source.is_paused = !self.is_paused(),
            Button::StepBack => self.pause_at(self.tick().saturating_sub(1)),
            Button::Step => self.pause_at(self.tick() + 1),
            Button::Slower => self.speed = self.speed.saturating_sub(1),
            Button::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Button::TakeOver => return self.take_over(context).into(),
            Button::Leave => return Transition::Pop,
        }
        Transition::Stay
    }

    fn pause_at(&mut self, tick: u32) {
        self.timeline.source.is_paused = true;
        self.timeline.source.seek(tick);
    }

    fn take_over(&mut self, context: &mut Context) -> Option<Route> {
        if self.timeline.run().outcome().is_some() {
            context
                .toasts
                .show("Go back to before the end, then take over");
            return None;
        }
        self.timeline.source.is_paused = true;
        let so_far = self.timeline.source.playback.so_far();
        match RunConfig::practice(self.timeline.run(), so_far, context.store.settings()) {
            Ok(config) => Some(Route::Play(config)),
            Err(cause) => {
                context.report(&cause.into());
                None
            }
        }
    }

    fn seek_bar(&mut self, ui: &mut Ui, row: Rect) {
        let bar = Rect {
            x: row.x + 130.0,
            w: row.w - 260.0,
            ..row
        };
        let tick = self.tick();
        let length = self.length();
        let is_pressed = (ui.is_dragging() && ui.points_at(row)) || ui.took_click(row);
        if is_pressed && let Some(pointer) = ui.pointer() {
            self.timeline
                .source
                .seek(((pointer.x - bar.x) / bar.w * length as f32) as u32);
        }
        if self.is_on_seek_bar && ui.took(Nav::Left) {
            self.timeline.source.seek(tick.saturating_sub(SEEK_TICKS));
        }
        if self.is_on_seek_bar && ui.took(Nav::Right) {
            self.timeline.source.seek(tick + SEEK_TICKS);
        }

        // The run goes on ticking after its end, while the last sparks fall.
        let tick = self.tick().min(length);
        let here = bar.at(tick as f32 / length.max(1) as f32, 0.5);
        ui.canvas.line(
            bar.at(0.0, 0.5),
            bar.at(1.0, 0.5),
            4.0,
            ui.palette.muted().alpha(0.4),
        );
        ui.canvas
            .tube(bar.at(0.0, 0.5), here, 4.0, ui.palette.accent);
        ui.canvas.circle(here, 9.0, ui.palette.ink);
        let style = Text::small(26.0, ui.palette.ink).centred().within(116.0);
        let total = Clock(length.into());
        ui.canvas.text(
            row.at(0.0, 0.5) + vec2(62.0, 0.0),
            style,
            Clock(tick.into()),
        );
        ui.canvas.text(
            row.at(1.0, 0.5) - vec2(62.0, 0.0),
            style,
            format_args!("{total:#} {}x", SPEEDS[self.speed]),
        );
    }

    fn move_focus(&mut self, ui: &mut Ui) {
        if ui.took(Nav::Up) || ui.took(Nav::Down) {
            self.is_on_seek_bar = !self.is_on_seek_bar;
        } else if ui.took(Nav::Left) {
            self.menu.focus = (self.menu.focus + BUTTONS.len() - 1) % BUTTONS.len();
        } else if ui.took(Nav::Right) {
            self.menu.focus = (self.menu.focus + 1) % BUTTONS.len();
        } else {
            return;
        }
        ui.play(sounds::MOVE);
    }

    /// Draws the buttons under the seek bar, and returns the one that was pressed.
    fn button_row(&mut self, ui: &mut Ui, seek_bar: Rect) -> Option<Button> {
        let mut pressed = SHORTCUTS
            .into_iter()
            .find(|(nav, _)| ui.took(*nav))
            .map(|(_, button)| button);
        if self.is_on_seek_bar && ui.took(Nav::Confirm) {
            pressed = Some(Button::Pause);
        }
        let width = seek_bar.w / BUTTONS.len() as f32;
        let mut cursor = seek_bar;
        for (index, button) in BUTTONS.into_iter().enumerate() {
            let target = Rect::new(
                seek_bar.x + width * index as f32,
                seek_bar.bottom(),
                width,
                ui.target(BUTTON_HEIGHT),
            );
            let area = target.grow(-3.0);
            if ui.hovers_over(target) {
                self.is_on_seek_bar = false;
                self.menu.focus = index;
            }
            let is_focused = !self.is_on_seek_bar && self.menu.focus == index;
            if is_focused {
                cursor = area;
            }
            ui.button(area, self.label(button), is_focused);
            if ui.took_click(target) || (is_focused && ui.took(Nav::Confirm)) {
                pressed = Some(button);
            }
        }
        if pressed.is_some() {
            ui.play(sounds::TURN);
            self.menu.bump();
        }
        self.menu.draw_cursor(ui, cursor, ui.palette.accent);
        pressed
    }
}

impl Screen for Viewer {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        if let Some(goal) = self.timeline.source.goal {
            self.timeline.source.seek(goal);
        } else if !self.is_paused() {
            self.timeline.advance(ui.seconds, SPEEDS[self.speed]);
            context.take_feedback(&mut self.timeline.source.playback.run, |_| None);
        }
        if let Some(failure) = self.timeline.source.failure.take() {
            context
                .toasts
                .show(format!("This replay stops here: {failure}"));
        }

        let run = self.timeline.run();
        ui.palette = context.palette(run.cabinet().info);
        let blend = if self.is_paused() {
            1.0
        } else {
            self.timeline.blend()
        };
        let params = DrawParams {
            blend,
            ..context.draw_params()
        };
        let picture = Rect {
            h: ui.bounds.h - ui.target(SEEK_BAR_HEIGHT) - ui.target(BUTTON_HEIGHT) - 4.0,
            ..ui.bounds
        };
        ui.canvas
            .viewport(picture, |canvas| run.draw(canvas, &params));

        let seek_bar = Rect {
            y: picture.bottom() + 2.0,
            h: ui.target(SEEK_BAR_HEIGHT),
            ..ui.by_shape(ui.content(), ui.page.grow(-6.0))
        };
        self.seek_bar(ui, seek_bar);
        self.move_focus(ui);
        match self.button_row(ui, seek_bar) {
            Some(button) => self.press(context, button),
            None => Transition::Stay,
        }
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        let run = self.timeline.run();
        Some((run.cabinet().info, run.mode()))
    }

    fn run(&self) -> Option<&Run> {
        Some(self.timeline.run())
    }

    fn intensity(&self) -> Option<f32> {
        if self.is_paused() {
            None
        } else {
            self.timeline.run().intensity()
        }
    }

    fn activity(&self) -> Activity {
        if self.is_paused() && self.timeline.source.goal.is_none() {
            Activity::Still
        } else {
            Activity::Animated
        }
    }
}
